package reconcile

import (
	"math"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
)

func (a *audit) findRelations() {
	a.choosePlaces()
	a.grid.Scaled = a.Scale != ""
	a.grid.Entries = make([]relation.Entry, len(a.slots))
	for at, s := range a.body {
		a.grid.Entries[at] = a.entry(s, *s.figure, s.Value)
	}
	a.coarsenSteps()
	a.coarsenColumns()
	a.describeRows()
	a.coarsenRoundedRows()
	a.markMisfits()
	a.guesses = a.guessGarbled()
	a.relations = a.search()
}

// settleRelations weighs in what the rest of the document and the profile say.
func (a *audit) settleRelations(h habits) {
	if a.markUsual(h) {
		a.relations = a.search()
	}
	if a.grid.WithdrawAllowance(a.relations, h.exactness) {
		a.relations = a.search()
		a.grid.WithdrawAllowance(a.relations, h.exactness)
	}
	a.holdToUsualSums(h)
	a.excuseBorrowedLabels()
	a.applyProfile()
	a.indexUses()
	a.settleGuesses()
}

// maxDigits is the length of the longest figure that sums can hold without
// overflow. A longer one keeps its value, but takes part in no check.
func (a *audit) maxDigits() int {
	return int(math.Log10(math.MaxInt64 / 8 / float64(max(len(a.Rows), a.width, 100))))
}

// choosePlaces finds the number of decimals at which most figures fit.
func (a *audit) choosePlaces() {
	const maxPlaces = 12
	var fitting [maxPlaces + 1]int
	a.digits = a.maxDigits()
	for at := range a.slots {
		if s := &a.slots[at]; s.Cell != nil && s.Value != "" {
			whole, fraction, _ := strings.Cut(strings.TrimPrefix(s.Value, "-"), ".")
			for places := len(fraction); places <= min(maxPlaces, a.digits-len(whole)); places++ {
				fitting[places]++
			}
		}
	}
	a.places = slices.Index(fitting[:], slices.Max(fitting[:]))
	a.grid.One = int64(math.Pow10(a.places))
}

func (a *audit) entry(s *slot, f figure.Figure, value string) relation.Entry {
	unreadable := s.Review == nil && slices.Contains(s.Doubts, page.Unreadable)
	switch {
	case f.Kind == figure.Empty && !unreadable:
		return relation.Entry{}
	case f.Kind == figure.Nil:
		return relation.Entry{State: relation.Nil}
	}
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(value, "-"), ".")
	if value == "" || len(fraction) > a.places || len(whole)+a.places > a.digits {
		return relation.Entry{State: relation.Unknown, Unread: !s.key && s.Col > 0 && (f.Kind != figure.Words || isGarbled(s) || figure.Bound(s.Text))}
	}
	e := relation.Entry{State: relation.Number, Step: int64(math.Pow10(a.places - len(fraction))), Percent: f.Unit == "%"}
	for _, digit := range []byte(value) {
		if digit >= '0' {
			e.Value = 10*e.Value + int64(digit-'0')
		}
	}
	if e.Value *= e.Step; value[0] == '-' != s.debit {
		e.Value = -e.Value
	}
	return e
}

// coarsenSteps notes that a table is rounded to tens, hundreds or thousands.
func (a *audit) coarsenSteps() {
	const enough = 8
	step, figures := 1000*a.grid.One, 0
	whole := func(e relation.Entry) bool { return e.Step == a.grid.One && !e.Percent }
	for _, e := range a.grid.Entries {
		if whole(e) && e.Value != 0 {
			for figures++; e.Value%step != 0; {
				step /= 10
			}
		}
	}
	for at, e := range a.grid.Entries {
		if figures >= enough && whole(e) {
			a.grid.Entries[at].Step = step
		}
	}
}

// coarsenColumns notes the columns of whole thousands in a table of finer figures.
func (a *audit) coarsenColumns() {
	const enough = 4
	thousand := 1000 * a.grid.One
	for col := range a.width {
		figures, round := 0, 0
		for at := col; at < len(a.slots); at += a.width {
			if e := a.grid.Entries[at]; e.Value != 0 {
				figures, round = figures+1, round+count(e.Step == a.grid.One && e.Value%thousand == 0)
			}
		}
		for at := col; at < len(a.slots) && round == figures && round >= enough; at += a.width {
			if e := &a.grid.Entries[at]; e.State == relation.Number {
				e.Step = thousand
			}
		}
	}
}

// coarsenRoundedRows takes the last zeros of a "Total (rounded)" for rounding.
func (a *audit) coarsenRoundedRows() {
	for at := range a.grid.Entries {
		if e := &a.grid.Entries[at]; e.Value != 0 && a.grid.Rows[at/a.width].Role.Has(lexicon.Rounded) {
			for e.Value%(10*e.Step) == 0 && abs(e.Value) >= 100*e.Step {
				e.Step *= 10
			}
		}
	}
}

// uses lists, for each position, the relations that it is part of. A position's list ends where the next one's starts.
type uses struct{ starts, relations []int32 }

func (u *uses) of(at int) []int32 { return u.relations[u.starts[at]:u.starts[at+1]] }

func (a *audit) indexUses() {
	starts := make([]int32, len(a.slots)+1)
	for i := range a.relations {
		for at := range a.relations[i].Members {
			starts[at]++
		}
	}
	for at := range a.slots {
		starts[at+1] += starts[at]
	}
	// Each list is filled from its end.
	a.uses = &uses{starts, make([]int32, starts[len(a.slots)])}
	for i := len(a.relations) - 1; i >= 0; i-- {
		for at := range a.relations[i].Members {
			starts[at]--
			a.uses.relations[starts[at]] = int32(i)
		}
	}
}

// exact writes a value of the grid with the decimals of the given step.
func (a *audit) exact(value, step int64) string {
	places := a.places
	for unit := int64(10); places > 0 && step%unit == 0 && value%unit == 0; unit *= 10 {
		places--
	}
	return decimal.New(value, int32(-a.places)).StringFixed(int32(places))
}
