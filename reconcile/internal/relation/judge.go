package relation

import (
	"slices"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
)

// habit is how a lane took the sums that cross it.
type habit struct{ held, missed int }

func (h *habit) add(s sample) {
	if s.figures > 1 && s.holds() {
		h.held++
	} else if s.applies && !s.holds() && !s.unknown {
		h.missed++
	}
}

// judge turns believed formulas into relations. A lane that misses gives one only
// if it is meant to add up: a total row has rates and averages in it too.
func (a *axis) judge(formulas []formula) []Relation {
	habits := make([]habit, len(a.lanes))
	var rates habit
	ownRates := make([]habit, len(formulas))
	samples := make([]sample, 0, len(formulas)*len(a.other.filled))
	for i, f := range formulas {
		for _, lane := range a.other.filled {
			s := a.sample(f.target, f.parts, lane)
			samples = append(samples, s)
			if habits[lane].add(s); a.rated(f, lane) {
				rates.add(s)
				ownRates[i].add(s)
			}
		}
	}
	var found []Relation
	for i, f := range formulas {
		for j, lane := range a.other.filled {
			s := samples[i*len(a.other.filled)+j]
			var meant bool
			switch {
			case s.unknown && s.computed < s.printed: // the unknown part, and not rounding, may make up the rest
			case s.holds():
				meant = true
			case !s.applies || s.unknown && !s.exceeded() || a.exempt(f, lane):
			case a.rated(f, lane):
				rebased := ownRates[i].held == 0 && ownRates[i].missed > 1 && s.printed < 100*a.One
				meant = !rebased && a.meantOfRates(f, s, habits[lane], rates)
			default:
				meant = a.meant(f, lane, s, habits[lane])
			}
			if meant {
				found = append(found, a.relate(f, lane, s))
			}
		}
	}
	return found
}

func (a *axis) rated(f formula, lane int) bool {
	return a.other.rate(lane) || a.entry(f.target, lane).Percent
}

// slipIn reports whether a miss of f looks like a slip of the pen, beyond chance.
func (f formula) slipIn(s sample) bool {
	return s.slipped() && (s.slipSurprise() > 1 || f.held-f.copies >= 2*f.missed && f.held > 1 && abs(s.printed) >= 100*s.step)
}

// meantOfRates is meant for rates and percentages. They add up only where they are
// shares of one whole, and a total's own share may be of another.
func (a *axis) meantOfRates(f formula, s sample, h, all habit) bool {
	if s.dash || s.figures < 2 {
		return false
	}
	lone := all.missed <= 1 || all.held >= 3*all.missed
	whole := s.high < 100*a.One && (s.printed == 100*a.One && (lone || s.near()) ||
		abs(s.computed-100*a.One) <= s.allowance && !s.averaged() && (lone || s.printed > 100*a.One) && (s.slipped() || all.held > 0))
	return whole && (f.held > 0 || f.slipIn(s) || a.plainlyTotals(f.target) && s.near()) ||
		s.near() && !s.averaged() && all.held > all.missed && (h.held > h.missed || f.held >= 3*f.missed && f.slipIn(s))
}

// meant reports whether a formula that misses in a lane was meant to hold there.
func (a *axis) meant(f formula, lane int, s sample, h habit) bool {
	slip, usual := f.slipIn(s), f.held >= 3*f.missed
	switch {
	case h.held == 0 && (s.dash || s.repeated()), s.repeated() && s.echoes > 0:
		return false
	case h.held >= h.missed && h.held > 0:
		return slip || usual || a.totalled(f.target) || f.held == 0 || f.held >= f.missed && s.near() ||
			a.hinted(f.target) && h.held > h.missed
	case s.averaged() && !slip && (f.held > 0 || a.totalled(f.target)) && a.other.sumOf[lane] == nil:
		return false
	case a.plainlyTotals(f.target) || f.held == 0 || a.across && a.lines[f.target].Usual:
		return true
	}
	// A wrong digit in a small figure may put a sum far out.
	foot := a.lines[f.target].Unnamed && f.held-f.copies >= f.missed && s.figures > 2 && !a.across
	return slip && f.held >= f.missed || (usual || foot || a.totalled(f.target)) && s.near() || f.held >= 8*f.missed && s.slipped()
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
	return a.Tested(r)
}
