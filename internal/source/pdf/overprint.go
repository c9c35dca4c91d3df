package pdf

import (
	"math"
)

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
	twin := func(g *glyph, reach float64) *glyph {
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
			next[len(kept)+1], *head = *head, int32(len(kept)+1)
		}
		kept = append(kept, g)
	}
	return kept
}
