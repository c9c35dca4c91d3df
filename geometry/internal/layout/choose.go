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
		return !r.worthDelivering() && !slices.ContainsFunc(all, r.completes) || r.scrapOf(all) || !r.framed() && slices.ContainsFunc(s.blocked, func(b page.Box) bool { return 2*b.Intersect(r.box).Area() > b.Area() })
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

// completes reports whether a region that may be a table is the whole of what a likely one is a piece of.
func (r *region) completes(o *region) bool {
	return r.table > -closeCall && r.whole > max(o.whole+2*closeCall, 0) && !r.pictured && encloses(r.box, o.box) && o.worthDelivering()
}

// scrapOf reports whether a region is a small piece of one that is a chart or a list of contents.
func (r *region) scrapOf(others []*region) bool {
	unsure := r.whole < 0 && r.head == 0 || r.pictured && r.score() < worded
	return unsure && len(r.grid.Cells) < 2*leastCells && slices.ContainsFunc(others, func(o *region) bool {
		return o.pictured && o.table < -2*closeCall && encloses(o.box, r.box) && o != r
	})
}

// partOf reports whether another region holds this one, and is a grid of boxes, or adds
// more rows of its lattice, its header or the amounts that stand beside its rows.
func (r *region) partOf(o *region) bool {
	if o.boxed && o.whole > 0 && encloses(o.box, r.box) && (!r.boxed || o.whole > r.whole+closeCall && len(o.rows) == len(r.rows)) {
		return true
	}
	if o.whole > 0 && o.addsRows(r) {
		return true
	}
	under := r.head == 0 && o.head > 0 && len(o.lines)-o.head == len(r.lines) && len(o.cols) == len(r.cols) && o.box.Bottom == r.box.Bottom
	if under && widest(o.lines[:o.head]) > 1 && o.whole > max(r.whole-2*closeCall, 0) {
		return true
	}
	if more := len(o.cols) - len(r.cols); more < 0 || more > 2 || o.box.Width() <= r.box.Width() || o.whole < -closeCall || !encloses(o.box.Grow(0, r.em), r.box) {
		return false
	}
	_, flanked := r.flanked(outside(inside(r.words, o.box), []page.Box{r.box}))
	return flanked
}

// addsRows reports whether a region holds another, and more amounts over or under that in the same born-digital lattice.
func (r *region) addsRows(o *region) bool {
	if r.scanned || !r.framed() || !o.framed() || !encloses(r.box, o.box) || 2*o.box.Width() < r.box.Width() {
		return false
	}
	more := 0
	for _, l := range r.lines {
		more += count(l.phrases, (*phrase).stated) * one(!down(o.box).has(l.mid()))
	}
	// A grid that is drawn inside a cell is a table of its own.
	own := func(b page.Box) bool {
		return encloses(b.Grow(r.em, r.em), o.box) != encloses(b.Grow(r.em, r.em), r.box)
	}
	tied := slices.ContainsFunc(r.upright.between(r.frame.X0-r.em, r.frame.X1+r.em), func(u stroke) bool {
		return u.has(r.lines[0].mid()) && u.has(r.lines[len(r.lines)-1].mid())
	})
	// Two grids may stand so close that their rules seem to be joined.
	rules := slices.DeleteFunc(slices.Clone(r.level.between(r.box.Top, r.box.Bottom)), func(rule stroke) bool { return !r.long(rule) })
	single := len(slices.CompactFunc(rules, func(a, b stroke) bool { return abs(a.at-b.at) < r.em })) == len(rules)
	return more > 1 && tied && single && !slices.ContainsFunc(r.frames, own)
}

// yieldTo makes a region less whole than a table at its foot that has a header and columns of its own.
func (r *region) yieldTo(parts []*region) {
	for _, o := range parts {
		if o.head > 0 && o.whole > max(r.whole, 0) && len(o.cols) != len(r.cols) && o.box.Top > r.box.Top && o.box.Bottom == r.box.Bottom && !r.addsRows(o) {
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
