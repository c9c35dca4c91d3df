package grids

import (
	"slices"

	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/page"
)

// RowOf makes a row of a line, with each phrase in the column that holds its start or, if a figure, its end.
func (p *Part) RowOf(line Line) Row {
	row := p.Blank(Row{Top: line.Box.Top, Bottom: line.Box.Bottom})
	for _, phrase := range line.Phrases() {
		p.put(&row, phrase.Words)
	}
	return row
}

// Recut keeps a part's rows and sorts its cells into other columns.
func (p *Part) Recut(edges []float64) {
	p.Edges = edges
	for r, old := range p.Rows {
		p.Rows[r] = p.Blank(old)
		for _, c := range old.Filled() {
			p.put(&p.Rows[r], old.Cells[c].Words)
		}
	}
}

func (p *Part) put(row *Row, words []*packed.Word) {
	added := Cell{Words: words, Text: Text(words)}
	x := added.Ink().X0 + 1
	if added.Figure() {
		x = added.Ink().MidX()
	}
	cell := &row.Cells[ColumnAt(p.Edges, x)]
	cell.Words = append(cell.Words, words...)
	cell.Text = Text(cell.Words)
}

// SectionOf makes a row that a line has to itself.
func (p *Part) SectionOf(line Line) Row {
	row := p.Blank(Row{Top: line.Box.Top, Bottom: line.Box.Bottom})
	box := row.Cells[0].Box.Union(row.Cells[len(row.Cells)-1].Box)
	clear(row.Cells)
	row.Cells[0] = Cell{RowSpan: 1, ColSpan: len(row.Cells), Page: p.Leaf.Page, Box: box, Words: line.Words, Text: Text(line.Words)}
	return row
}

// KeepDoubts gives the cells of a part that was cut anew the doubts of the old one's cells in their places.
func (p *Part) KeepDoubts(old *Part) {
	for _, row := range old.Rows {
		at := slices.IndexFunc(p.Rows, func(r Row) bool { return r.Bottom > (row.Top+row.Bottom)/2 })
		for _, cell := range row.Cells {
			for _, doubt := range cell.Doubts() {
				// A close call of the old cut is none of the new.
				if doubt != page.LayoutUnsure && at >= 0 && p.Turn == 0 {
					p.Owner(at, ColumnAt(p.Edges, cell.Box.MidX())).Doubt(doubt)
				}
			}
		}
	}
}

// Spanned reports whether a cell lies on both sides of a column's left edge.
func (g *Grid) Spanned(col int) bool {
	for _, row := range g.Rows {
		for c, cell := range row.Cells[:col] {
			if c+cell.ColSpan > col {
				return true
			}
		}
	}
	return false
}

// Slice is a part of some columns alone, without the rows in which they are empty.
func (p *Part) Slice(from, to int) *Part {
	out := new(*p)
	out.Edges, out.Rows = slices.Clone(p.Edges[from:to+1]), slices.Clone(p.Rows)
	for r := range out.Rows {
		out.Rows[r].Part, out.Rows[r].Cells = out, slices.Clone(p.Rows[r].Cells[from:to])
	}
	for r := len(out.Rows) - 1; r >= p.Header; r-- {
		if len(out.Rows[r].Filled()) == 0 {
			out.Cut(r, r+1)
		}
	}
	out.Box.X0, out.Box.X1, out.Box.Bottom = p.Edges[from], p.Edges[to], out.Rows[len(out.Rows)-1].Bottom
	return out
}
