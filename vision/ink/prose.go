package ink

import (
	"image"
	"math"
	"slices"
)

// proseWidth, in digit heights, is some 35 letters: more than most cells hold.
const proseWidth = 24

// line is the pieces that only the spaces of justified type keep apart.
type line struct {
	box    image.Rectangle
	pieces []*Piece
}

// markProse numbers the paragraphs that cannot be part of a table: three or more
// long lines, one under the other, with no short line or rule beside them.
func (s *Sheet) markProse(walls *grid) {
	long, short := s.lines(walls)
	box := func(l line) image.Rectangle { return l.box }
	beside := newGrid(short, box, int(8*s.Digit))
	across := newGrid(s.Rules, ownBox, int(8*s.Digit))
	reach := func(l line) image.Rectangle { return grown(l.box, 0, 1.3*s.Digit) }
	number := 0
	for _, lines := range cluster(long, box, reach, 8*s.Digit, func(a, b line) bool {
		between := image.Rect(int(midX(a.box)), int(midY(a.box)), int(midX(a.box))+1, int(midY(b.box)))
		return math.Abs(float64(a.box.Min.X-b.box.Min.X)) < 5*s.Digit && !across.hits(between)
	}) {
		if len(lines) < 3 || s.endInFigures(lines) || slices.ContainsFunc(lines, func(l line) bool { return s.hasCellBeside(l.box, beside, walls) }) {
			continue
		}
		number++
		for _, l := range lines {
			for _, p := range l.pieces {
				p.Paragraph = number
			}
		}
	}
}

func (s *Sheet) lines(walls *grid) (long, short []line) {
	reach := func(p *Piece) image.Rectangle { return grown(p.Box, 1.5*s.Digit, 0) }
	for _, pieces := range cluster(s.Pieces, pieceBox, reach, 4*s.Digit, func(a, b *Piece) bool {
		return -gapY(a.Box, b.Box) >= 0.5*min(height(a.Box), height(b.Box)) && !walled(walls, a.Box, b.Box)
	}) {
		l := line{pieces: pieces}
		for _, p := range pieces {
			l.box = l.box.Union(p.Box)
		}
		// A row of close figures is long too, but falls into many pieces.
		if width(l.box) >= proseWidth*s.Digit && width(l.box) >= 11*s.Digit*float64(len(pieces)) && !s.isMostlyFigures(pieces) {
			long = append(long, l)
		} else {
			short = append(short, l)
		}
	}
	return long, short
}

// isMostlyFigures goes by height: digits are all as tall, and most letters are not.
func (s *Sheet) isMostlyFigures(pieces []*Piece) bool {
	full, small := 0, 0
	for _, p := range pieces {
		for _, b := range p.Blobs {
			if h := height(b.Box) / p.Height; h > 0.88 && h < 1.12 && width(b.Box) < 1.3*p.Height {
				full++
			} else if h > 0.5 {
				small++
			}
		}
	}
	return full > 2*small
}

// endInFigures reports whether several of the lines are long labels with a figure close behind.
func (s *Sheet) endInFigures(lines []line) bool {
	count := 0
	for _, l := range lines {
		last := slices.MaxFunc(l.pieces, func(a, b *Piece) int { return a.Box.Max.X - b.Box.Max.X })
		tail := Piece{Height: last.Height, Blobs: last.Blobs[max(len(last.Blobs)-4, 0):]}
		if len(tail.Blobs) > 1 && s.isMostlyFigures([]*Piece{&tail}) {
			count++
		}
	}
	return count >= 2 && 2*count >= len(lines)
}

func (s *Sheet) hasCellBeside(l image.Rectangle, beside, walls *grid) bool {
	for i := range beside.over(grown(l, 120*s.Digit, 0)) {
		other := beside.boxes[i]
		bullet := width(other) < 0.8*s.Digit && other.Max.X <= l.Min.X && gapX(l, other) < 4*s.Digit
		if !bullet && width(other) > 0.3*s.Digit {
			return true
		}
	}
	// A frame has two sides; more rules than that divide columns.
	count := 0
	for range walls.over(image.Rect(0, int(midY(l)), s.Mask.Rect.Dx(), int(midY(l))+1)) {
		count++
	}
	return count > 2
}
