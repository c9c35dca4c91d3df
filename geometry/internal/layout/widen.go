package layout

import (
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/odds"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/wording"
)

// room is the range of columns that a phrase of line i could take without meeting a neighbour.
func (r *region) room(p *phrase, i int) (first, last int) {
	first, last = 0, len(r.cols)-1
	for _, l := range r.lines[max(i-2, 0):min(i+3, len(r.lines))] {
		if l != r.lines[i] && down(l.box).overlap(down(r.lines[i].box)) < graze*r.em {
			continue
		}
		for _, o := range l.phrases {
			if o.last < p.first {
				first = max(first, o.last+1)
			} else if o.first > p.last {
				last = min(last, o.first-1)
			}
		}
	}
	return first, last
}

// walled reports whether a rule runs along the left of column c at a height.
func (r *region) walled(c int, y float64) bool {
	x := r.cols[c].from
	return r.upright.passes(x-padding*r.em, x+padding*r.em, y)
}

// phraseUnder is the nearest heading under a phrase of line i, in its columns.
func (r *region) phraseUnder(p *phrase, i int) *phrase {
	for _, l := range r.lines[min(i+1, r.head):r.head] {
		for _, o := range l.phrases {
			if o.first <= p.last && o.last >= p.first {
				return o
			}
		}
	}
	return nil
}

// leaves are the headings under line i that keep to one column, by column.
func (r *region) leaves(i int) []string {
	names := make([]string, len(r.cols))
	for _, l := range r.lines[i+1 : r.head] {
		for _, p := range l.phrases {
			if p.first == p.last {
				names[p.first] += p.text
			}
		}
	}
	return names
}

// reaching is a heading while the columns that it heads are chosen.
type reaching struct {
	*region
	p, under *phrase
	line     int
	// free are the columns that it could take, walls those that no rule parts it from, and scored those over the rule under it.
	free, walls, scored span
	rule                stroke
	names               []string
}

// span is a run of columns.
type span struct{ first, last int }

// widenHeadings gives each phrase of line i the likeliest run of columns to head.
func (r *region) widenHeadings(i int) {
	names := r.leaves(i)
	for _, p := range r.lines[i].phrases {
		h := &reaching{region: r, p: p, under: r.phraseUnder(p, i), line: i, names: names}
		h.survey()
		spans := h.candidates()
		best, most := spans[0], math.Inf(-1)
		for _, s := range spans[:len(spans)*one(len(spans) > 1)] {
			if heads := h.heads(s); heads > most {
				best, most = s, heads
			}
		}
		p.first, p.last = best.first, best.last
	}
}

func (h *reaching) survey() {
	p := h.p
	h.free.first, h.free.last = h.room(p, h.line)
	h.walls, h.scored = span{p.first, p.last}, span{p.first, p.last}
	for h.walls.first > 0 && !h.walled(h.walls.first, p.box.MidY()) {
		h.walls.first--
	}
	for h.walls.last+1 < len(h.cols) && !h.walled(h.walls.last+1, p.box.MidY()) {
		h.walls.last++
	}
	reach := p.box.Bottom + h.em/2
	if h.under != nil {
		reach = h.under.box.MidY()
	}
	rules := h.level.between(p.box.MidY(), reach)
	at := slices.IndexFunc(rules, func(rule stroke) bool { return rule.has(p.box.MidX()) })
	if at < 0 {
		return
	}
	h.rule = rules[at]
	for h.scored.first > 0 && h.rule.has(h.cols[h.scored.first-1].ink.mid()) {
		h.scored.first--
	}
	for h.scored.last+1 < len(h.cols) && h.rule.has(h.cols[h.scored.last+1].ink.mid()) {
		h.scored.last++
	}
}

func (h *reaching) inkOf(s span) extent {
	return extent{h.cols[s.first].ink.from, h.cols[s.last].ink.to}
}

// candidates lists the heading's own columns, and the runs that it is roughly centred over or that something marks out.
func (h *reaching) candidates() []span {
	own := span{h.p.first, h.p.last}
	spans := []span{own}
	for first := h.free.first; first <= own.first && !h.p.turned(); first++ {
		for last := own.last; last <= h.free.last; last++ {
			s := span{first, last}
			centred := abs(h.inkOf(s).mid()-h.p.box.MidX()) < 2*h.em+h.inkOf(s).length()/10
			marked := s == h.walls || s == h.scored || h.under != nil && (s == span{h.under.first, h.under.last} || last == h.free.last && (first == own.first || first == 1))
			if s != own && (marked || centred && (h.under != nil || h.framed())) {
				spans = append(spans, s)
			}
		}
	}
	return spans
}

// heads weighs whether a heading is that of just these columns.
func (h *reaching) heads(s span) float64 {
	p, l, ink, n, e := h.p, h.lines[h.line], h.inkOf(s), s.last-s.first+1, h.note()
	e.Count("columns", n)
	e.Count("columns added", n-(p.last-p.first+1))
	e.Count("first column", s.first)
	e.Count("columns left over", len(h.cols)-1-s.last)
	e.Count("free at the left", s.first-h.free.first)
	e.Count("free at the right", h.free.last-s.last)
	e.Count("lines to the body", h.head-h.line)
	e.Count("line", h.line)
	e.Share("phrases", len(l.phrases), len(h.cols))
	e.Count("twins", count(l.phrases, func(o *phrase) bool { return o.text == p.text }))
	e.Count("kind", int(p.kind))
	e.Count("start", opening(p.text))
	e.Count("end", ending(p))
	e.Add("width", p.box.Width()/ink.length())
	e.Add("off the ink's centre", abs(ink.mid()-p.box.MidX())/h.em)
	e.Add("off the edges' centre", abs((h.cols[s.first].from+h.cols[s.last].to)/2-p.box.MidX())/h.em)
	e.Add("off centre, in columns", abs(ink.mid()-p.box.MidX())/ink.length()*float64(n))
	e.Add("off its own centre", abs(h.inkOf(span{p.first, p.last}).mid()-p.box.MidX())/h.em)
	e.Add("off the start", abs(ink.from-p.box.X0)/h.em)
	e.Is("between walls", s == h.walls)
	e.Count("walls inside", one(s.first < h.walls.first)+one(s.last > h.walls.last))
	e.Share("ruled inside", count(h.cols[s.first+1:s.last+1], func(c column) bool { return c.ruled }), n-1)
	e.Count("ruled at the sides", one(h.cols[s.first].ruled)+one(s.last+1 < len(h.cols) && h.cols[s.last+1].ruled))
	e.Is("framed", h.framed())
	e.Add("rule under", h.rule.length()/h.box.Width())
	e.Is("over the rule", s == h.scored && h.rule.length() > 0)
	e.Add("rule to the columns", h.rule.length()/ink.length())
	e.Share("of figures", count(h.cols[s.first:s.last+1], column.numeric), n)
	h.noteUnder(e, s)
	return h.ask(odds.Span, func() (a, b []*packed.Word) { return p.words, []*packed.Word{h.wordIn(s.first), h.wordIn(s.last)} })
}

// noteUnder looks at the headings under a run of columns.
func (h *reaching) noteUnder(e *odds.Evidence, s span) {
	p, n := h.p, s.last-s.first+1
	var under []*phrase
	bare, cut := 0, 0
	for c := s.first; c <= s.last; c++ {
		o := h.phraseUnder(&phrase{first: c, last: c}, h.line)
		if bare += one(o == nil); o != nil && !slices.Contains(under, o) {
			under, cut = append(under, o), cut+one(o.first < s.first || o.last > s.last)
		}
	}
	e.Count("headings under", len(under))
	e.Count("columns with none", bare)
	e.Count("headings cut", cut)
	e.Share("years under", count(under, func(o *phrase) bool { return o.valued() }), len(under))
	e.Share("lower case under", count(under, func(o *phrase) bool { return opening(o.text) < inDigits }), len(under))
	e.Share("higher than it", count(under, func(o *phrase) bool { return o.box.Top < p.box.Bottom-graze*h.em }), len(under))
	group := h.names[s.first : s.last+1]
	e.Is("repeats inside", slices.Contains(group[1:], group[0]))
	e.Count("comes again", one(s.last+n < len(h.names) && slices.Equal(group, h.names[s.last+1:s.last+1+n]))+one(s.first >= n && slices.Equal(group, h.names[s.first-n:s.first])))
	dated := func(c int) bool { return c >= h.free.first && c <= h.free.last && wording.Year(h.names[c]) }
	e.Count("years left out", one(dated(s.first) && dated(s.first-1))+one(dated(s.last) && dated(s.last+1)))
	e.Count("first name's twins", count(h.names, func(name string) bool { return name == group[0] }))
	gap, flush := float64(odds.Far), float64(odds.Far)
	if o := h.under; o != nil {
		gap, flush = (o.box.Top-p.box.Bottom)/h.em, min(abs(p.box.X0-o.box.X0), abs(p.box.MidX()-o.box.MidX()), abs(p.box.X1-o.box.X1))/h.em
	}
	e.Add("gap under", gap)
	e.Add("off the heading under", flush)
	nearer := 0
	for c := s.first; c <= s.last; c++ {
		x := h.cols[c].ink.mid()
		nearer += one(slices.ContainsFunc(h.lines[h.line].phrases, func(o *phrase) bool { return abs(o.box.MidX()-x) < abs(p.box.MidX()-x) }))
	}
	e.Count("columns nearer another", nearer)
}

// wordIn is the lowest word that keeps to a column, or nil.
func (r *region) wordIn(c int) *packed.Word {
	for _, l := range slices.Backward(r.lines) {
		if p := l.over(&phrase{first: c, last: c}); p != nil && p.first == p.last && !l.lone() {
			return p.words[0]
		}
	}
	return nil
}
