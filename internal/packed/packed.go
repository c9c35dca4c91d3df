// Package packed holds words and cells in about half the room that [page.Word] and [table.Cell] take.
//
// Geometry and reconcile work on these, so that a long ledger's public words and cells are
// never held beside its grids, nor beside the work on its checks.
package packed

import (
	"slices"

	"github.com/crossfoot/crossfoot/table"
)

// Document is a [table.Document] whose cells are kept apart.
type Document struct {
	// Frame is all but the cells. Those of its tables are out of date, if it has any.
	Frame *table.Document
	// Cells has those of each table.
	Cells []Cells
}

// Pack makes doc the frame of a copy of its cells.
func Pack(doc *table.Document) Document {
	d := Document{doc, make([]Cells, len(doc.Tables))}
	for i := range doc.Tables {
		d.Cells[i] = Of(doc.Tables[i].Cells)
	}
	return d
}

// Unpack gives the frame its cells, in the place of any that it has, and uses them up.
func (d Document) Unpack() *table.Document {
	for i := range d.Cells {
		t := &d.Frame.Tables[i]
		t.Cells, d.Cells[i] = d.Cells[i].AppendTo(t.Cells[:0]), Cells{}
	}
	return d.Frame
}

// All yields the cells of all tables.
func (d Document) All(yield func(*Cell) bool) {
	for i := range d.Cells {
		for c := range d.Cells[i].All {
			if !yield(c) {
				return
			}
		}
	}
}

// Cells is a list that grows by runs, so that it is never copied and fits where its words have been.
type Cells struct {
	runs  [][]Cell
	count int
}

// A run of 256 cells is 32 KB.
const shortestRun, longestRun = 16, 256

// Of packs a copy of cells.
func Of(cells []table.Cell) (list Cells) {
	for i := range cells {
		list.Add(&cells[i])
	}
	return list
}

// Add appends a copy of a cell.
func (l *Cells) Add(c *table.Cell) {
	last := len(l.runs) - 1
	if last < 0 || len(l.runs[last]) == cap(l.runs[last]) {
		l.runs, last = append(l.runs, make([]Cell, 0, min(max(l.count, shortestRun), longestRun))), last+1
	}
	l.runs[last] = append(l.runs[last], pack(c))
	l.count++
}

// All yields the cells in the order that they were added.
func (l Cells) All(yield func(*Cell) bool) {
	for _, run := range l.runs {
		for i := range run {
			if !yield(&run[i]) {
				return
			}
		}
	}
}

// AppendTo appends the cells in their public form.
func (l Cells) AppendTo(cells []table.Cell) []table.Cell {
	cells = slices.Grow(cells, l.count)
	for c := range l.All {
		cells = append(cells, c.Unpacked())
	}
	return cells
}
