package layout

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/odds"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/figure"
)

// breakBefore weighs whether line i of the body starts a row.
func (w *rowing) breakBefore(i int) float64 {
	a, b := w.body[i-1], w.body[i]
	if w.opts.Strategy == "lines" {
		return odds.Far * float64(2*one(w.ruled[i] > 0)-1)
	}
	if slices.ContainsFunc(b.phrases, w.overflowed) {
		return -sure
	}
	// Two figures in one column are two rows. One pair may be a figure and its note, or a misreading.
	if w.amountsStacked(a, b) > 1 {
		return sure
	}
	if start := a.phrases[0]; start.first == 0 && start.partial() && b.over(start) != nil && !b.over(start).partial() && w.ruled[i] == 0 {
		return -sure
	}
	if w.framed() && w.ruled[i] == 0 && w.amounts(b) && w.onlyRests(i) {
		return -sure
	}
	if w.ruled[i] == 0 && converts(a, b) {
		return -sure
	}
	e := w.note()
	e.Is("framed", w.framed())
	e.Count("columns", len(w.cols))
	e.Share("columns of figures", count(w.cols, column.numeric), len(w.cols))
	e.Count("keys", w.keys)
	e.Add("lines with figures", w.figured)
	e.Add("full lines", w.full)
	e.Add("figures after run-on labels", w.runOn)
	e.Count("figures at the ends", one(w.amounts(w.body[0]))+2*one(w.amounts(w.body[len(w.body)-1])))
	w.noteGaps(e, i)
	w.noteBand(e, i)
	w.order.note(e, i)
	for n, name := range []string{"two over: ", "over: ", "line: ", "under: "} {
		w.noteLine(e, name, i-2+n)
	}
	w.noteStacks(e, i)
	w.noteWrap(e, a, b)
	breaks := w.ask(odds.Break, func() (x, y []*packed.Word) { return a.words(), b.words() })
	// Unless the odds are clear, words that are written as one cell and set as closely as any are one.
	if breaks < beyondDoubt && w.order.rows != nil && w.order.inside[i] && w.ruled[i] == 0 && !w.amounts(b) && w.gap(i) < w.lineGap+graze*w.em {
		return min(breaks, -closeCall)
	}
	return breaks
}

// converts reports whether line b is just an amount under one of a, in another currency, or the rate between them.
func converts(a, b *line) bool {
	p := a.over(b.phrases[0])
	if !b.lone() || p == nil {
		return false
	}
	unit := func(p *phrase) string {
		last := p.words[len(p.words)-1].Text
		if first, _, _ := strings.Cut(last, "/"); amount(p.words[0].Text) && currencyWord(first) {
			return last
		}
		return ""
	}
	over, under := unit(p), unit(b.phrases[0])
	return over != "" && under != "" && over != under
}

// onlyRests reports whether all figures of line i are the rests of those over them. Where few rows
// are ruled off it takes several, and none with a dash, which there is a nil and no sign.
func (w *rowing) onlyRests(i int) bool {
	b, dashes := w.body[i], 0
	rests := count(b.phrases, func(q *phrase) bool {
		p := w.above(q, i)
		dashes += one(p != nil && (p.kind == blank || q.kind == blank))
		return p != nil && w.broken(p, q)
	})
	return rests == count(b.phrases, w.counts) && (3*w.banded >= 1 || !w.scanned && rests > 1 && dashes == 0)
}

// amountsStacked counts the amounts of b that stand under others of their form.
func (w *rowing) amountsStacked(a, b *line) int {
	return count(b.phrases, func(q *phrase) bool {
		p := a.over(q)
		return p != nil && q.last >= w.keys && w.counts(q) && q.box.MidY() > p.box.Bottom && p.stated() && q.stated() &&
			opening(p.text) == opening(q.text) && p.form == q.form && !JoinsUp(p.text, q.text) && !w.overflowed(q)
	})
}

func (w *rowing) noteGaps(e *odds.Evidence, i int) {
	gap := w.gap(i)
	e.Add("gap", gap/w.em)
	e.Add("over the gap of rows", (gap-w.rowGap)/w.em)
	e.Add("over the gap of lines", (gap-w.lineGap)/w.em)
	e.Add("rows are set apart", (w.rowGap-w.lineGap)/w.em)
	e.Add("over the gap at rules", (gap-w.bandGap)/w.em)
	e.Add("tightest text over it", (w.ties[i].gap-w.leading)/w.em)
	e.Count("texts that wrap over it", w.ties[i].full)
	e.Count("texts that run on over it", w.ties[i].runOn)
	e.Count("texts that turn to lower case", w.ties[i].lowered)
	before, after := gap, gap
	if i > 1 {
		before = w.gap(i - 1)
	}
	if i+1 < len(w.body) {
		after = w.gap(i + 1)
	}
	e.Add("over the gap before", (gap-before)/w.em)
	e.Add("over the gap after", (gap-after)/w.em)
	e.Add("with the lesser gap beside", (gap+min(before, after))/w.em)
}

func (w *rowing) noteBand(e *odds.Evidence, i int) {
	b := w.bands[i]
	e.Add("rule", w.ruled[i])
	e.Is("starts a band", b.from == i)
	e.Add("lines that start bands", w.banded)
	e.Add("bands of one row", w.single)
	e.Count("lines in the band", b.to-b.from)
	e.Count("figures in the band", b.figured)
	e.Count("labels in the band", b.labelled)
	e.Count("new starts in the band's stub", b.starts)
	e.Count("amounts stacked in the band", b.stacked)
	e.Share("band to body", b.to-b.from, len(w.body))
}

func (w *rowing) noteLine(e *odds.Evidence, name string, i int) {
	e.Of(name)
	defer e.Of("")
	filled, figures, start, opens := -1, -1, -1, -1
	if i >= 0 && i < len(w.body) {
		l := w.body[i]
		filled, start, opens = len(l.phrases), l.phrases[0].first, opening(l.phrases[0].text)
		figures = count(l.phrases, func(p *phrase) bool { return p.last >= w.keys && w.counts(p) })
	}
	e.Count("phrases", filled)
	e.Share("filled", filled, len(w.cols))
	e.Count("amounts", figures)
	e.Count("first column", start)
	e.Count("start", opens)
}

// over is the line's first phrase that shares a column with q, or nil.
func (l *line) over(q *phrase) *phrase {
	for _, p := range l.phrases {
		if p.first <= q.last && p.last >= q.first {
			return p
		}
	}
	return nil
}

// above finds the nearest phrase over one of line i, among the lines that are less than a line further up than the one before.
func (w *rowing) above(q *phrase, i int) *phrase {
	for j := i - 1; j >= 0 && (j == i-1 || w.body[i].mid()-w.body[j].mid() < 1.75*w.em && w.bands[j] == w.bands[i]); j-- {
		if p := w.body[j].over(q); p != nil {
			return p
		}
	}
	return nil
}

// firstWord is the least width of a phrase that can stay on the line before. Ideographs wrap anywhere.
func (p *phrase) firstWord() float64 {
	if p.length() > len(p.words) {
		return p.size
	}
	return p.words[0].Box.Width()
}

// spare is the room, in ems, that would be left had the first word of q been set after p.
func (w *rowing) spare(p, q *phrase) float64 {
	c, first := w.cols[p.last], q.firstWord()
	if p.first == p.last && (p.box.X0 > c.body.mid() || abs(p.box.X0-q.box.X0) > w.slack() && abs(p.box.MidX()-q.box.MidX()) < w.slack() || p.valued()) {
		return (c.body.length() - p.box.Width() - first) / w.em
	}
	return (c.body.to - p.box.X1 - first) / w.em
}

// broken reports whether q is the rest of the figure p, for which p's line had no room.
func (w *rowing) broken(p, q *phrase) bool {
	return JoinsUp(p.text, q.text) && (w.spare(p, q)*w.em+q.box.Width() < w.em || figure.Minus(p.text) && q.box.Width()+w.em > w.cols[q.last].body.length())
}

// noteStacks compares each phrase of line i with the one over it.
func (w *rowing) noteStacks(e *odds.Evidence, i int) {
	stacked, figures, alike, lower, open, roomy, same, broken, bracketed, ruled := 0, 0, 0, 0, 0, 0, 0, 0, 0, 0
	b := w.body[i]
	for _, q := range b.phrases {
		p := w.above(q, i)
		if p == nil {
			continue
		}
		stacked, ruled = stacked+1, ruled+one(w.level.passes(p.box.MidY(), q.box.MidY(), q.box.MidX()))
		if p.valued() && q.valued() {
			figures, alike = figures+1, alike+one(p.kind == q.kind && p.form == q.form)
			broken += one(w.broken(p, q))
		}
		lower, open, roomy = lower+one(lowerCase(q.text) && !lowerCase(p.text)), open+one(ending(p) < plainEnd), roomy+one(w.spare(p, q) > 1)
		same, bracketed = same+one(p.words[0].Text == q.words[0].Text), bracketed+one(opening(q.text) == inBrackets && opening(p.text) != inBrackets)
	}
	e.Share("stacked", stacked, len(b.phrases))
	e.Count("figures stacked", figures)
	e.Share("figures alike", alike, figures)
	e.Share("figures broken", broken, figures)
	e.Share("into lower case", lower, stacked)
	e.Share("unfinished", open, stacked)
	e.Share("had room", roomy, stacked)
	e.Share("start alike", same, stacked)
	e.Share("into brackets", bracketed, stacked)
	e.Share("ruled off", ruled, stacked)
	e.Count("names over figures", count(b.phrases, func(q *phrase) bool { p := w.body[i-1].over(q); return w.counts(q) && p != nil && !p.valued() }))
}

// noteWrap looks at the first text of b that stands under one of a.
func (w *rowing) noteWrap(e *odds.Evidence, a, b *line) {
	at := slices.IndexFunc(b.phrases, func(q *phrase) bool { return !q.valued() && a.over(q) != nil })
	e.Is("text under text", at >= 0)
	p, q := a.phrases[0], b.phrases[0]
	if at >= 0 {
		p, q = a.over(b.phrases[at]), b.phrases[at]
	}
	e.Count("its column", q.first)
	e.Count("columns spanned over", p.last-p.first)
	e.Count("columns spanned", q.last-q.first)
	e.Count("words over", p.length())
	e.Count("words", q.length())
	e.Count("start over", opening(p.text))
	e.Count("start", opening(q.text))
	e.Count("end over", ending(p))
	e.Count("end", ending(q))
	e.Add("spare", w.spare(p, q))
	e.Add("room to the next column", (w.cols[min(p.last+1, len(w.cols)-1)].ink.from-p.box.X1)/w.em)
	e.Add("indent", (q.box.X0-p.box.X0)/w.em)
	e.Add("indent in the column", (q.box.X0-w.cols[q.first].body.from)/w.em)
	e.Count("bold", one(p.bold)+2*one(q.bold))
	e.Is("italics differ", p.words[0].Italic != q.words[0].Italic)
	e.Count("capitals", one(capitals(p.text))+2*one(capitals(q.text)))
	e.Add("size", q.size/p.size)
	e.Count("sums", one(a.traits().sum)+2*one(b.traits().sum))
	e.Is("numbered", marker(q.words[0].Text))
	e.Share("sound over", a.traits().sound, a.wordCount())
	e.Share("sound", b.traits().sound, b.wordCount())
	e.Is("rows start there", slices.ContainsFunc(w.body[:min(len(w.body), odds.Far)], func(l *line) bool {
		return l != b && w.amounts(l) && l.startsAt(q.box.X0, w.slack()/2)
	}))
}
