package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/figure"

	"github.com/crossfoot/crossfoot/page"
)

// nearSign is the widest gap, in ems, between a stack of signs and a column that is plainly theirs.
const nearSign = 2.5

// signStack is signs that stand under each other, apart from any figure. They may be nil dashes.
type signStack struct {
	extent
	signs []*phrase
	// before and after are each sign's neighbours on its line, or nil.
	before, after []*phrase
	// leads and trails say which neighbours it may belong to.
	leads, trails bool
	// left and right are the gaps to the columns of those neighbours.
	left, right float64
}

// looseSign reports whether a text is only a sign, which a figure's value depends on.
func looseSign(s string) bool {
	return s == "(" || s == "+" || figure.Minus(s) || s != "" && !strings.Contains(s, "%") && trailer(s)
}

// joinSigns gives their figures the signs that are lined up at the edge of a column.
func (r *region) joinSigns() {
	for _, l := range r.lines[r.head:] {
		l.loosenDashes()
	}
	stacks := r.signStacks()
	for _, s := range stacks {
		r.weigh(s)
	}
	// A table writes all its minus signs on one side.
	sided := func(leads bool) bool {
		return slices.ContainsFunc(stacks, func(s *signStack) bool { return s.leads == leads && s.trails != leads && !s.oneSided() })
	}
	leading, trailing := sided(true), sided(false)
	for _, s := range stacks {
		leads, plain := s.leads, r.head > 0 || s.leads && s.right < nearSign*r.em || s.trails && s.left < nearSign*r.em
		switch {
		case !s.leads && !s.trails:
			continue
		case s.leads && s.trails && leading != trailing:
			leads = leading
		case s.leads && s.trails:
			leads, plain = s.right < s.left, plain && 2*s.right < s.left
		}
		if !plain {
			r.doubt(page.LayoutUnsure, slices.DeleteFunc(slices.Concat(s.before, s.signs, s.after), func(p *phrase) bool { return p == nil || !p.valued() }))
		}
		r.attach(s, leads)
	}
	for _, l := range r.lines[r.head:] {
		r.joinPluses(l)
	}
}

// joinPluses gives a plus that is still alone to the figure close after it. Unlike a dash, it never stands for nil.
func (r *region) joinPluses(l *line) {
	for i := len(l.phrases) - 2; i >= 0; i-- {
		plus, next := l.phrases[i], l.phrases[i+1]
		gap := next.box.X0 - plus.box.X1
		if plus.text == "+" && amount(next.words[0].Text) && gap < nearSign*r.em && (i == 0 || plus.box.X0-l.phrases[i-1].box.X1 > 2*gap) && !r.upright.passes(plus.box.X1, next.box.X0, l.mid()) {
			l.joinAt(i)
		}
	}
}

// joinAt makes one phrase of a sign and its figure, the first of which is phrase i.
func (l *line) joinAt(i int) {
	p := newPhrase(slices.Concat(l.phrases[i].words, l.phrases[i+1].words))
	p.signed, l.phrases = true, slices.Replace(l.phrases, i, i+2, p)
}

// loosenDashes parts a dash or a plus from the figure that it follows closely, if it may be the next figure's sign.
func (l *line) loosenDashes() {
	for i := len(l.phrases) - 2; i >= 0; i-- {
		p := l.phrases[i]
		last := len(p.words) - 1
		if last > 0 && (p.kind == numeral && figure.Minus(p.words[last].Text) || p.words[last].Text == "+") && amount(p.words[last-1].Text) && !p.words[last-1].Spaced && p.gapBefore(last) > graze*p.size && unsigned(l.phrases[i+1]) {
			l.phrases = slices.Replace(l.phrases, i, i+1, newPhrase(p.words[:last:last]), newPhrase(p.words[last:]))
		}
	}
}

// oneSided reports whether the signs are of a kind that stands on one side of a figure only.
func (s *signStack) oneSided() bool { return s.signs[0].text == "(" || trailer(s.signs[0].text) }

func (r *region) signStacks() []*signStack {
	var stacks []*signStack
	for _, l := range r.lines[r.head:] {
		for i, p := range l.phrases {
			if !looseSign(p.text) {
				continue
			}
			at := slices.IndexFunc(stacks, func(s *signStack) bool { return s.overlap(p.across()) > 0 })
			if at < 0 {
				at, stacks = len(stacks), append(stacks, &signStack{})
			}
			var before, after *phrase
			if i > 0 {
				before = l.phrases[i-1]
			}
			if i+1 < len(l.phrases) {
				after = l.phrases[i+1]
			}
			s := stacks[at]
			s.extent, s.signs, s.before, s.after = s.union(p.across()), append(s.signs, p), append(s.before, before), append(s.after, after)
		}
	}
	return stacks
}

// weigh finds the sides on which a stack has figures that it may belong to. It has none
// if it is a column of its own: one with a heading, or with entries other than signs.
func (r *region) weigh(s *signStack) {
	before, after := spread(s.before), spread(s.after)
	room := extent{cmp.Or(before.to, r.box.X0-1), cmp.Or(after.from, r.box.X1+1)}
	for _, l := range r.lines[r.head:] {
		if slices.ContainsFunc(l.phrases, func(p *phrase) bool {
			return p.box.X0 > room.from && p.box.X1 < room.to && (!looseSign(p.text) || s.overlap(p.across()) <= 0)
		}) {
			return
		}
	}
	if r.ownHeading(room, after) || s.ranges(r.em) {
		return
	}
	first := s.signs[0].text
	if !trailer(first) {
		s.right, s.leads = r.signed(s, s.after)
	}
	if first != "(" {
		s.left, s.trails = r.signed(s, s.before)
	}
}

// spread is the stretch that some phrases cover.
func spread(phrases []*phrase) extent {
	var e extent
	for _, p := range phrases {
		if p != nil {
			e = e.union(p.across())
		}
	}
	return e
}

// ownHeading reports whether a heading stands in the room between two columns, and is not that of the second.
func (r *region) ownHeading(room, next extent) bool {
	var headings []*phrase
	for _, l := range r.lines[:r.head] {
		headings = append(headings, l.phrases...)
	}
	return slices.ContainsFunc(headings, func(p *phrase) bool {
		return room.has(p.box.MidX()) && (next == extent{} || slices.ContainsFunc(headings, func(o *phrase) bool { return o.box.X0 > p.box.X1 && o.box.X0 < next.to }))
	})
}

// ranges reports whether each sign stands close between a figure and a greater one.
func (s *signStack) ranges(em float64) bool {
	for i, a := range s.before {
		b := s.after[i]
		if a == nil || b == nil {
			return false
		}
		from, plain := figure.Size(a.text)
		if to, _ := figure.Size(b.text); !plain || to <= from {
			return false
		}
	}
	left, right := s.from-spread(s.before).to, spread(s.after).from-s.to
	return len(s.signs) > 1 && max(left, right) < 1.5*em
}

// signed reports whether the neighbours on one side of a stack are figures of one column that
// lack their signs, and gives the gap to that column. The same dash beside them all is no sign.
func (r *region) signed(s *signStack, figures []*phrase) (gap float64, ok bool) {
	for i, p := range figures {
		if p == nil || !unsigned(p) || p.across().overlap(figures[0].across()) <= 0 {
			return 0, false
		}
		if sign := s.signs[i].box; r.upright.passes(min(p.box.X1, sign.X1), max(p.box.X0, sign.X0), sign.MidY()) {
			return 0, false
		}
	}
	// Nobody prints minus nought, but a share of nought is often a dash.
	if figure.Minus(s.signs[0].text) && 2*count(figures, func(p *phrase) bool { return p.text == "0" }) > len(figures) {
		return 0, false
	}
	own, all := spread(figures), 0
	column := own
	for _, l := range r.lines[r.head:] {
		for _, p := range l.phrases {
			if p.kind == numeral && p.across().overlap(own) > 0 && !slices.ContainsFunc(p.words, func(w *packed.Word) bool { return looseSign(w.Text) }) {
				column, all = column.union(p.across()), all+1
			}
		}
	}
	varied := slices.ContainsFunc(s.signs, func(p *phrase) bool { return p.text == "+" })
	return max(-column.overlap(s.extent), 0), all > len(figures) || varied || s.oneSided()
}

// unsigned reports whether a phrase is an amount with no sign of its own.
func unsigned(p *phrase) bool {
	return p.kind != text && amount(strings.TrimSuffix(strings.ReplaceAll(p.text, " ", ""), ")")) && !figure.Signed(p.text)
}

// attach makes one phrase of each sign and the figure after it, or before it.
func (r *region) attach(s *signStack, leads bool) {
	for _, l := range r.lines[r.head:] {
		at := slices.IndexFunc(l.phrases, func(p *phrase) bool { return slices.Contains(s.signs, p) })
		if at >= 0 && !leads {
			at--
		}
		if at >= 0 && at+1 < len(l.phrases) {
			l.joinAt(at)
		}
	}
}
