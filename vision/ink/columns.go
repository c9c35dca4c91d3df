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
		same := len(cuts) > 0 && !slices.ContainsFunc(near, func(o *Piece) bool { return midX(o.Box) > float64(last) && midX(o.Box) < float64(x) && width(o.Box) < 1.5*float64(x-last) })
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

// takeFaded makes a piece of each patch of specks that lies by itself in a row and a column of
// others: a pencil's figure that the scanner nearly lost. Grain has more specks all around.
func (s *Sheet) takeFaded(loose []*Blob) {
	const fewest = 5
	specks, pieces := newGrid(loose, blobBox, int(3*s.Digit)), newGrid(s.Pieces, pieceBox, int(4*s.Digit))
	reach := func(b *Blob) image.Rectangle { return grown(b.Box, 0.4*s.Digit, 0.3*s.Digit) }
	for _, group := range cluster(loose, blobBox, reach, 3*s.Digit, func(_, _ *Blob) bool { return true }) {
		box := Bounds(group)
		if len(group) < fewest || height(box) < 0.6*s.Digit || height(box) > 1.8*s.Digit || width(box) < 0.4*s.Digit || width(box) > 4*s.Digit || pieces.hits(box) {
			continue
		}
		around, over := 0, 0
		for range specks.over(grown(box, 1.5*s.Digit, 1.5*s.Digit)) {
			around++
		}
		for i := range pieces.over(grown(box, 0, 8*s.Digit)) {
			if other := pieces.boxes[i]; -gapX(other, box) > 0.6*max(width(other), width(box)) && !s.isSlight(s.Pieces[i]) {
				over++
			}
		}
		p := newPiece(group, s.Digit)
		if 2*around < 3*len(group) && over > 1 && float64(p.area()) > 0.03*s.Digit*s.Digit && nearestOnLine(box, pieces, s.Pieces, s.Digit) != nil {
			s.Pieces = append(s.Pieces, p)
		}
	}
}
