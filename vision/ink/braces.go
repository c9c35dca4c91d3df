package ink

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// dropBraces removes the braces that tie rows together, which would be read as a 1 in each. A
// printer builds a small one of two halves.
func (s *Sheet) dropBraces(blobs []*Blob) []*Blob {
	strokes := slices.DeleteFunc(slices.Clone(blobs), func(b *Blob) bool {
		return height(b.Box) < 0.85*s.Digit || width(b.Box) > min(0.45*height(b.Box), 0.8*s.Digit) || 10*len(b.Runs) > 11*b.Box.Dy()
	})
	all, braces := newGrid(blobs, blobBox, int(3*s.Digit)), map[*Blob]bool{}
	reach := func(b *Blob) image.Rectangle { return grown(b.Box, 0, 0.2*s.Digit) }
	for _, group := range cluster(strokes, blobBox, reach, 3*s.Digit, func(_, _ *Blob) bool { return true }) {
		whole := merged(group...)
		if len(group) > 2 || height(whole.Box) < 1.9*s.Digit || !s.pointsSideways(whole) {
			continue
		}
		// The bracket of large type has that beside it.
		large := 0
		for i := range all.over(grown(whole.Box, s.Digit, 0)) {
			if gapX(all.boxes[i], whole.Box) > -0.1*s.Digit && height(all.boxes[i]) > 1.35*s.Digit {
				large++
			}
		}
		for _, b := range group {
			braces[b] = large == 0
		}
	}
	return slices.DeleteFunc(blobs, func(b *Blob) bool { return braces[b] })
}

// pointsSideways is true of a stroke whose ends lie over each other, and whose middle lies well to one side.
func (s *Sheet) pointsSideways(b *Blob) bool {
	at := func(from, to float64) float64 {
		top, h := float64(b.Box.Min.Y), height(b.Box)
		return midX(cmp.Or(b.Within(image.Rect(b.Box.Min.X, int(top+from*h), b.Box.Max.X, int(top+to*h)+1)), b).Box)
	}
	top, middle, foot := at(0, 0.06), at(0.44, 0.56), at(0.94, 1)
	return math.Abs(top-foot) < 0.12*s.Digit && math.Abs(middle-(top+foot)/2) > 0.16*s.Digit
}
