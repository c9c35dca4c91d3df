package ink

import (
	"image"
	"math"
	"slices"
)

// findPitch gives the step of a tabulator, whose digits stand so far apart that each would
// pass for a word, or 0 for any other page.
func (s *Sheet) findPitch(letters []*Blob, walls *grid) float64 {
	const fewest = 60
	tall := slices.DeleteFunc(slices.Clone(letters), func(b *Blob) bool {
		return height(b.Box) < 0.65*s.Digit || height(b.Box) > 1.3*s.Digit || width(b.Box) > 1.4*s.Digit
	})
	g := newGrid(letters, blobBox, int(3*s.Digit))
	var spaced []float64
	pairs := 0
	for _, b := range tall {
		var next image.Rectangle
		for i := range g.over(image.Rect(b.Box.Max.X, int(midY(b.Box)), b.Box.Max.X+int(1.5*s.Digit), int(midY(b.Box))+1)) {
			if other := g.boxes[i]; next.Empty() || other.Min.X < next.Min.X {
				next = other
			}
		}
		if next.Empty() || misfit(b.Box, next) > 0.3*s.Digit || walled(walls, b.Box, next) {
			continue
		}
		// Single digits in columns of their own stand farther apart than this.
		if pairs++; gapX(b.Box, next) > 0.36*height(b.Box) && midX(next)-midX(b.Box) < 1.95*height(b.Box) {
			spaced = append(spaced, midX(next)-midX(b.Box))
		}
	}
	if len(spaced) < fewest {
		return 0
	}
	slices.Sort(spaced)
	pitch := spaced[len(spaced)/2]
	even := slices.DeleteFunc(spaced, func(step float64) bool { return math.Abs(step-pitch) > 0.1*pitch })
	if len(even) < fewest || 5*len(even) < 2*pairs {
		return 0
	}
	return pitch
}

// isOneStep reports whether two glyphs follow each other at the page's pitch.
func (s *Sheet) isOneStep(a, b image.Rectangle) bool {
	return math.Abs(math.Abs(midX(b)-midX(a))-s.pitch) < 0.3*s.pitch && max(width(a), width(b)) < s.pitch
}

// follows reports whether a box stands one step before or after some blobs.
func (s *Sheet) follows(blobs []*Blob, box image.Rectangle) bool {
	if s.pitch == 0 {
		return false
	}
	glyphs := Glyphs(slices.SortedFunc(slices.Values(blobs), func(a, b *Blob) int { return a.Box.Min.X - b.Box.Min.X }))
	if box.Min.X < glyphs[0].Box.Min.X {
		return s.isOneStep(box, glyphs[0].Box)
	}
	return s.isOneStep(glyphs[len(glyphs)-1].Box, box)
}

// closedUp gives the columns of a piece, within from, that are left when its spaced glyphs
// are set as close as ordinary type. It is nil for a piece that is ordinary already.
func (s *Sheet) closedUp(p *Piece, from image.Rectangle) (columns []int) {
	if s.pitch == 0 || p.Kind != Type {
		return nil
	}
	glyphs, half := Glyphs(p.Blobs), int(0.11*p.Height+0.5)
	x, spaced := from.Min.X, 0
	for i := 1; i < len(glyphs); i++ {
		a, b := glyphs[i-1].Box, glyphs[i].Box
		if !s.isOneStep(a, b) || b.Min.X-a.Max.X <= 2*half || Bounds(glyphs[:i]).Max.X > a.Max.X {
			continue
		}
		for ; x < a.Max.X+half; x++ {
			columns = append(columns, x-from.Min.X)
		}
		x, spaced = b.Min.X-half, spaced+1
	}
	if spaced == 0 || 2*spaced < len(glyphs)-1 {
		return nil
	}
	for ; x < from.Max.X; x++ {
		columns = append(columns, x-from.Min.X)
	}
	return columns
}

func onlyColumns(src *image.Gray, columns []int) *image.Gray {
	dst := image.NewGray(image.Rect(0, 0, len(columns), src.Rect.Dy()))
	for y := range src.Rect.Dy() {
		for x, column := range columns {
			dst.Pix[y*dst.Stride+x] = src.Pix[y*src.Stride+column]
		}
	}
	return dst
}
