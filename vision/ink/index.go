package ink

import (
	"image"
	"iter"
	"math"
)

// grid finds boxes by where they are.
type grid struct {
	boxes []image.Rectangle
	side  int
	// tiles holds the places of the boxes in each tile within bounds, row by row.
	tiles  [][]int
	bounds image.Rectangle
}

func newGrid[T any](things []T, box func(T) image.Rectangle, side int) *grid {
	g := &grid{side: max(side, 8), boxes: make([]image.Rectangle, len(things))}
	for i, thing := range things {
		g.boxes[i] = box(thing)
		g.bounds = g.bounds.Union(g.span(g.boxes[i]))
	}
	g.tiles = make([][]int, area(g.bounds))
	for i, r := range g.boxes {
		span := g.span(r)
		for y := span.Min.Y; y < span.Max.Y; y++ {
			for x := span.Min.X; x < span.Max.X; x++ {
				*g.tile(x, y) = append(*g.tile(x, y), i)
			}
		}
	}
	return g
}

func (g *grid) tile(x, y int) *[]int {
	return &g.tiles[(y-g.bounds.Min.Y)*g.bounds.Dx()+x-g.bounds.Min.X]
}

// span gives the tiles that r touches.
func (g *grid) span(r image.Rectangle) image.Rectangle {
	return image.Rectangle{r.Min.Div(g.side), r.Max.Div(g.side).Add(image.Pt(1, 1))}
}

// over yields, once each, the places of the boxes that overlap r.
func (g *grid) over(r image.Rectangle) iter.Seq[int] {
	return func(yield func(int) bool) {
		span := g.span(r).Intersect(g.bounds)
		for y := span.Min.Y; y < span.Max.Y; y++ {
			for x := span.Min.X; x < span.Max.X; x++ {
				for _, i := range *g.tile(x, y) {
					shared := g.boxes[i].Intersect(r)
					if !shared.Empty() && shared.Min.Div(g.side) == image.Pt(x, y) && !yield(i) {
						return
					}
				}
			}
		}
	}
}

func (g *grid) hits(r image.Rectangle) bool {
	for range g.over(r) {
		return true
	}
	return false
}

func blobBox(b *Blob) image.Rectangle          { return b.Box }
func pieceBox(p *Piece) image.Rectangle        { return p.Box }
func ownBox(r image.Rectangle) image.Rectangle { return r }

// Index finds a blob's neighbours.
type Index struct{ grid *grid }

// NewIndex sorts blobs into square tiles of the given side.
func NewIndex(blobs []*Blob, side int) Index { return Index{newGrid(blobs, blobBox, side)} }

// Any reports whether a blob's box overlaps r.
func (x Index) Any(r image.Rectangle) bool { return x.grid.hits(r) }

// Gaps gives the space to b's nearest neighbour beside it, and to the nearest above
// or below. Either is infinite if there is none within reach.
func (x Index) Gaps(b *Blob, reach int) (across, down float64) {
	across, down = math.Inf(1), math.Inf(1)
	for i := range x.grid.over(b.Box.Inset(-reach)) {
		other := x.grid.boxes[i]
		dx, dy := gapX(b.Box, other), gapY(b.Box, other)
		switch {
		case other == b.Box:
		case dx > dy && -dy > 0.5*min(height(b.Box), height(other)):
			across = min(across, dx)
		case dy > dx && -dx > 0.5*min(width(b.Box), width(other)):
			down = min(down, dy)
		}
	}
	return across, down
}

// unionFind holds disjoint sets of 0..n-1, each named by its least member.
type unionFind []int

func newSets(n int) unionFind {
	sets := make(unionFind, n)
	for i := range sets {
		sets[i] = i
	}
	return sets
}

func (u unionFind) find(i int) int {
	for u[i] != i {
		u[i] = u[u[i]]
		i = u[i]
	}
	return i
}

func (u unionFind) join(a, b int) {
	a, b = u.find(a), u.find(b)
	u[max(a, b)] = min(a, b)
}

func (u unionFind) groups() [][]int {
	var groups [][]int
	place := make([]int, len(u))
	for i := range u {
		root := u.find(i)
		if root == i {
			place[i], groups = len(groups), append(groups, nil)
		}
		groups[place[root]] = append(groups[place[root]], i)
	}
	return groups
}

// cluster groups things that are linked, directly or through others. It asks only
// about those whose box overlaps the reach of a thing.
func cluster[T any](things []T, box, reach func(T) image.Rectangle, side float64, linked func(a, b T) bool) [][]T {
	g, sets := newGrid(things, box, int(side)), newSets(len(things))
	for i, a := range things {
		for j := range g.over(reach(a)) {
			if i != j && sets.find(i) != sets.find(j) && linked(a, things[j]) {
				sets.join(i, j)
			}
		}
	}
	var clusters [][]T
	for _, members := range sets.groups() {
		group := make([]T, len(members))
		for k, i := range members {
			group[k] = things[i]
		}
		clusters = append(clusters, group)
	}
	return clusters
}

// StandOn reports whether the letters near a level line stand on it or across it, as they do
// with leaders and dashes, more than above it, as they do with a rule.
func (x Index) StandOn(line image.Rectangle, digit float64) bool {
	y := midY(line)
	for _, reach := range []float64{4, 40} {
		on, above := 0, 0
		for i := range x.grid.over(image.Rect(line.Min.X-int(reach*digit), int(y-0.7*digit), line.Max.X+int(reach*digit), int(y)+1)) {
			switch b := x.grid.boxes[i]; {
			case height(b) > 2.5*digit:
			case float64(b.Max.Y) <= y:
				above++
			case float64(b.Min.Y)+0.2*height(b) < y:
				on++
			}
		}
		if on+above > 0 {
			return on > above
		}
	}
	return false
}

// Words groups glyphs, whichever way they run, with those that lie about as near as their
// nearest. Rough is the usual shorter side of a glyph.
func Words(glyphs []*Blob, rough float64) [][]*Blob {
	index, down := NewIndex(glyphs, int(3*rough)), make(map[*Blob]bool, len(glyphs))
	reach := func(b *Blob) image.Rectangle { return b.Box.Inset(-int(0.8*rough) - 1) }
	for _, b := range glyphs {
		across, along := index.Gaps(b, int(0.8*rough)+1)
		down[b] = along < across
		if IsWord(b, rough) {
			down[b] = b.Box.Dy() > b.Box.Dx()
		}
	}
	return cluster(glyphs, blobBox, reach, 3*rough, func(a, b *Blob) bool {
		p, q := a.Box, b.Box
		if down[a] {
			p, q = Transposed(p), Transposed(q)
		}
		return down[a] == down[b] && -gapY(p, q) > 0.5*min(height(p), height(q))
	})
}

// IsWord is true of letters that have run together, as small ones do, and so show their
// direction. A larger blob must be longer than the narrowest of letters.
func IsWord(b *Blob, rough float64) bool {
	long, short := max(width(b.Box), height(b.Box)), min(width(b.Box), height(b.Box))
	return short > 0.85*rough && (long > 3*short || long > 1.9*short && rough < 9)
}
