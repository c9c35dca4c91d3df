package pdf

import (
	"math"
	"slices"
)

// isBlock is true of the characters that are typed over a text to black it out.
func isBlock(g *glyph) bool {
	switch g.Text {
	case "█", "▉", "▇", "■", "⬛":
		return true
	}
	return false
}

// addBlocks notes the blocks of a run as paint. Together they take one turn in the order, the next after the run's.
func (in *interpreter) addBlocks(run []glyph, s *style) {
	for i := 0; i < len(run) && s.solid; i++ {
		if g := &run[i]; isBlock(g) {
			top, bottom := g.base-ascent*s.size, g.base+descent*s.size
			if g.Text == "■" {
				// Typefaces differ in its size. This much they all fill.
				top, bottom = g.base-0.52*s.size, g.base-0.13*s.size
			}
			in.order = s.order
			in.addArea(area{box: s.box(g.start, g.end, top, bottom).Intersect(s.clip), region: s.outline, ink: s.ink, flat: !s.ink.rough, cover: opaque})
			in.order = s.order + 1
		}
	}
}

// markErased counts a glyph as covered where it is struck again in the colour of its ground.
func (in *interpreter) markErased(sights []sight) {
	type strike struct {
		text              string
		start, base, size int
		turn              int
	}
	if !slices.Contains(sights, unpainted) {
		return
	}
	erasers := map[strike]bool{}
	for i := len(sights) - 1; i >= 0; i-- {
		g := &in.glyphs[i]
		s := &in.styles[g.style]
		if g.Space || !s.solid || sights[i] != unpainted && len(erasers) == 0 {
			continue
		}
		tenths := func(points float64) int { return int(math.Round(10 * points)) }
		switch at := (strike{g.Text, tenths(g.start), tenths(g.base), tenths(s.size), s.turn}); {
		case sights[i] == unpainted:
			erasers[at] = true
		case sights[i] == visible && erasers[at]:
			sights[i] = covered
		}
	}
}

// foldOverprint drops a glyph that is struck again in nearly the same place, as is
// done for bold type and for shadows, and marks the first as doubled.
func (b *buffers) foldOverprint(glyphs []glyph) []glyph {
	// cell is the side in points of the squares that glyphs are filed under, twice the most that a copy is shifted.
	const cell, longestChain = 3.0, 32
	size := 64
	for size < 2*len(glyphs) {
		size *= 2
	}
	b.filing = append(b.filing[:0], make([]int32, size+len(glyphs)+1)...)
	heads, next := b.filing[:size], b.filing[size:]
	square := func(at float64) int { return int(at * (1 / cell)) }
	slot := func(x, y int) *int32 { return &heads[(x+y*211)&(size-1)] }
	kept := glyphs[:0]
	// furthest is the last start in each row of squares. Print goes on to the right, so most glyphs lie beyond it.
	var furthest [512]float64
	row := func(base float64) *float64 { return &furthest[uint(square(base))%uint(len(furthest))] }
	twin := func(g *glyph, reach float64) *glyph {
		if from := g.start - 2*reach; from > *row(g.base - reach) && from > *row(g.base + reach) {
			return nil
		}
		var last *int32
		left, right, top, bottom := square(g.start-reach), square(g.start+reach), square(g.base-reach), square(g.base+reach)
		for _, head := range [4]*int32{slot(left, top), slot(right, top), slot(left, bottom), slot(right, bottom)} {
			for i, n := *head, 0; head != last && i != 0 && n < longestChain; i, n = next[i], n+1 {
				k := &kept[i-1]
				if math.Abs(k.start-g.start) <= reach && math.Abs(k.base-g.base) <= reach && math.Abs(k.end-g.end) <= reach && k.Text == g.Text {
					return k
				}
			}
			last = head
		}
		return nil
	}
	for i := range glyphs {
		g := glyphs[i]
		if !g.Space && g.end > g.start {
			if first := twin(&g, min(0.3*(g.end-g.start), cell/2)); first != nil {
				// A copy in the very same place adds no weight, and may bring what a clip cut off.
				first.doubled = first.doubled || first.start != g.start || first.base != g.base
				first.clipped = first.clipped && g.clipped
				continue
			}
			head := slot(square(g.start), square(g.base))
			if end := row(g.base); g.start > *end {
				*end = g.start
			}
			next[len(kept)+1], *head = *head, int32(len(kept)+1)
		}
		kept = append(kept, g)
	}
	return kept
}
