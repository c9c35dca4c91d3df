package reconcile

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/figure"
	"github.com/crossfoot/crossfoot/reconcile/internal/label"
	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
	"github.com/crossfoot/crossfoot/table"
)

// parse reads one of a cell's texts, less its footnote mark.
func parse(c *table.Cell, text string) figure.Figure {
	if c.Review != nil && c.Review.Verdict == table.Illegible {
		return figure.Figure{Kind: figure.Missing}
	}
	if c.Review == nil || c.Review.Was == "" || strings.HasSuffix(c.Review.Was, c.Mark) && !figure.Parse(c.Mark).Bare() {
		text = strings.TrimSuffix(text, c.Mark)
	} else if was := strings.TrimSuffix(c.Review.Was, c.Mark); len(text) > len(was) {
		// A person who corrects 617² may type the mark or leave it out.
		text = strings.TrimSuffix(text, c.Mark)
	}
	return figure.Parse(text)
}

// describeColumns reads the headings, and marks the cells that hold ids and years.
func (a *audit) describeColumns() {
	a.sheet.Cols = make([]relation.Line, a.width)
	for col, column := range a.Columns {
		a.sheet.Cols[col] = a.describeColumn(col, column)
		keyed := a.holdsKeys(col)
		for s := range a.column(col) {
			s.key = s.figure.Kind == figure.Number && (keyed || s.figure.Padded())
		}
	}
	for row := range a.Rows {
		if a.holdsYears(row) {
			for i := range a.row(row) {
				a.row(row)[i].key = a.row(row)[i].figure.Yearlike()
			}
		}
	}
}

// describeColumn lets only the lowest heading call a column a total: "Total" over
// "Men" and "Women" makes neither one.
func (a *audit) describeColumn(col int, column table.Column) relation.Line {
	const own = label.Total | label.Subtotal | label.Alone | label.ID | label.Year
	levels := strings.Split(column.Name, ": ")
	last := levels[len(levels)-1]
	line := relation.Line{Key: strings.Join(label.Words(last), " ")}
	line.Role = a.words.Read(column.Name+" "+column.Unit)&^own | a.words.Read(last)&own
	if len(levels) > 1 && col > 0 {
		line.Group = a.sheet.Cols[col-1].Group
		if !strings.HasPrefix(a.Columns[col-1].Name, levels[0]) {
			line.Group++
		}
	}
	return line
}

// holdsKeys reports whether a column's numbers name things and do not count them.
func (a *audit) holdsKeys(col int) bool {
	var numbers, bare, padded, years, serial int
	widths, previous := map[int]bool{}, ""
	for s := range a.column(col) {
		f := s.figure
		if f.Kind != figure.Number {
			continue
		}
		numbers++
		if !f.Bare() {
			continue
		}
		bare, widths[len(f.Digits)] = bare+1, true
		padded, years = padded+count(f.Padded()), years+count(f.Yearlike())
		serial, previous = serial+count(follows(previous, f.Digits)), f.Digits
	}
	role := a.sheet.Cols[col].Role
	switch {
	case numbers == 0 || 10*bare < 9*numbers:
		return false
	case 4*padded > numbers, col == 0 && numbers >= 3 && 5*serial >= 4*(numbers-1) && !role.Has(label.Count):
		return true
	case a.hasTotal(col):
		return false
	case 10*years >= 9*numbers:
		return col == 0 && numbers > 1 || role.Has(label.Year) || numbers >= 4 && 2*serial >= numbers
	case role.Has(label.Count | label.Total):
		return false
	case role.Has(label.ID):
		// "Number" heads counts as well as ids.
		return col == 0 || role.Has(label.Alone) && (!slices.Contains([]string{"number", "no", "n", "num", "numero"}, a.sheet.Cols[col].Key) ||
			len(widths) == 1 && len(previous) > 4)
	}
	return false
}

// hasTotal reports whether a column has a number in a row labelled "Total".
func (a *audit) hasTotal(col int) bool {
	for row := max(len(a.Rows)-3, 0); row < len(a.Rows); row++ {
		if a.row(row)[col].figure.Kind == figure.Number && !a.isHeader(row) {
			if role := a.words.Read(a.rowLabel(row)); role.Has(label.Total) && role.Has(label.Alone) {
				return true
			}
		}
	}
	return false
}

// holdsYears reports whether a row of the body is a second heading, of years.
func (a *audit) holdsYears(row int) bool {
	var years []string
	for _, s := range a.row(row) {
		if s.figure.Yearlike() {
			years = append(years, s.figure.Digits)
		} else if s.figure.Kind == figure.Number {
			return false
		}
	}
	for i := 1; i < len(years); i++ {
		if !follows(years[i-1], years[i]) && !follows(years[i], years[i-1]) && !slices.Contains(years[:i], years[i]) {
			return false
		}
	}
	return len(years) > 1 && slices.Min(years) != slices.Max(years)
}

func (a *audit) readValues(u usage) {
	a.settlePoints(u)
	a.settleSides()
	for col := range a.width {
		for s := range a.column(col) {
			if s.figure.Kind == figure.Lost {
				s.raise(table.LostAtSource)
			}
			if !s.key {
				s.Value, s.Unit = a.value(s.figure, col), s.figure.Unit
			}
		}
	}
}

func (a *audit) value(f figure.Figure, col int) string {
	if f.Side != figure.NoSide && f.Side == a.negativeSide {
		f.Negative = true
	}
	return f.Value(a.points[col])
}

// settleSides makes CR negative where it is the only mark, as in a ledger of
// debtors, and DR where credits are marked throughout, as on a bank statement.
func (a *audit) settleSides() {
	var credits, debits, unmarked int
	for col := range a.width {
		var sides [3]int
		for s := range a.column(col) {
			if s.figure.Kind == figure.Number && strings.ContainsAny(s.figure.Digits, "123456789") {
				sides[s.figure.Side]++
			}
		}
		if sides[figure.Credit]+sides[figure.Debit] > 0 {
			credits, debits, unmarked = credits+sides[figure.Credit], debits+sides[figure.Debit], unmarked+sides[figure.NoSide]
		}
	}
	a.negativeSide = figure.Debit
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
