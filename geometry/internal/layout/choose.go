package layout

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/crossfoot/crossfoot/page"
)

// choose takes the offers that are tables, the most nearly whole first, unless they overlap one that was taken.
// again says that one which lost reaches well beyond the winners, so that what is left of it may be a table too.
// Unless the round is the last, a lesser offer for that rest waits for what the next round makes of it.
func (s *scene) choose(offers []*region, last bool) (chosen []*region, again bool) {
	all := offers
	offers = slices.DeleteFunc(slices.Clone(offers), func(r *region) bool {
		return !r.worthDelivering() || r.scrapOf(all) || !r.framed() && slices.ContainsFunc(s.blocked, func(b page.Box) bool { return 2*b.Intersect(r.box).Area() > b.Area() })
	})
	rivals := slices.Clone(offers)
	offers = slices.DeleteFunc(offers, func(r *region) bool { return slices.ContainsFunc(rivals, r.partOf) })
	slices.SortStableFunc(offers, func(a, b *region) int { return cmp.Compare(b.merit(), a.merit()) })
	var lost []*region
	for _, r := range offers {
		switch {
		case slices.ContainsFunc(chosen, r.overlaps):
			lost = append(lost, r)
		case !last && r.whole < closeCall && slices.ContainsFunc(lost, r.overlaps):
			again = true
		default:
			chosen = append(chosen, r)
		}
	}
	return chosen, again || slices.ContainsFunc(lost, func(r *region) bool {
		return count(r.lines, func(l *line) bool {
			return count(l.phrases, func(p *phrase) bool {
				return !slices.ContainsFunc(chosen, func(o *region) bool { return holds(o.box, p.box) })
			}) > 1
		}) > 1
	})
}

// overlaps reports whether two regions have a phrase in common, or one lies across the other without being ruled off inside it.
func (r *region) overlaps(o *region) bool {
	shared := r.box.Intersect(o.box)
	within := func(l *line) bool {
		return slices.ContainsFunc(l.phrases, func(p *phrase) bool { return holds(shared, p.box) })
	}
	return shared.Area() > 0 && slices.ContainsFunc(r.lines, within) && slices.ContainsFunc(o.lines, within)
}

// What a region with few figures or none must score. Most pages have no table, and much on them lines up.
const (
	worded = 1.75
	// Cards and addresses side by side look like a header and one row.
	oneRow = 3
)

// score adds to the odds of a table some of those of a whole one: scraps of other things often look a little like the first, but seldom like the second.
func (r *region) score() float64 { return r.table + r.whole/2 }

// figures counts the entries of the columns of figures. With no header, those of the first may only number a list.
func (r *region) figures() int {
	n := 0
	for _, c := range r.cols[1-min(r.head, 1):] {
		n += c.figures * one(c.numeric() && !r.contents)
	}
	return n
}

// worthDelivering reports whether a region is likely a table, or has so many figures that it is better delivered with a flag than lost.
func (r *region) worthDelivering() bool {
	switch figures := r.figures(); {
	case figures > leastLeftOut:
		// The odds of a scan are less exact. Too few rows to flag a page for are delivered if they have a header.
		look := r.worthALook(r.lines)
		return (r.table > 0 || look) && (r.scanned || r.score() > 0 || !look && r.head > 0 && !r.pictured)
	case figures == 0 && len(r.rows) == 2 && !r.boxed:
		return r.score() > oneRow
	case figures > 1 || figures > 0 && r.scanned:
		return r.score() > 0 && (r.table > 0 || r.table > -closeCall && r.fullGrid()) || r.scanned && r.worthALook(r.lines)
	}
	return r.table > 0 && r.score() > worded
}

// scrapOf reports whether a region is a small piece of one that is a chart or a list of contents.
func (r *region) scrapOf(others []*region) bool {
	return r.whole < 0 && r.head == 0 && len(r.grid.Cells) < 2*leastCells && slices.ContainsFunc(others, func(o *region) bool {
		return o.pictured && o.table < -2*closeCall && encloses(o.box, r.box) && o != r
	})
}

// partOf reports whether another region holds this one, and is a grid of boxes,
// or adds its header or the amounts that stand beside its rows.
func (r *region) partOf(o *region) bool {
	if o.boxed && !r.boxed && o.whole > 0 && encloses(o.box, r.box) {
		return true
	}
	under := r.head == 0 && o.head > 0 && len(o.lines)-o.head == len(r.lines) && len(o.cols) == len(r.cols) && o.box.Bottom == r.box.Bottom
	if under && widest(o.lines[:o.head]) > 1 && o.whole > max(r.whole-2*closeCall, 0) {
		return true
	}
	if more := len(o.cols) - len(r.cols); more < 1 || more > 2 || o.whole < -closeCall || !encloses(o.box.Grow(0, r.em), r.box) {
		return false
	}
	_, flanked := r.flanked(outside(inside(r.words, o.box), []page.Box{r.box}))
	return flanked
}

// yieldTo makes a region less whole than a table at its foot that has a header and columns of its own.
func (r *region) yieldTo(parts []*region) {
	for _, o := range parts {
		if o.head > 0 && o.whole > max(r.whole, 0) && len(o.cols) != len(r.cols) && o.box.Top > r.box.Top && o.box.Bottom == r.box.Bottom {
			r.whole = o.whole - 2*closeCall
		}
	}
}

// merit ranks regions that overlap. Of two that are alike, the larger is ahead.
func (r *region) merit() float64 {
	n := uint64(min(phraseCount(r.lines), math.MaxUint16))
	doublings := float64(bits.Len64(n*n*n*n)) / 4
	return min(r.whole, r.table-2*closeCall) + doublings/2
}
