package layout

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/wording"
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
		apart := r.unitLine(i)
		for _, p := range l.phrases {
			b := above[p.first]
			if b == nil || !r.stacks(b, p, above) || apart && (p.unit() || strings.ContainsAny(p.text, "([")) && b.box.Bottom < p.box.MidY() {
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

// stacks reports whether a phrase is the next line of the heading above it.
func (r *region) stacks(b *block, p *phrase, above []*block) bool {
	if slices.ContainsFunc(above[p.first:p.last+1], func(o *block) bool { return o != b }) {
		return false
	}
	last := b.phrases[len(b.phrases)-1]
	if last.box.Bottom > p.box.MidY() {
		return true
	}
	if b.first != p.first || b.last != p.last {
		return false
	}
	if gap := p.box.Top - last.box.Bottom; gap > 0.6*r.em && !lowerCase(p.text) && !r.framed() && !wording.Unfinished(last.words[len(last.words)-1].Text) {
		return false
	}
	return !r.level.passes(last.box.MidY(), p.box.MidY(), p.box.MidX()) || r.underlined(last, p)
}

// underlined reports whether the only rule under a phrase is as long as its words.
func (r *region) underlined(a, b *phrase) bool {
	return !slices.ContainsFunc(r.level.between(a.box.MidY(), b.box.MidY()), func(s stroke) bool {
		return s.has(b.box.MidX()) && abs(s.length()-a.box.Width()) > 0.4*r.em
	})
}

// unitLine reports whether the header's last line is a row of units, set apart from the headings.
func (r *region) unitLine(i int) bool {
	if i == 0 || i != r.head-1 {
		return false
	}
	units := count(r.lines[i].phrases, (*phrase).unit)
	gap := r.lines[i].box.Top - r.lines[i-1].box.Bottom
	return units > 1 && 3*units >= len(r.lines[i].phrases) && (!r.tight(i) || !r.framed() && gap > 0.3*r.em && gap > r.leastBodyGap()-0.1*r.em)
}

// leastBodyGap is the least white space between the first lines of the body.
func (r *region) leastBodyGap() float64 {
	least := r.em
	for i := r.head + 1; i < min(len(r.lines), r.head+30); i++ {
		if gap := r.lines[i].box.Top - r.lines[i-1].box.Bottom; gap > 0 && r.data(r.lines[i]) && r.data(r.lines[i-1]) {
			least = min(least, gap)
		}
	}
	return least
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
