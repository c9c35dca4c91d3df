package review

import (
	"slices"

	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

const (
	// sameBox is the likeness from which two boxes are one cell, whatever was read.
	sameBox = 0.8
	// mostlyInside is the share of the smaller box that must lie in the larger for
	// two cells of the same text to be one.
	mostlyInside = 0.6
)

// spot is a cell with its table.
type spot struct {
	table *table.Table
	cell  *table.Cell
}

// likeness is the shared area over the joint area: 1 for equal boxes.
func likeness(a, b page.Box) float64 {
	if a == b {
		return 1
	}
	shared := a.Intersect(b).Area()
	if shared == 0 {
		return 0
	}
	return shared / (a.Area() + b.Area() - shared)
}

// inside is the share of a that lies in b.
func inside(a, b page.Box) float64 {
	if a.Area() == 0 {
		return 0
	}
	return a.Intersect(b).Area() / a.Area()
}

// nested reports whether the smaller of two boxes lies mostly in the larger.
func nested(a, b page.Box) bool { return a == b || max(inside(a, b), inside(b, a)) >= mostlyInside }

// locate finds the cell at a place. One that reads as any of texts may have moved
// or grown further than one that does not.
func (d *draft) locate(at Place, texts ...string) (spot, error) {
	var best spot
	var bestLikeness float64
	for _, s := range d.cellsOn(at.Page) {
		like := likeness(at.BBox, s.cell.BBox)
		if like == 0 || like < bestLikeness || like < sameBox && !readsAlike(s.cell, at.BBox, texts) {
			continue
		}
		if like > bestLikeness || steps(at, s.cell) < steps(at, best.cell) {
			best, bestLikeness = s, like
		}
	}
	if best.cell == nil {
		return spot{}, Misfit("No cell lies at that place any more.")
	}
	return best, nil
}

func readsAlike(c *table.Cell, box page.Box, texts []string) bool {
	return c.Text != "" && nested(box, c.BBox) &&
		(slices.Contains(texts, c.Text) || c.ReadAs != "" && slices.Contains(texts, c.ReadAs))
}

func steps(at Place, c *table.Cell) int {
	return max(at.Row-c.Row, c.Row-at.Row) + max(at.Col-c.Col, c.Col-at.Col)
}

func (d *draft) cellsOn(number int) []spot {
	if d.byPage == nil {
		d.byPage = map[int][]spot{}
		for i := range d.Tables {
			t := &d.Tables[i]
			for j := range t.Cells {
				c := &t.Cells[j]
				d.byPage[c.Page] = append(d.byPage[c.Page], spot{t, c})
			}
		}
	}
	return d.byPage[number]
}

// locateTable gives the index of the table whose first region is at the place.
func (d *draft) locateTable(at Place) (int, error) {
	for i := range d.Tables {
		if own := tablePlace(&d.Tables[i]); own.Page == at.Page && likeness(own.BBox, at.BBox) >= sameBox {
			return i, nil
		}
	}
	return 0, Misfit("No table lies at that place any more.")
}

// tablePlace is where entries about a whole table belong.
func tablePlace(t *table.Table) Place {
	if len(t.Regions) == 0 {
		return Place{}
	}
	return Place{Page: t.Regions[0].Page, BBox: t.Regions[0].BBox}
}

func touches(t *table.Table, at Place) bool {
	return slices.ContainsFunc(t.Regions, func(r table.Region) bool { return r.Page == at.Page && inside(at.BBox, r.BBox) > 0 })
}

// CellAt gives the cell that covers a position, or nil outside the table.
func CellAt(t *table.Table, row, col int) *table.Cell {
	// Cells are listed row by row, so only a span from above starts further back.
	end, _ := slices.BinarySearchFunc(t.Cells, row+1, func(c table.Cell, row int) int { return c.Row - row })
	if row < 0 || row >= len(t.Rows) {
		return nil
	}
	for i := end - 1; i >= 0; i-- {
		if c := &t.Cells[i]; row < c.Row+c.RowSpan && c.Col <= col && col < c.Col+c.ColSpan {
			return c
		}
	}
	return nil
}

// Find gives the cell at a place, with its table.
func Find(doc table.Document, at Place) (*table.Table, *table.Cell, error) {
	s, err := (&draft{Document: doc}).locate(at)
	return s.table, s.cell, err
}
