package layout

import (
	"slices"
	"strings"
	"unicode"

	"github.com/crossfoot/crossfoot/geometry/internal/wording"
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
		if s.rowBeside(g, loose, boxes) || s.runsIntoProse(g) {
			g.Doubts = append(g.Doubts, page.RowLeftOut)
		}
	}
}

// How far from a grid, in ems, a line is taken for one more row: if its figures
// are under those of the nearest row, and if they are also set just as those are. Further
// down, it must fill every column too.
const nextRow, farRow = 1.6, 6

// rowBeside reports whether some of the words over or under a grid look like a row of it.
func (s *scene) rowBeside(g *Grid, loose []*page.Word, tables []page.Box) bool {
	box := g.Box()
	reach := box.Grow(0, farRow*s.em)
	return slices.ContainsFunc(s.lines(inside(loose, reach.Union(g.roomBelow(tables, s.page.Height)))), func(l *line) bool {
		if l.mid() > reach.Bottom {
			return len(l.phrases) > 2 && len(l.phrases) == len(g.Edges)-1 && g.setAlike(l, s.em)
		}
		// Type that is much larger has its middle further off.
		near := box.Grow(0, nextRow*max(s.em, l.box.Height()))
		return down(near).has(l.mid()) && g.oneMoreRow(l) || g.setAlike(l, s.em)
	})
}

// roomBelow is the space under a grid, down to the next table or the foot of the page.
func (g *Grid) roomBelow(tables []page.Box, foot float64) page.Box {
	room := g.Box()
	room.Top, room.Bottom = room.Bottom, max(foot, room.Bottom)
	for _, b := range tables {
		if b.MidY() > room.Top && across(b).overlap(across(room)) > 0 {
			room.Bottom = max(min(room.Bottom, b.Top), room.Top)
		}
	}
	return room
}

// setAlike reports whether a line is a label and amounts that are set as those of the grid's columns are.
// Over a table stand the sums and numbers of its heading, so there a line must fill most of the columns.
func (g *Grid) setAlike(l *line, em float64) bool {
	if _, _, folio := wording.Folio(l.text()); folio || l.phrases[0].text == "" {
		return false
	}
	// A sum may stand under its column with no label.
	figures := l.phrases[min(1, len(l.phrases)-1):]
	for _, p := range figures {
		like := func(c Cell) bool {
			if c.Row < g.Header || c.Col == 0 || len(c.Words) == 0 {
				return false
			}
			a, b := c.Words[len(c.Words)-1], p.words[len(p.words)-1]
			return abs(a.Box.X1-b.Box.X1) < 0.3*em && amount(a.Text) && decimals(a.Text) == decimals(b.Text)
		}
		if p.kind != figure || !amount(p.words[len(p.words)-1].Text) || !slices.ContainsFunc(g.Cells, like) {
			return false
		}
	}
	inStub := abs(l.box.X0-g.Edges[0]) < 2*em
	if l.mid() < g.Bands[0] {
		return inStub && 2*len(l.phrases) > len(g.Edges) && !strings.HasSuffix(l.phrases[0].text, ":")
	}
	return len(figures) > 1 || strings.ContainsAny(figures[0].text, ".,") || !l.lone() && inStub && len(g.Edges) == 3 && l.box.Bottom < g.Box().Bottom+4*em
}

// decimals counts the digits after an amount's last point or comma. Three are taken for thousands.
func decimals(s string) int {
	s = strings.TrimRightFunc(s, func(r rune) bool { return !unicode.IsDigit(r) })
	if at := strings.LastIndexAny(s, ".,"); at >= 0 && len(s)-at != 4 {
		return len(s) - at - 1
	}
	return 0
}

// runsIntoProse reports whether text that was not read starts where the grid's next row would, with no rule between.
func (s *scene) runsIntoProse(g *Grid) bool {
	var last page.Box
	for _, c := range g.Cells {
		if c.Row+c.RowSpan == len(g.Bands)-1 && len(c.Words) > 0 {
			last = last.Union(c.Words[len(c.Words)-1].Box)
		}
	}
	width := across(g.Box())
	return slices.ContainsFunc(s.page.Prose, func(b page.Box) bool {
		return b.Top > last.MidY() && b.Top < last.Bottom+0.8*s.em && across(b).overlap(width) > 0.8*width.length() &&
			s.level.cover(last.MidY(), b.Top+s.em/2, width) < 0.5
	})
}

// strays reports whether the grid's box holds more words that say something than its cells do.
// A watermark that slants across it does not count, nor do the specks of a scan.
func (s *scene) strays(g *Grid) bool {
	says := func(w *page.Word) bool {
		return w.Turn%90 == 0 && (sound(w) || len(w.Text) > 1 && amount(w.Text)) && wording.Says(w.Text)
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
		if w := s.words[i]; holds(box, w.Box) && says(w) {
			left++
		}
	}
	for _, c := range g.Cells {
		for i := range c.Words {
			if holds(box, c.Words[i].Box) && says(c.Words[i]) {
				left--
			}
		}
	}
	return left > 0
}

// runsIn reports whether a word is the end of a label with a figure run into it.
func runsIn(word string) bool {
	rest := strings.TrimLeftFunc(word, unicode.IsLetter)
	return rest != word && amount(rest) && longFigure(rest)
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
		if end := l.phrases[0].words[len(l.phrases[0].words)-1]; l.lone() && decimals(end.Text) == decimals(c.Text) && runsIn(end.Text) && abs(end.Box.X1-c.Words[0].Box.X1) < 0.3*end.Size {
			return true
		}
		if slices.ContainsFunc(l.phrases, func(p *phrase) bool { return amount(p.text) && p.across().overlap(across(c.Words[0].Box)) > 0 }) {
			matched++
		}
	}
	return !l.lone() && 2*matched > figures
}
