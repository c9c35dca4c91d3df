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
	// pairs holds their boxes, and letters those of all glyphs.
	pairs, letters *grid
	digit          float64
}

func (s *Sheet) findRows(blobs []*Blob) rows {
	letters := slices.DeleteFunc(slices.Clone(blobs), func(b *Blob) bool { return max(width(b.Box), height(b.Box)) < 0.4*s.Digit })
	narrow := slices.DeleteFunc(slices.Clone(letters), func(b *Blob) bool {
		return height(b.Box) < 0.55*s.Digit || height(b.Box) > 1.9*s.Digit || height(b.Box) < 1.1*width(b.Box)
	})
	r, g := rows{paired: map[*Blob]bool{}, letters: newGrid(letters, blobBox, int(3*s.Digit)), digit: s.Digit}, newGrid(narrow, blobBox, int(3*s.Digit))
	var pairs []image.Rectangle
	for _, b := range narrow {
		for i := range g.over(grown(b.Box, 0.35*height(b.Box), 0)) {
			if other := narrow[i]; other.Box.Min.X > b.Box.Min.X && misfit(b.Box, other.Box) <= 0.2*height(b.Box) {
				r.paired[b], r.paired[other], pairs = true, true, append(pairs, b.Box.Union(other.Box))
			}
		}
	}
	r.pairs = newGrid(pairs, ownBox, int(8*s.Digit))
	return r
}

// misfit is how far two boxes differ at the top and at the foot together.
func misfit(a, b image.Rectangle) float64 {
	return math.Abs(float64(a.Min.Y-b.Min.Y)) + math.Abs(float64(a.Max.Y-b.Max.Y))
}

// hold reports whether a blob stands in a row as its glyphs do.
func (r rows) hold(b *Blob) bool {
	for i := range r.pairs.over(grown(b.Box, 60*r.digit, 0)) {
		if misfit(b.Box, r.pairs.boxes[i]) <= 0.3*height(b.Box) {
			return true
		}
	}
	return false
}

// amongUpright reports whether most glyphs level with a blob are taller than they are wide, as
// written digits are, however unevenly they stand. Most turned letters are not.
func (r rows) amongUpright(b *Blob) bool {
	upright, others, y := 0, 0, int(midY(b.Box))
	for i := range r.letters.over(image.Rect(b.Box.Min.X-int(15*r.digit), y, b.Box.Max.X+int(15*r.digit), y+1)) {
		switch box := r.letters.boxes[i]; {
		case height(box) > 0.75*r.digit && height(box) < 1.7*r.digit && height(box) > 1.2*width(box):
			upright++
		default:
			others++
		}
	}
	return upright >= 4 && upright > others
}
