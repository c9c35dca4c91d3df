package geometry

import (
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/geometry/internal/layout"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// outcome says what came of a page.
func outcome(leaf *grids.Leaf) table.Page {
	size := page.Box{X1: leaf.Width, Bottom: leaf.Height}.Round()
	out := table.Page{
		Page: leaf.Number, Source: leaf.Source, Outcome: table.PageNoTables, Error: leaf.Error,
		Width: size.X1, Height: size.Bottom, Turn: turn(leaf.Page),
		Folio: leaf.Folio, Folios: leaf.Folios, Doubts: slices.Clone(leaf.Doubts),
	}
	for _, aside := range leaf.Asides {
		// Stitching may since have taken it for the rest of a table.
		if aside.Reason == layout.LeftOut && !slices.ContainsFunc(leaf.Parts, func(p *grids.Part) bool { return p.Box.Contains(aside.Box.MidX(), aside.Box.MidY()) }) {
			out.Doubts = gather(out.Doubts, []page.Doubt{page.TableLeftOut})
			out.Spots = append(out.Spots, page.Spot{Doubt: page.TableLeftOut, Box: leaf.Shown(aside.Box).Round()})
		}
	}
	for _, p := range leaf.Parts {
		for _, spot := range p.Spots {
			out.Spots = append(out.Spots, page.Spot{Doubt: spot.Doubt, Box: leaf.Shown(spot.Box).Round()})
		}
	}
	if out.Turn%180 != 0 {
		out.Width, out.Height = out.Height, out.Width
	}
	switch {
	case leaf.Error != "":
		out.Outcome = table.PageFailed
	case len(leaf.Parts) > 0:
		out.Outcome = table.PageTables
	case leaf.Blank:
		out.Outcome = table.PageBlank
	}
	return out
}

// turn is how far a whole page was turned clockwise to be read, in quarter turns of 90 degrees.
func turn(p *page.Page) int {
	for _, f := range p.Frames {
		if wholePage(p, f) {
			// The matrix turns the page back.
			quarters := math.Round(math.Atan2(f.Matrix[1], f.Matrix[0]) / (math.Pi / 2))
			return (4 - int(quarters)) % 4 * 90
		}
	}
	return 0
}

// folioLines is how many lines at the top and the foot of a page may hold its number.
const folioLines = 3

// folio reads the page's printed number. A named one may be in any of the first
// and last lines; a bare one only in the last or the first, and in the margin.
func folio(leaf *grids.Leaf) (number, of int) {
	lines := leaf.OuterLines(folioLines)
	foot := slices.Clone(lines[max(len(lines)-folioLines, 0):])
	slices.Reverse(foot)
	for _, line := range slices.Concat(foot, lines[:min(len(lines), folioLines)]) {
		for _, phrase := range line.Phrases() {
			n, m, ok := wording.Folio(phrase.Text)
			if !ok {
				continue
			}
			// "See page 4" and "continued on page 4" speak of another page.
			if _, continued := wording.Continued(phrase.Text); (m > 0 || !continued && wording.StartsWithFolio(phrase.Text)) && len(phrase.Words) <= 12 && m >= of && (number == 0 || m > of) {
				number, of = n, m
			}
		}
	}
	if number > 0 || len(lines) == 0 || !leaf.InMargin(foot[0].Box) {
		return number, of
	}
	for _, phrase := range foot[0].Phrases() {
		// Without "of 5" a bare number might be anything.
		if n, m, ok := wording.BareFolio(phrase.Text); ok && (m > 0 && m < 1000 || len(phrase.Words) == 3) {
			return n, m
		}
	}
	return 0, 0
}
