package main

import (
	"slices"

	"github.com/crossfoot/crossfoot/page"
)

// habits are how one table departs from its ruling.
type habits struct {
	// closed has rules at its sides, and grouped only between its groups of columns.
	closed, grouped bool
	// short has rules under wide headings and over sums. broken leaves gaps at the gutters, and at sections.
	short, broken bool
	// openStub leaves the labels outside the grid.
	openStub bool
	// byCell fills each cell and not each row, and leaves a seam round it. stripe is the first row of the body that is shaded.
	shadedHead, shadedStub, shadedSections, byCell bool
	seam                                           float64
	stripe                                         int
	// last is the number of rows within the rules. An invoice's sums may stand under them.
	last int
	// openTop and openFoot leave out the first and the last rule.
	openTop, openFoot bool
}

func (s *setting) draw() {
	h := habits{closed: s.ruling == grid && s.chance(0.85) || s.chance(0.4), short: s.chance(0.6), last: s.rows}
	h.grouped = s.ruling >= uprights && s.chance(0.3)
	if s.foot > 0 && s.chance(0.6) {
		h.last = s.foot
	}
	h.shadedHead, h.shadedStub, h.byCell = s.chance(0.2+0.3*truly(s.report)), s.report && (s.ruling == grid || s.ruling == levels) && s.chance(0.2), s.ruling == tiled || s.report && s.chance(0.6)
	h.stripe, h.seam = s.IntN(2)*int(truly(s.report)), s.size*truly(s.ruling == tiled)*s.between(0.03, 0.15)
	h.openStub = s.ruling == grid && len(s.fields) > 2 && len(s.sections) == 0 && s.chance(0.08)
	h.broken, h.shadedSections = s.chance(0.25), s.chance(0.3)
	if s.report && s.ruling == levels {
		h.openTop, h.openFoot = s.chance(0.5), s.chance(0.25)
	}
	// A heading that is not centred has only its rule to show its columns.
	h.short = h.short || slices.ContainsFunc(s.entries, func(e *entry) bool { return e.Header && e.ColSpan > 1 && e.align == 0 })
	for r := range h.last {
		s.drawOver(r, h)
		s.shade(r, h)
		s.drawThrough(r, h)
	}
	if s.drawOver(h.last, h); s.ruling == boxed || s.report && s.ruling == levels && s.chance(0.2) {
		s.frame(page.Box{X0: s.edges[0], Top: s.bands[0], X1: s.edges[len(s.fields)], Bottom: s.bands[h.last]})
	}
}

// shade fills those cells of a row that the table's habits call for.
func (s *setting) shade(r int, h habits) {
	whole, grey := s.ruling == tiled || s.ruling == striped && r >= s.header && (r-s.header)%2 == h.stripe, 0.9
	if r < s.header && h.shadedHead || s.sections[r] && h.shadedSections {
		whole, grey = true, 0.4
	}
	for c := range s.fields {
		box := page.Box{X0: s.edges[c], Top: s.bands[r], X1: s.edges[c+1], Bottom: s.bands[r+1]}.Grow(-h.seam, -h.seam)
		switch last := len(s.Fills) - 1; {
		case whole && c > 0 && (!h.byCell || s.spans(r, c, true)):
			s.Fills[last].Box.X1 = box.X1
		case whole || c == 0 && h.shadedStub:
			s.fill(box, grey)
		}
	}
	// A cell that spans rows has no edge between them.
	for i := len(s.Fills) - 1; i >= 0 && s.Fills[i].Box.Top >= s.bands[r] && s.Fills[i].Box.X0 >= s.edges[0] && h.byCell; i-- {
		own := s.Fills[i].Box
		c, _ := slices.BinarySearch(s.edges, own.X0+s.size/2)
		over := slices.IndexFunc(s.Fills[:i], func(f page.Fill) bool { return f.Box.Contains(own.MidX(), s.bands[r]-s.size/2) })
		if over >= 0 && s.spans(r, c-1, false) {
			s.Fills[over].Box.Bottom, s.Fills = own.Bottom, slices.Delete(s.Fills, i, i+1)
		}
	}
}

// drawOver draws the level rules at the top of a row.
func (s *setting) drawOver(r int, h habits) {
	y, outer, headed := s.bands[r], r == 0 || r == h.last, r == s.header && r > 0
	full := s.ruling == grid || s.ruling == levels || headed && s.ruling != bare && (s.ruling < struts || s.ruling == boxed) || (outer && s.ruling == book) ||
		s.ruling == uprights && (r < s.header || outer && (h.closed || r == 0))
	for c, f := range s.fields {
		switch x0, x1 := s.edges[c], s.edges[c+1]; {
		case s.spans(r, c, false), f.divider, c == 0 && h.openStub, r == 0 && h.openTop, r == h.last && h.openFoot:
		case full && (!h.broken || outer || s.ruling > book):
			s.rule(x0, y, x1, y)
		case full, s.sums[r] && h.short && f.figure && c > 0:
			s.rule(x0+s.pad*0.8, y, x1-s.pad*0.8, y)
		case r > 0 && r < s.header && s.ruling != bare && h.short && (s.spans(r-1, c, true) || s.spans(r-1, c+1, true)):
			s.rule(x0+s.pad*truly(!s.spans(r-1, c, true)), y, x1-s.pad*truly(!s.spans(r-1, c+1, true)), y)
		}
	}
}

// drawThrough draws the uprights and dividers of a row.
func (s *setting) drawThrough(r int, h habits) {
	cols, top, bottom := len(s.fields), s.bands[r], s.bands[r+1]
	for c, x := range s.edges {
		if c < cols && s.fields[c].divider {
			s.dividers = append(s.dividers, page.Box{X0: x, X1: s.edges[c+1], Top: top, Bottom: bottom})
		}
		wanted := (c > 0 || !h.openStub) && (h.closed || c%cols != 0) && (!s.sections[r] || !h.broken) && (!h.grouped || c < 2 || c%3 == 1)
		if s.ruling >= grid && s.ruling <= struts && wanted && !s.spans(r, c, true) {
			s.rule(x, top, x, bottom)
		}
	}
}

// spans reports whether a cell lies on both sides of the top of a position, or with sideways of its left.
func (s *setting) spans(row, col int, sideways bool) bool {
	return slices.ContainsFunc(s.entries, func(e *entry) bool {
		within := e.Row <= row && row < e.Row+e.RowSpan && e.Col <= col && col < e.Col+e.ColSpan
		return within && (sideways && e.Col < col || !sideways && e.Row < row)
	})
}
