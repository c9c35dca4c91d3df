package relation

import (
	"math"
	"slices"
)

// shares finds lanes that give each line as a percentage of a total line.
func (a *axis) shares() []Relation {
	var found []Relation
	for i, lane := range a.other.filled {
		whole := slices.IndexFunc(a.filled, func(line int) bool {
			return a.entry(line, lane).Value == 100*a.One && (a.derived[line] || a.totalled(line))
		})
		if whole < 0 {
			continue
		}
		const reach = 8
		for _, of := range slices.Backward(top(a.other.filled[:i], reach)) {
			if relations := a.sharesOf(of, lane, a.filled[whole]); relations != nil {
				found = append(found, relations...)
				break
			}
		}
	}
	return found
}

func (a *axis) sharesOf(of, lane, whole int) []Relation {
	total := a.entry(whole, of)
	if total.Value == 0 || total.Value == 100*a.One {
		return nil
	}
	var found []Relation
	var t tally
	for _, line := range a.filled {
		share, amount := a.entry(line, lane), a.entry(line, of)
		if line == whole || share.State != Number || amount.Value == 0 {
			continue
		}
		value, spread := scaling{kind: Ratio, factor: 100}.estimate(amount, total, float64(a.One))
		r := Relation{Kind: Share, Across: !a.across, Factor: 100, Target: a.at(line, lane),
			Terms: []Term{{At: a.at(line, of)}, {At: a.at(whole, of)}}, Allowance: share.Step + int64(min(spread, math.MaxInt64/4))}
		if math.Abs(value-float64(share.Value)) <= float64(r.Allowance) {
			t.held++
			t.bits += max(0, math.Log2(float64(abs(share.Value))/float64(2*r.Allowance)))
		} else if t.missed++; t.missed > 3+t.held {
			return nil
		}
		found = append(found, r)
	}
	if t.held < 2 || t.evidence() < 6 {
		return nil
	}
	for i := range found {
		found[i] = a.tested(found[i])
	}
	if t.held < 5*t.missed {
		return slices.DeleteFunc(found, func(r Relation) bool { return r.Fit == Miss })
	}
	return found
}

// wholes finds percentages that add up to 100 with no total printed. One that
// does not is a fault only where most of its like do.
func (a *axis) wholes() []Relation {
	var found []Relation
	held := 0
	for _, lane := range a.other.filled {
		r, ok := a.whole(lane)
		if r = a.tested(r); ok && 4*abs(r.Printed-r.Computed) < r.Printed {
			if found = append(found, r); r.Fit != Miss {
				held++
			}
		}
	}
	if held >= 4 && held >= 5*(len(found)-held) {
		return found
	}
	if 3*held < len(found) {
		return nil
	}
	return slices.DeleteFunc(found, func(r Relation) bool {
		return r.Fit == Miss || r.Fit == Rounded && held == 1 && r.Allowance >= a.One
	})
}

func (a *axis) whole(lane int) (Relation, bool) {
	r := Relation{Kind: Whole, Across: a.across, Target: NoTarget}
	for _, line := range a.filled {
		e := a.entry(line, lane)
		switch {
		case !e.Percent && !a.percent[line] && !a.other.percent[lane]:
		case e.State == Unknown || e.Value < 0 || e.Value >= 100*a.One || a.derived[line]:
			return r, false
		case e.State == Number:
			r.Terms = append(r.Terms, Term{At: a.at(line, lane)})
		}
	}
	r.Allowance = a.noiseOf(&r).allowance()
	return r, len(r.Terms) > 1
}
