package ink

import (
	"image"
	"math"
	"slices"
)

// rows knows where lines of upright type run, before any piece is made.
type rows struct {
	// paired are the glyphs that stand beside their like, as the digits of a figure do.
	paired map[*Blob]bool
	grid   *grid
	digit  float64
}

func (s *Sheet) findRows(letters []*Blob) rows {
	narrow := slices.DeleteFunc(slices.Clone(letters), func(b *Blob) bool {
		return height(b.Box) < 0.55*s.Digit || height(b.Box) > 1.9*s.Digit || height(b.Box) < 1.1*width(b.Box)
	})
	r, g := rows{paired: map[*Blob]bool{}, digit: s.Digit}, newGrid(narrow, blobBox, int(3*s.Digit))
	var pairs []image.Rectangle
	for _, b := range narrow {
		for i := range g.over(grown(b.Box, 0.35*height(b.Box), 0)) {
			if other := narrow[i]; other.Box.Min.X > b.Box.Min.X && misfit(b.Box, other.Box) <= 0.2*height(b.Box) {
				r.paired[b], r.paired[other], pairs = true, true, append(pairs, b.Box.Union(other.Box))
			}
		}
	}
	r.grid = newGrid(pairs, ownBox, int(8*s.Digit))
	return r
}

// misfit is how far two boxes differ at the top and at the foot together.
func misfit(a, b image.Rectangle) float64 {
	return math.Abs(float64(a.Min.Y-b.Min.Y)) + math.Abs(float64(a.Max.Y-b.Max.Y))
}

// hold reports whether a blob stands in a row as its glyphs do.
func (r rows) hold(b *Blob) bool {
	for i := range r.grid.over(grown(b.Box, 60*r.digit, 0)) {
		if misfit(b.Box, r.grid.boxes[i]) <= 0.3*height(b.Box) {
			return true
		}
	}
	return false
}

// remeasure lowers Digit where most type proves smaller than it first seemed, as when
// the figures of a tight grid touched its rules and were not seen.
func (s *Sheet) remeasure(blobs []*Blob) {
	const fewest = 200
	var heights []float64
	for _, b := range blobs {
		if h := height(b.Box); h > 0.42*s.Digit && h < 1.45*s.Digit && width(b.Box) > 0.3*h {
			heights = append(heights, h)
		}
	}
	if slices.Sort(heights); len(heights) >= fewest && heights[len(heights)*4/5] < 0.82*s.Digit {
		s.Digit = heights[len(heights)*4/5]
	}
}
