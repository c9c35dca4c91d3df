package relation

import (
	"slices"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
)

// habit is how a lane took the sums that cross it.
type habit struct{ held, missed int }

// judge turns believed formulas into relations. A lane that misses gives one only
// if it is meant to add up: a total row has rates and averages in it too.
func (a *axis) judge(formulas []formula) []Relation {
	habits := make([]habit, len(a.lanes))
	samples := make([]sample, 0, len(formulas)*len(a.other.filled))
	for _, f := range formulas {
		for _, lane := range a.other.filled {
			s := a.sample(f.target, f.parts, lane)
			samples = append(samples, s)
			if s.figures > 1 && s.holds() {
				habits[lane].held++
			} else if s.applies && !s.holds() && !s.unknown {
				habits[lane].missed++
			}
		}
	}
	var found []Relation
	for i, f := range formulas {
		for j, lane := range a.other.filled {
			s := samples[i*len(a.other.filled)+j]
			if s.holds() || s.applies && !s.unknown && a.meant(f, lane, s, habits[lane]) && !a.exempt(f, lane) {
				found = append(found, a.relate(f, lane, s))
			}
		}
	}
	return found
}

// meant reports whether a formula that misses in a lane was meant to hold there.
func (a *axis) meant(f formula, lane int, s sample, h habit) bool {
	slip := s.slipped() && (s.slipSurprise() > 1 || f.held-f.copies >= 2*f.missed && f.held > 1 && abs(s.printed) >= 100*s.step)
	usual := f.held >= 3*f.missed
	switch {
	case a.other.rate(lane) || a.entry(f.target, lane).Percent:
		whole := s.figures > 1 && s.high < 100*a.One && (s.printed == 100*a.One || abs(s.computed-100*a.One) <= s.allowance && !s.averaged())
		return whole && (f.held > 0 || slip || a.plainlyTotals(f.target) && s.near()) || s.near() && !s.averaged() && (h.held > h.missed || usual && slip)
	case h.held >= h.missed && h.held > 0:
		return slip || usual || a.totalled(f.target) || f.held == 0 || f.held >= f.missed && s.near() ||
			a.hinted(f.target) && h.held > h.missed
	case s.averaged() && !slip && (f.held > 0 || a.totalled(f.target)) && a.other.sumOf[lane] == nil:
		return false
	case a.plainlyTotals(f.target) || f.held == 0:
		return true
	}
	return slip && f.held >= f.missed || (usual || a.totalled(f.target)) && s.near()
}

// exempt reports whether a lane is itself a total that holds for each of f's lines.
// Its miss then only repeats those of the lanes that it adds up, such as a row
// that has a fair value but no cost and no gains.
func (a *axis) exempt(f formula, lane int) bool {
	parts := a.other.sumOf[lane]
	misses := func(p part) bool {
		s := a.other.sample(lane, parts, p.line)
		return s.applies && s.off() > 0
	}
	return f.held > 1 && parts != nil && !misses(part{line: f.target}) && !slices.ContainsFunc(f.parts, misses)
}

func (a *axis) relate(f formula, lane int, s sample) Relation {
	r := Relation{Across: a.across, Target: a.at(f.target, lane), Allowance: s.allowance, Terms: make([]Term, 0, len(f.parts))}
	for _, p := range f.parts {
		if state := a.entry(p.line, lane).State; state == Number || state == Nil {
			r.Terms = append(r.Terms, Term{a.at(p.line, lane), p.minus})
		}
	}
	if a.lines[f.target].Role.Has(lexicon.Carried) && !a.across {
		r.Kind = Carried
	}
	return a.tested(r)
}
