package layout

import (
	"cmp"
	"maps"
	"slices"

	"github.com/crossfoot/crossfoot/page"
)

// mostRivals bounds the runners-up of a grid.
const mostRivals = 3

// call is a close call between figures: a gutter at some x, or a break over the line at some y.
type call struct {
	gutter   bool
	at, odds float64
}

// overrules notes a close call, and reports whether this cut is to decide it against the odds.
func (r *region) overrules(c call) bool {
	r.calls = append(r.calls, c)
	return r.contrary != nil && r.contrary.gutter == c.gutter && abs(r.contrary.at-c.at) < touching*r.em
}

// rivals cuts the region again for each of its closest calls. They keep the doubts about what lies around it.
func (r *region) rivals() (grids []*Grid) {
	// A row that was taken in afterwards would lose its doubt.
	if len(r.calls) == 0 || slices.ContainsFunc(r.grid.Cells, func(c Cell) bool { return slices.Contains(c.Doubts, page.RowLeftOut) }) {
		return nil
	}
	slices.SortStableFunc(r.calls, func(a, b call) int { return cmp.Compare(abs(a.odds), abs(b.odds)) })
	lines := r.linesOf(wordsOf(r.lines))
	for _, c := range r.calls[:min(len(r.calls), mostRivals)] {
		other := r.newRegion(lines)
		other.contrary, other.doubted = &c, maps.Clone(r.doubted)
		if g := other.cut(); len(g.Edges) != len(r.grid.Edges) || len(g.Bands) != len(r.grid.Bands) {
			g.Doubts, g.Spots, g.Marks = r.grid.Doubts, r.grid.Spots, slices.Concat(g.Marks, r.grid.Marks)
			grids = append(grids, g)
		}
	}
	return grids
}
