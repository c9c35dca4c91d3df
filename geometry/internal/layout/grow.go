package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/wording"
	"github.com/crossfoot/crossfoot/page"
)

const (
	// widestRowGap is the most white space, in ems, between two rows that nothing ties together.
	widestRowGap = 2.9
	// widestTotalGap is the same over a total.
	widestTotalGap = 6
	// mostLoneLines is how many lines with one phrase may come between two rows.
	mostLoneLines = 12
	// deepestParting bounds how often the words of a page are parted into columns.
	deepestParting = 5
)

// growth is a run of lines that is being extended from a seed.
type growth struct {
	*scene
	lines    []*line
	used     []bool
	blocked  []page.Box
	from, to int
	lanes    []lane
	em       float64
	// widest is the widest gap between rows so far, and rows counts those with figures.
	widest float64
	rows   int
}

func (g *growth) grow() {
	seed := g.lines[g.from]
	g.em = sizeOf(seed)
	g.take(seed)
	g.rows = min(g.fit(seed).figures, 1)
	g.downwards()
	g.upwards()
	g.downwards()
	g.addHeadings()
	g.addLastLines()
}

// open reports whether the table may reach from line i to its neighbour j.
func (g *growth) open(i, j int) bool {
	if j < 0 || j >= len(g.lines) || g.used[j] {
		return false
	}
	a, b, l := g.lines[min(i, j)], g.lines[max(i, j)], g.lines[j]
	between := page.Box{X0: g.width().from, X1: g.width().to, Top: a.mid(), Bottom: b.mid()}
	if slices.ContainsFunc(g.blocked, func(o page.Box) bool {
		shared := o.Intersect(between)
		return shared.Height() > 0 && shared.Width() > min(o.Width(), between.Width())/3
	}) {
		return false
	}
	gap := b.box.Top - a.box.Bottom
	if g.entry(l) {
		// A total may be set well off from the rows that it sums.
		if j > i && gap < widestTotalGap*g.em && wording.Total(l.phrases[0].text) {
			return true
		}
	} else if g.foreign(l) {
		return false
	}
	return gap <= max(widestRowGap*g.em, 1.3*g.widest) || gap < 8*g.em && g.tied(a, b)
}

// foreign reports whether a line is a caption, a large heading or the page's number.
func (g *growth) foreign(l *line) bool {
	size := sizeOf(l)
	if g.scanned {
		size = min(size, l.phrases[0].size) // figures that touch their rules seem larger
	}
	if said := l.text(); wording.Caption(said) || wording.FigureCaption(said) || size > 1.45*g.em && l.phrases[0].kind == text {
		return true
	}
	_, _, folio := wording.Folio(l.text())
	return folio && count(l.phrases, (*phrase).valued) < 3
}

// entry reports whether a line is a label and then only amounts, each flush with a lane of
// figures. That makes it a row, however its label reads. One whole number may be a page's.
func (g *growth) entry(l *line) bool {
	if l.lone() || g.rows < 2 || l.box.X0 < g.width().from-g.em || len(l.phrases) == 2 && !strings.ContainsAny(l.phrases[1].text, ".,") {
		return false
	}
	return !slices.ContainsFunc(l.phrases[1:], func(p *phrase) bool {
		first, end := g.under(p)
		return p.kind != figure || end != first+1 || !amount(p.words[len(p.words)-1].Text) || !g.lanes[first].numeric() || abs(p.box.X1-g.lanes[first].to) > 0.5*g.em
	})
}

// tied reports whether an inner upright rule runs from one line to another.
func (g *growth) tied(a, b *line) bool {
	return slices.ContainsFunc(g.upright.between(g.width().from, g.width().to), func(r stroke) bool { return r.has(a.mid()) && r.has(b.mid()) })
}

// row reports whether a line is one of the table's rows or a line of its headings.
func (g *growth) row(l *line, f fit) bool {
	if l.lone() && g.rows > 1 && abs(l.box.X0-g.width().from) < 0.5*g.em && len(g.lanes) == 2 && g.endsInAmount(l.phrases[0]) {
		return true // a long label that closes the gutter
	}
	if l.lone() {
		return (f.figures == 1 && f.hits == 1 || len(l.phrases[0].words) <= 5 && g.endsInAmount(l.phrases[0])) && l.box.X0 > g.lanes[0].to && g.rows > 1 && !g.margin(l)
	}
	if g.entry(l) && !strings.HasSuffix(l.phrases[0].text, ":") {
		return true
	}
	if labelled(l) && f.figures < 2 || aside(l, 0, 0) || g.sentence(l) || g.margin(l) && f.figures == 0 && f.hits < 3 && g.rows > 0 {
		return false
	}
	if wording.Footnote(l.text()) && len(l.phrases) == 2 && f.figures == 0 && len(g.lanes) > 2 {
		return false
	}
	return f.hits >= 2 && f.crossings <= f.hits || f.figures > 0 && f.hits > 0 && f.crossings <= 1 || f.hits+f.strays >= 2 && f.crossings == 0 && f.hits > 0 && g.rows < 2
}

// endsInAmount reports whether a label has an amount set close after it, flush with the last lane.
func (g *growth) endsInAmount(p *phrase) bool {
	last, end := p.words[len(p.words)-1], g.lanes[len(g.lanes)-1]
	return amount(last.Text) && longFigure(last.Text) && end.numeric() && abs(last.Box.X1-end.to) < 0.5*g.em
}

// margin reports whether a line lies in the very foot of the page.
func (g *growth) margin(l *line) bool { return l.box.Top > 0.93*g.page.Height && g.page.Height > 0 }

// labelled reports whether a line is made of "label: value" pairs.
func labelled(l *line) bool {
	n := count(l.phrases, func(p *phrase) bool { return p.kind == text && strings.Contains(p.text, ": ") })
	return n > 0 && 2*n >= len(l.phrases)
}

// addressLine reports whether a line has a "label: value" at its right, as the lines of a letter's head do.
func addressLine(l *line) bool {
	if len(l.phrases) != 2 {
		return false
	}
	_, value, ok := wording.Field(l.phrases[1].text)
	return ok && wording.Numeric(value)
}

// sentence reports whether a line is running text across the table's columns.
func (g *growth) sentence(l *line) bool {
	if !l.lone() && l.wordCount() > 8 && strings.HasSuffix(l.phrases[len(l.phrases)-1].text, ".") && l.spaced(1.2) {
		return true
	}
	return slices.ContainsFunc(l.phrases, func(p *phrase) bool {
		first, end := g.under(p)
		long := len(p.words) >= 7 && p.box.Width() > 0.6*g.width().length() || p.box.X0 < g.width().from-3*g.em && p.box.X1 > g.width().mid()
		return p.kind == text && end-first > 1 && long && (first == 0 || p.box.X1 > g.width().to+g.em)
	})
}

// framed reports whether a rule or a fill's edge of the table's width lies between two heights.
func (g *growth) framed(top, bottom float64) bool {
	return g.level.cover(top, bottom, g.width()) > 0.9 || g.shades.cover(top, bottom, g.width()) > 0.9
}

// interlude reports whether a line that is no row may lie between two rows.
func (g *growth) interlude(i int) bool {
	l := g.lines[i]
	if i > 0 && i+1 < len(g.lines) && aside(l, l.box.Top-g.lines[i-1].box.Bottom, g.lines[i+1].box.Top-l.box.Bottom) {
		return false
	}
	if addressLine(l) {
		return false
	}
	if !g.sentence(l) {
		// A label that is centred beside two rows stands between their lines.
		reach := 2 * g.em
		if i > 0 && i+1 < len(g.lines) && g.lines[i+1].box.Top-g.lines[i-1].box.Bottom < l.box.Height() {
			reach = 12 * g.em
		}
		return l.box.X1 > g.width().from-reach && !wording.RowCount(l.text())
	}
	// A long label of a section keeps to the table, and does not end as a sentence does.
	text := l.text()
	within := l.box.X0 > g.width().from-2*g.em && l.box.X1 < g.width().to+g.em
	return within && !strings.HasSuffix(text, ".") && (l.bold() || l.phrases[0].words[0].Italic || l.box.Width() < 0.8*g.width().length() || g.framed(l.box.Top-g.em, l.mid()))
}

func (g *growth) accept(i int, f fit) {
	from, to := min(g.from, i), max(g.to, i)
	for j := from; j < to; j++ {
		if j < g.from || j >= g.to {
			g.widest = max(g.widest, g.lines[j+1].box.Top-g.lines[j].box.Bottom)
		}
	}
	if g.from, g.to = from, to; f.figures > 0 {
		g.rows++
	}
	if !f.heading() || g.rows < 2 {
		g.take(g.lines[i])
	}
}

func (g *growth) downwards() {
	for i := g.to + 1; i-g.to <= mostLoneLines && g.open(i-1, i); i++ {
		l := g.lines[i]
		f := g.fit(l)
		if g.rows > 0 && g.newTable(i, f) {
			return
		}
		if g.row(l, f) {
			g.accept(i, f)
		} else if !g.interlude(i) {
			return
		}
	}
}

// newTable reports whether line i heads another table: it names columns of
// figures, and is set off from the rows above.
func (g *growth) newTable(i int, f fit) bool {
	l := g.lines[i]
	numeric := count(g.lanes[1:], lane.numeric)
	if g.closed(g.to, i) {
		return true
	}
	if f.figures > 0 || f.names == 0 || l.lone() || 2*(f.names+f.crossings) < numeric || f.names == 1 && numeric > 1 {
		return false
	}
	gap := 0.0
	for j := g.to; j < i; j++ {
		gap = max(gap, g.lines[j+1].box.Top-g.lines[j].box.Bottom)
	}
	return !g.tied(g.lines[g.to], l) && gap > max(0.9*g.em, 1.25*g.usualGap())
}

// closed reports whether one table's bottom rule and another's top rule lie between two lines.
func (g *growth) closed(i, j int) bool {
	for k := i; k < j; k++ {
		var first, last float64
		for _, r := range g.level.between(g.lines[k].mid(), g.lines[k+1].mid()) {
			if r.overlap(g.width()) > 0.8*min(g.width().length(), r.length()) && r.length() > 0.5*g.width().length() && r.from < g.lanes[0].to+g.em {
				first, last = cmp.Or(first, r.at), r.at
			}
		}
		if last-first > 0.8*g.em && !g.tied(g.lines[k], g.lines[k+1]) && g.fit(g.lines[j]).figures == 0 {
			return true
		}
	}
	return false
}

func (g *growth) usualGap() float64 {
	var gaps []float64
	for j := max(g.from, g.to-12); j < g.to; j++ {
		gaps = append(gaps, g.lines[j+1].box.Top-g.lines[j].box.Bottom)
	}
	return median(gaps)
}

func (g *growth) upwards() {
	headed := g.fit(g.lines[g.from]).heading()
	for i := g.from - 1; g.from-i <= mostLoneLines && g.open(i+1, i); i-- {
		l, top := g.lines[i], g.lines[g.from]
		f := g.fit(l)
		gap := g.lines[i+1].box.Top - l.box.Bottom
		if g.closed(i, i+1) || g.runningHead(i) {
			return
		}
		// Over a header there are only more headings, unless it is a row of words among the figures.
		reach := max(1.2*g.em, 1.25*g.usualGap())
		if f.figures == 0 && f.hits >= 2 && f.strays == 0 && i+1 == g.from && g.unheaded(l) {
			reach = widestRowGap * g.em
		}
		if headed && !g.tied(l, top) && (gap > reach || i+1 < g.from && f.figures > 0 || l.lone() && l.box.X0 < g.lanes[0].to && g.framed(l.mid(), top.mid())) {
			return
		}
		spanning := f.names > 0 && f.figures == 0 && !l.lone() && !labelled(l) && !g.sentence(l) && l.phrases[1].box.X0 > g.lanes[0].to
		switch {
		case g.row(l, f) && (!headed || !l.lone()) || spanning && (!headed || i+1 == g.from):
			if headed && f.heading() && g.overTopRule(i) {
				return
			}
			g.accept(i, f)
			headed = f.heading() || headed && f.figures == 0
		case !g.interlude(i):
			return
		}
	}
}
