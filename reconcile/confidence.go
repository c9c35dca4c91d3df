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
)

// readOdds gives the odds that a cell is wrong, before any check.
func (s *slot) readOdds() float64 {
	wrong := 0.0
	switch {
	case s.Review != nil:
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
	doubtful := false
	for at := range a.slots {
		if s := &a.slots[at]; s.Cell != nil {
			s.odds = s.readOdds()
			doubtful = doubtful || s.odds > 0
		}
	}
	if !doubtful {
		return
	}
	risks := make([]float64, len(a.relations))
	for i := range a.relations {
		for at := range members(&a.relations[i]) {
			risks[i] += chance(a.slots[at].odds)
		}
	}
	for at := range a.slots {
		if s := &a.slots[at]; s.odds > 0 {
			a.weigh(at, risks)
		}
	}
}

func (a *audit) weigh(at int, risks []float64) {
	s := &a.slots[at]
	through, exact := 1.0, 0
	var ways [2]bool
	standing := a.readings(at)
	others := len(standing)
	for _, i := range a.uses[at] {
		r := &a.relations[i]
		if r.Fit != relation.Exact || a.circular(r, at) {
			continue
		}
		standing = slices.DeleteFunc(standing, func(other reading) bool { return a.outcomeWith(r, at, other.entry).Fit != relation.Exact })
		exact++
		if a.pins(r, at) {
			through *= min(1, throughExact+cancelling*(risks[i]-chance(s.odds)))
			ways[count(r.Across)] = true
		} else {
			through = min(through, throughBlunt)
		}
	}
	if len(standing) > 0 || exact == 0 {
		return // no check tells the readings apart
	}
	if others > 0 {
		through = min(through, throughRefuting)
	}
	if s.RepairedFrom != "" {
		if s.odds = 1; exact < 2 {
			s.odds = 0.15
			return
		}
		through = min(through, 0.02)
	}
	s.odds *= through
	s.cleared, s.placed = through < throughBlunt && chance(s.odds) < 0.1, ways[0] && ways[1]
}

// circular reports whether r holds only because another of its figures was chosen
// to make it hold, with nothing else to confirm the choice.
func (a *audit) circular(r *relation.Relation, at int) bool {
	const maxTerms = 64 // a long sum is not searched once for each of its figures
	if len(r.Terms) > maxTerms {
		return false
	}
	for other := range members(r) {
		if other != at && a.slots[other].RepairedFrom != "" && len(a.uses[other]) < 2 && len(a.slots[at].Suggestions) == 0 && len(a.slots[at].Doubts) > 0 {
			return true
		}
	}
	return false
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
		e := a.sheet.Entries[at]
		if e.Value += steps * e.Step; a.outcomeWith(r, at, e).Fit == relation.Exact {
			return false
		}
	}
	return true
}

// confidence is the chance that the text is right, to four places.
func (s *slot) confidence() float64 { return math.Round((1-chance(s.odds))*1e4) / 1e4 }
