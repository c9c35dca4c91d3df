package layout

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/page"
)

// doubt notes that the place of some phrases was a close call.
func (r *region) doubt(doubt page.Doubt, phrases []*phrase) {
	for _, p := range phrases {
		r.doubted[p.words[0]] = doubt
	}
}

// doubtsOf gives the reasons to distrust the place of a cell of the body.
func (r *region) doubtsOf(b *block) []page.Doubt {
	for _, p := range b.phrases {
		if doubt, ok := r.doubted[p.words[0]]; ok {
			return []page.Doubt{doubt}
		}
		if r.overflown[p.words[0]] {
			return []page.Doubt{page.LayoutUnsure}
		}
	}
	if _, whole := wrapped(b.phrases); !whole && r.crowded(b) || r.fragment(b) {
		return []page.Doubt{page.LayoutUnsure}
	}
	return nil
}

// crowded reports whether a cell in a column of figures holds several amounts, or runs into the next such column.
func (r *region) crowded(b *block) bool {
	if !r.cols[b.last].numeric() {
		return false
	}
	if b.first < b.last && b.valued() && r.cols[b.first].numeric() && (r.scanned || r.walled(b.last, b.box.MidY())) {
		return true
	}
	// What a scan has over or under a figure in its cell may be a speck, or the rest of another row.
	if first, last := b.phrases[0], b.phrases[len(b.phrases)-1]; r.scanned && last.box.MidY() > first.box.Bottom && (amount(first.text) || amount(last.text)) && last.text != "" && opening(last.text) != 1 {
		return true
	}
	amounts := 0
	for i, p := range b.phrases {
		// A date's day and year are no amounts.
		if _, date := figure.ParseDate(p.text); date {
			continue
		}
		// The end of a range may be on the next line.
		if i > 0 && len(b.phrases) == 2 && b.phrases[0].rangesTo(p) {
			continue
		}
		for n, w := range p.words {
			goesOn := n > 0 && (!p.breaksAt(n) || !p.valued() || single(w) && single(p.words[n-1]) || !w.Scanned && !twoAmounts(p.words[n-1], w)) || n == 0 && i > 0 && b.phrases[i-1].groupedWith(p) && p.box.X0 > b.phrases[i-1].box.X1
			amounts += one(amount(w.Text) && w.Text[0] != '(' && !goesOn && (p.valued() || n == 0 && len(p.words) == 2 && longFigure(w.Text)))
		}
	}
	return amounts > 1
}

// wrapped gives the figure that a cell holds in pieces, or over several lines as a narrow one does. The pieces are
// one if the first is a bare sign, or if it fills its line and the separators only make sense in the whole.
func wrapped(phrases []*phrase) (string, bool) {
	if whole, ok := pieced(phrases); ok {
		return whole, true
	}
	whole := ""
	for i, p := range phrases {
		if whole += p.text; len(p.words) > 1 || i > 0 && (p.box.MidY() < phrases[i-1].box.Bottom || !figure.Minus(phrases[0].text) && p.box.Width() > phrases[0].box.Width()+2*p.size) {
			return "", false
		}
	}
	return whole, len(phrases) > 1 && JoinsUp(phrases[0].text, whole[len(phrases[0].text):])
}

// JoinsUp reports whether two texts are the start and the rest of one figure. A dash under a figure is a nil.
func JoinsUp(start, rest string) bool {
	whole := figure.Parse(start + rest)
	if whole.Kind != figure.Number {
		return false
	}
	cut := !amount(start) || !amount(rest) || strings.HasSuffix(start, ".") || strings.Count(whole.Digits, ",")+strings.Count(whole.Digits, ".") > 1
	return cut && !figure.Currency(start) && !figure.Minus(rest)
}

// fragment reports whether a figure stands at a gutter that was a close call, and so may be a part of the one beside it.
func (r *region) fragment(b *block) bool {
	unsure := func(c int) bool {
		return c > 0 && c < len(r.cols) && r.given == nil && r.cols[c].odds < closeCall && r.cols[c].cuts && r.cols[c-1].numeric() && r.cols[c].numeric()
	}
	beside := func(c int) bool {
		return slices.ContainsFunc(r.rows[b.top].lines, func(l *line) bool { return l.over(&phrase{first: c, last: c}) != nil })
	}
	return b.phrases[0].kind != blank && b.valued() && (unsure(b.first) && beside(b.first-1) || unsure(b.last+1) && beside(b.last+1))
}

// markHoles doubts the empty cells among the figures of a scan that prints its noughts, where their rows and
// columns are otherwise nearly full. A figure that touched a rule may have been taken for a part of it.
func (r *region) markHoles() {
	g := r.grid
	filled := make([][]bool, len(r.rows))
	for i := range filled {
		filled[i] = make([]bool, len(r.cols))
	}
	for _, c := range g.Cells {
		for _, row := range filled[c.Row : c.Row+c.RowSpan] {
			copy(row[c.Col:], slices.Repeat([]bool{true}, c.ColSpan))
		}
	}
	var numeric, full []int
	for c, col := range r.cols {
		if col.numeric() {
			numeric = append(numeric, c)
		}
	}
	nearly := func(some, all int) bool { return 4*some >= 3*all && some > leastLeftOut }
	for i := g.Header; i < len(r.rows); i++ {
		if nearly(count(numeric, func(c int) bool { return filled[i][c] }), len(numeric)) {
			full = append(full, i)
		}
	}
	dense := slices.DeleteFunc(numeric, func(c int) bool { return !nearly(count(full, func(i int) bool { return filled[i][c] }), len(full)) })
	for _, i := range full {
		hole := func(c int) bool { return c >= 0 && c < len(r.cols) && !filled[i][c] && slices.Contains(dense, c) }
		for _, c := range dense {
			// Blanks that were meant come in runs along a row, while lost ink leaves single ones.
			if hole(c) && !hole(c-1) && !hole(c+1) {
				g.Marks = append(g.Marks, page.Spot{Doubt: page.BreaksPattern, Box: page.Box{X0: g.Edges[c], Top: g.Bands[i], X1: g.Edges[c+1], Bottom: g.Bands[i+1]}})
			}
		}
	}
}

// markBlots doubts each cell of figures that a scanned word covers, if that is as high as several rows. Figures that touch each other were read as one.
func (r *region) markBlots() {
	g := r.grid
	for _, w := range inside(r.words, r.box) {
		if !w.Scanned || w.Turn != 0 || sound(w) || w.Box.Height() < 1.5*r.em || !r.cols[r.columnAt(w.Box.MidX())].numeric() {
			continue
		}
		var marks []page.Spot
		for i := g.Header; i < len(r.rows); i++ {
			if part := w.Box.Intersect(page.Box{X0: w.Box.X0, X1: w.Box.X1, Top: g.Bands[i], Bottom: g.Bands[i+1]}); 2*part.Height() > r.em {
				marks = append(marks, page.Spot{Doubt: page.LayoutUnsure, Box: part})
			}
		}
		if len(marks) > 1 {
			g.Marks = append(g.Marks, marks...)
		}
	}
}

// miscut reports whether so many figures of a scan are run together or parted that the others are not to be trusted either.
func (r *region) miscut() bool {
	entry := func(c Cell) bool { return c.Row >= r.grid.Header && r.cols[c.Col].numeric() }
	unsure := count(r.grid.Cells, func(c Cell) bool { return entry(c) && slices.Contains(c.Doubts, page.LayoutUnsure) })
	return r.scanned && unsure > leastCells && 4*unsure > count(r.grid.Cells, entry)
}
