package review

import (
	"slices"

	"github.com/crossfoot/crossfoot/table"
)

// axis lets rows and columns be merged by the same code.
type axis struct {
	// along gives a cell's start and span in the direction of the merger, and
	// across those in the other.
	along, across func(*table.Cell) (start, span *int)
	separator     string
}

func rowsOf(c *table.Cell) (start, span *int)    { return &c.Row, &c.RowSpan }
func columnsOf(c *table.Cell) (start, span *int) { return &c.Col, &c.ColSpan }

var (
	down  = axis{along: rowsOf, across: columnsOf, separator: "\n"}
	right = axis{along: columnsOf, across: rowsOf, separator: " "}
)

// mergeLines joins the cells of the row or column after line to those of line.
// Cells that face each other become one, which spans all that they did.
func mergeLines(t *table.Table, line int, a axis) error {
	groups := facingCells(t, line, a)
	for _, group := range groups {
		if !a.rectangular(group) {
			return Misfit("A merged cell reaches beyond the two, and stands in the way.")
		}
	}
	for _, group := range groups {
		a.fuse(group)
	}
	t.Cells = slices.DeleteFunc(t.Cells, func(c table.Cell) bool { return c.RowSpan == 0 })
	for i := range t.Cells {
		if start, span := a.along(&t.Cells[i]); *start > line {
			*start--
		} else if *start+*span > line+1 {
			*span--
		}
	}
	return nil
}

// facingCells groups the cells that touch across the boundary after line.
func facingCells(t *table.Table, line int, a axis) [][]*table.Cell {
	var touching []*table.Cell
	for i := range t.Cells {
		if start, span := a.along(&t.Cells[i]); *start == line+1 || *start+*span == line+1 {
			touching = append(touching, &t.Cells[i])
		}
	}
	slices.SortStableFunc(touching, func(x, y *table.Cell) int {
		xStart, _ := a.across(x)
		yStart, _ := a.across(y)
		return *xStart - *yStart
	})
	var groups [][]*table.Cell
	end := 0
	for _, c := range touching {
		start, span := a.across(c)
		if *start >= end {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], c)
		end = max(end, *start+*span)
	}
	return groups
}

func extent(group []*table.Cell, of func(*table.Cell) (start, span *int)) (first, count int) {
	start, span := of(group[0])
	first, end := *start, *start+*span
	for _, c := range group {
		start, span := of(c)
		first, end = min(first, *start), max(end, *start+*span)
	}
	return first, end - first
}

func (a axis) rectangular(group []*table.Cell) bool {
	_, length := extent(group, a.along)
	_, breadth := extent(group, a.across)
	positions := 0
	for _, c := range group {
		positions += c.RowSpan * c.ColSpan
	}
	return positions == length*breadth
}

// fuse makes one cell of a group, and leaves the others with no span.
func (a axis) fuse(group []*table.Cell) {
	row, rows := extent(group, rowsOf)
	col, cols := extent(group, columnsOf)
	slices.SortStableFunc(group, func(x, y *table.Cell) int {
		xStart, _ := a.along(x)
		yStart, _ := a.along(y)
		return *xStart - *yStart
	})
	into := group[0]
	for _, c := range group[1:] {
		joinCells(into, c, a.separator)
		c.RowSpan = 0
	}
	into.Row, into.RowSpan, into.Col, into.ColSpan = row, rows, col, cols
}
