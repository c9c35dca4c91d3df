package tags

import (
	"slices"
	"strings"
	"sync"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/geometry/internal/meaning"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/page"
)

const (
	// paragraph is how many words make a cell running text.
	paragraph = 40
	// nextRow is the widest gap, in ems, between a table and a line that is one more row.
	nextRow = 1.8
)

// isTable tells a table from a grid that only lays out prose, a list or a form.
func (d *draft) isTable() fault {
	full, words, prose, bullets := 0, 0, 0, 0
	for _, row := range d.byRow() {
		if len(row) > 1 {
			full++
		}
		if len(row) == 2 && marker(row[0].text) {
			bullets++
		}
		for _, c := range row {
			if words += len(c.words); len(c.words) >= paragraph {
				prose += len(c.words)
			}
		}
	}
	headed := d.headerRows() > 0
	if d.goesOn && d.rows[0] > 0 && full > 0 && (3*full >= len(d.rows) || slices.ContainsFunc(d.cells, isFigure)) && (len(d.rows) > 1 || prose == 0) || d.goesOn && headed && full > 0 {
		return ""
	}
	if full < 2 || bullets == full || !headed && (full*3 < len(d.rows) || prose*2 > words || full*2 <= len(d.rows) && !slices.ContainsFunc(d.cells, isFigure)) {
		return layoutOnly
	}
	return ""
}

// marker reports whether a text is a bullet, or a list's or a note's number.
func marker(text string) bool {
	key := wording.Key(text)
	return key == "" || len(key) <= 2 && strings.ContainsAny(text, ".)")
}

// checkCells sees that cells do not hold what is printed as several rows or columns of figures.
func (d *draft) checkCells() fault {
	for _, row := range d.byRow() {
		stacked := 0
		for _, c := range row {
			if !figure.Like(c.text) || len(c.words) < 2 || c.words[0].Turn != 0 {
				continue
			}
			lines := grids.Lines(c.words)
			if slices.ContainsFunc(lines, func(l grids.Line) bool { return figures(l.Phrases()) > 1 }) {
				return disagree
			}
			if c.stacks(lines) {
				stacked++
			}
		}
		if stacked > 1 || stacked == 1 && len(d.rows) < 4 {
			return disagree
		}
	}
	return ""
}

// stacks reports whether some lines of a cell are several figures, and no figure and its note.
func (c *cell) stacks(lines []grids.Line) bool {
	n := figures(lines)
	return n > 2 || n == 2 && !strings.Contains(c.text, "(") && !c.Header
}

// crowded reports whether a cell holds figures under each other. They may be one that wraps, or those of two rows.
func (c *cell) crowded() bool {
	first, _, wraps := strings.Cut(c.text, "\n")
	return wraps && figure.Like(c.text) && !figure.Opens(first) && figure.Parse(first).Kind == figure.Number && c.stacks(grids.Lines(c.words))
}

func figures(lines []grids.Line) int {
	n := 0
	for _, line := range lines {
		if figure.Like(line.Text) {
			n++
		}
	}
	return n
}

// incomplete reports whether the printed table holds more than the tagged one:
// words inside it, or rows and columns next to it.
func (d *draft) incomplete(p *grids.Part) bool {
	var foreign []*packed.Word
	reach := p.Box.Grow(d.leaf.Width, 2*nextRow*d.em)
	for _, w := range d.leaf.Words {
		own := w.Cell > 0 && w.Cell <= len(d.leaf.Tagged) && d.leaf.Tagged[w.Cell-1].Table == d.id
		if own || !grids.Inside(w, reach) || !wording.Says(w.Text) || w.Size > 2.5*d.em {
			continue
		}
		if grids.Inside(w, p.Box) || d.ruledWith(p, w.Box) {
			return true
		}
		if w.Turn == 0 && w.Box.Intersect(p.Box).Width() > 0 {
			foreign = append(foreign, w)
		}
	}
	cols := sync.OnceValue(func() []grids.Column { return p.Columns(p.Header) })
	return slices.ContainsFunc(grids.Lines(foreign), func(line grids.Line) bool { return d.oneMoreRow(p, cols, line) })
}

// resumed reports whether the part follows rows on an earlier page. Its repeated
// header is then rightly left untagged.
func (d *draft) resumed() bool { return d.goesOn && d.rows[0] > 0 }

// ruledWith reports whether the table's inner rules run on to a word outside it.
func (d *draft) ruledWith(p *grids.Part, word page.Box) bool {
	shared, inner, n := word.Intersect(p.Box), p.Box.Grow(-d.em, -d.em/2), 0
	if shared.Width() <= 0 && shared.Height() <= 0 || word.MidY() < p.Box.Top && d.resumed() {
		return false
	}
	for _, rule := range d.leaf.Rules {
		b := rule.Box
		if meets := b.Intersect(inner); meets.Width() < 0 || meets.Height() < 0 {
			continue
		}
		if rule.Horizontal() && shared.Height() > 0 && b.X0 <= word.X0 && b.X1 >= word.X1 ||
			!rule.Horizontal() && shared.Width() > 0 && b.Top <= word.MidY() && b.Bottom >= word.MidY() {
			n++
		}
	}
	return n >= 2
}

// oneMoreRow reports whether a line next to a part has figures in its columns
// of figures, or is the header that it lacks.
func (d *draft) oneMoreRow(p *grids.Part, columns func() []grids.Column, line grids.Line) bool {
	above := line.Box.MidY() < p.Box.Top
	if -line.Box.Intersect(p.Box).Height() > nextRow*d.em || above && d.resumed() {
		return false
	}
	if _, _, folio := wording.Folio(line.Text); folio || wording.RowCount(line.Text) {
		return false
	}
	row := p.RowOf(line)
	filled, inColumns := row.Filled(), 0
	if len(filled) < 2 {
		return false
	}
	cols := columns()
	for _, c := range filled {
		if cell := &row.Cells[c]; cols[c].Numeric() && cell.Figure() && !wording.Year(cell.Text) && cell.Ink().Intersect(cols[c].Ink).Width() > 0 {
			inColumns++
		}
	}
	if above && p.Header == 0 && len(filled)*2 >= p.Cols() && meaning.NamesColumns(&row, cols) {
		return true
	}
	return inColumns > 0 && inColumns >= len(filled)-2 && (!above || p.Header == 0)
}
