package meaning

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/table"
)

// deepestHeader is the most rows that a header is taken to have without tags saying so.
const deepestHeader = 8

// CompleteHeader extends a grid's header over the rows that must belong to it:
// those that a heading spans, those that name the columns under a heading of
// several, and rows of units or years. A grid with no header is given the rows
// of words that stand over columns of figures.
func CompleteHeader(g *grids.Grid) {
	if g.Header == 0 {
		g.Header = wordsOverFigures(g)
	}
	for g.Header > 0 && g.Header < min(len(g.Rows)-1, deepestHeader) {
		row := &g.Rows[g.Header]
		if !spannedFromAbove(row) && !unitRow(row) && !subheadings(g, g.Header) {
			break
		}
		g.Header++
	}
}

// wordsOverFigures counts the rows down to the first that names columns of figures.
func wordsOverFigures(g *grids.Grid) int {
	cols := g.Columns(1)
	for r := range min(len(g.Rows)-1, 3) {
		switch row := &g.Rows[r]; {
		case NamesColumns(row, cols), len(row.Filled()) > 1 && row.Figures() == 0 && allBold(row) && !allBold(&g.Rows[r+1]):
			return r + 1
		case row.Lone() == nil:
			return 0
		}
	}
	return 0
}

// NamesColumns reports whether a row has words or years, and no other figures,
// over the columns that hold figures.
func NamesColumns(row *grids.Row, cols []grids.Column) bool {
	names, years := 0, 0
	for _, c := range row.Filled() {
		cell := &row.Cells[c]
		switch {
		case c >= len(cols) || !cols[c].Numeric() && !cols[min(c+cell.ColSpan, len(cols))-1].Numeric() || cell.Nil():
		case wording.Year(cell.Text) && c > 0:
			years++
		case cell.Figure() && (c == 0 || !wording.Dated(cell.Text) || slices.ContainsFunc(row.Cells, amount)):
			return false
		case c > 0:
			names++
		}
	}
	return names > 0 || years > 1
}

// amount reports whether a cell holds a figure that is no date and no year.
func amount(c grids.Cell) bool { return c.Figure() && !wording.Year(c.Text) && !wording.Dated(c.Text) }

func allBold(row *grids.Row) bool {
	return !slices.ContainsFunc(row.Filled(), func(c int) bool { return !row.Cells[c].Bold() })
}

// spannedFromAbove reports whether a row without figures lies under a row span.
func spannedFromAbove(row *grids.Row) bool {
	for c := 0; c < len(row.Cells); c += row.Cells[c].ColSpan {
		if row.Cells[c].Covered() {
			return !slices.ContainsFunc(row.Cells, amount)
		}
	}
	return false
}

// unitRow reports whether all that a row holds beside its stub is units.
func unitRow(row *grids.Row) bool {
	units := 0
	for _, c := range row.Filled() {
		if _, ok := wording.Unit(row.Cells[c].Text); ok {
			units += min(c, 1)
		} else if c > 0 {
			return false
		}
	}
	return units > 0
}

// subheadings reports whether row r names the columns of a wide heading just above it.
func subheadings(g *grids.Grid, r int) bool {
	wide := slices.ContainsFunc(g.Rows[r-1].Cells, func(c grids.Cell) bool { return c.Filled() && c.ColSpan > 1 })
	return wide && len(g.Rows[r].Filled()) > 1 && NamesColumns(&g.Rows[r], g.Columns(r+1))
}

// columns names each column by the headings above it, and sets a row of units apart.
func columns(g *grids.Grid) []table.Column {
	units := -1
	if g.Header > 1 && unitRow(&g.Rows[g.Header-1]) {
		units = g.Header - 1
	}
	cols := make([]table.Column, g.Cols())
	for c := range cols {
		names := g.Headings(c, g.Header)
		if units >= 0 && len(names) > 1 && g.Owner(units, c) != g.Owner(units-1, c) {
			if unit, ok := wording.Unit(g.Owner(units, c).Text); ok {
				cols[c].Unit, names = unit, names[:len(names)-1]
			}
		}
		// A heading over the whole table tells no column from another.
		if len(names) > 1 && g.Rows[0].Cells[0].ColSpan == len(cols) && g.Rows[0].Cells[0].Text != "" {
			names = names[1:]
		}
		for i := range names {
			names[i] = strings.TrimSuffix(names[i], ":")
		}
		cols[c].Name = strings.Join(names, ": ")
	}
	return cols
}
