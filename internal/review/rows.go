package review

import (
	"fmt"
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// insertRow makes an empty row number row, next to the row like.
func insertRow(t *table.Table, row, like int, turned turns) {
	var added []table.Cell
	for col := range t.Columns {
		above, below := CellAt(t, row-1, col), CellAt(t, row, col)
		if above == below {
			continue
		}
		near, far, way := above, below, 1.0
		if like == row {
			near, far, way = below, above, -1
		}
		if near == nil {
			continue
		}
		added = append(added, table.Cell{
			Row: row, Col: col, RowSpan: 1, ColSpan: 1, Page: near.Page, BBox: turned.boxBetween(near, far, col, way),
		})
	}
	for i := range t.Cells {
		if c := &t.Cells[i]; c.Row >= row {
			c.Row++
		} else if c.Row+c.RowSpan > row {
			c.RowSpan++
		}
	}
	kind := table.Data
	if row < t.HeaderRows {
		kind = table.Header
		t.HeaderRows++
	}
	t.Cells = append(t.Cells, added...)
	t.Rows = slices.Insert(t.Rows, row, table.Row{Kind: kind})
}

// boxBetween gives a new cell a box unlike any other, so that later entries can
// name it: halfway to the next row, or one row on in the direction way.
func (t turns) boxBetween(near, far *table.Cell, col int, way float64) page.Box {
	box := t.upright(near.Page, near.BBox)
	height := box.Height() / float64(near.RowSpan)
	own := box.MidY() + way*(box.Height()-height)/2
	mid := own + way*height
	if far != nil && far.Page == near.Page {
		other := t.upright(far.Page, far.BBox)
		next := other.MidY() - way*(other.Height()-other.Height()/float64(far.RowSpan))/2
		mid, height = (own+next)/2, min(height, math.Abs(next-own))
	}
	width := box.Width() / float64(near.ColSpan)
	left := box.X0 + width*float64(col-near.Col)
	return t.shown(near.Page, page.Box{X0: left, Top: mid - height/2, X1: left + width, Bottom: mid + height/2})
}

func deleteRow(t *table.Table, row int) error {
	if len(t.Rows) == 1 {
		return Misfit("That is the table's only row. Discard the table instead.")
	}
	t.Cells = slices.DeleteFunc(t.Cells, func(c table.Cell) bool { return c.Row == row && c.RowSpan == 1 })
	for i := range t.Cells {
		if c := &t.Cells[i]; c.Row > row {
			c.Row--
		} else if c.Row+c.RowSpan > row {
			c.RowSpan--
		}
	}
	t.Rows = slices.Delete(t.Rows, row, row+1)
	if row < t.HeaderRows {
		t.HeaderRows--
	}
	return nil
}

// mergeRows joins the row below to row.
func mergeRows(t *table.Table, row int) error {
	if row+1 >= len(t.Rows) {
		return Misfit("There is no row below to merge with.")
	}
	if err := mergeLines(t, row, down); err != nil {
		return err
	}
	t.Rows = slices.Delete(t.Rows, row+1, row+2)
	if row+1 < t.HeaderRows {
		t.HeaderRows--
	}
	// A wrapped label looks like a section until it meets its figures.
	if t.Rows[row].Kind == table.Section && !t.Rows[row].Fixed {
		t.Rows[row].Kind = table.Data
	}
	return nil
}

func markRow(t *table.Table, row int, kind table.RowKind) error {
	kinds := []table.RowKind{table.Header, table.Data, table.Section, table.Subtotal, table.Total, table.Carried}
	if !slices.Contains(kinds, kind) {
		return Misfit(fmt.Sprintf("%q is no kind of row.", kind))
	}
	t.Rows[row].Kind, t.Rows[row].Fixed = kind, true
	t.HeaderRows = 0
	for t.HeaderRows < len(t.Rows) && t.Rows[t.HeaderRows].Kind == table.Header {
		t.HeaderRows++
	}
	return nil
}
