package meaning

import (
	"math"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/table"
)

const (
	// indentStep is the least difference, in ems, between two levels of indentation.
	indentStep = 0.45
	// deepestIndent is the most levels that a stub has. More are a ragged edge.
	deepestIndent = 7
)

func rows(g *grids.Grid) []table.Row {
	out := make([]table.Row, len(g.Rows))
	levels, sparse := indents(g), oftenEmpty(g)
	for r := range out {
		out[r] = table.Row{Kind: table.Data, Indent: levels[r], Ruled: g.Rows[r].Ruled}
		switch {
		case r < g.Header:
			out[r].Kind = table.Header
		case section(g, r, levels, sparse):
			out[r].Kind = table.Section
		}
	}
	return out
}

// section tells a label that heads the rows below it from an item with no figures.
func section(g *grids.Grid, r int, levels []int, sparse bool) bool {
	row := &g.Rows[r]
	label := row.Lone()
	if label == nil || len(row.Cells) == 1 {
		return false
	}
	if label.Bold() || label.ColSpan > 1 || strings.HasSuffix(label.Text, ":") {
		return true
	}
	if label != &row.Cells[0] || r+1 == len(g.Rows) {
		return false
	}
	return levels[r+1] > levels[r] || label.Italic() || !sparse && g.Rows[r+1].Lone() == nil
}

// oftenEmpty reports whether so many rows hold a label alone that they must be items.
func oftenEmpty(g *grids.Grid) bool {
	lone := 0
	for r := g.Header; r < len(g.Rows); r++ {
		if g.Rows[r].Lone() != nil {
			lone++
		}
	}
	return lone*3 > len(g.Body())
}

// indents ranks the left edges of the labels in the first column. A stub that
// is centred, set to the right or made of figures has no levels.
func indents(g *grids.Grid) []int {
	levels := make([]int, len(g.Rows))
	n := len(g.Body())
	at, lefts, middles, rights, sizes := make([]int, 0, n), make([]float64, 0, n), make([]float64, 0, n), make([]float64, 0, n), make([]float64, 0, n)
	for r := g.Header; r < len(g.Rows); r++ {
		cell, part := &g.Rows[r].Cells[0], g.Rows[r].Part
		// A label across several columns may be set against its figure.
		if cell.Nil() || cell.Figure() || part.Turn != 0 || cell.ColSpan > 1 && cell.Ink().X0 > part.Edges[1] {
			continue
		}
		ink := cell.Ink()
		at, sizes = append(at, r), append(sizes, grids.Em(cell.Words))
		lefts, middles, rights = append(lefts, ink.X0-part.Shift), append(middles, ink.MidX()-part.Shift), append(rights, ink.X1-part.Shift)
	}
	step := indentStep * grids.Median(sizes)
	stops := stopsOf(lefts, step)
	if len(stops) > deepestIndent || len(stops) > 1 && (aligned(middles, step) || aligned(rights, step)) {
		return levels
	}
	for i, r := range at {
		level, exact := slices.BinarySearch(stops, lefts[i])
		if !exact {
			level--
		}
		levels[r] = level
	}
	return levels
}

// stopsOf groups positions that lie within step of a neighbour, and gives the least of each group.
func stopsOf(positions []float64, step float64) []float64 {
	var stops []float64
	last := math.Inf(-1)
	for _, x := range slices.Sorted(slices.Values(positions)) {
		if x-last > step {
			stops = append(stops, x)
		}
		last = x
	}
	return stops
}

// aligned reports whether nearly all positions are the same.
func aligned(positions []float64, within float64) bool {
	median, near := grids.Median(positions), 0
	for _, x := range positions {
		if math.Abs(x-median) <= within/2 {
			near++
		}
	}
	return near*10 >= len(positions)*8
}
