package ink

import (
	"image"
	"slices"
)

func (p *Piece) area() (sum int) {
	for _, b := range p.Blobs {
		sum += b.Area
	}
	return sum
}

// dropDust removes the slight pieces that only happen to lie like a dash, dots or a small
// letter: each is one of a crowd of specks, and no column or word vouches for it.
func (s *Sheet) dropDust(loose []*Blob) {
	const crowd = 4
	specks, pieces := newGrid(loose, blobBox, int(4*s.Digit)), newGrid(s.Pieces, pieceBox, int(4*s.Digit))
	var kept []*Piece
	for _, p := range s.Pieces {
		alike := 0
		if s.isSlight(p) && !s.isVouchedFor(p, pieces) {
			for i := range specks.over(p.Box.Inset(-int(7 * s.Digit))) {
				if 6*loose[i].Area*len(p.Blobs) > p.area() {
					alike++
				}
			}
		}
		if alike < crowd {
			kept = append(kept, p)
		}
	}
	s.Pieces = kept
}

// isSlight is false of anything as tall as a digit, and of a dash as solid as a minus sign.
func (s *Sheet) isSlight(p *Piece) bool {
	if p.Kind == Turned || slices.ContainsFunc(p.Blobs, func(b *Blob) bool { return height(b.Box) > 0.66*s.Digit }) {
		return false
	}
	if p.Kind == Dash && len(p.Blobs) == 1 && width(p.Box) > 0.45*s.Digit && p.Blobs[0].Solidity() > 0.72 {
		return false
	}
	return float64(p.area()) < 0.17*s.Digit*s.Digit
}

// isVouchedFor is true of a piece in a column of type or of its own like, with nothing
// else in its cell.
func (s *Sheet) isVouchedFor(p *Piece, pieces *grid) bool {
	x, above := int(midX(p.Box)), 0
	for i := range pieces.over(image.Rect(x-1, p.Box.Min.Y-int(8*s.Digit), x+1, p.Box.Max.Y+int(8*s.Digit))) {
		other := s.Pieces[i]
		if gapY(other.Box, p.Box) < 0.3*s.Digit || s.isSlight(other) && (other.Kind != p.Kind || !p.Kind.IsMark()) {
			continue
		}
		for k := range pieces.over(image.Rect(other.Box.Min.X, p.Box.Min.Y-int(0.3*s.Digit), other.Box.Max.X, p.Box.Max.Y+int(0.3*s.Digit))) {
			if !s.isSlight(s.Pieces[k]) {
				return false
			}
		}
		above++
	}
	return above > 0
}
