package layout

import (
	"slices"
	"strings"
	"unicode"

	"github.com/crossfoot/crossfoot/page"
)

// doubtLeftovers flags a grid where a line next to it looks like one more row.
func (s *scene) doubtLeftovers(grids []*Grid, taken []page.Box) {
	boxes := slices.Clone(taken)
	for _, g := range grids {
		boxes = append(boxes, g.Box())
	}
	if len(grids) == 0 {
		return
	}
	loose := outside(s.words, boxes)
	for _, g := range grids {
		if s.strays(g) {
			g.Doubts = append(g.Doubts, page.StrayText)
		}
		if slices.ContainsFunc(s.lines(inside(loose, g.Box().Grow(0, 1.6*s.em))), g.oneMoreRow) {
			g.Doubts = append(g.Doubts, page.RowLeftOut)
		}
	}
}

// strays reports whether the grid's box holds more words that say something than its cells do.
// A watermark that slants across it does not count, nor do the specks of a scan.
func (s *scene) strays(g *Grid) bool {
	says := func(w *page.Word) bool {
		return w.Turn%90 == 0 && (sound(*w) || len(w.Text) > 1 && amount(w.Text)) && strings.IndexFunc(w.Text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) >= 0
	}
	// A caption or a note may reach into the margin between the outer rows and the frame.
	var ink page.Box
	for _, c := range g.Cells {
		for i := range c.Words {
			ink = ink.Union(c.Words[i].Box)
		}
	}
	box, left := g.Box(), 0
	box.Top, box.Bottom = ink.Top, ink.Bottom
	for i := range s.words {
		if w := &s.words[i]; holds(box, w.Box) && says(w) {
			left++
		}
	}
	for _, c := range g.Cells {
		for i := range c.Words {
			if holds(box, c.Words[i].Box) && says(&c.Words[i]) {
				left--
			}
		}
	}
	return left > 0
}

// oneMoreRow reports whether a line has amounts right under or over most of those in the grid's nearest row.
func (g *Grid) oneMoreRow(l *line) bool {
	row := len(g.Bands) - 2
	if l.mid() < g.Bands[0] {
		row = 0
	}
	figures, matched := 0, 0
	for _, c := range g.Cells {
		if c.Row != row || c.Col == 0 || !amount(c.Text) || kindOf(c.Text) != figure {
			continue
		}
		figures++
		if slices.ContainsFunc(l.phrases, func(p *phrase) bool { return amount(p.text) && p.across().overlap(across(c.Words[0].Box)) > 0 }) {
			matched++
		}
	}
	return !l.lone() && 2*matched > figures
}
