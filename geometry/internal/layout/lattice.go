package layout

import (
	"cmp"
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/wording"
	"github.com/crossfoot/crossfoot/page"
)

// touching is how far short, in ems, a rule may stop of one that it meets.
const touching = 0.4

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

// stacked joins lattices of one width that only a double rule parts, and panels of rows to the lattice over them.
func (s *scene) stacked(boxes []page.Box) []page.Box {
	slices.SortStableFunc(boxes, func(a, b page.Box) int { return cmp.Compare(a.Top, b.Top) })
	var out, last []page.Box
	for _, b := range boxes {
		at := slices.IndexFunc(last, func(a page.Box) bool {
			return abs(a.X1-b.X1) < s.em && (abs(a.X0-b.X0) < s.em && b.Top-a.Bottom < 0.7*s.em || s.nextPanel(a, b))
		})
		if at < 0 {
			out, last = append(out, b), append(last, b)
		} else {
			out[at], last[at] = out[at].Union(b), b
		}
	}
	return out
}

// nextPanel reports whether lattice b has the upright rules of a, lies close under it
// with no more than a label in between, and starts with figures instead of a header.
func (s *scene) nextPanel(a, b page.Box) bool {
	if gap := b.Top - a.Bottom; gap < 0 || gap > (widestPanelGap+1)*s.em || a.X0 < b.X0-s.em {
		return false
	}
	inner, shared := 0, 0
	for _, u := range s.upright.between(b.X0+s.em, b.X1-s.em) {
		if u.has(b.Bottom - s.em/2) {
			if inner++; s.upright.passes(u.at-0.4*s.em, u.at+0.4*s.em, a.Bottom-s.em/2) {
				shared++
			}
		}
	}
	if shared < 3 || 5*shared < 4*inner {
		return false
	}
	lines := s.lines(inside(s.words, page.Box{X0: b.X0 - s.em, X1: b.X1, Top: a.Bottom, Bottom: b.Bottom}))
	first := slices.IndexFunc(lines, func(l *line) bool { return !l.lone() })
	if first < 0 || first > 3 || lines[first].mid() < b.Top || slices.ContainsFunc(lines[:first], func(l *line) bool { return wording.Caption(l.text()) || l.wordCount() > 8 }) {
		return false
	}
	rest := lines[first].phrases[1:]
	return !numbering(lines[first]) && 4*count(rest, func(p *phrase) bool { return p.kind == figure }) > 3*len(rest)
}

// fromLattice cuts the table that a lattice encloses. It is nil if there is none,
// or if the lattice is only a part of one, which alignment will find whole.
func (s *scene) fromLattice(words []*page.Word, box page.Box) *Grid {
	lines := s.lines(inside(words, box))
	if len(lines) == 0 || s.opts.Strategy != "lines" && (s.goesOn(words, box) || s.scanned && s.faded(words, box, lines)) {
		return nil
	}
	lines, box = s.withoutMatter(lines, box)
	r := s.newRegion(lines, box)
	if r == nil {
		return nil
	}
	if g := r.cut(); r.isTable(g) && (s.opts.Strategy == "lines" || !r.flanked(words)) {
		return g
	}
	return nil
}

// faded reports whether a lattice is only what a scan has kept of a larger one: the
// next line over or under it has the figures of a row, at the distance of a row.
func (s *scene) faded(words []*page.Word, box page.Box, lines []*line) bool {
	if len(lines) < 3 {
		return false
	}
	first, last := lines[0], lines[len(lines)-1]
	reach := 1.25 * (last.mid() - first.mid()) / float64(len(lines)-1)
	figures := func(l *line) int { return count(l.phrases, func(p *phrase) bool { return p.kind == figure }) }
	for edge, side := range map[*line]extent{first: {first.mid() - reach, box.Top}, last: {box.Bottom, last.mid() + reach}} {
		beyond := s.lines(inside(words, page.Box{X0: box.X0, X1: box.X1, Top: side.from, Bottom: side.to}))
		if n := figures(edge); n > 2 && slices.ContainsFunc(beyond, func(l *line) bool { return 4*figures(l) >= 3*n && !numbering(l) }) {
			return true
		}
	}
	return false
}

// goesOn reports whether unruled rows or a stub stand right against a lattice.
func (s *scene) goesOn(words []*page.Word, box page.Box) bool {
	xs := s.upright.between(box.X0+s.em, box.X1-s.em)
	for _, side := range []page.Box{
		{X0: box.X0, X1: box.X1, Top: box.Bottom, Bottom: box.Bottom + 1.4*s.em},
		{X0: box.X0, X1: box.X1, Top: box.Top - 1.2*s.em, Bottom: box.Top},
	} {
		for _, l := range s.lines(inside(words, side)) {
			crosses := slices.ContainsFunc(l.phrases, func(p *phrase) bool {
				return slices.ContainsFunc(xs.between(p.box.X0+1, p.box.X1-1), func(r stroke) bool { return r.overlap(down(box)) > box.Height()/2 })
			})
			_, _, folio := wording.Folio(l.text())
			if !crosses && !folio && len(l.phrases) > 1 && (len(l.phrases) > 2 || l.phrases[1].kind == figure) && !wording.Caption(l.text()) && !wording.RowCount(l.text()) && !labelled(l) {
				return true
			}
		}
	}
	return false
}

// withoutMatter drops a title and notes that share the table's frame: the first
// and last compartments that no inner rule divides, if they read as such.
func (s *scene) withoutMatter(lines []*line, box page.Box) ([]*line, page.Box) {
	inner := s.upright.between(box.X0+s.em, box.X1-s.em)
	divided := func(l *line) bool {
		return slices.ContainsFunc(inner, func(r stroke) bool { return r.has(l.mid()) && !l.crosses(r.at, s.em) })
	}
	first, last := slices.IndexFunc(lines, divided), len(lines)-1
	if first < 0 {
		return nil, box
	}
	for !divided(lines[last]) {
		last--
	}
	from := 0
	for i, l := range lines[:first] {
		if wording.Caption(l.text()) || (l.lone() || l.box.Width() > 0.9*box.Width() && 3*len(l.phrases) < len(inner) && count(l.phrases, (*phrase).valued) < 2) && l.wordCount() > 8 || i == from && from > 0 && s.level.cover(lines[i-1].mid(), l.mid(), across(box)) < 0.8 {
			from = i + 1
		}
	}
	to := len(lines)
	for i := len(lines) - 1; i > last; i-- {
		if l := lines[i]; !slices.ContainsFunc(l.phrases[1:], (*phrase).valued) || wording.Footnote(l.text()) {
			if l.bold() && i == len(lines)-1 && i == last+1 && len(l.phrases[0].words) < 5 && !wording.Footnote(l.text()) {
				break // a section's label at the foot of the page
			}
			to = i
		}
	}
	if from > 0 {
		box.Top = lines[from-1].box.Bottom
	}
	if to < len(lines) {
		box.Bottom = lines[to].box.Top
	}
	return lines[from:to], box
}
