package ink

import "image"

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
