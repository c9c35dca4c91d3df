package geometry

import (
	"reflect"
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// Draft is a document's tables, cut loose from its pages. It is far smaller than either,
// so a caller who lets the pages go before [Draft.Document] never holds both.
type Draft struct {
	// doc has only the cells that are not plain.
	doc table.Document
	// plain has the others of each table, row by row.
	plain  [][][]plainCell
	rivals []Rival
}

// plainCell is a typed cell with nothing to remark on, in a quarter of the room.
type plainCell struct {
	box                         page.Box
	text                        string
	col, rowSpan, colSpan, page int32
	bold                        bool
}

func (p plainCell) inRow(row int) table.Cell {
	return table.Cell{
		Row: row, Col: int(p.col), RowSpan: int(p.rowSpan), ColSpan: int(p.colSpan),
		Page: int(p.page), BBox: p.box, Text: p.text, Bold: p.bold,
	}
}

// asPlain reports whether nothing of the cell is lost that way.
func asPlain(c *table.Cell) (plainCell, bool) {
	p := plainCell{c.BBox, c.Text, int32(c.Col), int32(c.RowSpan), int32(c.ColSpan), int32(c.Page), c.Bold}
	rest := *c
	rest.Row, rest.Col, rest.RowSpan, rest.ColSpan, rest.Page, rest.BBox, rest.Text, rest.Bold = 0, 0, 0, 0, 0, page.Box{}, "", false
	return p, reflect.ValueOf(&rest).Elem().IsZero()
}

// takeCells empties a table as it goes. Positions that spans cover are left out.
func takeCells(t *grids.Table) (others []table.Cell, plain [][]plainCell) {
	plain = make([][]plainCell, len(t.Rows))
	for r := range t.Rows {
		row := &t.Rows[r]
		for col := range row.Cells {
			if row.Cells[col].Covered() {
				continue
			}
			cell := resultCell(&row.Cells[col], r, col)
			if p, ok := asPlain(&cell); ok {
				plain[r] = append(slices.Grow(plain[r], len(row.Cells)-col), p)
			} else {
				others = append(others, cell)
			}
		}
		row.Cells, row.Part.Rows = nil, nil
	}
	return others, plain
}

// Document gives what [Tables] does, and uses the draft up.
func (d *Draft) Document() table.Document {
	for i, plain := range d.plain {
		d.doc.Tables[i].Cells, d.plain[i] = merged(d.doc.Tables[i].Cells, plain), nil
	}
	return d.doc
}

// merged lists both kinds of cell row by row.
func merged(others []table.Cell, plain [][]plainCell) []table.Cell {
	count := len(others)
	for _, row := range plain {
		count += len(row)
	}
	cells := make([]table.Cell, 0, count)
	for r, row := range plain {
		for _, p := range row {
			for len(others) > 0 && (others[0].Row < r || others[0].Row == r && others[0].Col < int(p.col)) {
				cells, others = append(cells, others[0]), others[1:]
			}
			cells = append(cells, p.inRow(r))
		}
	}
	return append(cells, others...)
}
