package layout

import (
	"cmp"
	"slices"

	"github.com/crossfoot/crossfoot/page"
)

// lattices bounds each set of connected rules that has an upright inside it, smallest first.
func (s *scene) lattices() []page.Box {
	group := make([]int, len(s.level)+len(s.upright))
	for i := range group {
		group[i] = i
	}
	root := func(i int) int {
		for group[i] != i {
			i, group[i] = group[i], group[group[i]]
		}
		return i
	}
	slack := touching * s.em
	for u, upright := range s.upright {
		from, _ := slices.BinarySearchFunc(s.level, upright.from-slack, func(r stroke, y float64) int { return cmp.Compare(r.at, y) })
		for l := from; l < len(s.level) && s.level[l].at <= upright.to+slack; l++ {
			if s.level[l].from-slack <= upright.at && upright.at <= s.level[l].to+slack {
				group[root(l)] = root(len(s.level) + u)
			}
		}
	}
	boxes, levels := make([]page.Box, len(group)), make([]int, len(group))
	for l, r := range s.level {
		boxes[root(l)] = boxes[root(l)].Union(page.Box{X0: r.from, Top: r.at, X1: r.to, Bottom: r.at})
		levels[root(l)]++
	}
	for u, r := range s.upright {
		at := root(len(s.level) + u)
		boxes[at] = boxes[at].Union(page.Box{X0: r.at, Top: r.from, X1: r.at, Bottom: r.to})
	}
	var found []page.Box
	for u, r := range s.upright {
		at := root(len(s.level) + u)
		if b := boxes[at]; levels[at] >= 2 && r.at > b.X0+s.em && r.at < b.X1-s.em {
			found, levels[at] = append(found, b), 0
		}
	}
	found = s.stacked(found)
	slices.SortStableFunc(found, func(a, b page.Box) int { return cmp.Compare(a.Area(), b.Area()) })
	return found
}

// stacked joins lattices of one width that only a double rule parts.
func (s *scene) stacked(boxes []page.Box) []page.Box {
	slices.SortStableFunc(boxes, func(a, b page.Box) int { return cmp.Compare(a.Top, b.Top) })
	var out []page.Box
	for _, b := range boxes {
		at := slices.IndexFunc(out, func(a page.Box) bool {
			return abs(a.X1-b.X1) < s.em && abs(a.X0-b.X0) < s.em && b.Top-a.Bottom < padding*s.em
		})
		if at < 0 {
			out = append(out, b)
		} else {
			out[at] = out[at].Union(b)
		}
	}
	return out
}

// sameEnds reports whether two rules were drawn alike.
func (s *scene) sameEnds(a, b extent) bool {
	return abs(a.from-b.from) < s.slack() && abs(a.to-b.to) < s.slack()
}

// covered is the greatest share of a box that one of some others holds.
func covered(box page.Box, others []page.Box) float64 {
	most := 0.0
	for _, o := range others {
		most = max(most, o.Intersect(box).Area())
	}
	return most / max(box.Area(), hair)
}

// frameOf bounds the lattices that a box of lines fills, if they hold most of it. It stops at a title or note that shares them.
func (s *scene) frameOf(box page.Box) page.Box {
	var frame page.Box
	held := 0.0
	for _, b := range s.frames {
		if shared := b.Intersect(box); shared.Area() > 0 && 2*shared.Width() > box.Width() {
			frame, held = frame.Union(b), held+shared.Area()
			if encloses(b, box) {
				frame = b
				break
			}
		}
	}
	if held < drawn*box.Area() || held == 0 {
		return page.Box{}
	}
	if frame.X0 < box.X0 && len(inside(s.words, page.Box{X0: frame.X0, X1: box.X0, Top: box.Top, Bottom: box.Bottom})) > 0 {
		frame.X0 = box.X0
	}
	if frame.X1 > box.X1 && len(inside(s.words, page.Box{X0: box.X1, X1: frame.X1, Top: box.Top, Bottom: box.Bottom})) > 0 {
		frame.X1 = box.X1
	}
	for _, w := range inside(s.words, frame) {
		if y := w.Box.MidY(); y < box.Top {
			frame.Top = max(frame.Top, w.Box.Bottom)
		} else if y > box.Bottom {
			frame.Bottom = min(frame.Bottom, w.Box.Top)
		}
	}
	return frame
}
