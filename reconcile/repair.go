package reconcile

import (
	"slices"

	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
)

// plainlyPrinted is the readers' confidence from which a figure that they have no
// doubt about is never changed: documents do contain wrong sums.
const plainlyPrinted = 0.97

// reading is another text for the cell at a position.
type reading struct {
	at, suggestion int
	figure         figure.Figure
	value          string
	entry          relation.Entry
}

// readings lists a cell's suggestions that are nil, or numbers with the decimals
// of the cell or of its column.
func (a *audit) readings(at int) []reading {
	var all []reading
	s := &a.slots[at]
	for i, text := range s.Suggestions {
		if f := parse(s.Cell, text); text != s.Text && (f.Kind == figure.Number || f.Kind == figure.Nil) {
			value := a.value(f, s.Col)
			if e := a.entry(s, f, value); e.State == relation.Nil || e.State == relation.Number && a.suits(at, e) {
				all = append(all, reading{at, i, f, value, e})
			}
		}
	}
	return all
}

func (a *audit) suits(at int, e relation.Entry) bool {
	p := a.patterns[at%a.width]
	if p.ceiling > 0 && abs(e.Value) >= p.ceiling && abs(a.grid.Entries[at].Value) < p.ceiling {
		return false
	}
	return p.step == 0 || e.Step == p.step || e.Step == a.grid.Entries[at].Step && !a.slots[at].misfit
}

// guessGarbled lets the search use the likeliest reading of each cell that should
// be a figure and is none, so that its sums are found.
func (a *audit) guessGarbled() []int {
	var guessed []int
	for at := range a.slots {
		if a.slots[at].misfit && a.grid.Entries[at].State == relation.Unknown {
			if others := a.readings(at); len(others) > 0 {
				a.grid.Entries[at], guessed = others[0].entry, append(guessed, at)
			}
		}
	}
	return guessed
}

// settleGuesses adopts the one reading that all of a cell's checks agree with.
// Where there is none, the cell stays without a value and its checks are dropped.
func (a *audit) settleGuesses() {
	dropped := map[int32]bool{}
	for _, at := range a.guesses {
		fitting := slices.DeleteFunc(a.readings(at), func(other reading) bool {
			fits := [relation.Exact + 1]int{}
			for _, i := range a.uses.of(at) {
				fits[a.grid.TestWith(&a.relations[i], at, other.entry).Fit]++
			}
			return fits[relation.Miss] > 0 || fits[relation.Exact] == 0
		})
		if len(fitting) > 0 && !slices.ContainsFunc(fitting, func(r reading) bool { return r.entry.Value != fitting[0].entry.Value }) {
			a.adopt(fitting[0])
			continue
		}
		a.grid.Entries[at] = relation.Entry{State: relation.Unknown, Unread: true}
		for _, i := range a.uses.of(at) {
			dropped[i] = true
		}
	}
	if len(dropped) > 0 {
		kept := a.relations[:0]
		for i, r := range a.relations {
			if !dropped[int32(i)] {
				kept = append(kept, r)
			}
		}
		a.relations = kept
		a.indexUses()
	}
}

// repair takes a cell's other reading where it alone mends a failed check. One
// repair can leave a crossing check with a single fault, so it goes round again.
func (a *audit) repair() {
	const maxRounds = 4
	for round, again := 0, true; again && round < maxRounds; round++ {
		again = false
		for i := range a.relations {
			if r := &a.relations[i]; r.Fit == relation.Miss && !a.isAccepted(r) {
				if mends := a.mendsOf(r); len(mends) == 1 {
					a.adopt(mends[0])
					again = true
				}
			}
		}
	}
}

// mendsOf lists the readings that make r hold and spoil nothing. Those that mend
// more checks put the others out of the running.
func (a *audit) mendsOf(r *relation.Relation) []reading {
	var mends []reading
	most := 1
	for at := range r.Members {
		s := &a.slots[at]
		if !s.Scanned || s.Review != nil || s.RepairedFrom != "" || len(s.doubts()) == 0 && s.ReadConfidence >= plainlyPrinted && s.reopened == 0 {
			continue
		}
		for _, other := range a.readings(at) {
			known := slices.ContainsFunc(mends, func(m reading) bool { return m.at == at && m.entry.Value == other.entry.Value })
			// A minus sign is far-fetched in a column that has none, if a plain reading serves.
			known = known || other.entry.Value < 0 && a.patterns[s.Col].negative == 0 && slices.ContainsFunc(mends, func(m reading) bool { return m.at == at })
			if known || other.figure.Evidence() == a.points[s.Col].mark.Other() || !a.mends(r, other) {
				continue
			}
			if n := a.mended(other); n > most {
				mends, most = []reading{other}, n
			} else if n == most {
				mends = append(mends, other)
			}
		}
	}
	return mends
}

// mends lets a reading count within the allowance only if the miss was far outside it.
func (a *audit) mends(r *relation.Relation, other reading) bool {
	fit := a.grid.TestWith(r, other.at, other.entry).Fit
	return fit == relation.Exact || fit == relation.Rounded && abs(r.Printed-r.Computed) > 4*r.Allowance
}

// mended counts the failed checks that a reading mends, or is 0 if it spoils one.
func (a *audit) mended(other reading) int {
	n := 0
	for _, i := range a.uses.of(other.at) {
		r := &a.relations[i]
		switch fit := a.grid.TestWith(r, other.at, other.entry).Fit; {
		case r.Fit != relation.Miss && fit == relation.Miss:
			return 0
		case r.Fit == relation.Miss && fit != relation.Miss:
			n++
		}
	}
	return n
}

func (a *audit) adopt(other reading) {
	s := &a.slots[other.at]
	s.Note().RepairedFrom = s.Text
	if s.ReadAs == "" {
		s.ReadAs = s.Text
	}
	s.Suggestions = slices.Clone(s.Suggestions) // the page that it came from may be in use
	s.Text, s.Suggestions[other.suggestion] = s.Suggestions[other.suggestion], s.Text
	s.figure, s.Value, s.Unit, s.Flags = new(other.figure), other.value, other.figure.Unit, nil
	a.grid.Entries[other.at] = other.entry
	for _, i := range a.uses.of(other.at) {
		a.relations[i].Outcome = a.grid.Test(&a.relations[i])
	}
}

// undoRepair puts back the readers' text, so that a second run decides afresh.
func undoRepair(c *packed.Cell) {
	if i := slices.Index(c.Suggestions, c.RepairedFrom); i >= 0 && c.RepairedFrom != "" && c.Review == nil {
		c.Suggestions = slices.Clone(c.Suggestions)
		c.Text, c.Suggestions[i] = c.RepairedFrom, c.Text
		if c.ReadAs == c.Text {
			c.ReadAs = ""
		}
	}
	c.RepairedFrom = ""
}

func abs(v int64) int64 { return max(v, -v) }
