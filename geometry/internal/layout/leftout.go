package layout

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/page"
)

// linesAround lists the loose lines from a little over the table down to the next one.
func (r *region) linesAround(loose []*packed.Word) []*line {
	room := r.box.Grow(r.em, farRow*r.em)
	room.Bottom = max(r.page.Height, room.Bottom)
	for _, b := range r.blocked {
		if b.MidY() > r.box.Bottom && across(b).overlap(across(r.box)) > 0 {
			room.Bottom = min(room.Bottom, b.Top)
		}
	}
	return r.scene.lines(inside(loose, room))
}

// mayBeRow reports whether a line near the table has amounts that are set as those of its columns are.
func (r *region) mayBeRow(l *line) bool {
	entries := count(l.phrases, func(p *phrase) bool { return p.stated() && r.cols[r.columnAt(p.box.MidX())].numeric() })
	// Next to the table, amounts of any form will do if they fill most of its columns.
	if entries > 1 && 2*entries > count(r.cols, column.numeric) && down(r.box.Grow(0, near*r.em)).has(l.mid()) && !l.traits().folio {
		return true
	}
	below := l.mid() > r.box.Bottom
	return (below && (l.mid() < r.box.Bottom+farRow*r.em || l.traits().sum) || len(l.phrases) >= len(r.cols) && len(r.cols) > 2) && r.setAlike(l)
}

// takeRowsLeftOut adds the lines that may be rows to the foot of the grid, in doubt, until
// other print comes between. It gives the words that are still loose.
func (r *region) takeRowsLeftOut(loose []*packed.Word) []*packed.Word {
	g := r.grid
	for _, l := range r.linesAround(loose) {
		if l.mid() < r.box.Bottom {
			continue
		}
		if last := l.phrases[len(l.phrases)-1]; !last.valued() && len(last.words) > 1 {
			// The label may come within a space of its amount.
			n := len(last.words) - 1
			l = newLine(append(slices.Clone(l.phrases[:len(l.phrases)-1]), newPhrase(last.words[:n:n]), newPhrase(last.words[n:])))
		}
		cells := r.cellsOf(l, len(g.Ruled))
		if !r.mayBeRow(l) || cells == nil {
			break
		}
		g.Cells, g.Ruled = append(g.Cells, cells...), append(g.Ruled, r.level.passes(r.box.Bottom, l.mid(), l.box.X1-r.em/2))
		g.Bands[len(g.Bands)-1] = max(min(g.Bands[len(g.Bands)-1], l.box.Top), g.Bands[len(g.Bands)-2]+hair*r.em)
		g.Bands = append(g.Bands, l.box.Bottom+graze*r.em)
		r.box, r.lines, loose = r.box.Union(l.box), append(r.lines, l), outside(loose, []page.Box{bound([]*line{l})})
	}
	return loose
}

// takeRowOver puts the line over a grid with no header at its top, in doubt, if it may be a row. It gives the words that are still loose.
func (r *region) takeRowOver(loose []*packed.Word) []*packed.Word {
	g, lines := r.grid, r.linesAround(loose)
	at := count(lines, func(l *line) bool { return l.mid() < r.box.Top }) - 1
	if at < 0 || g.Header > 0 || !r.mayBeRow(lines[at]) {
		return loose
	}
	l := lines[at]
	cells := r.cellsOf(l, 0)
	if cells == nil {
		return loose
	}
	for i := range g.Cells {
		g.Cells[i].Row++
	}
	g.Cells, g.Ruled = append(cells, g.Cells...), slices.Insert(g.Ruled, 0, false)
	g.Bands[0] = min(max(g.Bands[0], l.box.Bottom), g.Bands[1]-hair*r.em)
	g.Bands = slices.Insert(g.Bands, 0, min(l.box.Top, g.Bands[0])-graze*r.em)
	r.box, r.lines = r.box.Union(l.box), slices.Insert(r.lines, 0, l)
	return outside(loose, []page.Box{bound([]*line{l})})
}

// cellsOf gives each phrase of a line a doubted cell of a row. It is nil if two would share one.
func (r *region) cellsOf(l *line, row int) []Cell {
	var cells []Cell
	for i, p := range l.phrases {
		col := r.columnAt(p.box.X0 + r.em/2)
		if p.valued() {
			col = r.columnAt(p.box.X1 - graze*r.em)
		}
		if i > 0 && col <= cells[i-1].Col {
			return nil
		}
		cells = append(cells, Cell{Row: row, Col: col, RowSpan: 1, ColSpan: 1, Words: p.words, Text: p.text, Doubts: []page.Doubt{page.RowLeftOut}})
	}
	return cells
}

// doubtRowsLeftOut doubts the table for each line that may be a row of it, but has no place in it.
func (r *region) doubtRowsLeftOut(loose []*packed.Word) {
	for _, l := range r.linesAround(loose) {
		if r.mayBeRow(l) {
			r.grid.doubt(page.RowLeftOut, l.box)
		}
	}
	last := r.lines[len(r.lines)-1]
	// Text that was not read may start where the next row would.
	for _, b := range r.page.Prose {
		if b.Top > last.mid() && b.Top < last.box.Bottom+r.em && across(b).overlap(across(r.box)) > drawn*r.box.Width() && r.level.cover(last.mid(), b.Top+r.em/2, across(r.box)) < drawn {
			r.grid.doubt(page.RowLeftOut, b)
		}
	}
}

// setAlike reports whether a line is a label and amounts, each flush with one of its form in the table.
func (r *region) setAlike(l *line) bool {
	figures := l.phrases[min(1, len(l.phrases)-1):] // a sum may stand under its column with no label
	for _, p := range figures {
		like := func(c Cell) bool {
			return c.Row >= r.grid.Header && c.Col > 0 && abs(c.Words[len(c.Words)-1].Box.X1-p.box.X1) < r.slack() && amount(c.Text) && form(c.Text) == form(p.text)
		}
		if !amount(p.words[len(p.words)-1].Text) || !slices.ContainsFunc(r.grid.Cells, like) {
			return false
		}
	}
	return !l.traits().folio && slices.ContainsFunc(figures, func(p *phrase) bool { return sound(p.words[len(p.words)-1]) }) && (len(figures) > 1 || l.traits().sum || strings.ContainsAny(figures[0].words[len(figures[0].words)-1].Text, ".,"))
}
