package ink

import (
	"image"
	"slices"
)

// Cells gives the rectangles that rules close on every side, without those rules.
func (s *Sheet) Cells() (cells []image.Rectangle) {
	const by = 3
	if len(s.Rules) < 4 {
		return nil
	}
	open := image.NewGray(image.Rectangle{Max: s.Dark.Rect.Max.Div(by).Add(image.Pt(1, 1))})
	for i := range open.Pix {
		open.Pix[i] = 255
	}
	for _, r := range s.Rules {
		// A rule often stops a little short of the one that it should meet.
		if r = s.thinned(r); r.Dx() > r.Dy() {
			r = grown(r, 0.4*s.Digit, 0)
		} else {
			r = grown(r, 0, 0.4*s.Digit)
		}
		r = image.Rectangle{r.Min.Div(by), r.Max.Sub(image.Pt(1, 1)).Div(by).Add(image.Pt(1, 1))}.Intersect(open.Rect)
		for y := r.Min.Y; y < r.Max.Y; y++ {
			clear(open.Pix[y*open.Stride:][r.Min.X:r.Max.X])
		}
	}
	for _, b := range Blobs(open) {
		if b.Box.In(open.Rect.Inset(1)) && b.Solidity() > 0.85 {
			cells = append(cells, image.Rectangle{b.Box.Min.Mul(by), b.Box.Max.Mul(by)}.Inset(-1).Intersect(s.Dark.Rect))
		}
	}
	return cells
}

// IsBlack reports whether the middle of r lies on a dark fill.
func (s *Sheet) IsBlack(r image.Rectangle) bool {
	middle := image.Rect(int(midX(r)), int(midY(r)), int(midX(r))+1, int(midY(r))+1)
	return slices.ContainsFunc(s.Blacks, func(b *Blob) bool { return middle.In(b.Box) && b.Within(middle) != nil })
}

// dropFrames removes the ink that only lines a cell's edges: what a scanner leaves of shading.
func (s *Sheet) dropFrames(blobs []*Blob, cells *grid) []*Blob {
	return slices.DeleteFunc(blobs, func(b *Blob) bool {
		for i := range cells.over(b.Box) {
			cell := cells.boxes[i]
			if width(b.Box) < max(0.7*width(cell), 1.5*s.Digit) || !b.Box.In(cell.Inset(-int(0.4*s.Digit))) || height(cell) < 0.7*s.Digit {
				continue
			}
			if inner := b.Within(cell.Inset(int(0.25 * s.Digit))); inner == nil || 6*inner.Area < b.Area {
				return true
			}
		}
		return false
	})
}

// gatherCells makes one piece of all that a small cell holds, where that is one line.
// Handwriting keeps neither its size nor its spacing, and a faint pen leaves it in scraps.
func (s *Sheet) gatherCells(pieces []*Piece, marks []*Blob, cells *grid) ([]*Piece, []*Blob) {
	home := func(r image.Rectangle) int {
		x, y := int(midX(r)), int(midY(r))
		for i := range cells.over(image.Rect(x, y, x+1, y+1)) {
			if cell := cells.boxes[i]; width(cell) < 9*s.Digit && height(cell) < 3.5*s.Digit {
				return i
			}
		}
		return -1
	}
	held, scraps := make([][]*Piece, len(cells.boxes)), make([][]*Blob, len(cells.boxes))
	pieces = slices.DeleteFunc(pieces, func(p *Piece) bool {
		i := home(p.Box)
		if i >= 0 {
			held[i] = append(held[i], p)
		}
		return i >= 0
	})
	marks = slices.DeleteFunc(marks, func(m *Blob) bool {
		i := home(m.Box)
		if i >= 0 {
			scraps[i] = append(scraps[i], m)
		}
		return i >= 0
	})
	for i, group := range held {
		if len(group) > 1 && s.isOneLine(group) {
			group = []*Piece{s.joined(group)}
		}
		if len(group) == 1 {
			p := group[0]
			near := grown(p.Box, 0.15*p.Height, 0.15*p.Height)
			count := len(p.Blobs)
			scraps[i] = slices.DeleteFunc(scraps[i], func(m *Blob) bool {
				stroke := height(m.Box) > 0.2*s.Digit && m.Box.Overlaps(near)
				if stroke {
					p.Blobs = append(p.Blobs, m)
				}
				return stroke
			})
			if len(p.Blobs) > count {
				group[0] = newPiece(p.Blobs, s.Digit)
			}
		}
		pieces, marks = append(pieces, group...), append(marks, scraps[i]...)
	}
	return pieces, marks
}

// isOneLine reports whether pieces lie side by side, or over one another as the parts of a digit do.
func (s *Sheet) isOneLine(pieces []*Piece) bool {
	slices.SortFunc(pieces, func(a, b *Piece) int { return a.Box.Min.X - b.Box.Min.X })
	box, tallest := pieces[0].Box, height(pieces[0].Box)
	for _, p := range pieces[1:] {
		tallest = max(tallest, height(p.Box))
		beside := -gapY(box, p.Box) > 0.4*min(height(box), height(p.Box)) && gapX(box, p.Box) < 1.3*max(tallest, s.Digit)
		if box = box.Union(p.Box); !beside && (height(box) > 1.3*s.Digit || width(box) > 3*s.Digit) {
			return false
		}
	}
	return height(box) < max(1.5*tallest, 1.3*s.Digit)
}

// fillCells makes a piece of the scraps in the middle of a cell that has none: a faint pen's
// figure, or a dash that is off its line.
func (s *Sheet) fillCells(marks []*Blob, cells *grid) {
	scraps, pieces := newGrid(marks, blobBox, int(3*s.Digit)), newGrid(s.Pieces, pieceBox, int(4*s.Digit))
	for _, cell := range cells.boxes {
		middle := cell.Inset(int(0.25 * s.Digit))
		if height(cell) < 1.1*s.Digit || height(cell) > 3.5*s.Digit || width(cell) > 14*s.Digit || pieces.hits(middle) {
			continue
		}
		var strokes []*Blob
		for i := range scraps.over(middle) {
			if m := marks[i]; m.Box.In(middle) && max(width(m.Box), height(m.Box)) > 0.28*s.Digit && float64(s.Darkest(m)) > 0.5*s.peak {
				strokes = append(strokes, m)
			}
		}
		if len(strokes) == 0 {
			continue
		}
		p := newPiece(strokes, s.Digit)
		switch w, h := width(p.Box), height(p.Box); {
		case len(strokes) == 1 && w > 0.4*s.Digit && w > 1.7*h && w < 0.8*width(cell):
			p.Kind, p.Baseline, p.Height = Dash, midY(p.Box)+0.4*s.Digit, s.Digit
		case h < 0.6*s.Digit || w > 3*s.Digit:
			continue
		}
		s.Pieces = append(s.Pieces, p)
	}
}
