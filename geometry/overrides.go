package geometry

import (
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/geometry/internal/layout"
	"github.com/crossfoot/crossfoot/page"
)

func (o Options) forLayout() layout.Options {
	return layout.Options{
		Strategy: o.Strategy, SnapTolerance: o.SnapTolerance, TextXTolerance: o.TextXTolerance, TextYTolerance: o.TextYTolerance,
		MinWordsColumn: o.MinWordsColumn, MinWordsRow: o.MinWordsRow, ColumnsGiven: len(o.Columns) > 0,
	}
}

// trustsTags is false where the user has said how to cut the page.
func (o Options) trustsTags() bool {
	return o.Area == page.Box{} && len(o.Columns) == 0 && (o.Strategy == "" || o.Strategy == "auto")
}

// overridden cuts the given area, or else each table found, at the given columns.
func overridden(leaf *grids.Leaf, opts Options) []*grids.Part {
	areas := []page.Box{straightened(leaf.Page, opts.Area)}
	if opts.Area == (page.Box{}) {
		areas = nil
		for _, p := range leaf.Find() {
			areas = append(areas, p.Box)
		}
		if len(areas) == 0 {
			areas = append(areas, grids.Bound(leaf.Words))
		}
	}
	var parts []*grids.Part
	for _, area := range areas {
		if p := leaf.Within(area, columnEdges(leaf.Page, area, opts.Columns)); p != nil {
			parts = append(parts, p)
		}
	}
	return parts
}

// columnEdges are the area's sides and the given boundaries between them. On a
// skewed scan, a boundary is taken to be given at the area's middle height.
func columnEdges(p *page.Page, area page.Box, shown []float64) []float64 {
	if len(shown) == 0 {
		return nil
	}
	edges := []float64{area.X0, area.X1}
	middle := p.Shown(area)
	for _, at := range shown {
		x, _ := straight(p, at, middle.MidY())
		if turn(p)%180 != 0 {
			// The columns of a table that is shown sideways are parted by heights.
			x, _ = straight(p, middle.MidX(), at)
		}
		if x > area.X0 && x < area.X1 {
			edges = append(edges, x)
		}
	}
	slices.Sort(edges)
	return slices.Compact(edges)
}

// straightened takes a box on the page as shown into the frame of the words. It
// goes by the middles of the box's sides, so that skew does not make it grow.
func straightened(p *page.Page, shown page.Box) page.Box {
	if len(p.Frames) == 0 {
		return shown
	}
	x, y := straight(p, shown.X0, shown.MidY())
	box := page.Box{X0: x, Top: y, X1: x, Bottom: y}
	for _, at := range [][2]float64{{shown.X1, shown.MidY()}, {shown.MidX(), shown.Top}, {shown.MidX(), shown.Bottom}} {
		x, y = straight(p, at[0], at[1])
		box = page.Box{X0: min(box.X0, x), Top: min(box.Top, y), X1: max(box.X1, x), Bottom: max(box.Bottom, y)}
	}
	return box
}

// straight undoes [page.Page.Shown] for a point.
func straight(p *page.Page, x, y float64) (float64, float64) {
	for _, f := range p.Frames {
		if sx, sy, ok := f.Straight(x, y); ok && (f.Region.Contains(sx, sy) || wholePage(p, f)) {
			return sx, sy
		}
	}
	return x, y
}

func wholePage(p *page.Page, f page.Frame) bool { return f.Region.Area() >= 0.8*p.Width*p.Height }
