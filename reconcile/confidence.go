package reconcile

import (
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
)

// The chance that a check still passes when a figure in it is wrong.
const (
	// throughExact is for a sum in which no other error could cancel it.
	throughExact = 0.005
	// cancelling is the chance that a second wrong figure is wrong by as much.
	cancelling = 0.05
	// throughBlunt is for a mean or a ratio, which misses a slip in the last digit.
	throughBlunt = 0.25
	// throughRefuting is for a blunt check that rules out every other reading.
	throughRefuting = 0.08
	// throughVouching is for a shape or a label whose like proved right.
	throughVouching = 0.03
)

// repairOdds are those against a reading that was chosen to mend one check.
const repairOdds = 0.15

// readOdds gives the odds that a cell is wrong, before any check.
func (s *slot) readOdds() float64 {
	wrong := 0.0
	switch {
	case s.Review != nil:
	case s.misfit:
		wrong = min(max(1-s.ReadConfidence, 0.7), 0.99)
	case s.reopened > 0:
		wrong = min(max(1-s.ReadConfidence, s.reopened), 0.99)
	case s.vouched:
		wrong = max(throughVouching*(1-s.ReadConfidence), 1e-4)
	case s.Scanned:
		wrong = min(max(1-s.ReadConfidence, 1e-4), 0.99)
	case len(s.Doubts) > 0:
		wrong = 0.5
	}
	return wrong / (1 - wrong)
}

func chance(odds float64) float64 { return odds / (1 + odds) }

// weighReadings lowers the odds against each doubtful figure by the checks that
// it passed, and marks those whose doubts are answered.
func (a *audit) weighReadings() {
	if !a.scanned && !a.doubted {
		return
	}
	for at := range a.slots {
		if s := &a.slots[at]; s.Cell != nil {
			s.odds = s.readOdds()
		}
	}
	risks, hidden := make([]float64, len(a.relations)), make([]map[int]bool, len(a.relations))
	for i := range a.relations {
		hidden[i] = a.cancelling(&a.relations[i])
		for at := range a.relations[i].Members {
			risks[i] += chance(a.slots[at].odds)
		}
	}
	for at := range a.slots {
		if s := &a.slots[at]; s.odds > 0 {
			a.weigh(at, risks, hidden)
		}
	}
}

func (a *audit) weigh(at int, risks []float64, hidden []map[int]bool) {
	s := &a.slots[at]
	through, exact := 1.0, 0
	var ways [2]bool
	standing := a.rivals(at)
	others := len(standing)
	if s.RepairedFrom != "" {
		s.odds = repairOdds
	} else if a.outdone(at, standing) {
		s.odds = max(s.odds, 0.25)
		return
	}
	for _, i := range a.uses.of(at) {
		r := &a.relations[i]
		if r.Fit != relation.Exact || hidden[i][at] {
			continue
		}
		standing = slices.DeleteFunc(standing, func(other reading) bool { return a.grid.TestWith(r, at, other.entry).Fit != relation.Exact })
		exact++
		if a.pins(r, at) {
			through *= min(1, throughExact+cancelling*(risks[i]-chance(s.odds)))
			ways[count(r.Across)] = true
		} else {
			through = min(through, throughBlunt)
		}
	}
	if len(standing) > 0 || exact == 0 || s.marked() {
		return // no check tells the readings apart, or a footnote mark from a speck
	}
	if others > 0 {
		through = min(through, throughRefuting)
	}
	if s.RepairedFrom != "" {
		if exact < 2 {
			return // the check that chose the reading cannot also confirm it
		}
		through = max(math.Sqrt(through), 0.01)
	}
	s.odds *= through
	s.cleared, s.placed = through < throughBlunt && chance(s.odds) < 0.1, ways[0] && ways[1]
}

// rivals lists the readings that a check must rule out to clear a cell: the
// likeliest, and the next few that differ in value.
func (a *audit) rivals(at int) []reading {
	const few = 3
	return slices.DeleteFunc(a.readings(at), func(other reading) bool {
		return other.suggestion >= few || other.suggestion > 0 && other.entry.Value == a.grid.Entries[at].Value
	})
}

// outdone reports whether another reading makes exact two checks that needed the
// allowance for rounding.
func (a *audit) outdone(at int, rivals []reading) bool {
	return slices.ContainsFunc(rivals, func(other reading) bool {
		better := 0
		for _, i := range a.uses.of(at) {
			r := &a.relations[i]
			if fit := a.grid.TestWith(r, at, other.entry).Fit; fit < r.Fit {
				return false
			} else if fit > r.Fit {
				better++
			}
		}
		return better > 1
	})
}

// pins reports whether r would notice a change in the last digit of a figure.
func (a *audit) pins(r *relation.Relation, at int) bool {
	if r.Additive() || r.Target == at {
		return true
	}
	if r.Kind == relation.Mean {
		return false
	}
	for _, steps := range []int64{-1, 1} {
		e := a.grid.Entries[at]
		if e.Value += steps * e.Step; a.grid.TestWith(r, at, e).Fit == relation.Exact {
			return false
		}
	}
	return true
}

// confidence is the chance that the text is right, to four places.
func (s *slot) confidence() float64 { return math.Round((1-chance(s.odds))*1e4) / 1e4 }
