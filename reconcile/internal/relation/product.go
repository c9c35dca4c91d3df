package relation

import (
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
)

// scaling says that one line is the product or the ratio of two others.
type scaling struct {
	kind         Kind
	factor       float64
	target, x, y int
}

// estimate gives the value that f comes to, and how far the rounding of its
// terms could move that. Floats serve the search; the verdict is in decimals.
func (f scaling) estimate(x, y *Entry, one float64) (value, spread float64) {
	a, b := float64(x.Value), float64(y.Value)
	play := float64(x.Step)/2/math.Abs(a) + float64(y.Step)/2/math.Abs(b)
	switch f.kind {
	case Product:
		// A quantity is exact, and only a price may have been rounded.
		return a * b / one * f.factor, 0
	case Change:
		return (a - b) / math.Abs(b) * one * f.factor, math.Abs(a/b) * one * f.factor * play
	}
	value = a / b * one * f.factor
	return value, math.Abs(value) * play
}

// products finds quantity times price, ratios and percentage changes.
func (a *axis) products() []Relation {
	var found []Relation
	used := map[[3]int]bool{}
	// From the last line back, so that amount = quantity × price is found before
	// price = amount / quantity.
	for i, target := range slices.Backward(a.filled) {
		if a.masked[target] || a.derived[target] || !a.across && (!a.rate(target) || len(a.filled) > smallTable) {
			continue
		}
		if f, t, ok := a.bestScaling(i, used); ok {
			used[f.lines()] = true
			found = append(found, a.scale(f, t)...)
		}
	}
	return found
}

func (f scaling) lines() [3]int {
	lines := [3]int{f.target, f.x, f.y}
	slices.Sort(lines[:])
	return lines
}

func (a *axis) bestScaling(i int, used map[[3]int]bool) (best scaling, bestTally tally, ok bool) {
	before, after := 6, 2
	if !a.across {
		before, after = 20, 0
	}
	target := a.filled[i]
	near := slices.Concat(a.filled[max(0, i-before):i], a.filled[i+1:min(i+1+after, len(a.filled))])
	keys := a.scalingKeys(target)
	var far []int
	if a.across && a.percent[target] && i > before {
		far = top(a.filled[:i-before], window) // the whole that a share is of stands before all its parts
	}
	forms := []scaling{{kind: Product, factor: 1}, {kind: Ratio, factor: 1}, {kind: Ratio, factor: 100},
		{kind: Change, factor: 100}, {kind: Product, factor: 0.01}, {kind: Ratio, factor: 1000}}
	bar := 12 + 2*math.Log2(float64(len(near)+1))
	for _, x := range near {
		divisors := near
		if len(far) > 0 && x == a.filled[i-1] {
			divisors = slices.Concat(near, far)
		}
		for _, y := range divisors {
			for _, f := range forms {
				f.target, f.x, f.y = target, x, y
				likely := f.kind == Product && f.factor == 1 && max(x, y) < target && a.expected(f) > 0
				if x == y || f.kind == Product && x > y || f.kind != Product && a.percent[x] && !a.percent[y] || !likely && !a.scalesIn(f, keys) || used[f.lines()] {
					continue
				}
				if t := a.tryScaling(f); t.held > 0 && t.held >= t.missed && t.evidence()+a.expected(f) > bar {
					best, bestTally, bar, ok = f, t, t.evidence()+a.expected(f), true
				}
			}
		}
	}
	return best, bestTally, ok
}

// expected is the evidence that the headings give for f.
func (a *axis) expected(f scaling) float64 {
	x, y := a.lines[f.x].Role, a.lines[f.y].Role
	switch {
	case f.kind == Product && (x.Has(lexicon.Count) && y.Has(lexicon.Rate) || y.Has(lexicon.Count) && x.Has(lexicon.Rate)):
		return 12
	case f.kind == Change && a.percent[f.target] && a.lines[f.target].Role.Has(lexicon.Result) && max(f.x, f.y) < f.target:
		return 10
	case f.kind != Product && f.factor == 100 && a.percent[f.target]:
		return 6
	case f.kind == Ratio && a.lines[f.target].Role.Has(lexicon.Rate) && x.Has(lexicon.Result):
		return 4
	}
	return 0
}

// scalingKeys picks up to three lanes, spread out, to sieve candidates in.
func (a *axis) scalingKeys(target int) []int {
	var lanes []int
	for _, lane := range a.other.filled[:min(maxLanes, len(a.other.filled))] {
		if a.entry(target, lane).Value != 0 && a.scalable(lane) {
			lanes = append(lanes, lane)
		}
	}
	if len(lanes) > 3 {
		return []int{lanes[0], lanes[len(lanes)/3], lanes[2*len(lanes)/3]}
	}
	return lanes
}

func (a *axis) scalable(lane int) bool {
	return !a.other.derived[lane] && !a.other.totalled(lane) && !a.other.carried(lane) && !a.other.masked[lane]
}

func (a *axis) scalesIn(f scaling, lanes []int) bool {
	for _, lane := range lanes {
		if off, allowance, ok := a.scalingOff(f, lane); ok && off <= allowance {
			return true
		}
	}
	return false
}

func (a *axis) scalingOff(f scaling, lane int) (off, allowance float64, ok bool) {
	t, x, y := a.entry(f.target, lane), a.entry(f.x, lane), a.entry(f.y, lane)
	if t.State != Number || x.Value == 0 || y.Value == 0 {
		return 0, 0, false
	}
	value, spread := f.estimate(x, y, float64(a.One))
	return math.Abs(value - float64(t.Value)), 0.501*float64(t.Step) + spread, true
}

func (a *axis) tryScaling(f scaling) tally {
	var t tally
	values := map[int64]bool{}
	for _, lane := range a.other.filled {
		off, allowance, ok := a.scalingOff(f, lane)
		printed := a.entry(f.target, lane).Value
		switch {
		case !ok:
		case off > allowance && a.scalable(lane):
			if f.kind == Product && a.expected(f) > 0 && a.adjusted(a.scaled(f, lane), f, lane).Percentage {
				t.held, t.bits = t.held+1, t.bits+a.scalingSurprise(f, lane, allowance)
				continue
			}
			t.missed++
		case off <= allowance && !values[printed]:
			t.held, values[printed] = t.held+1, true
			t.bits += a.scalingSurprise(f, lane, allowance)
		}
		if t.held+t.missed >= maxLanes || t.missed > 4+2*t.held {
			break
		}
	}
	return t
}

// scalingSurprise discounts a result that is close to one of its terms, or to
// the factor: any two like figures have a ratio near 1.
func (a *axis) scalingSurprise(f scaling, lane int, allowance float64) float64 {
	printed := float64(a.entry(f.target, lane).Value)
	distance := min(math.Abs(printed), math.Abs(printed-f.factor*float64(a.One)))
	for _, line := range []int{f.x, f.y} {
		distance = min(distance, math.Abs(printed-float64(a.entry(line, lane).Value)))
	}
	return max(0, math.Log2(distance/(2*allowance)))
}

func (a *axis) scaled(f scaling, lane int) Relation {
	return Relation{Kind: f.kind, Across: a.across, Factor: f.factor, Target: a.at(f.target, lane),
		Terms: []Term{{At: a.at(f.x, lane)}, {At: a.at(f.y, lane)}}}
}

func (a *axis) scale(f scaling, t tally) []Relation {
	binding := t.held >= 4 && t.held >= 5*t.missed || f.kind == Product && a.expected(f) > 0
	var found []Relation
	for _, lane := range a.other.filled {
		_, allowance, ok := a.scalingOff(f, lane)
		r := a.scaled(f, lane)
		if !ok {
			if x := a.entry(f.x, lane); f.kind == Ratio && x.State == Number && x.Value == 0 && a.entry(f.target, lane).State == Number {
				if r = a.Tested(r); r.Fit == Exact {
					found = append(found, r)
				}
			}
			continue
		}
		if f.kind != Product {
			r.Allowance = int64(min(allowance, math.MaxInt64/4)) + a.Entries[r.Target].Step
		}
		if r = a.Tested(r); r.Fit == Miss && f.kind == Product {
			r = a.adjusted(r, f, lane)
		}
		x, y := a.entry(f.x, lane), a.entry(f.y, lane)
		if r.Fit == Miss && f.kind == Change {
			r = a.inPoints(r)
		}
		// A change from or to a loss has no agreed sign, and one between rates no agreed form.
		disputed := f.kind == Change && (x.Value < 0 || y.Value < 0 || x.Percent || a.other.rate(lane))
		if r.Fit != Miss || binding && a.scalable(lane) && !disputed {
			found = append(found, r)
		}
	}
	if f.kind == Product {
		a.allowRoundedPrices(found)
		return found
	}
	return a.tighten(found)
}

// inPoints takes a change that is no percentage for a plain difference, if that holds.
func (a *axis) inPoints(change Relation) Relation {
	r := Relation{Across: a.across, Target: change.Target, Terms: []Term{change.Terms[0], {change.Terms[1].At, true}}}
	r.Allowance = a.noiseOf(&r).allowance()
	if r = a.Tested(r); r.Fit != Miss {
		return r
	}
	return change
}
