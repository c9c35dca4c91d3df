package ink

import (
	"image"
	"slices"
)

// AtGutters parts a piece that runs over several of the columns in which the pieces above and
// below it stand. It is for written figures, whose own spacing says little.
func (s *Sheet) AtGutters(p *Piece) (parts []*Piece) {
	if width(p.Box) < 2*s.Digit {
		return []*Piece{p}
	}
	near := slices.DeleteFunc(slices.Clone(s.Pieces), func(o *Piece) bool {
		return o == p || o.Kind == Turned || !o.Box.Overlaps(grown(p.Box, 0, 14*s.Digit)) || gapY(o.Box, p.Box) < -s.Digit/2
	})
	from := 0
	for _, cut := range s.cutsOf(p, near) {
		parts, from = append(parts, newPiece(slices.Clone(p.Blobs[from:cut]), s.Digit)), cut
	}
	if from == 0 {
		return []*Piece{p}
	}
	return append(parts, newPiece(slices.Clone(p.Blobs[from:]), s.Digit))
}

// cutsOf gives, for each gutter, the first blob after the widest gap that the piece has there.
func (s *Sheet) cutsOf(p *Piece, near []*Piece) (cuts []int) {
	reach, widest, last := p.Blobs[0].Box.Max.X, 0, 0
	for i := 1; i < len(p.Blobs); i, reach = i+1, max(reach, p.Blobs[i].Box.Max.X) {
		gap, x := p.Blobs[i].Box.Min.X-reach, (p.Blobs[i].Box.Min.X+reach)/2
		if gap <= 0 || min(height(Bounds(p.Blobs[:i])), height(Bounds(p.Blobs[i:]))) < 0.6*s.Digit || !isGutter(x, p.Box, near) {
			continue
		}
		// With no column between two gaps, they lie in one gutter.
		same := len(cuts) > 0 && !slices.ContainsFunc(near, func(o *Piece) bool {
			return midX(o.Box) > float64(last) && midX(o.Box) < float64(x) && width(o.Box) < 1.5*float64(x-last)
		})
		switch {
		case !same:
			cuts, widest, last = append(cuts, i), gap, x
		case gap > widest:
			cuts[len(cuts)-1], widest, last = i, gap, x
		}
	}
	return cuts
}

// isGutter reports whether several rows have a piece on either side of x within a box's width, and few have one across it.
func isGutter(x int, box image.Rectangle, near []*Piece) bool {
	const fewest = 3
	parted, crossed := 0, 0
	under := func(o *Piece) bool { return midX(o.Box) > float64(box.Min.X) && midX(o.Box) < float64(box.Max.X) }
	for _, a := range near {
		switch {
		case a.Box.Min.X < x && a.Box.Max.X > x:
			crossed++
		case a.Box.Max.X <= x && under(a) && slices.ContainsFunc(near, func(b *Piece) bool { return b.Box.Min.X >= x && under(b) && -gapY(a.Box, b.Box) > height(a.Box)/2 }):
			parted++
		}
	}
	return parted >= fewest && parted > 2*crossed
}
