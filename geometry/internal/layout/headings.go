package layout

import (
	"maps"
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/odds"
	"github.com/crossfoot/crossfoot/internal/packed"
)

// headerBlocks stacks the header's phrases into cells, and sets the header's rows.
func (r *region) headerBlocks() []*block {
	if r.head == 0 {
		return nil
	}
	for i := r.head - 1; i >= 0; i-- {
		r.widenHeadings(i)
	}
	var blocks []*block
	above, depth := make([]*block, len(r.cols)), 0
	for i, l := range r.lines[:r.head] {
		stacks := r.stacks(i, above)
		for n, p := range l.phrases {
			b := above[p.first]
			if !stacks[n] {
				b = &block{first: p.first, last: p.last}
				for _, o := range above[p.first : p.last+1] {
					if o != nil {
						b.top = max(b.top, o.top+1)
					}
				}
				blocks, depth = append(blocks, b), max(depth, b.top+1)
			}
			b.add(p)
			b.first, b.last = min(b.first, p.first), max(b.last, p.last)
			for c := b.first; c <= b.last; c++ {
				above[c] = b
			}
		}
	}
	r.rows = make([]row, depth)
	r.settleHeadings(blocks)
	return blocks
}

// stacks says of each phrase of line i whether it is the next line of the heading above it. The
// headings of one line are mostly set alike, so each is also given the mean odds of them all.
func (r *region) stacks(i int, above []*block) []bool {
	phrases := r.lines[i].phrases
	stacks, weighed, sum := make([]bool, len(phrases)), map[int]float64{}, 0.0
	for n, p := range phrases {
		switch b := above[p.first]; {
		case b == nil || slices.ContainsFunc(above[p.first:p.last+1], func(o *block) bool { return o != b }):
		case b.phrases[len(b.phrases)-1].box.Bottom > p.box.MidY():
			stacks[n] = true
		case b.first == p.first && b.last == p.last:
			// A line that is itself unfinished is the middle of a heading.
			weighed[n] = r.continues(b, p, i) + closeCall*float64(one(ending(p) < plainEnd))
			sum += weighed[n]
		}
	}
	for n, own := range weighed {
		stacks[n] = own+sum/float64(len(weighed)) > 0
	}
	// A unit is a last line like any other, where the headings beside it wrap too.
	wrapped := count(slices.Collect(maps.Keys(weighed)), func(n int) bool { return stacks[n] && !phrases[n].unit() })
	for n := range weighed {
		stacks[n] = stacks[n] || phrases[n].unit() && wrapped > 1
	}
	// A phrase that shares its column with the one before goes where that one went.
	for n := 1; n < len(phrases); n++ {
		stacks[n] = stacks[n] || phrases[n].first == phrases[n-1].first && phrases[n].last == phrases[n-1].last
	}
	return stacks
}

// continues weighs whether a phrase of line i is the next line of a heading.
func (r *region) continues(b *block, p *phrase, i int) float64 {
	last := b.phrases[len(b.phrases)-1]
	y := p.box.MidY()
	// One box of a ruled header holds one heading.
	if r.scanned && p.first > 0 && p.last+1 < len(r.cols) && r.walled(p.first, y) && r.walled(p.last+1, y) && !p.unit() && !r.lines[i].counts() &&
		r.level.cover(last.box.MidY(), y, extent{r.cols[p.first].from, r.cols[p.last].to}) < drawn {
		return beyondDoubt
	}
	// Words in lower case or in brackets go on with the heading in their box.
	if r.framed() && opening(p.text) < inDigits && count(p.words, telling) > 2 && !p.unit() && r.level.cover(last.box.MidY(), y, across(r.box)) == 0 {
		return beyondDoubt
	}
	if r.writtenNext(last, p) && !r.level.passes(last.box.MidY(), y, p.box.MidX()) {
		return beyondDoubt
	}
	l, e := r.lines[i], r.note()
	next := r.lines[min(r.head+1, len(r.lines)-1)]
	e.Add("gap", (p.box.Top-last.box.Bottom)/r.em)
	e.Add("over the body's gap", (p.box.Top-last.box.Bottom-next.box.Top+r.lines[r.head].box.Bottom)/r.em)
	e.Is("framed", r.framed())
	e.Is("rule between", r.level.passes(last.box.MidY(), p.box.MidY(), p.box.MidX()))
	e.Is("underlined", slices.ContainsFunc(r.level.between(last.box.MidY(), p.box.MidY()), func(s stroke) bool { return r.sameEnds(s.extent, last.across()) }))
	e.Add("rule across", r.level.cover(last.box.MidY(), p.box.MidY(), across(r.box)))
	e.Add("shade between", r.shades.cover(last.box.MidY(), p.box.MidY(), p.across()))
	e.Count("lines to the body", r.head-i)
	e.Count("lines so far", len(b.phrases))
	e.Count("columns", p.last-p.first+1)
	e.Is("stub", p.first == 0)
	e.Count("start", opening(p.text))
	e.Count("end over", ending(last))
	e.Count("kind", int(p.kind))
	e.Count("kind over", int(last.kind))
	e.Is("unit", p.unit())
	e.Is("as bold", p.bold == last.bold)
	e.Add("size", p.size/last.size)
	e.Share("phrases", len(l.phrases), len(r.cols))
	e.Share("units", l.traits().units, len(l.phrases))
	e.Share("figures", l.traits().figures, len(l.phrases))
	e.Share("in lower case", count(l.phrases, func(o *phrase) bool { return lowerCase(o.text) }), len(l.phrases))
	e.Share("in brackets", count(l.phrases, func(o *phrase) bool { return opening(o.text) == inBrackets }), len(l.phrases))
	e.Count("twins", count(l.phrases, func(o *phrase) bool { return o.text == p.text }))
	e.Add("spare", (r.cols[p.last].to-r.cols[p.first].from-last.box.Width()-p.words[0].Box.Width())/r.em)
	return r.ask(odds.Stack, func() (x, y []*packed.Word) { return last.words, p.words })
}

// counts reports whether a line numbers the columns.
func (l *line) counts() bool {
	var k look
	k.lookAlong(l)
	return k.counts
}

// settleHeadings lets each heading reach down to the next, and gives the header's rows their heights.
func (r *region) settleHeadings(blocks []*block) {
	depth := len(r.rows)
	below := slices.Repeat([]int{depth}, len(r.cols))
	for _, b := range slices.Backward(blocks) {
		b.bottom = max(slices.Min(below[b.first:b.last+1])-1, b.top)
		for c := b.first; c <= b.last; c++ {
			below[c] = b.top
		}
		if b.top == b.bottom {
			r.rows[b.top].extent = r.rows[b.top].union(down(b.box))
		}
	}
	for i := range r.rows {
		if r.rows[i].extent == (extent{}) {
			r.rows[i].extent = down(r.lines[0].box)
		}
	}
	r.rows[depth-1].to = max(r.rows[depth-1].to, r.lines[r.head-1].box.Bottom)
}
