package tags

import (
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/geometry/internal/meaning"
	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/page"
)

// headerRows counts the first rows that are tagged as headings.
func (d *draft) headerRows() int {
	rows := d.byRow()
	for r, row := range rows {
		if slices.ContainsFunc(row, func(c *cell) bool { return !c.Header && c.Band != "head" }) {
			return r
		}
		// A section's label is often a TH too, and so are all cells of some tables.
		if row[0].Band != "head" && r > 0 && (len(row) == 1 && row[0].Col == 0 || slices.ContainsFunc(row, isFigure)) {
			return r
		}
	}
	if d.goesOn {
		return len(rows)
	}
	return min(1, len(rows)-1)
}

func isFigure(c *cell) bool { return figure.Like(c.text) && !wording.Year(c.text) }

// completeHeader adds the rows that are headings on the page, though no tag says so.
func (d *draft) completeHeader(p *grids.Part) {
	rows := d.byRow()
	if p.Header == 0 && d.headsByShade(rows) {
		p.Header = 1
	}
	// The rows beside the heading of the labels have no label, whatever figures they hold.
	stub := rows[0][0]
	if p.Header > 0 && stub.Col == 0 && stub.RowSpan < len(d.rows) && slices.ContainsFunc(rows[0][1:], func(c *cell) bool { return c.ColSpan > 1 }) {
		p.Header = max(p.Header, stub.RowSpan)
	}
	meaning.CompleteHeader(&p.Grid)
}

// headsByShade is true of a first row of words whose ground is unlike those of the next two, which may be striped.
func (d *draft) headsByShade(rows [][]*cell) bool {
	const contrast = 0.03
	if len(rows) < 2 || len(rows[0]) < max(2, d.cols-1) || slices.ContainsFunc(rows[0], isFigure) {
		return false
	}
	last := func(row []*cell) float64 { return d.groundOf(row[len(row)-1].ink) }
	shade := last(rows[0])
	return shade < 1-contrast && !slices.ContainsFunc(rows[1:min(3, len(rows))], func(row []*cell) bool { return math.Abs(last(row)-shade) < contrast })
}

// groundOf is the lightness of the last fill under a box.
func (d *draft) groundOf(box page.Box) float64 {
	for _, fill := range slices.Backward(d.leaf.Fills) {
		if fill.Box.Contains(box.MidX(), box.MidY()) {
			return fill.Grey
		}
	}
	return 1
}

// releaseCaption gives back to the page a caption that is tagged as the first row, so that it becomes the title.
func releaseCaption(p *grids.Part) {
	if len(p.Rows) > 2 && len(p.Rows[0].Filled()) == 1 && wording.Caption(p.Rows[0].Text()) && p.Rows[0].Cells[p.Rows[0].Filled()[0]].RowSpan == 1 {
		p.Box.Top = p.Rows[0].Bottom
		p.Cut(0, 1)
		meaning.CompleteHeader(&p.Grid)
	}
}
