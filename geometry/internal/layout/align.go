package layout

import (
	"cmp"
	"slices"

	"github.com/crossfoot/crossfoot/page"
)

// fromAlignment grows tables from the best-aligned lines. depth counts the times
// that the words were already parted into tables side by side.
func (s *scene) fromAlignment(words []*page.Word, depth int) []*Grid {
	all := s.lines(words)
	lines, prose := s.withoutProse(all)
	if !slices.ContainsFunc(lines, func(l *line) bool { return !l.lone() }) {
		return nil
	}
	if left, right, ok := s.pageColumns(all, prose); ok && depth < deepestParting {
		s.blocked = append(s.blocked, left, right)
		grids := s.fromAlignment(outside(words, []page.Box{left, right}), depth+1)
		s.blocked = s.blocked[:len(s.blocked)-2]
		return slices.Concat(grids, s.fromAlignment(inside(words, left), depth+1), s.fromAlignment(inside(words, right), depth+1))
	}
	used := make([]bool, len(lines))
	tried := make([]bool, len(lines))
	var grids []*Grid
	for _, seed := range seeds(lines) {
		if used[seed] || tried[seed] {
			continue
		}
		g := &growth{scene: s, lines: lines, used: used, blocked: slices.Concat(s.blocked, prose), from: seed, to: seed}
		g.grow()
		found := s.fromGrowth(g, words, depth)
		for i := g.from; i <= g.to; i++ {
			tried[i], used[i] = true, len(found) > 0
		}
		grids = append(grids, found...)
	}
	return grids
}

func (s *scene) fromGrowth(g *growth, words []*page.Word, depth int) []*Grid {
	if g.from == g.to {
		return nil
	}
	lines := g.lines[g.from : g.to+1]
	r := s.newRegion(lines, page.Box{})
	// What was taken for prose is a wrapped cell if it lies inside the table.
	if held := inside(words, r.box); len(held) > wordCount(lines) {
		r = s.newRegion(s.lines(held), page.Box{})
	}
	grid := r.cut()
	if x, ok := r.divide(); ok && depth < deepestParting {
		// The tables may be of different heights, and the taller may have been cut short.
		reach := r.box.Grow(r.em, 2.5*r.em)
		var near []*line
		for i, l := range g.lines {
			if !g.used[i] && down(reach).has(l.mid()) && (i >= g.from && i <= g.to || !slices.ContainsFunc(l.phrases, func(p *phrase) bool { return p.across().has(x) })) {
				near = append(near, l)
			}
		}
		left, right, words := reach, reach, wordsOf(near)
		left.X1, right.X0 = x, x
		return append(s.fromAlignment(inside(words, left), depth+1), s.fromAlignment(inside(words, right), depth+1)...)
	}
	return r.tables(grid)
}

// tables gives the region's grid if it is a table, or those of its parts if its header comes again.
func (r *region) tables(grid *Grid) []*Grid {
	var grids []*Grid
	for end, at, twice := r.secondHeader(); twice; end, at, twice = r.secondHeader() {
		first := r.newRegion(r.lines[:end], page.Box{})
		grids = append(grids, first.tables(first.cut())...)
		r = r.newRegion(r.lines[at:], page.Box{})
		grid = r.cut()
	}
	if r.isTable(grid) {
		grids = append(grids, grid)
	}
	return grids
}

// seeds orders the lines of several phrases by how well they line up with their neighbours.
func seeds(lines []*line) []int {
	support := make([]int, len(lines))
	var order []int
	for i, l := range lines {
		for j := max(i-3, 0); j < min(i+4, len(lines)) && !l.lone() && !addressLine(l); j++ {
			if j != i && abs(lines[j].mid()-l.mid()) < 10*l.phrases[0].size {
				support[i] += aligned(l, lines[j])
			}
		}
		if support[i] > 0 {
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
			if score, pairs = score+1, pairs+1; p.kind == figure {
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
