package layout

import (
	"cmp"
	"slices"

	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/page"
)

// mostRegrown bounds the pieces of a page that are grown again.
const mostRegrown = 4

// fromPieces offers what the pieces of tables among some offers may be parts of.
func (s *scene) fromPieces(words []*packed.Word, offers []*region) []*region {
	pieces := slices.DeleteFunc(slices.Clone(offers), func(r *region) bool { return r.table < closeCall })
	slices.SortStableFunc(pieces, func(a, b *region) int { return cmp.Compare(len(b.grid.Cells), len(a.grid.Cells)) })
	var more []*region
	var tried []page.Box
	for _, r := range pieces {
		if len(tried) == mostRegrown || slices.ContainsFunc(tried, func(b page.Box) bool { return s.asWide(b, r.box) && holds(b, r.box) }) {
			continue
		}
		box := s.chained(r.box, pieces)
		// A whole table needs nothing more, nor do its pieces.
		if slices.ContainsFunc(pieces, func(o *region) bool { return o.whole > closeCall && encloses(o.box, box) }) {
			continue
		}
		grown := s.regrown(words, box)
		if tried = append(tried, box); grown != nil {
			more = append(more, grown)
		}
	}
	return more
}

func (s *scene) asWide(a, b page.Box) bool {
	return abs(a.X0-b.X0) < near*s.em && abs(a.X1-b.X1) < near*s.em
}

// chained bounds a piece and those as wide that share lines with it, or with each other.
func (s *scene) chained(box page.Box, pieces []*region) page.Box {
	for before := (page.Box{}); box != before; {
		before = box
		for _, o := range pieces {
			if s.asWide(box, o.box) && o.table > beyondDoubt && down(box).overlap(down(o.box)) > 0 {
				box = box.Union(o.box)
			}
		}
	}
	return box
}

// regrown grows the lines in a box within its own strip of the page, so that what stands beside it has no say.
func (s *scene) regrown(words []*packed.Word, box page.Box) *region {
	strip := page.Box{X0: box.X0 - s.em, X1: box.X1 + s.em, Top: s.ink.Top, Bottom: s.ink.Bottom}
	var own []*packed.Word
	for _, l := range s.lines(words) {
		for _, p := range l.phrases {
			if holds(strip, p.box) {
				own = append(own, p.words...)
			}
		}
	}
	lines := s.lines(own)
	first, end := count(lines, func(l *line) bool { return l.mid() < box.Top }), count(lines, func(l *line) bool { return l.mid() < box.Bottom })
	if end-first < 2 {
		return nil
	}
	g := &growth{scene: s, lines: lines, from: first, to: end - 1}
	g.grow()
	return s.offer(lines[g.from:g.to+1], g, byPieces)
}
