package grids

import (
	"slices"
	"strings"
	"unicode"

	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/page"
)

// Grid is rows of equal length, the first Header of which are headings.
type Grid struct {
	Rows   []Row
	Header int
}

// Row is one row of a grid.
type Row struct {
	Cells []Cell
	// Part is where the row starts, and Top and Bottom bound it there.
	Part        *Part
	Top, Bottom float64
	// Ruled says that a rule runs above the row's figures.
	Ruled bool
	// Tag is the row's place in its tagged table, counted from 1. Zero is none.
	Tag int
}

// Cell is a cell, or with zero spans a position that another cell covers.
type Cell struct {
	RowSpan, ColSpan int
	Page             *page.Page
	Box              page.Box
	Words            []*packed.Word
	Text             string
	// Rest is the end of a cell that a page break cut off.
	Rest *Cell
	// doubts is a pointer, to keep a ledger's million cells small. Copies of the cell share the list.
	doubts *[]page.Doubt
}

// Doubts lists those about the cell's place. Its words have their own.
func (c *Cell) Doubts() []page.Doubt {
	if c.doubts == nil {
		return nil
	}
	return *c.doubts
}

// Doubt adds the doubts that the cell does not have yet.
func (c *Cell) Doubt(doubts ...page.Doubt) {
	for _, doubt := range doubts {
		if !slices.Contains(c.Doubts(), doubt) {
			c.doubts = new(append(slices.Clip(c.Doubts()), doubt))
		}
	}
}

// Empty takes the text, the words and the doubts out of the cell.
func (c *Cell) Empty() { c.Text, c.Words, c.doubts = "", nil, nil }

// Filled reports whether anything is printed in the cell, legible or not.
func (c *Cell) Filled() bool { return c.Text != "" || len(c.Words) > 0 && c.Words[0].Text == "" }

// Covered reports whether the position lies under another cell's span.
func (c *Cell) Covered() bool { return c.RowSpan == 0 }

// Figure reports whether the cell holds a number, a date or a code.
func (c *Cell) Figure() bool { return figure.Like(c.Text) }

// Ink bounds the cell's words.
func (c *Cell) Ink() page.Box { return Bound(c.Words) }

// Bold reports whether most of the cell's characters are bold.
func (c *Cell) Bold() bool { return mostly(c.Words, func(w *packed.Word) bool { return w.Bold }) }

// Italic reports whether most of the cell's characters are italic.
func (c *Cell) Italic() bool { return mostly(c.Words, func(w *packed.Word) bool { return w.Italic }) }

// Cols is the number of columns.
func (g *Grid) Cols() int {
	if len(g.Rows) == 0 {
		return 0
	}
	return len(g.Rows[0].Cells)
}

// Body is the rows below the header.
func (g *Grid) Body() []Row { return g.Rows[g.Header:] }

// Owner finds the cell that holds or covers a position.
func (g *Grid) Owner(row, col int) *Cell {
	for r := row; r >= 0; r-- {
		for c := col; c >= 0; c-- {
			cell := &g.Rows[r].Cells[c]
			if cell.Covered() {
				continue
			}
			if r+cell.RowSpan > row && c+cell.ColSpan > col {
				return cell
			}
			break
		}
	}
	return &g.Rows[row].Cells[col]
}

// Headings lists the texts above a column in the first depth rows, from the top.
func (g *Grid) Headings(col, depth int) []string {
	var texts []string
	var last *Cell
	for row := range min(depth, len(g.Rows)) {
		if cell := g.Owner(row, col); cell != last && cell.Text != "" {
			texts, last = append(texts, wording.OneLine(cell.Text)), cell
		}
	}
	return texts
}

// Cut removes the rows from index from up to, but not including, to. A cell that
// spans out of them moves to the first row after them.
func (g *Grid) Cut(from, to int) {
	for r := range to {
		for c := range g.Rows[r].Cells {
			cell := &g.Rows[r].Cells[c]
			end := r + cell.RowSpan
			cell.RowSpan -= max(min(end, to)-max(r, from), 0)
			if r >= from && end > to {
				g.Rows[to].Cells[c] = *cell
			}
		}
	}
	g.Rows = slices.Delete(g.Rows, from, to)
	g.Header -= max(min(g.Header, to)-from, 0)
}

// Filled lists the columns in which a filled cell of the row starts.
func (r *Row) Filled() []int {
	cols := make([]int, 0, len(r.Cells))
	for c := range r.Cells {
		if r.Cells[c].Filled() {
			cols = append(cols, c)
		}
	}
	return cols
}

// Text is the row's texts on one line.
func (r *Row) Text() string { return r.join(func(*Cell) bool { return true }) }

// Label is the row's texts without its figures.
func (r *Row) Label() string { return r.join(func(c *Cell) bool { return !c.Figure() }) }

func (r *Row) join(keep func(*Cell) bool) string {
	texts := make([]string, 0, 16)
	for c := range r.Cells {
		if cell := &r.Cells[c]; cell.Text != "" && keep(cell) {
			texts = append(texts, wording.OneLine(cell.Text))
		}
	}
	return strings.Join(texts, " ")
}

// Figures counts the row's cells that hold a number, a date or a code.
func (r *Row) Figures() int {
	n := 0
	for c := range r.Cells {
		if r.Cells[c].Figure() {
			n++
		}
	}
	return n
}

// Lone is the row's only filled cell if that is a label, and otherwise nil.
func (r *Row) Lone() *Cell {
	var only *Cell
	for c := range r.Cells {
		if !r.Cells[c].Filled() {
			continue
		}
		if only != nil {
			return nil
		}
		only = &r.Cells[c]
	}
	if only == nil || !strings.ContainsFunc(only.Text, unicode.IsLetter) || only.Figure() {
		return nil
	}
	return only
}

// Nil reports whether the cell holds no letter or digit, as a nil dash does not.
func (c *Cell) Nil() bool { return !wording.Says(c.Text) }

// Mend makes the cells tile the grid again, after rows were put in among those that a cell spans.
func (g *Grid) Mend() {
	owned := make([]int, g.Cols()) // the row up to which each column is covered
	for r := range g.Rows {
		for c := range g.Rows[r].Cells {
			cell := &g.Rows[r].Cells[c]
			if cell.Covered() && owned[c] <= r {
				*cell = Cell{RowSpan: 1, ColSpan: 1, Page: g.Rows[r].Part.Leaf.Page, Box: g.Rows[r].Part.Box}
			}
			printed := func(row Row) bool {
				return slices.ContainsFunc(row.Cells[c:c+cell.ColSpan], func(o Cell) bool { return !o.Covered() })
			}
			if cell.Covered() {
				continue
			}
			if at := slices.IndexFunc(g.Rows[r+1:min(r+cell.RowSpan, len(g.Rows))], printed); at >= 0 {
				cell.RowSpan = at + 1
			}
			for i := range cell.ColSpan {
				owned[c+i] = r + cell.RowSpan
			}
		}
	}
}
