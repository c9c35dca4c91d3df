package stitch

import (
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
)

// joinShortPages joins a chain to the one before it where only a half-empty page spoke
// against that, and the chain's own pages show that their maker breaks them at that height.
func joinShortPages(chains []*chain) []*chain {
	ending := map[int]*chain{} // by the page that they end, where they are its lowest
	for _, c := range chains {
		if lowest(c.last()) {
			ending[c.last().Leaf.Number] = c
		}
	}
	for _, next := range slices.Backward(chains) {
		head := next.first()
		c := ending[head.Leaf.Number-1]
		if c == nil || len(next.parts) < 2 || !highest(head) || !breaksAlike(c.last(), head, c.em) {
			continue
		}
		if s := c.seamWith(head); s != nil && s.repeated > 0 && s.weight-halfEmpty > 0 {
			s.close()
			for _, p := range next.parts[1:] {
				p.Shift += s.shift
				c.add(p)
			}
			next.parts = nil
		}
	}
	return slices.DeleteFunc(chains, func(c *chain) bool { return c.parts == nil })
}

// breaksAlike reports whether two parts on consecutive pages end at one height in the upper half.
func breaksAlike(a, b *grids.Part, em float64) bool {
	return a.Box.Bottom < a.Leaf.Height/2 && abs(a.Box.Bottom-b.Box.Bottom) < em && b.Leaf.Folio <= a.Leaf.Folio+1
}
