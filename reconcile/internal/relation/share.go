package relation

import (
	"math"
	"slices"
)

// shares finds lanes that give each line as a percentage of a total: of the one that is
// printed as 100, or of the sum that the line goes into.
func (a *axis) shares(sums []formula) []Relation {
	user := make([]int, len(a.lines))
	for line := range user {
		user[line] = -1
	}
	for _, f := range sums {
		for _, p := range f.parts {
			user[p.line] = f.target
		}
	}
	var found []Relation
	for i, lane := range a.other.filled {
		var bases []func(line int) int
		if whole := slices.IndexFunc(a.filled, func(line int) bool {
			return a.entry(line, lane).Value == 100*a.One && (a.derived[line] || a.totalled(line))
		}); whole >= 0 {
			bases = append(bases, func(int) int { return a.filled[whole] })
		}
		if len(sums) > 0 && (a.other.percent[lane] || len(bases) > 0) {
			bases = append(bases, func(line int) int { return user[line] })
		}
		const reach = 8
		var best []Relation
		for _, of := range slices.Backward(top(a.other.filled[:i], reach)) {
			for _, base := range bases {
				if relations := a.sharesOf(of, lane, base); held(relations) > held(best) {
					best = relations
				}
			}
			if best != nil {
				break
			}
		}
		found = append(found, best...)
	}
	return found
}

func held(relations []Relation) (n int) {
	for _, r := range relations {
		if r.Fit != Miss {
			n++
		}
	}
	return n
}

func (a *axis) sharesOf(of, lane int, base func(line int) int) []Relation {
	var found []Relation
	var t tally
	for _, line := range a.filled {
		whole := base(line)
		if whole < 0 || whole == line {
			continue
		}
		share, amount, total := a.entry(line, lane), a.entry(line, of), a.entry(whole, of)
		if share.State != Number || amount.State != Number || total.Value == 0 || total.Value == 100*a.One && a.other.percent[of] {
			continue
		}
		r := Relation{Kind: Share, Across: !a.across, Factor: 100, Target: a.at(line, lane),
			Terms: []Term{{At: a.at(line, of)}, {At: a.at(whole, of)}}}
		if amount.Value == 0 && share.Value == 0 {
			found = append(found, r)
			continue
		}
		// A nought may be anything under half a step.
		value, spread := 0.0, 50*float64(amount.Step)/float64(abs(total.Value))*float64(a.One)
		if amount.Value != 0 {
			value, spread = scaling{kind: Ratio, factor: 100}.estimate(amount, total, float64(a.One))
		}
		r.Allowance = share.Step + int64(min(spread, math.MaxInt64/4))
		switch off := math.Abs(value - float64(share.Value)); {
		case amount.Value == total.Value && off == 0, amount.Value == 0 && off <= float64(r.Allowance):
		case off <= float64(share.Step):
			t.held, t.bits = t.held+1, t.bits+max(0, math.Log2(float64(abs(share.Value))/float64(2*share.Step)))
		case off <= float64(r.Allowance):
			t.held, t.bits = t.held+1, t.bits+max(0, math.Log2(float64(abs(share.Value))/float64(2*r.Allowance)))
		default:
			if t.missed++; t.missed > 3+t.held {
				return nil
			}
		}
		found = append(found, r)
	}
	if t.held < 2 || t.evidence() < 6 {
		return nil
	}
	for i := range found {
		found[i] = a.Tested(found[i])
	}
	found = slices.DeleteFunc(found, func(r Relation) bool { return r.Fit == Miss && a.hasOtherBase(r) })
	// One wrong share among few is told from another base by the rest being exact.
	if t.held < 5*t.missed && (t.missed > 1 || t.bits < 16) {
		return slices.DeleteFunc(found, func(r Relation) bool { return r.Fit == Miss })
	}
	return a.tighten(found)
}

// hasOtherBase reports whether a share that misses is a whole of its own, or fits another total nearby.
func (a *axis) hasOtherBase(r Relation) bool {
	line := r.Target / a.lineStep % len(a.lines)
	share, base := a.Entries[r.Target], r.Terms[1].At-r.Terms[1].At/a.lineStep%len(a.lines)*a.lineStep
	r.Allowance = 0
	for other := max(0, line-window); other < min(len(a.lines), line+window) && share.Value != 100*a.One; other++ {
		r.Terms = []Term{r.Terms[0], {At: base + other*a.lineStep}}
		if (a.derived[other] || a.totalled(other)) && abs(share.Value) >= 100*share.Step && a.Test(&r).Fit == Exact {
			return true
		}
	}
	return share.Value == 100*a.One
}

// wholes finds percentages that add up to 100 with no total printed, over all the lines or
// in each group. One that does not is a fault only where most of its like do.
func (a *axis) wholes() []Relation {
	found := a.wholesOf([][]int{a.filled})
	if found != nil || a.across {
		return found
	}
	var groups [][]int
	for from, to := 0, 1; to <= len(a.filled); to++ {
		if to == len(a.filled) || a.lines[a.filled[to]].Group != a.lines[a.filled[from]].Group {
			groups, from = append(groups, a.filled[from:to]), to
		}
	}
	if len(groups) < 2 {
		return nil
	}
	return a.wholesOf(groups)
}

func (a *axis) wholesOf(groups [][]int) []Relation {
	var found []Relation
	for _, lane := range a.other.filled {
		for _, lines := range groups {
			if r, ok := a.whole(lane, lines); ok && a.nearlyWhole(r) {
				found = append(found, r)
			}
		}
	}
	n := held(found)
	if n >= 4 && n >= 5*(len(found)-n) {
		return found
	}
	if n == 0 || 3*n < len(found) {
		return nil
	}
	return slices.DeleteFunc(found, func(r Relation) bool {
		return r.Fit == Miss || r.Fit == Rounded && n == 1 && r.Allowance >= a.One
	})
}

// nearlyWhole reports whether shares come near 100, or would but for one wrong digit in the tens.
func (a *axis) nearlyWhole(r Relation) bool {
	off := r.Printed - r.Computed
	return 4*abs(off) < r.Printed || abs(off) < r.Printed && r.Allowance < a.One/10 && abs(unwrap(off, 10*a.One)) <= r.Allowance
}

func (a *axis) whole(lane int, lines []int) (Relation, bool) {
	r := Relation{Kind: Whole, Across: a.across, Target: NoTarget, Stated: 100 * a.One}
	for _, line := range lines {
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
	return a.Tested(r), len(r.Terms) > 1
}
