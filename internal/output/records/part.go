package records

import (
	"cmp"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/table"
)

// part is what a row does in a statement.
type part uint8

const (
	moves part = iota
	opens
	closes
	carries
	totals
)

// partNamed goes by the first of two wordings, as in "Previous closing balance".
func (s *source) partNamed(label string) part {
	role := s.lexicon.Read(label)
	for first := range s.lexicon.Wordings(label, lexicon.Opening|lexicon.Closing) {
		if role.Has(lexicon.Balance) && first.Has(lexicon.Opening) {
			return opens
		} else if role.Has(lexicon.Balance) {
			return closes
		}
	}
	if role.Has(lexicon.Total | lexicon.Subtotal | lexicon.Balance) {
		return totals
	}
	return moves
}

// namedPart is what a row seems to do, by its words and its kind.
func (l *list) namedPart(e *entry) part {
	label := e.words()
	if label == "" && !e.dated {
		label = l.label(e.row, 0, l.to) // the total of all panels
	}
	kind, role := l.Rows[e.row], l.lexicon.Read(label)
	// A firm may be called Total or New Balance, but then it moves money on some day.
	bare := len(e.postings) == 1 && (role.Has(lexicon.Alone) || kind.Kind != table.Data) || !e.dated
	switch {
	case kind.Fixed && kind.Kind == table.Data:
		return moves
	case role.Opens() && (bare || len(l.entries) == 0):
		return opens
	case role.Has(lexicon.Closing) && role.Has(lexicon.Balance) && (bare || e.row == len(l.Rows)-1 && len(e.postings) == 1):
		return closes
	case kind.Kind == table.Carried, role.Has(lexicon.Carried):
		return carries
	case kind.Kind != table.Data && (kind.Fixed || !e.dated || role.Sums() || role.Has(lexicon.Balance)), !e.dated && role.Has(lexicon.Leading|lexicon.Subtotal):
		return totals
	case len(l.description) == 0 && l.lexicon.Read(e.section).Has(lexicon.Balance):
		return totals
	}
	return moves
}

// settleParts holds the words against the arithmetic, and against each row's place in the list.
func (l *list) settleParts() {
	if len(l.entries) == 0 {
		return
	}
	l.newestFirst = l.descends()
	shared, lastDated := l.sharesDays()
	for i, e := range l.entries {
		role := e.role()
		switch {
		case l.Rows[e.row].Fixed:
		case e.part == moves && len(e.postings) == 1 && role.Has(lexicon.Balance), e.part == moves && !e.dated && !shared && i > lastDated:
			if e.unclear = true; l.sums(i) {
				e.part = totals
			}
		case e.part != moves && shared && !e.dated && l.Rows[e.row].Kind == table.Data && l.mayMove(i, role) && !l.sums(i):
			e.part, e.unclear = moves, true
		}
	}
	l.findEnds()
}

// sharesDays reports whether a day is printed once for several movements, and gives the last entry that has its own.
func (l *list) sharesDays() (shared bool, lastDated int) {
	undated, lastDated := false, -1
	for i, e := range l.entries {
		if e.dated && e.part == moves {
			shared, lastDated = shared || undated, i
		}
		undated = undated || !e.dated && e.part == moves && e.day != nil && !e.role().Has(lexicon.Balance)
	}
	return shared || l.datedSections(), lastDated
}

// mayMove reports whether a row that is named like a sum or a balance may be a payment to a firm of that name.
func (l *list) mayMove(i int, role lexicon.Role) bool {
	e := l.entries[i]
	if role.Has(lexicon.Alone|lexicon.TotalOf|lexicon.Subtotal|lexicon.Carried) || l.heading(e.postings[0].cell.Col).Has(lexicon.Balance) {
		return false
	}
	return e.part == totals || i > 0 && i+1 < len(l.entries) && l.entries[i-1].part != closes && l.entries[i-1].part != totals && l.entries[i+1].part != opens && l.entries[i+1].part != totals
}

// sums reports whether an entry's first amount is what some run of the movements before it comes to: all of
// them, those of one sign, or all with the balance that they start from.
func (l *list) sums(i int) bool {
	const farthest = 2000
	own := l.entries[i].postings[0]
	want := own.printed.abs()
	for _, step := range []int{-1, 1}[:1+count(l.newestFirst)] {
		var in, out units
		for k, n := i+step, 0; k >= 0 && k < len(l.entries) && n < farthest; k += step {
			e, p := l.entries[k], l.entries[k].in(own.cell.Col)
			if p == nil {
				continue
			}
			if e.part == opens || e.part == carries || e.role().Has(lexicon.Balance) {
				if (p.worth(1) + in + out).abs() == want {
					return true
				}
			} else if e.part == moves {
				// One movement like another is no sum.
				if in, out, n = in+max(p.worth(1), 0), out+min(p.worth(1), 0), n+1; n > 1 && want != p.printed.abs() && (want == in || want == -out || want == (in+out).abs()) {
					return true
				}
			}
		}
	}
	return false
}

// findEnds takes a first or last row that speaks of a balance for the opening or closing one.
func (l *list) findEnds() {
	last := len(l.entries) - 1
	for last > 0 && l.entries[last].part == totals && !l.entries[last].role().Has(lexicon.Balance) {
		last--
	}
	top, foot := opens, closes
	if l.newestFirst {
		top, foot = closes, opens
	}
	for i, e := range l.entries {
		role := e.role()
		states := role.Has(lexicon.Balance) && len(e.postings) == 1 && !l.Rows[e.row].Fixed &&
			(!e.dated || e.part == totals || role.Has(lexicon.Alone) || l.lexicon.Holds(e.words(), lexicon.AsAt) && figure.HasDigit(e.words()))
		switch named := e.part == opens || e.part == closes; {
		case named:
		case i == 0 && (states || e.part == carries && !l.newestFirst):
			e.part = top
		case i == last && states && (e.part != carries || l.newestFirst):
			e.part = foot
		}
		// Where balances have no column of their own, the one that they stand in is their side.
		if p := e.postings[0]; (e.part == opens || e.part == closes) && len(e.postings) == 1 && p.side == 0 && p.printed > 0 && len(l.money) == 2 &&
			l.direction(l.Columns[l.money[0]].Name)*l.direction(l.Columns[l.money[1]].Name) < 0 {
			p.side = l.direction(l.Columns[p.cell.Col].Name)
		}
	}
}

// descends reports whether the days mostly go backwards. Within a month they do so in either order of day and month.
func (l *list) descends() bool {
	const leapYear = 2000
	lead, before := 0, ""
	for _, e := range l.movements() {
		if e.day == nil {
			continue
		}
		date, full := figure.ParseDate(e.day.Text)
		if !full {
			date, _ = figure.InYear(e.day.Text, leapYear)
		}
		if day := cmp.Or(e.day.Date, date.ISO(figure.DayFirst), date.ISO(figure.MonthFirst)); day != "" {
			lead, before = lead+strings.Compare(cmp.Or(before, day), day), day
		}
	}
	return lead > 0
}
