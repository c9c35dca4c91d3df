package layout

import (
	"cmp"
	"slices"

	"github.com/crossfoot/crossfoot/page"
)

const (
	// deepestParting bounds how often the words of a page are parted into columns.
	deepestParting = 5
	// beyondDoubt is the log odds from which a lattice or a paragraph needs no rival.
	beyondDoubt = 4.5
)

// proposer is what offered a region.
type proposer int

const (
	byAlignment proposer = iota
	byRack
	byLattice
	byFlanks
)

// propose offers regions among some words, generously. They may overlap.
func (s *scene) propose(words []*page.Word) []*region {
	var offers []*region
	for _, box := range s.frames {
		offers = append(offers, s.fromLattice(words, box)...)
	}
	if s.opts.Strategy == "lines" {
		return offers
	}
	// Most ruled tables are beyond doubt, and a rival for them is not worth its time.
	defer func(blocked []page.Box) { s.blocked = blocked }(s.blocked)
	for _, r := range offers {
		if min(r.table, r.whole) > beyondDoubt {
			s.blocked, words = append(slices.Clip(s.blocked), r.box), outside(words, []page.Box{r.box})
		}
	}
	for _, box := range s.frames {
		offers = append(offers, s.fromFlanks(words, box)...)
	}
	for _, box := range s.racks {
		offers = append(offers, s.fromRack(words, box)...)
	}
	return append(offers, s.fromAlignment(words, 0)...)
}

// fromLattice offers the lines that a lattice divides, and those others in it that go with them.
func (s *scene) fromLattice(words []*page.Word, box page.Box) []*region {
	// A grid that was drawn inside a cell is a table of its own. In a scan it is a piece of this one, whose joints have faded.
	inner := slices.DeleteFunc(slices.Clone(s.frames), func(b page.Box) bool { return s.scanned || b == box || box.Union(b) != box })
	lines, uprights := s.lines(outside(inside(words, box), inner)), s.upright.between(box.X0+s.em, box.X1-s.em)
	divided := func(l *line) bool {
		return slices.ContainsFunc(uprights, func(r stroke) bool { return r.has(l.mid()) && !l.crosses(r.at, s.em) })
	}
	first, last := slices.IndexFunc(lines, divided), len(lines)-1
	if first < 0 {
		return nil
	}
	for !divided(lines[last]) {
		last--
	}
	g := &growth{scene: s, lines: lines, from: first, to: last}
	g.grow()
	return []*region{s.offer(g.lines[g.from:g.to+1], g, byLattice)}
}

// fromRack offers what grows from the lines of a rack, within its width. Its header may stand over the first rule, and a row under the last.
func (s *scene) fromRack(words []*page.Word, box page.Box) []*region {
	reach := box.Grow(0, farRow*s.em)
	// A line that runs on beyond the rack's ends is no row of it, and must not be cut to look like one.
	for _, l := range s.allLines() {
		switch {
		case down(box).has(l.mid()) || !l.crosses(box.X0, 0) && !l.crosses(box.X1, 0):
		case l.mid() < box.Top:
			reach.Top = max(reach.Top, min(l.box.Bottom, box.Top))
		default:
			reach.Bottom = min(reach.Bottom, max(l.box.Top, box.Bottom))
		}
	}
	lines := s.lines(inside(words, reach))
	// Between rules even a header with nothing under it may start a table.
	starts := slices.DeleteFunc(seeds(lines, 0), func(i int) bool { return !down(box.Grow(0, 2*s.em)).has(lines[i].mid()) })
	return s.grown(lines, starts, nil, words, byRack, 0)
}

// fromFlanks offers a lattice with the lattices that have the same rows, and with what stands level with those rows. A
// heavy or pale divider breaks a table's rules, and its stub or its totals may lie outside them.
func (s *scene) fromFlanks(words []*page.Word, box page.Box) []*region {
	own := s.lines(inside(words, box))
	if len(own) < leastLeftOut {
		return nil
	}
	level := func(w *page.Word) bool {
		return slices.ContainsFunc(own, func(l *line) bool { return s.inLine(l.box.Bottom, w.Box.Bottom) })
	}
	band := box
	for _, b := range s.frames {
		if 2*down(b).overlap(down(box)) > max(b.Height(), box.Height()) {
			band = band.Union(b)
		}
	}
	for _, side := range []extent{{s.ink.X0, band.X0}, {band.X1, s.ink.X1}} {
		beside := inside(words, page.Box{X0: side.from, X1: side.to, Top: band.Top, Bottom: band.Bottom})
		if beside = picked(beside, level); 2*len(beside) > len(own) {
			band = band.Union(bound(s.lines(beside)))
		}
	}
	lines := s.lines(inside(words, band))
	first, last := slices.IndexFunc(lines, func(l *line) bool { return !l.lone() }), len(lines)-1
	if band == box || first < 0 {
		return nil
	}
	for lines[last].lone() {
		last--
	}
	g := &growth{scene: s, lines: lines, from: first, to: last}
	g.grow()
	return []*region{s.offer(g.lines[g.from:g.to+1], g, byFlanks)}
}

// fromAlignment grows regions from the best-aligned lines that are not prose. depth counts the times
// that the words were already parted into columns of the page.
func (s *scene) fromAlignment(words []*page.Word, depth int) []*region {
	all := s.lines(words)
	lines, prose, least := s.withoutProse(all, 0)
	var offers []*region
	// What is not surely prose may be a table's labels.
	if least < beyondDoubt && depth == 0 {
		lines, prose, _ := s.withoutProse(all, beyondDoubt)
		offers = s.grown(lines, seeds(lines, 1), prose, words, byAlignment, depth)
	}
	if left, right, ok := s.pageColumns(all, prose); ok && depth < deepestParting {
		s.blocked = append(s.blocked, left, right)
		offers = append(offers, s.fromAlignment(outside(words, []page.Box{left, right}), depth+1)...)
		s.blocked = s.blocked[:len(s.blocked)-2]
		return slices.Concat(offers, s.fromAlignment(inside(words, left), depth+1), s.fromAlignment(inside(words, right), depth+1))
	}
	return append(offers, s.grown(lines, seeds(lines, 1), prose, words, byAlignment, depth)...)
}

// grown offers the region that grows from each seed which no earlier one has reached.
func (s *scene) grown(lines []*line, starts []int, prose []page.Box, words []*page.Word, by proposer, depth int) []*region {
	var offers []*region
	tried := make([]bool, len(lines))
	for _, seed := range starts {
		if tried[seed] {
			continue
		}
		g := &growth{scene: s, lines: lines, prose: prose, from: seed, to: seed}
		g.grow()
		for i := g.from; i <= g.to; i++ {
			tried[i] = true
		}
		if g.from == g.to {
			continue
		}
		own := lines[g.from : g.to+1]
		// What was taken for prose is a wrapped cell if it lies inside the table.
		if held := inside(words, bound(own)); len(prose) > 0 && len(held) > wordCount(own) {
			if own = s.lines(held); len(own) == 0 {
				continue
			}
		}
		r := s.offer(own, g, by)
		if offers = append(offers, r); r.divides && depth < deepestParting {
			offers = append(offers, s.halves(r, words, depth)...)
		}
		if r.mixed() && g.mayPart() && depth < deepestParting {
			for _, part := range [][]*line{lines[g.from:g.seam], lines[g.seam : g.to+1]} {
				parts := s.grown(part, seeds(part, 1), prose, words, by, depth+2)
				offers = append(offers, slices.DeleteFunc(parts, func(o *region) bool { return o.whole < r.whole })...)
			}
		}
	}
	return offers
}

// halves offers what lies on either side of the gutter that may divide a region. The two may be of different heights.
func (s *scene) halves(r *region, words []*page.Word, depth int) []*region {
	reach := r.box.Grow(r.em, near*r.em)
	own := wordsOf(slices.DeleteFunc(slices.Clone(s.lines(inside(words, reach))), func(l *line) bool { return l.crosses(r.division, 0) }))
	left, right := reach, reach
	left.X1, right.X0 = r.division, r.division
	return append(s.fromAlignment(inside(own, left), depth+1), s.fromAlignment(inside(own, right), depth+1)...)
}

// offerKey tells regions apart, so that one that several proposers offer is cut once.
type offerKey struct {
	box   page.Box
	words int
}

// offer cuts some lines into a grid, and weighs it.
func (s *scene) offer(lines []*line, g *growth, by proposer) *region {
	key := offerKey{bound(lines), wordCount(lines)}
	if r, ok := s.offered[key]; ok {
		return r
	}
	r := s.newRegion(lines)
	for _, l := range g.unsure {
		r.doubt(page.LayoutUnsure, l.phrases)
	}
	r.cut()
	r.division, r.divides = r.divide()
	r.judge(g, by)
	s.offered[key] = r
	return r
}

// choose takes the offers that are tables, the most nearly whole first, unless they overlap one that was taken.
// again says that one which lost reaches well beyond the winners, so that what is left of it may be a table too.
// Unless the round is the last, a lesser offer for that rest waits for what the next round makes of it.
func (s *scene) choose(offers []*region, last bool) (chosen []*region, again bool) {
	offers = slices.DeleteFunc(slices.Clone(offers), func(r *region) bool {
		return !r.worthDelivering() || !r.framed() && slices.ContainsFunc(s.blocked, func(b page.Box) bool { return 2*b.Intersect(r.box).Area() > b.Area() })
	})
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

// seeds orders the lines of several phrases by how well they line up with their neighbours, down to the least support.
func seeds(lines []*line, least int) []int {
	const neighbours = 3
	support := make([]int, len(lines))
	var order []int
	for i, l := range lines {
		for j := max(i-neighbours, 0); j <= min(i+neighbours, len(lines)-1); j++ {
			if j != i {
				support[i] += aligned(l, lines[j])
			}
		}
		if support[i] >= least && !l.lone() || support[i] == 0 && len(l.phrases) > 2 && !l.spaced(justifiedGap) {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(support[b], support[a]) })
	return order
}

// aligned scores the phrases of a that stand over or under one of b, if two do. Figures count double.
func aligned(a, b *line) int {
	score, pairs, j := 0, 0, 0
	for _, p := range a.phrases {
		for j < len(b.phrases) && b.phrases[j].box.X1 <= p.box.X0 {
			j++
		}
		if j < len(b.phrases) && b.phrases[j].box.X0 < p.box.X1 && (j+1 == len(b.phrases) || b.phrases[j+1].box.X0 >= p.box.X1) {
			if score, pairs = score+1, pairs+1; p.kind == numeral {
				score++
			}
			j++
		}
	}
	if pairs < 2 {
		return 0
	}
	return score
}

// bound is the least box that holds the lines' phrases.
func bound(lines []*line) page.Box {
	var box page.Box
	for _, l := range lines {
		for _, p := range l.phrases {
			box = box.Union(p.box)
		}
	}
	return box
}
