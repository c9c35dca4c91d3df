package layout

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/wording"
)

// overTopRule reports whether line i lies above the table's top rule: one lies
// under it and none over it, though the header has a rule under it too.
func (g *growth) overTopRule(i int) bool {
	l, next := g.lines[i], g.lines[i+1]
	if !g.framed(l.mid(), next.mid()) || g.ruleAbove(i) || g.unheaded(l) && !l.lone() {
		return false
	}
	for j := i + 1; j < min(g.to, i+7); j++ {
		if g.framed(g.lines[j].mid(), g.lines[j+1].mid()) {
			return true
		}
	}
	return false
}

// ruleAbove reports whether a rule of the table's width, and no wider, runs close over line i or the line before.
func (g *growth) ruleAbove(i int) bool {
	l := g.lines[i]
	for _, all := range []strokes{g.level, g.shades} {
		if slices.ContainsFunc(all.between(l.box.Top-2.6*g.em, l.mid()), func(r stroke) bool {
			return r.overlap(g.width()) > 0.9*g.width().length() && g.likeOthers(r)
		}) {
			return true
		}
	}
	return false
}

// likeOthers reports whether another rule of the same length lies in or just around the table.
func (g *growth) likeOthers(r stroke) bool {
	top, bottom := g.lines[g.from].box.Top-g.em, g.lines[g.to].box.Bottom+1.5*g.em
	return slices.ContainsFunc(slices.Concat(g.level.between(top, bottom), g.shades.between(top, bottom)), func(o stroke) bool {
		return abs(o.at-r.at) > g.em/2 && abs(o.from-r.from) < g.em && abs(o.to-r.to) < g.em
	})
}

// addHeadings takes in the lines above the first row that head some of its columns.
func (g *growth) addHeadings() {
	for i := g.from - 1; g.open(i+1, i); i-- {
		l, top := g.lines[i], g.lines[g.from]
		gap := top.box.Top - l.box.Bottom
		if g.runningHead(i) || g.sentence(l) || labelled(l) || g.closed(i, i+1) || l.box.X1 > g.width().to+3*g.em || l.box.X0 < g.width().from-3*g.em {
			return
		}
		f, topFit := g.fit(l), g.fit(top)
		ruled := g.framed(l.mid(), top.mid())
		inFrame := g.ruleAbove(i) && gap < 1.5*g.em
		switch overStub := l.box.X0 < g.lanes[0].to; {
		case f.figures > 0 && len(l.phrases) > 1 && !inFrame, gap > max(1.3*g.em, 1.2*g.usualGap()) && topFit.figures == 0, gap > 2.5*g.em:
			return
		case ruled && !inFrame && topFit.figures == 0 && !g.headsLanes(l, top) && (overStub || g.overTopRule(i) && g.level.cover(l.mid(), top.mid(), g.lanes[0].extent) > 0.9):
			return
		case overStub && l.lone() && !g.stubAbove(i, inFrame && !ruled):
			return
		case !overStub && l.lone() && !inFrame && !stackedOn(l, top) && g.title(l):
			return
		}
		g.from = i
	}
}

// stackedOn reports whether a line is set solid with the next, in its type.
func stackedOn(l, next *line) bool {
	size := sizeOf(l)
	return next.box.Top-l.box.Bottom < 0.15*size && abs(sizeOf(next)-size) < 0.1*size && l.bold() == next.bold()
}

// headsLanes reports whether a line stands close over the next, in its type, and
// is centred on the columns of figures.
func (g *growth) headsLanes(l, next *line) bool {
	p := l.phrases[len(l.phrases)-1]
	if !l.lone() || len(g.lanes) < 3 || p.box.X0 < g.lanes[0].to || next.box.Top-l.box.Bottom > g.usualGap()+0.3*g.em || l.bold() != next.bold() ||
		abs(p.size-sizeOf(next)) > 0.1*g.em || wording.Scale(p.text) != "" || strings.HasPrefix(p.text, "(") || g.title(l) {
		return false
	}
	for from := 1; from < min(len(g.lanes)-1, 4); from++ {
		for to := max(from+1, len(g.lanes)-3); to < len(g.lanes); to++ {
			if x := 2*p.box.MidX() - g.lanes[to].to; x > g.lanes[from-1].to && x < g.lanes[from].from+g.em {
				return true
			}
		}
	}
	return false
}

// stubAbove reports whether a label over the first row is the start of the stub's heading, or a section.
func (g *growth) stubAbove(i int, inFrame bool) bool {
	l, top := g.lines[i], g.lines[g.from]
	if first, end := g.under(l.phrases[0]); end-first > 1 && !inFrame {
		return false
	}
	if inFrame {
		return true
	}
	if strings.HasSuffix(l.text(), ".") && l.wordCount() > 4 {
		return false
	}
	if g.fit(top).figures > 0 {
		return strings.HasSuffix(l.text(), ":") && len(l.phrases[0].words) < 6 || lowerCase(top.text()) && top.box.Top-l.box.Bottom < 0.4*g.em
	}
	// Lines of a wrapped heading lie close, and those of other headings reach as high.
	if top.box.Top-l.box.Bottom < 0 {
		return true
	}
	if i > 0 && top.box.X0 > g.lanes[0].to && top.box.Top-l.box.Bottom < 0.5*g.em {
		// It stands between two lines of headings.
		over := g.lines[i-1]
		return over.box.X0 > g.lanes[0].to && l.box.Top-over.box.Bottom < 0.5*g.em
	}
	return top.box.Top-l.box.Bottom < 0.3*g.em && top.box.X0 < g.lanes[0].to && l.bold() == top.phrases[0].bold && abs(l.phrases[0].size-top.phrases[0].size) < 0.04*g.em &&
		wording.Scale(l.text()) == "" && l.box.X1 < g.lanes[0].to+g.em
}

// title reports whether a line over the columns speaks of the whole table: it is
// larger, or centred on the table or the page with no rule to tie it to columns.
func (g *growth) title(l *line) bool {
	p := l.phrases[0]
	if p.size > 1.15*g.em && !p.words[0].Scanned || p.size > 1.3*g.em {
		return true
	}
	if slices.ContainsFunc(g.level.between(l.mid(), l.box.Bottom+0.8*g.em), func(r stroke) bool {
		return r.has(p.box.MidX()) && r.from > g.lanes[0].to-g.em && abs(r.length()-p.box.Width()) > 0.4*g.em
	}) {
		return false
	}
	figures := extent{g.lanes[min(1, len(g.lanes)-1)].from, g.width().to}
	off := min(abs(p.box.MidX()-g.width().mid()), abs(p.box.MidX()-g.page.Width/2))
	return off < 0.5*g.em && abs(p.box.MidX()-figures.mid()) > off || wording.Scale(p.text) != "" && p.box.X1 > g.width().to-g.em && !l.bold() && g.framed(l.mid(), l.box.Bottom+g.em)
}

// addLastLines takes in the rest of the last row's wrapped cells, and whatever lies before the closing rule.
func (g *growth) addLastLines() {
	for i := g.to + 1; g.open(i-1, i); i++ {
		l, last := g.lines[i], g.lines[g.to]
		f, gap := g.fit(l), l.box.Top-last.box.Bottom
		if f.crossings > 0 || f.strays > 0 || g.framed(last.mid(), l.mid()) && !g.beforeRule(i) || wording.Footnote(l.text()) && !lowerCase(l.text()) && l.box.X0 < g.lanes[0].to ||
			wording.RowCount(l.text()) || labelled(l) && l.box.X0 < g.lanes[0].to || abs(l.phrases[0].size-g.em) > 0.2*g.em {
			return
		}
		inStub := l.box.X0 < g.lanes[0].to
		wraps := gap < 0.6*g.em && f.names == 0 && (!inStub || lowerCase(l.text()) || gap < g.usualGap()-0.1*g.em || g.rows == 0 && !l.lone())
		if !wraps && (gap > 1.2*g.em || !g.beforeRule(i)) {
			return
		}
		g.to = i
	}
}

// beforeRule reports whether a rule like the table's others closes it just under line i.
func (g *growth) beforeRule(i int) bool {
	l := g.lines[i]
	return slices.ContainsFunc(slices.Concat(g.level.between(l.mid(), l.box.Bottom+g.em), g.shades.between(l.mid(), l.box.Bottom+g.em)), func(r stroke) bool {
		return r.overlap(g.width()) > 0.9*g.width().length() && g.likeOthers(r)
	})
}

// unheaded reports whether a line stands over a lane of figures that has no heading yet.
func (g *growth) unheaded(l *line) bool {
	named := make([]bool, len(g.lanes))
	for i := g.from; i <= g.to && g.fit(g.lines[i]).figures == 0; i++ {
		for _, p := range g.lines[i].phrases {
			if first, end := g.under(p); end == first+1 {
				named[first] = true
			}
		}
	}
	return slices.ContainsFunc(l.phrases, func(p *phrase) bool {
		first, end := g.under(p)
		return first > 0 && end == first+1 && !named[first] && g.lanes[first].figures > 0
	})
}

// runningHead reports whether line i is the page's first, with a phrase at either end and space under it.
func (g *growth) runningHead(i int) bool {
	l := g.lines[i]
	return i == 0 && len(l.phrases) == 2 && l.box.Top < 0.08*g.page.Height && l.box.Width() > 0.7*g.page.Width &&
		g.lines[1].box.Top-l.box.Bottom > 0.5*g.em && !g.framed(l.mid(), g.lines[1].mid()) && g.fit(g.lines[1]).figures == 0
}
