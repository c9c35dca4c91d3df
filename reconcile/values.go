package reconcile

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
	"github.com/crossfoot/crossfoot/table"
)

// parse reads one of a cell's texts, less its footnote mark.
func parse(c *packed.Cell, text string) figure.Figure {
	if c.Review != nil && c.Review.Verdict == table.Illegible {
		return figure.Figure{Kind: figure.Missing}
	}
	if stem, marked := strings.CutSuffix(text, c.Mark); marked && c.Mark != "" && strings.HasSuffix(stem, "10") {
		if f := figure.Parse(stem + figure.Raised(c.Mark)); f.Form == figure.Power {
			return f
		}
	}
	if c.Review == nil || c.Review.Was == "" || strings.HasSuffix(c.Review.Was, c.Mark) && !figure.Parse(c.Mark).Bare() {
		text = strings.TrimSuffix(text, c.Mark)
	} else if was := strings.TrimSuffix(c.Review.Was, c.Mark); len(text) > len(was) {
		// A person who corrects 617² may type the mark or leave it out.
		text = strings.TrimSuffix(text, c.Mark)
	}
	if c.Scanned {
		text = figure.ClosedUp(text)
	}
	return figure.Parse(text)
}

var noFigure, emptyFigure = figure.Figure{Kind: figure.Words}, figure.Figure{Kind: figure.Empty}

// shared spares the cells without a figure one of their own. In a ledger those are most.
func shared(f figure.Figure) *figure.Figure {
	switch f {
	case noFigure:
		return &noFigure
	case emptyFigure:
		return &emptyFigure
	}
	return new(f)
}

// describeColumns reads the headings, and marks the cells that hold ids and years.
func (a *audit) describeColumns() {
	a.grid.Cols = make([]relation.Line, a.width)
	grouped := slices.ContainsFunc(a.slots, func(s slot) bool { return s.figure.GroupsThousands() })
	for col, column := range a.Columns {
		a.settleForms(col)
		a.settleLetters(col)
		a.grid.Cols[col] = a.describeColumn(col, column)
		declared := a.declaredType(col)
		keyed := declared != NumberColumn && (declared != "" || a.holdsKeys(col, a.censusOf(col), grouped))
		for s := range a.column(col) {
			s.key = s.figure.Kind == figure.Number && (keyed || s.figure.Padded() && !s.Scanned && declared == "")
			if !s.key && s.figure.Padded() {
				s.figure = &noFigure // on a scan, 06 among quantities is 0.6 misread
			}
			if a.grid.Cols[col].Role.Has(lexicon.Count) && s.figure.Kind == figure.Words {
				s.figure = shared(figure.Measured(s.Text))
			}
		}
	}
	for row := range a.Rows {
		if a.holdsYears(row) {
			for i := range a.row(row) {
				a.row(row)[i].key = a.row(row)[i].figure.Yearlike()
			}
		} else if a.numbersColumns(row) {
			for i := range a.row(row) {
				a.row(row)[i].key = a.row(row)[i].figure.Kind == figure.Number
			}
		}
	}
}

// describeColumn lets only the lowest heading call a column a total: "Total" over
// "Men" and "Women" makes neither one.
func (a *audit) describeColumn(col int, column table.Column) relation.Line {
	const own = lexicon.Total | lexicon.Subtotal | lexicon.Alone | lexicon.ID | lexicon.Year
	levels := strings.Split(column.Name, ": ")
	last := levels[len(levels)-1]
	line := relation.Line{Key: strings.Join(lexicon.Words(last), " ")}
	line.Role = a.words.Read(column.Name+" "+column.Unit)&^own | a.words.Read(last)&own
	if line.Role.Has(lexicon.Price) && line.Role.Has(lexicon.Total) {
		line.Role &^= lexicon.Rate | lexicon.Alone // a "Total price" is an amount
	}
	if len(levels) > 1 && col > 0 {
		line.Group = a.grid.Cols[col-1].Group
		if !strings.HasPrefix(a.Columns[col-1].Name, levels[0]) {
			line.Group++
		}
	}
	return line
}

func (a *audit) readValues(u usage) {
	a.settlePoints(u)
	a.settleSides()
	a.markDebits()
	a.settleArrows(u.language)
	a.giveValues()
}

func (a *audit) giveValues() {
	for _, s := range a.body {
		if s.figure.Kind == figure.Lost {
			s.raise(table.LostAtSource)
		}
		if !s.key {
			s.Value, s.Unit = a.value(*s.figure, s.Col), s.figure.Unit
		}
	}
	a.restoreLeadingDigits()
}

// markDebits finds a ledger's amounts that have their DR in the next column. They
// count as negative in its sums, and keep the value that their own cell prints.
func (a *audit) markDebits() {
	if !slices.ContainsFunc(a.grid.Cols, func(c relation.Line) bool { return c.Role.Has(lexicon.Balance) }) {
		return
	}
	for col := 1; col < a.width; col++ {
		var sides [3]int
		for s := range a.column(col) {
			sides[figure.SideOf(s.Text)] += count(s.Text != "")
		}
		if sides[figure.Debit] > 0 && sides[figure.Credit] > 0 && 4*sides[figure.NoSide] < sides[figure.Debit]+sides[figure.Credit] {
			for s := range a.column(col) {
				a.row(s.Row)[col-1].debit = figure.SideOf(s.Text) == figure.Debit
			}
		}
	}
}

func (a *audit) value(f figure.Figure, col int) string {
	if f.Side != figure.NoSide && f.Side == a.negativeSide {
		f.Negative = true
	}
	if a.rising && (f.Arrow == '▲' || f.Arrow == '△') {
		f.Negative = false
	}
	return f.Value(a.points[col].of(f))
}

// settleSides makes CR negative where it is the only mark, as in a ledger of
// debtors, and DR where credits are marked throughout, as on a bank statement.
func (a *audit) settleSides() {
	var credits, debits, unmarked int
	a.negativeSide = figure.Debit
	if !slices.ContainsFunc(a.slots, func(s slot) bool { return s.figure.Side == figure.Credit }) {
		return
	}
	for col := range a.width {
		var sides [3]int
		for s := range a.column(col) {
			if s.figure.Kind == figure.Number && !s.figure.Zero() {
				sides[s.figure.Side]++
			}
		}
		if sides[figure.Credit]+sides[figure.Debit] > 0 {
			credits, debits, unmarked = credits+sides[figure.Credit], debits+sides[figure.Debit], unmarked+sides[figure.NoSide]
		}
	}
	if 8*unmarked > credits && 8*debits < credits {
		a.negativeSide = figure.Credit
	}
}

func count(is bool) int {
	if is {
		return 1
	}
	return 0
}
