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
	// last is the number of rows within the rules. An invoice's sums may stand under them.
	last int
}

func (s *setting) draw() {
	h := habits{closed: s.ruling == grid && s.chance(0.85) || s.chance(0.4), short: s.chance(0.6), last: s.rows}
	h.grouped = s.ruling >= uprights && s.chance(0.3)
	if s.foot > 0 && s.chance(0.6) {
		h.last = s.foot
	}
	shadedHead := s.chance(0.2)
	h.broken = s.chance(0.25)
	// A heading that is not centred has only its rule to show its columns.
	h.short = h.short || slices.ContainsFunc(s.entries, func(e *entry) bool { return e.Header && e.ColSpan > 1 && e.align == 0 })
	for r := range h.last {
		s.drawOver(r, h)
		if r < s.header && shadedHead || s.ruling == striped && r >= s.header && (r-s.header)%2 == 0 {
			s.Fills = append(s.Fills, page.Fill{Box: page.Box{X0: s.edges[0], Top: s.bands[r], X1: s.edges[len(s.fields)], Bottom: s.bands[r+1]}, Grey: 0.85})
		}
		s.drawThrough(r, h)
	}
	s.drawOver(h.last, h)
}

// drawOver draws the level rules at the top of a row.
func (s *setting) drawOver(r int, h habits) {
	y, outer, headed := s.bands[r], r == 0 || r == h.last, r == s.header && r > 0
	full := s.ruling == grid || s.ruling == levels || headed && s.ruling != bare && s.ruling < struts || (outer && s.ruling == book) ||
		s.ruling == uprights && (r < s.header || outer && (h.closed || r == 0))
	for c, f := range s.fields {
		switch x0, x1 := s.edges[c], s.edges[c+1]; {
		case s.spans(r, c, false), f.divider:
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
		wanted := (h.closed || c%cols != 0) && (!s.sections[r] || !h.broken) && (!h.grouped || c < 2 || c%3 == 1)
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
