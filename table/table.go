package table

import "github.com/crossfoot/crossfoot/page"

// Table is one table, which may run over several pages.
type Table struct {
	Pages  []int       `json:"pages"`
	Source page.Source `json:"source"`
	Status Status      `json:"status"`
	// Regions say where the table lies on each of its pages.
	Regions []Region `json:"regions,omitempty"`

	Title string `json:"title,omitempty"`
	// Scale is a note such as "in thousands". Values are not multiplied by it.
	Scale string `json:"scale,omitempty"`
	// Context holds the page heading and the "label: value" lines near the table.
	Context []Field `json:"context,omitempty"`
	// Footnotes are the notes under the table, each with its mark.
	Footnotes []string `json:"footnotes,omitempty"`
	// Nearby holds the other short lines just above and below the table, where a
	// row count may be printed.
	Nearby []string `json:"nearby,omitempty"`
	// Remarks say how the table was put together, such as that its tags were set
	// aside. They ask for no review.
	Remarks []string `json:"remarks,omitempty"`

	HeaderRows int      `json:"header_rows"`
	Columns    []Column `json:"columns"`
	Rows       []Row    `json:"rows"`
	Cells      []Cell   `json:"cells"`

	Checks []Check `json:"checks"`
	// Coverage says how many of the figures the passed checks cover.
	Coverage Coverage `json:"coverage"`

	Doubts []page.Doubt `json:"doubts,omitempty"`
	// Flags put every cell of the table in doubt.
	Flags []Flag `json:"flags,omitempty"`
	// Settled lists the table's flags that a person has looked into and closed.
	Settled []Flag `json:"settled,omitempty"`
	// Edited says that a person changed the table's rows or columns.
	Edited bool `json:"edited,omitempty"`
}

// Region is the part of a page that a table takes up.
type Region struct {
	Page int      `json:"page"`
	BBox page.Box `json:"bbox"`
}

// Field is a labelled value. The page heading has the label "heading".
type Field struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// Column describes one column.
type Column struct {
	// Name joins the headings above the column: "Rooms: North hall".
	Name string `json:"name"`
	// Unit is the column's entry in a row of units.
	Unit string `json:"unit,omitempty"`
}

// Row describes one row.
type Row struct {
	Kind RowKind `json:"kind"`
	// Indent is the level of the stub's indentation, from 0.
	Indent int `json:"indent,omitempty"`
	// Ruled says that a rule runs above the row's figures.
	Ruled bool `json:"ruled,omitempty"`
	// Fixed says that a person set Kind, so that reconcile leaves it alone.
	Fixed bool `json:"fixed,omitempty"`
}

// RowKind is the part that a row plays.
type RowKind string

// Geometry tells header, section and data rows apart; reconcile finds the rest.
const (
	Header   RowKind = "header"
	Data     RowKind = "data"
	Section  RowKind = "section"
	Subtotal RowKind = "subtotal"
	Total    RowKind = "total"
	Carried  RowKind = "carried"
)

// Grid indexes the cells by row and column. Every position of a span points at
// the spanning cell. The pointers are into t.Cells.
func (t *Table) Grid() [][]*Cell {
	grid := make([][]*Cell, len(t.Rows))
	width := len(t.Columns)
	all := make([]*Cell, len(grid)*width)
	for row := range grid {
		grid[row] = all[row*width : (row+1)*width : (row+1)*width]
	}
	for i := range t.Cells {
		c := &t.Cells[i]
		for row := max(c.Row, 0); row < min(c.Row+max(c.RowSpan, 1), len(grid)); row++ {
			for col := max(c.Col, 0); col < min(c.Col+max(c.ColSpan, 1), width); col++ {
				grid[row][col] = c
			}
		}
	}
	return grid
}
