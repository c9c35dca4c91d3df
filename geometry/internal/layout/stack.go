package layout

import (
	"cmp"
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/wording"
	"github.com/crossfoot/crossfoot/page"
)

// widestPanelGap is the most white space, in ems, between two panels of one table.
const widestPanelGap = 3.5

// joinPanels makes one grid of each that has no header and the one just over it, if their columns agree.
func (s *scene) joinPanels(grids []*Grid) []*Grid {
	slices.SortStableFunc(grids, func(a, b *Grid) int { return cmp.Compare(a.Bands[0], b.Bands[0]) })
	var runs [][]*Grid
	for _, g := range grids {
		if g.Header == 0 {
			g = s.withHeader(g, grids)
		}
		at := slices.IndexFunc(runs, func(run []*Grid) bool { return s.panelOf(run[0], run[len(run)-1], g) })
		if at < 0 {
			at, runs = len(runs), append(runs, nil)
		}
		runs[at] = append(runs[at], g)
	}
	var out []*Grid
	for _, run := range runs {
		if len(run) > 1 {
			var box, frame page.Box
			for _, g := range run {
				box = box.Union(g.Box())
			}
			if !slices.ContainsFunc(run, func(g *Grid) bool { return !g.framed }) {
				frame = box
			}
			run[0] = s.newRegion(s.lines(inside(s.words, box)), frame).cut()
		}
		out = append(out, run[0])
	}
	return out
}

// panelOf reports whether g goes on with the table that starts with first and so far ends with last.
func (s *scene) panelOf(first, last, g *Grid) bool {
	a, b := last.Box(), g.Box()
	gap := b.Top - a.Bottom
	if g.Header > 0 || first.Header == 0 || gap < -s.em || gap > widestPanelGap*s.em || abs(a.X1-b.X1) > 2*s.em || len(g.Edges) < 4 {
		return false
	}
	between := s.lines(inside(s.words, page.Box{X0: min(a.X0, b.X0), X1: a.X1, Top: a.Bottom, Bottom: b.Top}))
	if len(between) > 1 || len(between) == 1 && (!between[0].lone() || len(between[0].phrases[0].words) > 6 || wording.Caption(between[0].text()) || between[0].phrases[0].size > 1.2*s.em) {
		return false
	}
	// Each column must lie in one of its own in the first panel.
	to := slices.Repeat([]int{-1}, len(g.Edges)-1)
	for _, c := range g.Cells {
		if c.ColSpan > 1 || c.Col == 0 {
			continue
		}
		at, _ := slices.BinarySearch(first.Edges, c.Words[len(c.Words)-1].Box.MidX())
		if to[c.Col] >= 0 && to[c.Col] != at {
			return false
		}
		to[c.Col] = at
	}
	to = slices.DeleteFunc(to, func(at int) bool { return at < 0 })
	return len(to) == len(slices.Compact(slices.Clone(to))) && 3*len(to) >= 2*(len(first.Edges)-2)
}

// withHeader cuts a grid again with the headings that stand a little way over it, if any do.
func (s *scene) withHeader(g *Grid, others []*Grid) *Grid {
	box := g.Box()
	above := page.Box{X0: box.X0 - s.em, X1: box.X1 + s.em, Top: box.Top - 7*s.em, Bottom: box.Top}
	named, top := map[int]bool{}, box.Top
	for _, l := range slices.Backward(s.lines(inside(s.words, above))) {
		reach := 0.5 * s.em
		if top == box.Top {
			reach = 2.5 * s.em
		}
		taken := slices.ContainsFunc(others, func(o *Grid) bool { return holds(o.Box(), l.box) }) || slices.ContainsFunc(s.taken, func(b page.Box) bool { return holds(b, l.box) })
		if taken || top-l.box.Bottom > reach || labelled(l) || slices.ContainsFunc(l.phrases, func(p *phrase) bool { return p.money() || g.crossedBy(p, s.em) }) {
			break
		}
		for _, p := range l.phrases {
			at, _ := slices.BinarySearch(g.Edges, p.box.MidX())
			named[at] = true
		}
		top = l.box.Top
	}
	if len(named) < 3 || 3*len(named) < 2*(len(g.Edges)-2) {
		return g
	}
	box.Top = top
	frame := page.Box{}
	if g.framed {
		frame = box
	}
	return s.newRegion(s.lines(inside(s.words, box)), frame).cut()
}

// crossedBy reports whether a phrase reaches well across one of the grid's boundaries.
func (g *Grid) crossedBy(p *phrase, em float64) bool {
	at, _ := slices.BinarySearch(g.Edges, p.box.X0+em)
	return at < len(g.Edges) && g.Edges[at] < p.box.X1-em
}
