package ink

import (
	"image"
	"slices"
)

// attachPoints gives a figure the point that stands well before it, where the figures above and
// below have theirs. It returns the other marks.
func (s *Sheet) attachPoints(pieces []*Piece, marks []*Blob, walls *grid) []*Blob {
	isPoint := func(b *Blob) bool {
		w, h := width(b.Box), height(b.Box)
		return max(w, h) < 0.4*s.Digit && max(w, h) < 1.6*min(w, h)+1 && b.Solidity() > 0.55
	}
	var points []*Blob
	for _, p := range pieces {
		if width(p.Box) < 8*s.Digit && len(p.Blobs) > 1 {
			points = append(points, slices.DeleteFunc(slices.Clone(p.Blobs), func(b *Blob) bool { return !isPoint(b) || b.Box.Max.X == p.Box.Max.X })...)
		}
	}
	known, figures := newGrid(points, blobBox, int(4*s.Digit)), newGrid(pieces, pieceBox, int(4*s.Digit))
	return slices.DeleteFunc(marks, func(m *Blob) bool {
		if !isPoint(m) || figures.hits(image.Rect(m.Box.Min.X-int(s.Digit), m.Box.Min.Y, m.Box.Max.X, m.Box.Max.Y)) {
			return false
		}
		alike := 0
		for i := range known.over(grown(m.Box, 0.5*s.Digit, 10*s.Digit)) {
			if 3*points[i].Area > m.Area && 3*m.Area > points[i].Area {
				alike++
			}
		}
		for i := range figures.over(image.Rect(m.Box.Max.X, m.Box.Min.Y, m.Box.Max.X+int(1.3*s.Digit), m.Box.Max.Y)) {
			p := pieces[i]
			if alike >= 3 && width(p.Box) < 4*s.Digit && !slices.ContainsFunc(p.Blobs, isPoint) && !walled(walls, m.Box, p.Box) {
				p.Blobs, p.Box = slices.Insert(p.Blobs, 0, m), p.Box.Union(m.Box)
				return true
			}
		}
		return false
	})
}
