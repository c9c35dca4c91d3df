package ink

import (
	"image"
	"slices"
)

// takeTurned finds headings that run up or down: strings of letters that each lie
// closer to the one above or below than to any beside them.
func (s *Sheet) takeTurned(blobs []*Blob) (pieces []*Piece, rest []*Blob) {
	var letters, seeds []*Blob
	for _, b := range blobs {
		if width(b.Box) >= 0.4*s.Digit || height(b.Box) >= 0.4*s.Digit {
			letters = append(letters, b)
		}
	}
	index := NewIndex(letters, int(3*s.Digit))
	for _, b := range letters {
		across, down := index.Gaps(b, int(0.6*s.Digit))
		if down <= 0.26*width(b.Box) && down+0.1*s.Digit < across && width(b.Box) >= 0.4*s.Digit && width(b.Box) < 2*s.Digit {
			seeds = append(seeds, b)
		}
	}
	inLine := func(a, b image.Rectangle) bool { return -gapX(a, b) >= 0.6*min(width(a), width(b)) }
	reach := func(b *Blob) image.Rectangle { return grown(b.Box, 0, 0.9*s.Digit) }
	all, taken := newGrid(blobs, blobBox, int(3*s.Digit)), map[*Blob]bool{}
	walls := newGrid(slices.DeleteFunc(slices.Clone(s.Rules), func(r image.Rectangle) bool { return r.Dx() < r.Dy() }), ownBox, int(4*s.Digit))
	open := func(a, b image.Rectangle) bool {
		x := int(midX(b))
		return gapY(a, b) <= 0 || !walls.hits(image.Rect(x, min(a.Max.Y, b.Max.Y), x+1, max(a.Min.Y, b.Min.Y)))
	}
	for _, group := range cluster(seeds, blobBox, reach, 3*s.Digit, func(a, b *Blob) bool { return inLine(a.Box, b.Box) && open(a.Box, b.Box) }) {
		box, lying := Bounds(group), 0
		for _, b := range group {
			if b.Box.Dx() >= b.Box.Dy() && height(b.Box) < 0.85*s.Digit {
				lying++
			}
		}
		if len(group) < 3 || 5*lying < 2*len(group) || height(box) < 1.5*width(box) || width(box) > 2.2*s.Digit || slices.ContainsFunc(group, func(b *Blob) bool { return taken[b] }) {
			continue
		}
		if s.standsAmongUpright(group, index) {
			continue
		}
		p, lane := &Piece{Kind: Turned, Box: box}, grown(box, 0.35*s.Digit, 0)
		for grew := true; grew; {
			grew = false
			for i := range all.over(grown(p.Box, 0, 0.7*s.Digit)) {
				if b := blobs[i]; !taken[b] && b.Box.Min.X >= lane.Min.X && b.Box.Max.X <= lane.Max.X && open(p.Box, b.Box) {
					p.Blobs, p.Box, taken[b], grew = append(p.Blobs, b), p.Box.Union(b.Box), true, true
				}
			}
		}
		p.Height = min(width(p.Box), max(0.8*width(p.Box), s.Digit))
		pieces = append(pieces, p)
	}
	return pieces, slices.DeleteFunc(blobs, func(b *Blob) bool { return taken[b] })
}

// standsAmongUpright tells a turned word from the broken digits of a tight column,
// each of which has a whole, upright one close beside it.
func (s *Sheet) standsAmongUpright(group []*Blob, letters Index) bool {
	box, flanked := Bounds(group), 0
	for _, b := range group {
		for i := range letters.grid.over(grown(b.Box, 0.8*s.Digit, 0)) {
			other := letters.grid.boxes[i]
			if gapX(other, box) > -0.2*s.Digit && height(other) > 0.75*s.Digit && height(other) > 1.15*width(other) && height(other) < 1.3*s.Digit {
				flanked++
				break
			}
		}
	}
	return 2*flanked >= len(group)
}
