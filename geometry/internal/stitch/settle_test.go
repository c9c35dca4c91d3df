package stitch

import (
	"slices"
	"testing"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/page"
)

func TestABoundaryBetweenTightCellsIsKept(t *testing.T) {
	cell := func(text string, x0, x1 float64) grids.Cell {
		word := &packed.Word{Text: text, Box: page.Box{X0: x0, X1: x1, Bottom: 10}, Size: 10}
		return grids.Cell{RowSpan: 1, ColSpan: 1, Text: text, Words: []*packed.Word{word}}
	}
	model, p := &grids.Part{}, &grids.Part{}
	model.Edges, p.Edges = []float64{0, 101, 130, 200}, []float64{0, 100, 200}
	p.Rows = []grids.Row{{Part: p, Cells: []grids.Cell{cell("Winter barley", 2, 99), cell("4633", 101, 120)}}}

	if got, want := edgesOn(model, p), []float64{0, 100, 130, 200}; !slices.Equal(got, want) {
		t.Errorf("the edges are %v, not %v", got, want)
	}
	if joined := joinedFigures(p, []float64{0, 125, 200}); len(joined) != 1 || joined[0].X0 != 101 {
		t.Errorf("an edge beyond the figure joins %v", joined)
	}
}
