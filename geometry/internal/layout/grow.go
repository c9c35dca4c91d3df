package layout

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/odds"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/page"
)

const (
	// mostSkipped is how many lines that do not seem to belong may come between two that do.
	mostSkipped = 12
	// hopeless is the log odds of a line beyond which no table goes on.
	hopeless = -7
	// closeCall is the log odds, either way, within which a choice is flagged.
	closeCall = 1.0
	// sure is the log odds of what follows from a rule, and not from a model.
	sure = 10
)

// growth is a run of lines that is being extended, up and down, while each next line seems to belong.
type growth struct {
	*scene
	lines    []*line
	prose    []page.Box
	from, to int
	seed     *line
	lanes    []lane
	em       float64
	// gaps are those between the lines so far, in order of size, and rows counts the lines with figures in lanes of them.
	gaps []float64
	rows int
	// weakest is the least log odds of a line that was taken, and seam the first line under the place where it joined.
	weakest float64
	seam    int
	// unsure are the rows of figures that were taken, but may not belong.
	unsure []*line
}

func (g *growth) grow() {
	core := g.lines[g.from : g.to+1]
	g.seed = slices.MaxFunc(core, func(a, b *line) int { return len(a.phrases) - len(b.phrases) })
	g.em, g.weakest = sizeOf(core...), beyondDoubt
	g.take(g.seed)
	for i, l := range core {
		if i > 0 {
			g.addGap(g.from + i)
		}
		g.accept(l)
	}
	g.extend(1)
	from := g.from
	if g.extend(-1); g.from < from {
		g.extend(1)
	}
}

func (g *growth) addGap(i int) {
	gap := g.lines[i].box.Top - g.lines[i-1].box.Bottom
	at, _ := slices.BinarySearch(g.gaps, gap)
	g.gaps = slices.Insert(g.gaps, at, gap)
}

func (g *growth) accept(l *line) {
	f := g.fit(l)
	if f.figures > 0 {
		g.rows++
	}
	if l != g.seed && !l.lone() && (!f.heading() || g.rows < 2) {
		g.take(l)
	}
	for _, p := range l.phrases {
		if first, end := g.under(p); end == first+1 && !p.valued() {
			g.lanes[first].named = true
		}
	}
}

// extend takes in the lines below, or with a step of -1 those above.
func (g *growth) extend(step int) {
	end := &g.to
	if step < 0 {
		end = &g.from
	}
	worst := float64(odds.Far)
	for i := *end + step; i >= 0 && i < len(g.lines) && (i-*end)*step <= mostSkipped && !g.crosses(g.blocked, i-step, i); i += step {
		l := g.lines[i]
		upper, lower := g.lines[min(i, i-step)], g.lines[max(i, i-step)]
		pageHead := upper.box.Top < g.ink.Top+farRow*g.em && upper.numbersPage() && !lower.numbersPage()
		if pageHead || g.interrupted(i, step) && !g.crosses(g.frames, i-step, i) && !g.crosses(g.racks, i-step, i) {
			return
		}
		belongs := beyondDoubt
		if i != *end+step || !g.repeatsRow(i, step) {
			belongs = g.belongs(*end, i, step, worst)
		}
		// A row of figures that may belong is better delivered with a flag than left out.
		doubted := abs(belongs) < closeCall && g.rows > 1 && i == *end+step && step > 0 && g.fit(l).figures > 0 && !g.crosses(g.prose, *end, i)
		if belongs <= 0 && !doubted {
			if worst = min(worst, belongs); belongs < hopeless {
				return
			}
			continue
		}
		if doubted && belongs <= 0 {
			g.unsure = append(g.unsure, l)
		} else if step > 0 && belongs > 0 && g.fit(l).figures > 0 {
			// The table goes on below them, so they are within it.
			g.unsure = nil
		}
		if belongs < g.weakest {
			g.weakest, g.seam = belongs, max(*end, *end+step)
		}
		for ; *end != i; *end += step {
			g.addGap(max(*end, *end+step))
		}
		g.accept(l)
		worst = odds.Far
	}
}

// mayPart reports whether the lines may be two tables under each other, or one and the text next to it. Rows of amounts are not parted from each other.
func (g *growth) mayPart() bool {
	amounts := func(l *line) bool { return slices.ContainsFunc(l.phrases[1:], (*phrase).stated) }
	return g.weakest < beyondDoubt && (!amounts(g.lines[g.seam]) || !slices.ContainsFunc(g.lines[g.from:g.seam], amounts))
}

// repeatsRow reports whether line i is set just as the rows so far: at their distance, flush in every lane, and with figures where they have.
func (g *growth) repeatsRow(i, step int) bool {
	l, f := g.lines[i], g.fit(g.lines[i])
	return g.rows >= leastLeftOut && g.gapTo(i, -step) < g.gaps[len(g.gaps)/2]/g.em+touching && len(l.phrases) == len(g.lanes) &&
		f.flush == len(g.lanes) && f.figures > 0 && f.names == 0
}

// interrupted reports whether the table ends before line i, whatever that is like: at a wide blank, or
// where white space sets off running text as wide as the table, or a letterhead or a row of amounts over its header.
func (g *growth) interrupted(i, step int) bool {
	l, gap := g.lines[i], g.gapTo(i, -step)
	apart := figureGap + 1
	if len(g.gaps) > 0 {
		apart = g.gaps[len(g.gaps)/2]/g.em + 1
	}
	upper := g.lines[min(i, i-step)]
	letterhead := !upper.lone() && !slices.ContainsFunc(upper.phrases[1:], (*phrase).stated) && strings.Contains(upper.traits().text, ": ") && upper.traits().fields > 0 && (step < 0 || g.rows < 2)
	overHeader := (step < 0 || g.from == g.to) && g.fit(g.lines[max(i, i-step)]).heading() && g.fit(upper).figures > 1 && slices.ContainsFunc(upper.phrases, (*phrase).money)
	wide := func(b page.Box) bool { return b.X0 < g.lanes[0].to && b.X1 > g.lanes[len(g.lanes)-1].from }
	sentence := l.lone() && l.phrases[0].wordy() && wide(l.box) && ending(l.phrases[0]) > plainEnd && g.gapTo(i, step) > apart
	return gap > 2*farRow || gap > apart && (sentence && slices.ContainsFunc(g.lanes, func(l lane) bool { return l.figures > 0 }) || letterhead || overHeader) ||
		g.rows > 0 && g.crosses(slices.DeleteFunc(slices.Clone(g.prose), func(b page.Box) bool { return !wide(b) }), i-step, i)
}

// numbersPage reports whether a line ends with "page 3 of 5".
func (l *line) numbersPage() bool {
	last := l.phrases[len(l.phrases)-1]
	if last.kind != text {
		return false
	}
	_, of, ok := wording.Folio(last.text)
	return ok && of > 0
}

// crosses reports whether one of some boxes lies across the table between two lines.
func (g *growth) crosses(boxes []page.Box, i, j int) bool {
	between := page.Box{X0: g.width().from, X1: g.width().to, Top: g.lines[min(i, j)].mid(), Bottom: g.lines[max(i, j)].mid()}
	return slices.ContainsFunc(boxes, func(o page.Box) bool {
		shared := o.Intersect(between)
		return shared.Height() > 0 && shared.Width() > min(o.Width(), between.Width())/3
	})
}

// belongs weighs whether line i is of the table that so far ends with another. worst is the least log odds of those in between.
func (g *growth) belongs(end, i, step int, worst float64) float64 {
	l, edge, e := g.lines[i], g.lines[end], g.note()
	e.Count("step", step)
	e.Count("skipped", (i-end)*step-1)
	e.Is("skipped a stranger", worst < hopeless/2.0)
	e.Count("lines", g.to-g.from+1)
	e.Count("rows of figures", g.rows)
	e.Count("lanes", len(g.lanes))
	e.Share("lanes of figures", count(g.lanes, lane.numeric), len(g.lanes))
	l.describe(e, g.em)
	g.noteFit(e, l)
	g.noteSpace(e, end, i, step)
	g.noteRules(e, edge, l, step)
	f := g.fit(edge)
	e.Share("edge's figures", f.figures, len(edge.phrases))
	e.Share("edge's names", f.names, len(edge.phrases))
	e.Share("edge's phrases", len(edge.phrases), len(g.lanes))
	e.Add("edge's indent", (edge.box.X0-g.width().from)/g.em)
	e.Is("edge is a sum", edge.traits().sum)
	e.Is("another pitch", l.phrases[0].words[0].Mono != g.seed.phrases[0].words[0].Mono)
	e.Share("code", count(l.phrases, func(p *phrase) bool { return code(p.text) }), len(l.phrases))
	e.Is("marked", bullet(l.phrases[0].words[0].Text) || marker(l.phrases[0].words[0].Text))
	e.Is("seed is bold", g.seed.bold())
	e.Share("words a lane", g.seed.traits().length, len(g.seed.phrases))
	e.Is("edge is as bold", edge.bold() == l.bold())
	e.Add("edge's size", l.traits().size/edge.traits().size)
	e.Count("edge's start", opening(edge.traits().text))
	e.Is("edge ends a sum", g.level.cover(edge.mid(), edge.box.Bottom+g.em, g.lanes[len(g.lanes)-1].extent) > drawn && edge.traits().sum)
	e.Is("repeats the top", !l.lone() && l.traits().figures == 0 && l.traits().text == g.lines[g.from].traits().text)
	e.Is("enters a chart", g.plotted(l) && !g.plotted(g.seed))
	g.noteBeyond(e, i, step)
	return g.ask(odds.Member, func() (a, b []*packed.Word) { return g.seed.words(), l.words() })
}

func (g *growth) noteFit(e *odds.Evidence, l *line) {
	f, n, width := g.fit(l), len(l.phrases), g.width()
	e.Share("hits", f.hits, n)
	e.Share("lanes hit", f.hits, len(g.lanes))
	e.Share("crossings", f.crossings, n)
	e.Share("strays", f.strays, n)
	e.Share("flush", f.flush, n)
	e.Count("figures in lanes", f.figures)
	e.Share("names in lanes", f.names, count(g.lanes, lane.numeric))
	e.Count("first names", f.fresh)
	e.Add("indent", (l.box.X0-width.from)/g.em)
	e.Add("past the stub", (l.box.X0-g.lanes[0].to)/g.em)
	e.Add("short of the end", (width.to-l.box.X1)/g.em)
	e.Add("off centre", min(abs(l.box.MidX()-width.mid()), abs(l.box.MidX()-g.page.Width/2))/g.em)
	e.Add("widest phrase", slices.MaxFunc(l.phrases, func(a, b *phrase) int { return int(a.box.Width() - b.box.Width()) }).box.Width()/width.length())
	e.Is("evenly spaced", !l.lone() && l.spaced(justifiedGap))
}

// gapTo is the white space between line i and its neighbour, in ems.
func (g *growth) gapTo(i, step int) float64 {
	if i+step < 0 || i+step >= len(g.lines) {
		return odds.Far
	}
	return (g.lines[max(i, i+step)].box.Top - g.lines[min(i, i+step)].box.Bottom) / g.em
}

func (g *growth) noteSpace(e *odds.Evidence, end, i, step int) {
	gap, widest, captions, sentences := g.gapTo(i, -step), float64(-odds.Far), 0, 0
	reach := float64(-odds.Far)
	for j := end; j != i; j += step {
		if widest = max(widest, g.gapTo(j, step)); j != end {
			t := g.lines[j].traits()
			captions, sentences = captions+one(t.caption || t.picture || t.footnote || t.scale), max(sentences, t.length)
			if g.lines[j].lone() && abs(g.lines[j].box.X0-g.width().from) < 2*g.em {
				reach = max(reach, (g.lines[j].box.X1-g.lanes[len(g.lanes)-1].from)/g.em)
			}
		}
	}
	usual, most := gap, gap
	if n := len(g.gaps); n > 0 {
		usual, most = g.gaps[n/2]/g.em, g.gaps[n-1]/g.em
	}
	e.Add("gap", gap)
	e.Add("widest gap", widest)
	e.Add("over the usual gap", widest-usual)
	e.Add("own gap over the usual", gap-usual)
	e.Add("over all gaps", widest-most)
	e.Add("gap beyond", g.gapTo(i, step)-gap)
	e.Count("skipped captions", captions)
	e.Count("longest skipped", sentences)
	e.Add("skipped into the last lane", reach)
	e.Is("prose between", g.crosses(g.prose, end, i) || g.crosses(g.page.Prose, end, i))
	e.Is("last on the page", g.lines[i].box.Bottom >= g.ink.Bottom-g.em || g.lines[i].box.Top <= g.ink.Top+g.em)
}

func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func (g *growth) noteRules(e *odds.Evidence, edge, l *line, step int) {
	width := g.width()
	top, bottom := min(edge.mid(), l.mid()), max(edge.mid(), l.mid())
	long := func(r stroke) bool { return 3*r.overlap(width) > 2*width.length() }
	var between extent
	for _, r := range g.level.between(top, bottom) {
		if long(r) {
			between = between.union(extent{r.at, r.at})
		}
	}
	e.Add("rule between", g.level.cover(top, bottom, width))
	e.Add("rules apart", between.length()/g.em)
	e.Add("shade between", g.shades.cover(top, bottom, width))
	own := extent{g.lines[g.from].mid(), g.lines[g.to].mid()}
	inner := g.lined.between(own.from, own.to)
	e.Share("rules inside", count(inner[:min(len(inner), odds.Far)], long), min(g.to-g.from, odds.Far))
	e.Count("rules at this end", count(g.lined.between(edge.mid()-near*g.em, edge.mid()+near*g.em), long))
	// The next long rule beyond the line closes the table, if the table has another like it.
	distance, like := float64(odds.Far), false
	for _, r := range g.lined.between(min(l.mid(), l.mid()+float64(step)*mostSkipped*g.em), max(l.mid(), l.mid()+float64(step)*mostSkipped*g.em)) {
		if d := abs(r.at-l.mid()) / g.em; long(r) && d < distance {
			distance = d
			like = slices.ContainsFunc(g.lined.between(min(own.from, top)-2*g.em, max(own.to, bottom)+2*g.em), func(o stroke) bool {
				return (o.at-l.mid())*float64(step) < 0 && g.sameEnds(o.extent, r.extent)
			})
		}
	}
	e.Add("rule beyond", distance)
	e.Is("rule beyond is like", like)
	e.Add("shade beyond", g.shades.cover(min(l.mid(), l.mid()+float64(step)*2*g.em), max(l.mid(), l.mid()+float64(step)*2*g.em), width))
	e.Is("own short rule", slices.ContainsFunc(g.level.between(l.mid(), l.box.Bottom+g.em), func(r stroke) bool { return !long(r) && r.has(l.box.MidX()) }))
	uprights := g.upright.between(width.from+g.em, width.to-g.em)
	e.Count("uprights at the edge", count(uprights, func(r stroke) bool { return r.has(edge.mid()) }))
	e.Count("uprights at the line", count(uprights, func(r stroke) bool { return r.has(l.mid()) }))
	e.Count("uprights that tie", count(uprights, func(r stroke) bool { return r.has(top) && r.has(bottom) }))
	in := func(l *line) int {
		return slices.IndexFunc(g.frames, func(b page.Box) bool { return holds(b, l.phrases[len(l.phrases)/2].box) })
	}
	e.Count("lattices", one(in(edge) >= 0)+2*one(in(l) >= 0)+4*one(in(l) >= 0 && in(l) == in(edge)))
}

// noteBeyond looks at the lines that come after line i, going away from the table.
func (g *growth) noteBeyond(e *odds.Evidence, i, step int) {
	var next fit
	phrases, length, away, caption, sameStart := 0, 0, mostSkipped, false, false
	for j := i + step; j >= 0 && j < len(g.lines) && (j-i)*step < mostSkipped/2; j += step {
		l := g.lines[j]
		if j == i+step {
			length, sameStart = l.traits().length, abs(l.box.X0-g.lines[i].box.X0) < g.slack()
		}
		if caption = caption || l.traits().caption; !l.lone() {
			next, phrases, away = g.fit(l), len(l.phrases), (j-i)*step
			break
		}
	}
	e.Count("next row's distance", away)
	e.Share("next row's hits", next.hits, max(phrases, len(g.lanes)))
	e.Share("next row's flush", next.flush, phrases)
	e.Share("next row's figures", next.figures, phrases)
	e.Share("next row's names", next.names, phrases)
	e.Count("next line's words", length)
	e.Is("next line starts alike", sameStart)
	e.Is("caption beyond", caption)
}
