package layout

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/wording"
	"github.com/crossfoot/crossfoot/page"
)

// census counts what a grid holds.
type census struct {
	// full counts the rows with two cells or more, and figured those of the body with a figure beside their first cell.
	full, figured int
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
			n.figured++
		}
		if marker(cells[0].Text) || cells[0].Words[0].Raised {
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
	case r.scribble(g):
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
	sound, headings := 0, 0
	for _, c := range g.Cells {
		sure := slices.ContainsFunc(c.Words, func(w page.Word) bool {
			return !w.Scanned || len(w.Doubts) == 0 && (amount(w.Text) || len(wording.Letters(w.Text)) >= 3)
		})
		if sure {
			if sound++; c.Row < g.Header {
				headings++
			}
		}
	}
	return 5*sound < 2*len(g.Cells) && 2*headings < len(r.cols) && len(g.Cells) < 40
}

// chart reports whether the words are the labels of a drawing.
func (r *region) chart(g *Grid, n census) bool {
	box, positions := g.Box(), len(r.cols)*len(r.rows)
	filled := 0
	for _, c := range g.Cells {
		if filled += c.ColSpan; c.Row < g.Header || r.framed() {
			filled += (c.RowSpan - 1) * c.ColSpan
		}
	}
	scales := 0
	for c := range r.cols {
		if r.axis(c) {
			scales++
		}
	}
	if scales > 0 && scales >= count(r.cols, column.numeric) && (g.Header == 0 || scales > 1 || 10*filled < 7*positions) {
		return true
	}
	if 10*filled >= 7*positions {
		return false
	}
	drawn := 0.0
	for _, d := range r.page.Drawings {
		if shared := d.Intersect(box); shared.Area() > 0 && d.Area() < 0.7*r.page.Width*r.page.Height && shared.Area() < 0.98*box.Area() && min(d.Width(), d.Height()) > 2*r.em {
			drawn += shared.Area()
		}
	}
	scattered := g.Header == 0 || scales > 0 || 3*n.full <= 2*len(r.rows) || !slices.ContainsFunc(r.cols, func(c column) bool { return 2*(c.filled-c.figures) > len(r.rows)-g.Header })
	return drawn > 0.15*box.Area() || scales > 0 && g.Header == 0 || scattered && (r.bars(box) || r.underFigureCaption(box)) || 4*filled < positions && n.full < len(r.rows)*2/3
}

// bars reports whether a box holds shaded rectangles of many lengths.
func (r *region) bars(box page.Box) bool {
	sizes := map[[2]int]bool{}
	for _, f := range r.page.Fills {
		if f.Grey < 0.985 && holds(box.Grow(2*r.em, 2*r.em), f.Box) && min(f.Box.Width(), f.Box.Height()) > 0.3*r.em {
			sizes[[2]int{int(f.Box.Width() / r.em * 3), int(f.Box.Height() / r.em * 3)}] = true
		}
	}
	return len(sizes) >= 5
}

// underFigureCaption reports whether the nearest caption over a box is a figure's.
func (r *region) underFigureCaption(box page.Box) bool {
	above := page.Box{X0: box.X0 - 12*r.em, X1: box.X1, Top: box.Top - 12*r.em, Bottom: box.Top}
	for _, l := range slices.Backward(r.scene.lines(inside(r.words, above))) {
		if text := l.text(); wording.Caption(text) || wording.FigureCaption(text) {
			return !wording.Caption(text)
		}
	}
	return false
}

// axis reports whether a column holds figures that fall by equal steps, as a chart's scale does.
func (r *region) axis(col int) bool {
	var values []float64
	for _, l := range r.lines {
		for _, p := range l.phrases {
			if v, ok := wording.Plain(p.text); ok && p.first == col && p.kind != year {
				values = append(values, v)
			}
		}
	}
	even := 0
	for i := 2; i < len(values); i++ {
		if step := values[i-1] - values[i]; step > 0 && abs(values[i-2]-values[i-1]-step) < step/100 {
			even++
		}
	}
	return even >= 2 && 2*(even+2) > len(values)
}

// divide finds the gutter between two tables that stand side by side: their rules
// stop at it, or their rows do not line up.
func (r *region) divide() (float64, bool) {
	for c := 2; c+2 <= len(r.cols); c++ {
		x := r.cols[c].from
		if r.cols[c].ruled || r.cols[c].ink.from-r.cols[c-1].ink.to < 1.2*r.em || slices.ContainsFunc(r.lines, func(l *line) bool { return l.crosses(x, 0) }) {
			continue
		}
		left, right := extent{r.box.X0, r.cols[c-1].ink.to}, extent{r.cols[c].ink.from, r.box.X1}
		var lefts, rights, through int
		for _, rule := range slices.Concat(r.level.between(r.box.Top-r.em, r.box.Bottom+r.em), r.shades.between(r.box.Top-r.em, r.box.Bottom+r.em)) {
			switch a, b := rule.overlap(left) > 0.9*left.length(), rule.overlap(right) > 0.9*right.length(); {
			case rule.from < left.to && rule.to > right.from:
				through++
			case a:
				lefts++
			case b:
				rights++
			}
		}
		stub := !r.cols[c].numeric() && r.cols[c-1].numeric()
		both := count(r.lines, func(l *line) bool { return l.box.X0 < x && l.box.X1 > x })
		if through == 0 && (r.outOfStep(c) || lefts > 0 && rights > 0 && (stub || lefts > 1 && rights > 1 && !r.cols[c].numeric()) || stub && 2*both < len(r.lines) || stub && r.twoStubs(c)) {
			return x, true
		}
	}
	return 0, false
}

// outOfStep reports whether the figures from column c on keep to other baselines than those before it.
func (r *region) outOfStep(c int) bool {
	var lefts, rights, level int
	for _, l := range r.lines {
		a := slices.IndexFunc(l.phrases, func(p *phrase) bool { return p.kind == figure && p.first > 0 && p.last < c })
		b := slices.IndexFunc(l.phrases, func(p *phrase) bool { return p.kind == figure && p.first > c })
		if a >= 0 {
			lefts++
		}
		if b >= 0 {
			rights++
		}
		if a >= 0 && b >= 0 && abs(baseline(&l.phrases[a].words[0])-baseline(&l.phrases[b].words[0])) < r.slack()/4 {
			level++
		}
	}
	dense := func(cols []column, rows int) bool {
		return count(cols, func(c column) bool { return 3*c.filled >= 2*rows }) >= 2
	}
	labels := r.cols[0].filled >= lefts+rights-level-1
	return min(lefts, rights) >= 3 && 2*level < min(lefts, rights) && dense(r.cols[:c], lefts) && dense(r.cols[c:], rights) && !labels
}

// twoStubs reports whether the columns from c on are a label and figures, as those
// before them are, under a title of their own or the same headings.
func (r *region) twoStubs(c int) bool {
	if r.cols[0].numeric() || count(r.cols[c+1:], column.numeric) < len(r.cols)-c-1 || r.head == 0 {
		return false
	}
	above := page.Box{X0: r.box.X0 - r.em, X1: r.box.X1, Top: r.box.Top - 3*r.em, Bottom: r.lines[0].box.Bottom}
	if slices.ContainsFunc(r.scene.lines(inside(r.words, above)), func(l *line) bool {
		return len(l.phrases) == 2 && abs(l.box.X0-r.box.X0) < r.em && abs(l.phrases[1].box.X0-r.cols[c].ink.from) < r.em && !labelled(l)
	}) {
		return true
	}
	names := r.leaves(-1)
	if count(r.cols[1:c], column.numeric) < c-1 {
		return false
	}
	return r.cols[0].filled != r.cols[c].filled && r.cols[c-1].filled != r.cols[len(r.cols)-1].filled || names[0] == names[c] || names[c-1] == names[len(names)-1]
}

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
		box, held := g.Box(), map[page.Box]bool{}
		for _, c := range g.Cells {
			for i := range c.Words {
				held[c.Words[i].Box] = true
			}
		}
		for _, l := range s.lines(inside(s.words, box)) {
			if slices.ContainsFunc(wordsOf([]*line{l}), func(w page.Word) bool { return !held[w.Box] && wording.Key(w.Text) != "" }) {
				g.Doubts = []page.Doubt{page.StrayText}
			}
		}
		if slices.ContainsFunc(s.lines(inside(loose, box.Grow(0, 1.6*s.em))), g.oneMoreRow) {
			g.Doubts = append(g.Doubts, page.RowLeftOut)
		}
	}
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
