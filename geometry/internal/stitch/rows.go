package stitch

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/geometry/internal/layout"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/internal/print/wording"
)

// table puts the chain's settled parts one under the other.
func (c *chain) table() *grids.Table {
	if c.first().Facing != nil {
		return c.spreadTable()
	}
	t := &grids.Table{Grid: c.first().Grid, Parts: c.parts, Remarks: c.remarks}
	rows := 0
	for _, p := range c.parts {
		rows += len(p.Rows)
	}
	// The first part keeps its own columns when more are joined sideways.
	t.Rows = append(make([]grids.Row, 0, rows), t.Rows...)
	for _, p := range c.parts[1:] {
		appendBelow(&t.Grid, p.Grid)
	}
	return t
}

// appendBelow adds the body of next to g, without the notes at the break, and
// with a row that the break cut made one.
func appendBelow(g *grids.Grid, next grids.Grid) {
	next.Rows = slices.Clone(next.Rows)
	next.Cut(0, next.Header)
	if n := len(g.Rows); n > g.Header && note(&g.Rows[n-1]) {
		g.Cut(n-1, n)
	}
	if len(next.Rows) > 0 && note(&next.Rows[0]) {
		next.Cut(0, 1)
	}
	for len(next.Rows) > 0 && len(g.Body()) > 0 && cutRow(g, &next) {
		rejoin(g, &next)
	}
	g.Rows = append(g.Rows, next.Rows...)
}

// note reports whether a row only says that the table, or a section of it, goes on.
func note(row *grids.Row) bool {
	if label := row.Lone(); label != nil {
		_, found := wording.Continued(wording.OneLine(label.Text))
		return found
	}
	return false
}

// cutRow reports whether the first row of next is the rest of the last row of g.
func cutRow(g, next *grids.Grid) bool {
	end, start := &g.Rows[len(g.Rows)-1], &next.Rows[0]
	if end.Tag != 0 && start.Tag != 0 && end.Part.Tag == start.Part.Tag {
		return end.Tag == start.Tag
	}
	cols, last := start.Filled(), end.Filled()
	if len(cols) > 0 && cutFigures(g, start) {
		return true
	}
	if len(cols) == 0 || len(last) == 0 || min(len(cols), len(last)) == g.Cols() {
		return false
	}
	words := end.Part.Leaf.Lexicon
	if role := words.Read(end.Label()); role.Has(lexicon.Carried) || role.Sums() || words.Read(start.Label()).Sums() {
		return false
	}
	// Only a few rows are looked at, so that the work does not grow with the table.
	near := grids.Grid{Rows: slices.Concat(g.Rows[max(len(g.Rows)-30, g.Header):len(g.Rows)-1], next.Rows[1:min(len(next.Rows), 30)])}
	if len(near.Rows) == 0 {
		return false
	}
	wanted := usualColumns(near.Rows)
	lacks := func(row *grids.Row) bool {
		return slices.ContainsFunc(wanted, func(c int) bool { return !row.Cells[c].Filled() && !row.Cells[c].Covered() })
	}
	if !lacks(end) && !lacks(start) {
		return false
	}
	kinds := near.Columns(0)
	for _, c := range cols {
		above := g.Owner(len(g.Rows)-1, c)
		if above.Filled() && (kinds[c].Numeric() || start.Cells[c].Bold() != above.Bold() || start.Cells[c].ColSpan > above.ColSpan) {
			return false
		}
	}
	if amounts(start, kinds) {
		// The figures stand on a wrapped row's last line.
		return !amounts(end, kinds) && lacks(end) && (lacks(start) || runsOn(end, start))
	}
	if slices.ContainsFunc(cols, func(c int) bool { return !g.Owner(len(g.Rows)-1, c).Filled() }) {
		return false
	}
	return lacks(start) && (cols[0] > 0 || runsOn(end, start))
}

// cutFigures reports whether each figure of a row is the rest of one in the last row of g, as it is where a narrow cell wraps.
func cutFigures(g *grids.Grid, start *grids.Row) bool {
	cut := 0
	for _, c := range start.Filled() {
		rest := &start.Cells[c]
		if first := g.Owner(len(g.Rows)-1, c); goesOnWith(first, rest) {
			// One that has wrapped already needs no other to bear it out.
			cut += len(first.Words)
		} else if rest.Figure() {
			return false
		}
	}
	return cut > 1
}

func goesOnWith(start, rest *grids.Cell) bool {
	return start.Text != "" && !grids.Scanned(start.Words) && layout.JoinsUp(strings.ReplaceAll(start.Text, "\n", ""), strings.ReplaceAll(rest.Text, "\n", ""))
}

// usualColumns lists the columns that nearly every full row fills.
func usualColumns(rows []grids.Row) []int {
	counts, full := make([]int, len(rows[0].Cells)), 0
	for r := range rows {
		if cols := rows[r].Filled(); len(cols) > 1 {
			full++
			for _, c := range cols {
				counts[c]++
			}
		}
	}
	var usual []int
	for c, n := range counts {
		if n*4 >= full*3 && n > 0 {
			usual = append(usual, c)
		}
	}
	return usual
}

// amounts reports whether a row has a figure in a column of figures right of its words.
func amounts(row *grids.Row, kinds []grids.Column) bool {
	words := slices.IndexFunc(kinds, grids.Column.Wordy)
	return slices.ContainsFunc(row.Filled(), func(c int) bool { return c > words && kinds[c].Numeric() && row.Cells[c].Figure() })
}

// runsOn reports whether the first text of start reads as the rest of the one above it.
func runsOn(end, start *grids.Row) bool {
	c := start.Filled()[0]
	above := end.Cells[c].Text
	next, _ := utf8.DecodeRuneInString(start.Cells[c].Text)
	first, _ := utf8.DecodeRuneInString(above)
	// Ideographs wrap anywhere, so only a full line shows that they go on.
	if last, _ := utf8.DecodeLastRuneInString(above); unicode.Is(unicode.Han, last) && unicode.Is(unicode.Han, next) {
		cell := &end.Cells[c]
		return len(cell.Words) > 0 && cell.Box.X1-cell.Words[len(cell.Words)-1].Box.X1 < 1.5*grids.Em(cell.Words)
	}
	return above != "" && (unicode.IsLower(next) && !unicode.IsLower(first) || strings.ContainsAny(above[len(above)-1:], ",-&/"))
}

// rejoin moves the first row of next into the last row of g.
func rejoin(g, next *grids.Grid) {
	last := len(g.Rows) - 1
	for _, c := range next.Rows[0].Filled() {
		rest, cell := next.Rows[0].Cells[c], g.Owner(last, c)
		if !cell.Filled() {
			rest.RowSpan, rest.ColSpan = cell.RowSpan, cell.ColSpan
			*cell = rest
		} else {
			if goesOnWith(cell, &rest) {
				cell.Text = strings.ReplaceAll(cell.Text+rest.Text, "\n", "")
			} else {
				cell.Text += "\n" + rest.Text
			}
			for cell.Rest != nil {
				cell = cell.Rest
			}
			cell.Rest = &rest
		}
		// What spans on below is now said above.
		next.Rows[0].Cells[c].Text, next.Rows[0].Cells[c].Words = "", nil
	}
	next.Cut(0, 1)
}
