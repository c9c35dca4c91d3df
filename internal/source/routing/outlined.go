package routing

import (
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/page"
)

// outlinedTable finds a table that was placed on a page of text as curves.
func outlinedTable(p *page.Page) (box page.Box, ok bool) {
	// The curves of a word are one drawing where they touch. More than the most is a map.
	const fewest, fewestLetters, most = 12, 30, 2500
	if len(p.Drawings) < fewest {
		return box, false
	}
	typed := indexWords(p.Words)
	glyphs := slices.DeleteFunc(slices.Clone(p.Drawings), func(d page.Box) bool {
		return d.Height() < 3 || d.Height() > 20 || d.Width() > 15*d.Height() || len(typed.at(d)) > 0
	})
	if len(glyphs) >= most || letters(glyphs...) < fewestLetters {
		return box, false
	}
	s := sharesOf(glyphs, nil)
	if box = s.box; !s.isTabular() || isFormula(p, box) {
		return box, false
	}
	// Headings and long labels may stand apart from the rows and columns.
	around := box.Grow(box.Width()/2, 50)
	for _, g := range glyphs {
		if around.Contains(g.MidX(), g.MidY()) {
			box = box.Union(g)
		}
	}
	return box.Grow(8, 8), float64(len(typed.at(box))) < letters(glyphs...)/10
}

// isFormula knows the bars of fractions by the signs that stand level with them.
func isFormula(p *page.Page, box page.Box) bool {
	const widest, reach, fewest = 100, 8, 3
	bars := 0
	for _, r := range p.Rules {
		beside := func(d page.Box) bool {
			return d.Height() < 2*reach && math.Abs(d.MidY()-r.Box.MidY()) < 1 && d.Intersect(r.Box).Width() > -reach
		}
		if r.Horizontal() && r.Box.Width() < widest && box.Contains(r.Box.MidX(), r.Box.MidY()) && slices.ContainsFunc(p.Drawings, beside) {
			bars++
		}
	}
	return bars >= fewest
}
