package layout

import (
	"slices"
	"strconv"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/wording"
	"github.com/crossfoot/crossfoot/page"
)

// census counts what a grid holds.
type census struct {
	// full counts the rows with two cells or more, and figured those of the body with a figure beside their first cell.
	full, figured int
	// busy counts the figured rows of four cells or more.
	busy int
	// markers and labels count the full rows that start with a list's marker, and with "label:".
	markers, labels int
	cells, words    int
	// rules counts the rules of nearly the table's width.
	rules int
}

func (r *region) census(g *Grid) census {
	var n census
	rows := make([][]*Cell, len(r.rows))
	for i := range g.Cells {
		c := &g.Cells[i]
		rows[c.Row] = append(rows[c.Row], c)
		n.cells, n.words = n.cells+1, n.words+len(c.Words)
	}
	for i, cells := range rows {
		if len(cells) < 2 {
			continue
		}
		n.full++
		if i >= g.Header && slices.ContainsFunc(cells[1:], func(c *Cell) bool { k := kindOf(c.Text); return k == figure && c.Text != "" || k == year }) {
			if n.figured++; len(cells) >= 4 {
				n.busy++
			}
		}
		if marker(cells[0].Text) || i+1 < len(rows) && len(rows[i+1]) > 0 && strings.HasPrefix(rows[i+1][0].Text, cells[0].Text+".") || cells[0].Words[0].Raised {
			n.markers++
		}
		if slices.ContainsFunc(cells, func(c *Cell) bool { return strings.HasSuffix(c.Text, ":") || strings.Contains(c.Text, ": ") }) {
			n.labels++
		}
	}
	for _, rule := range r.level.between(r.box.Top-r.em, r.box.Bottom+r.em) {
		if rule.overlap(across(r.box)) > 0.85*r.box.Width() {
			n.rules++
		}
	}
	return n
}

// isTable tells a table from a list, an address block, columns of prose or a chart.
func (r *region) isTable(g *Grid) bool {
	n, cols := r.census(g), len(r.cols)
	switch {
	case cols < 2 || n.full < 2 || r.chart(g, n):
		return false
	case r.scribble(g), r.contents(g):
		return false
	case r.framed():
		return 5*n.cells >= cols*len(r.rows) || n.full > 3
	case n.figured == 0 && n.rules < 2 && r.underFigureCaption(g.Box()):
		return false
	case cols == 2 && 3*n.markers >= 2*n.full && n.figured < n.full/2+1:
		return false
	case 2*n.labels > n.full && n.rules < 3 && (cols < 3 || n.figured < 3 || n.labels == n.full):
		return false
	case n.rules >= 2 && n.words < 12*n.cells:
		return true
	case n.figured >= 2:
		return n.full >= 3 || cols >= 3
	case n.figured == 1 && g.Header > 0 && count(r.cols, column.numeric) >= 2:
		return true
	}
	return n.full >= 3 && n.words < 7*n.cells && (cols >= 3 && n.full >= 4 || (r.lines[0].bold() || n.rules > 0) && !r.lines[0].lone())
}

// scribble reports whether a grid is made of a picture's or a signature's ink:
// few of its cells read as a word or a number, and no header names them.
func (r *region) scribble(g *Grid) bool {
	sure, headings, marks, labels := 0, 0, 0, 0
	figures := make([]int, len(r.cols))
	for _, c := range g.Cells {
		switch {
		case !slices.ContainsFunc(c.Words, sound):
			if len(c.Words[0].Doubts) > 0 || !wording.Says(c.Text) {
				marks++
			}
			continue
		case c.Row < g.Header:
			headings++
		case kindOf(c.Text) == figure:
			figures[c.Col]++
		case c.Col == 0:
			labels++
		}
		sure++
	}
	if 5*sure < 2*len(g.Cells) && 2*headings < len(r.cols) && len(g.Cells) < 40 {
		return true
	}
	if r.scanned && slices.Max(figures) == 0 && r.mostlyMarks(g) {
		return true
	}
	sparse := 10*len(g.Cells) < 8*len(r.cols)*len(r.rows)
	return 4*marks > len(g.Cells) && sparse && 3*labels < 2*(len(r.rows)-g.Header) && len(g.Cells) < 60 && (slices.Max(figures) == 0 || r.underFigureCaption(g.Box()))
}

// mostlyMarks reports whether the body's cells are heaps of marks, with few words among them.
func (r *region) mostlyMarks(g *Grid) bool {
	cells, words, marks := 0, 0, 0
	for _, c := range g.Cells {
		if c.Row >= g.Header && c.Col > 0 {
			cells, words = cells+1, words+len(c.Words)
			marks += count(c.Words, func(w *page.Word) bool { return len(wording.Key(w.Text)) < 2 })
		}
	}
	return words > 3*cells && 2*marks > words
}

// contents reports whether a grid is a table of contents: with no header, and leaders
// or numbered sections before whole numbers that never fall.
func (r *region) contents(g *Grid) bool {
	if g.Header > 0 && !r.lines[0].lone() || len(r.cols) > 3 {
		return false
	}
	pages, others, numbered, last := 0, 0, 0, 0
	for _, c := range g.Cells {
		if c.Col == 0 && strings.Contains(c.Words[0].Text, ".") && strings.Trim(c.Words[0].Text, "0123456789.") == "" {
			numbered++
		}
		if c.Col < len(r.cols)-1 || c.Row < g.Header {
			continue
		}
		if number, err := strconv.Atoi(c.Text); err == nil && number >= last {
			pages, last = pages+1, number
		} else if pages > 0 || strings.Trim(c.Text, "ivx") != "" {
			others++
		}
	}
	if pages < 5 || 10*others > pages {
		return false
	}
	leaders := count(inside(r.page.Words, r.box), func(w *page.Word) bool { return w.Text == "." || strings.Contains(w.Text, "..") })
	return 2*leaders >= pages || 4*numbered >= 3*pages && pages >= 8 && len(r.cols) == 2
}
