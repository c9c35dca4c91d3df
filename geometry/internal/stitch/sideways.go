package stitch

import (
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/internal/print/wording"
)

// joinSideways joins each table that carries more columns of the one before it.
func joinSideways(tables []*grids.Table) []*grids.Table {
	var out []*grids.Table
	var left *grids.Table // the columns that were added last, as they were printed
	if len(tables) < 2 {
		return tables
	}
	for _, t := range tables {
		printed := &grids.Table{Grid: grids.Grid{Rows: slices.Clone(t.Rows), Header: t.Header}, Parts: t.Parts}
		if stub, ok := beside(left, t); ok {
			appendBeside(out[len(out)-1], t, stub)
		} else {
			out = append(out, t)
		}
		left = printed
	}
	return out
}

// beside reports whether b holds more columns of a, and how many of a's it repeats first.
func beside(a, b *grids.Table) (stub int, ok bool) {
	if a == nil || len(a.Parts) != len(b.Parts) || len(a.Body()) != len(b.Body()) || len(a.Body()) < 2 || a.Header != b.Header {
		return 0, false
	}
	tail, head := a.Parts[len(a.Parts)-1], b.Parts[0]
	if head.Leaf.Number != tail.Leaf.Number+1 || tail.Turn != head.Turn || !lowest(tail) || !highest(head) {
		return 0, false
	}
	for stub < min(a.Cols(), b.Cols())-1 && sameColumn(&a.Grid, &b.Grid, stub) {
		stub++
	}
	if a.Header == 0 || slices.Equal(keysOf(a.Rows[:a.Header]), keysOf(b.Rows[:b.Header])) || repeatedHeader(a.Parts[0], head) > 0 {
		return 0, false
	}
	if stub == 0 && !sameRows(a, b) {
		return 0, false
	}
	s := &seam{chain: newChain(a.Parts[0]), tail: tail, head: head, repeated: b.Header}
	weight := sameColumns + s.weighFolios()
	if head.Turn == 0 {
		weight += s.weighAbove()
	}
	// A table that leaves much of the page's width free did not need another page.
	if tail.Box.Width() < 0.6*tail.Leaf.Width && tail.Turn == 0 {
		weight += halfEmpty
	}
	return stub, weight > 0
}

// sameColumn reports whether two grids have the same texts in a column, and at least two.
func sameColumn(a, b *grids.Grid, col int) bool {
	same, differ := 0, 0
	for r := range a.Rows {
		x, y := &a.Rows[r].Cells[col], &b.Rows[r].Cells[col]
		switch {
		case !x.Filled() && !y.Filled():
		case wording.Same(x.Text, y.Text, grids.Scanned(x.Words) && !x.Figure()):
			same++
		case r < a.Header && col > 0 || !grids.Scanned(x.Words):
			return false
		default:
			differ++
		}
	}
	return same >= 2 && differ*5 <= same
}

// sameRows reports whether b has no labels of its own, and rows at the heights of a's.
func sameRows(a, b *grids.Table) bool {
	if !b.Columns(b.Header)[0].Numeric() || !slices.ContainsFunc(a.Columns(a.Header), grids.Column.Wordy) || len(a.Body()) < 3 {
		return false
	}
	em := grids.Em(grids.WordsOf(a.Body()[:1]))
	var offset float64
	for r := a.Header; r < len(a.Rows); r++ {
		d := b.Rows[r].Bottom - a.Rows[r].Bottom
		if r == a.Header || a.Rows[r].Part != a.Rows[r-1].Part {
			offset = d
		}
		if abs(d-offset) > em/2 || abs(d) > 3*em {
			return false
		}
	}
	return true
}

// appendBeside adds the columns of b after its stub to t.
func appendBeside(t, b *grids.Table, stub int) {
	for r := range t.Rows {
		cells := b.Rows[r].Cells
		// A cell that spans out of the stub is already there, and leaves empty cells.
		for c, cell := range cells[:stub] {
			for i := r; i < r+cell.RowSpan; i++ {
				for j := stub; j < c+cell.ColSpan; j++ {
					b.Rows[i].Cells[j] = grids.Cell{RowSpan: 1, ColSpan: 1, Page: cell.Page, Box: cell.Box}
				}
			}
		}
		t.Rows[r].Cells = slices.Concat(t.Rows[r].Cells, cells[stub:])
	}
	if len(t.Parts) == len(b.Parts) {
		t.Remarks = append(t.Remarks, "Its columns were printed across several pages, and are joined sideways.")
	}
	t.Parts, t.Remarks = slices.Concat(t.Parts, b.Parts), append(t.Remarks, b.Remarks...)
}

// joinBands joins tables that were each joined sideways, where a sheet was
// printed across first and then down.
func joinBands(tables []*grids.Table) []*grids.Table {
	var out []*grids.Table
	var above *grids.Table // the band that was added last
	for _, t := range tables {
		band := *t
		if above != nil && nextBand(above, t) {
			whole := out[len(out)-1]
			appendBelow(&whole.Grid, t.Grid)
			whole.Parts = append(whole.Parts, t.Parts...)
		} else {
			out = append(out, t)
		}
		above = &band
	}
	return out
}

func nextBand(a, b *grids.Table) bool {
	first, head := a.Parts[0], b.Parts[0]
	if a.Cols() == first.Cols() || first.Facing != nil || a.Cols() != b.Cols() || len(a.Parts) != len(b.Parts) || head.Leaf.Number != a.Parts[len(a.Parts)-1].Leaf.Number+1 {
		return false
	}
	c := newChain(first)
	c.tally()
	s := c.seamWith(head)
	return s != nil && s.weight > 0 && sameWords(keysOf(a.Rows[:a.Header]), keysOf(b.Rows[:b.Header]), grids.Scanned(grids.WordsOf(b.Rows[:1]))) > 0.9
}
