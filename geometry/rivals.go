package geometry

import (
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/table"
)

// Rival is a runner-up: a table with one close call about its rows or columns decided the other way.
// Geometry cannot tell which is right, but arithmetic may.
type Rival struct {
	// Of is the place, among the document's tables, of the one that it may replace.
	Of    int
	Table table.Table
}

// rivalsOf lists the runners-up of the upright tables that lie in one piece on one page, in the order of those.
func rivalsOf(tables []*grids.Table) (rivals []Rival) {
	for i, t := range tables {
		for _, p := range t.Parts[0].Rivals {
			// The table may since have been joined to another part, or cut in two.
			if len(t.Parts) > 1 || p.Turn != 0 || len(grids.WordsOf(p.Rows)) != len(grids.WordsOf(t.Rows)) {
				continue
			}
			other := &grids.Table{Grid: p.Grid, Parts: []*grids.Part{p}, Remarks: slices.Concat(t.Parts[0].Remarks, t.Remarks)}
			out := result(other)
			out.Cells = takeCells(other).AppendTo(nil)
			rivals = append(rivals, Rival{i, out})
		}
	}
	return rivals
}
