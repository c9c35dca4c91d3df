package layout

import (
	"cmp"
	"slices"

	"github.com/crossfoot/crossfoot/internal/packed"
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
	byRun
	byPieces
)

// propose offers regions among some words, generously. They may overlap.
func (s *scene) propose(words []*packed.Word) []*region {
	var offers []*region
	for _, box := range s.frames {
		offers = append(offers, s.fromLattice(words, box)...)
	}
	if s.opts.Strategy == "lines" {
		return offers
	}
	// Most ruled tables are beyond doubt, and a rival for them is not worth its time.
	defer func(blocked []page.Box) { s.blocked = blocked }(s.blocked)
	settle := func(offers []*region, whole float64) {
		for _, r := range offers {
			if r.table > beyondDoubt && (r.whole > whole || r.boxed && r.head > 0 && r.whole > 2*closeCall) {
				s.blocked, words = append(slices.Clip(s.blocked), r.box), outside(words, []page.Box{r.box})
			}
		}
	}
	settle(offers, beyondDoubt)
	for _, box := range s.frames {
		offers = append(offers, s.fromFlanks(words, box)...)
	}
	aligned := s.fromAlignment(words, 0)
	aligned = append(aligned, s.fromPieces(words, aligned)...)
	// A statement has a rack for the rules of each of its columns.
	settle(aligned, closeCall)
	for _, box := range s.racks {
		offers = append(offers, s.fromRack(words, box)...)
	}
	return append(offers, aligned...)
}

// fromLattice offers the lines that a lattice divides, and those others in it that go with them.
func (s *scene) fromLattice(words []*packed.Word, box page.Box) []*region {
	// A grid that was drawn inside a cell is a table of its own. In a scan it is a piece of this one, whose joints have faded.
	inner := slices.DeleteFunc(slices.Clone(s.frames), func(b page.Box) bool { return s.scanned || b == box || !encloses(box, b) })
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

// fromFlanks offers a lattice with the lattices that have the same rows, and with what stands level with those rows. A
// heavy or pale divider breaks a table's rules, and its stub or its totals may lie outside them.
func (s *scene) fromFlanks(words []*packed.Word, box page.Box) []*region {
	own := s.lines(inside(words, box))
	if len(own) < leastLeftOut {
		return nil
	}
	level := func(w *packed.Word) bool {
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
func (s *scene) fromAlignment(words []*packed.Word, depth int) []*region {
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
func (s *scene) grown(lines []*line, starts []int, prose []page.Box, words []*packed.Word, by proposer, depth int) []*region {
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
		if r.mixed(g) && g.mayPart() && depth < deepestParting {
			for _, part := range [][]*line{lines[g.from:g.seam], lines[g.seam : g.to+1]} {
				parts := s.grown(part, seeds(part, 1), prose, words, by, depth+2)
				r.yieldTo(parts)
				offers = append(offers, slices.DeleteFunc(parts, func(o *region) bool { return o.whole < r.whole && r.worthDelivering() })...)
			}
		}
	}
	return offers
}

// halves offers what lies on either side of the gutter that may divide a region. The two may be of different heights.
func (s *scene) halves(r *region, words []*packed.Word, depth int) []*region {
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
