package grids

import (
	"cmp"
	"slices"

	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/page"
)

// Part is the share of a table that lies on one page.
type Part struct {
	Grid
	Leaf *Leaf
	Box  page.Box
	// Edges are the x positions of the columns' boundaries, outer ones included.
	Edges []float64
	// Turn is the direction of writing, where the table lies sideways.
	Turn int
	// Tag numbers the tagged table that the grid was taken from. Zero is none.
	Tag int
	// Shift is how far to the right of its table's first part this one lies.
	Shift float64
	// Facing has the right half of its rows, and Next its further rows in the page's next column. Lead points back from those.
	Facing, Next, Lead *Part
	Doubts             []page.Doubt
	// Spots say where to look for some of the doubts.
	Spots   []page.Spot
	Remarks []string
	// Rivals are other ways to cut it that were nearly as likely.
	Rivals []*Part
}

// Table is one or more parts joined into one grid.
type Table struct {
	Grid
	Parts   []*Part
	Remarks []string
}

// NewPart makes empty cells between the boundaries of columns and rows.
func NewPart(leaf *Leaf, edges, bands []float64) *Part {
	p := &Part{Leaf: leaf, Edges: edges, Grid: Grid{Rows: make([]Row, len(bands)-1)}}
	p.Box = page.Box{X0: edges[0], Top: bands[0], X1: edges[len(edges)-1], Bottom: bands[len(bands)-1]}
	for r := range p.Rows {
		p.Rows[r] = p.Blank(Row{Top: bands[r], Bottom: bands[r+1]})
	}
	return p
}

// Place puts a cell at its first row and column, over the empty cells that it spans.
func (p *Part) Place(row, col int, c Cell) {
	c.Page = p.Leaf.Page
	if c.Box == (page.Box{}) {
		c.Box = p.Rows[row].Cells[col].Box.Union(p.Rows[row+c.RowSpan-1].Cells[col+c.ColSpan-1].Box)
	}
	for _, covered := range p.Rows[row : row+c.RowSpan] {
		clear(covered.Cells[col : col+c.ColSpan])
	}
	p.Rows[row].Cells[col] = c
}

// Blank gives a row an empty cell in each of the part's columns.
func (p *Part) Blank(row Row) Row { return p.blankIn(make([]Cell, len(p.Edges)-1), row) }

func (p *Part) blankIn(room []Cell, row Row) Row {
	row.Part, row.Cells = p, room
	for c := range row.Cells {
		box := page.Box{X0: p.Edges[c], Top: row.Top, X1: p.Edges[c+1], Bottom: row.Bottom}
		row.Cells[c] = Cell{RowSpan: 1, ColSpan: 1, Page: p.Leaf.Page, Box: p.onPage(box)}
	}
	return row
}

// Spread moves each column c to place to[c] among the columns that edges bound.
func (p *Part) Spread(to []int, edges []float64) {
	old := slices.Clone(p.Rows)
	p.Edges = edges
	for r := range p.Rows {
		p.Rows[r] = p.Blank(old[r])
	}
	for r, row := range old {
		for c, cell := range row.Cells {
			if cell.Filled() {
				cell.ColSpan = to[c+cell.ColSpan-1] - to[c] + 1
				p.Place(r, to[c], cell)
			}
		}
	}
	p.Box.X0, p.Box.X1 = min(p.Box.X0, edges[0]), max(p.Box.X1, edges[len(edges)-1])
}

// Em is the median type size of the cells.
func (g *Grid) Em() float64 {
	var sizes []float64
	for _, row := range g.Rows {
		for c := range row.Cells {
			if words := row.Cells[c].Words; len(words) > 0 {
				sizes = append(sizes, cmp.Or(words[0].Size, words[0].Box.Height()))
			}
		}
	}
	return cmp.Or(Median(sizes), 10)
}

// WordsOf lists the words of the rows' cells.
func WordsOf(rows []Row) []*packed.Word {
	var words []*packed.Word
	for _, row := range rows {
		for c := range row.Cells {
			for cell := &row.Cells[c]; cell != nil; cell = cell.Rest {
				words = append(words, cell.Words...)
			}
		}
	}
	return words
}

// Column sums up the cells that lie in one column alone.
type Column struct {
	// Ink bounds them, headings included.
	Ink page.Box
	// Left, Middle and Right are the median positions of those in the body.
	Left, Middle, Right float64
	// Filled and Figures count those in the body.
	Filled, Figures int
}

// Numeric reports whether the column holds mostly figures.
func (c Column) Numeric() bool { return c.Figures*10 >= c.Filled*7 && c.Figures > 0 }

// Wordy reports whether the column holds mostly words.
func (c Column) Wordy() bool { return c.Figures*10 <= c.Filled*2 && c.Filled > 0 }

// Columns sums up each column, taking the first header rows as headings. Section
// labels, which may run into the next column, and nil dashes are left out.
func (g *Grid) Columns(header int) []Column {
	cols := make([]Column, g.Cols())
	lefts, middles, rights := make([][]float64, len(cols)), make([][]float64, len(cols)), make([][]float64, len(cols))
	for c := range cols {
		n := len(g.Rows)
		room := make([]float64, 3*n)
		lefts[c], middles[c], rights[c] = room[:0:n], room[n:n:2*n], room[2*n:2*n]
	}
	for r := range g.Rows {
		row := &g.Rows[r]
		if row.Lone() != nil {
			continue
		}
		for c := range row.Cells {
			cell := &row.Cells[c]
			if cell.ColSpan != 1 || !cell.Filled() {
				continue
			}
			ink := cell.Ink()
			cols[c].Ink = cols[c].Ink.Union(ink)
			if r < header || cell.Nil() {
				continue
			}
			lefts[c], middles[c], rights[c] = append(lefts[c], ink.X0), append(middles[c], ink.MidX()), append(rights[c], ink.X1)
			cols[c].Filled++
			if cell.Figure() {
				cols[c].Figures++
			}
		}
	}
	for c := range cols {
		cols[c].Left, cols[c].Middle, cols[c].Right = Median(lefts[c]), Median(middles[c]), Median(rights[c])
	}
	return cols
}

// ColumnAt is the column whose boundaries hold x, or the nearest.
func ColumnAt(edges []float64, x float64) int {
	at, _ := slices.BinarySearch(edges, x)
	return min(max(at-1, 0), len(edges)-2)
}

// Unspan puts each cell of a column that spans rows, but stands in one of them other than the first, back in that row.
func (p *Part) Unspan(col int) {
	for r := p.Header; r < len(p.Rows); r++ {
		cell := p.Rows[r].Cells[col]
		ink, rows := cell.Ink(), p.Rows[r:r+cell.RowSpan]
		own := slices.IndexFunc(rows, func(row Row) bool { return row.Top < ink.Top+ink.Height()/4 && row.Bottom > ink.Bottom-ink.Height()/4 })
		if own < 1 || cell.ColSpan > 1 {
			continue
		}
		for i := range rows {
			rows[i].Cells[col] = p.Blank(rows[i]).Cells[col]
		}
		cell.RowSpan, cell.Box = 1, rows[own].Cells[col].Box
		rows[own].Cells[col] = cell
	}
}
