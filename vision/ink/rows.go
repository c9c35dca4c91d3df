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

// neck gives the y at which a blob passes from one close-set row into the next, or 0.
func (r rows) neck(b *Blob) int {
	var feet, tops []int
	top := float64(b.Box.Min.Y)
	for i := range r.pairs.over(image.Rect(b.Box.Min.X-int(60*r.digit), b.Box.Min.Y, b.Box.Max.X+int(60*r.digit), int(top+2.2*r.digit))) {
		switch pair := r.pairs.boxes[i]; {
		case height(pair) > 1.2*r.digit:
		case math.Abs(float64(pair.Min.Y)-top) < 0.4*r.digit:
			feet = append(feet, pair.Max.Y)
		case midY(pair) > top+1.2*r.digit && midY(pair) < float64(b.Box.Max.Y):
			tops = append(tops, pair.Min.Y)
		}
	}
	if len(feet) == 0 || len(tops) == 0 || float64(slices.Min(tops)-slices.Max(feet)) > 0.4*r.digit {
		return 0
	}
	slices.Sort(feet)
	slices.Sort(tops)
	best, least, middle := 0, math.Inf(1), (feet[len(feet)/2]+tops[len(tops)/2])/2
	for y := middle - int(0.25*r.digit); y <= middle+int(0.25*r.digit) && float64(b.Box.Max.Y-y) > 0.7*r.digit; y++ {
		cost := 0.5 * math.Abs(float64(y-middle))
		if row := b.Within(image.Rect(b.Box.Min.X, y, b.Box.Max.X, y+1)); row != nil {
			cost += float64(row.Area)
		}
		if cost < least {
			best, least = y, cost
		}
	}
	return best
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
