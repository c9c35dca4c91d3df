package tags

import (
	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/wording"
)

// lattice is the positions of a draft's grid, with the cell that takes each.
type lattice struct {
	taken [][]*cell
	em    float64
}

// mendSpans widens cells over their empty neighbours where the producer declares
// no spans: up to the next rule, or as far as the text reaches.
func (d *draft) mendSpans(edges, bands []float64) {
	if d.spans {
		return
	}
	l := lattice{taken: make([][]*cell, len(d.rows)), em: d.em}
	for r := range l.taken {
		l.taken[r] = make([]*cell, d.cols)
	}
	for _, c := range d.cells {
		l.take(c)
	}
	uprights, levels := l.gaps(d.rulesByPosition(false), edges, bands), l.gaps(d.rulesByPosition(true), bands, edges)
	cols := d.colSpines
	for _, c := range d.cells {
		if figure.Like(c.text) && !wording.Year(c.text) {
			continue
		}
		before := c.TaggedCell
		reaches := func(col int) bool { return c.across().overlap(cols[col]) > d.em/2 }
		for end := c.Col + c.ColSpan; end < d.cols && l.free(c.Row, 1, end, 1) && (uprights[end][c.Row] || reaches(end)); end++ {
			c.ColSpan++
		}
		for c.Col > 0 && l.free(c.Row, 1, c.Col-1, 1) && (uprights[c.Col][c.Row] || reaches(c.Col-1)) {
			c.Col, c.ColSpan = c.Col-1, c.ColSpan+1
		}
		for end := c.Row + c.RowSpan; end < len(d.rows) && l.free(end, 1, c.Col, c.ColSpan) && levels[end][c.Col]; end++ {
			c.RowSpan++
		}
		if l.take(c); c.TaggedCell != before {
			d.remark("Its tags declare no spans; they were taken from the rules and the words.")
		}
	}
}

func (l *lattice) take(c *cell) {
	for _, row := range l.taken[c.Row : c.Row+c.RowSpan] {
		for col := c.Col; col < c.Col+c.ColSpan; col++ {
			row[col] = c
		}
	}
}

func (l *lattice) free(row, rows, col, cols int) bool {
	for _, line := range l.taken[row : row+rows] {
		for _, c := range line[col : col+cols] {
			if c != nil {
				return false
			}
		}
	}
	return true
}

// gaps marks, for each boundary that is mostly ruled, the stretches that are not.
func (l *lattice) gaps(rules ruling, boundaries, stops []float64) [][]bool {
	out := make([][]bool, len(boundaries))
	for i, at := range boundaries {
		out[i] = make([]bool, len(stops)-1)
		open := 0
		for j := range out[i] {
			if out[i][j] = !rules.cross(extent{at - l.em/4, at + l.em/4}, (stops[j]+stops[j+1])/2); out[i][j] {
				open++
			}
		}
		if 2*open > len(out[i]) {
			clear(out[i])
		}
	}
	return out
}
