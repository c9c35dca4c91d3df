package ink

import (
	"cmp"
	"image"
	"slices"
)

// Piece is a stretch of one line of type.
type Piece struct {
	// Blobs go from left to right.
	Blobs []*Blob
	Box   image.Rectangle
	// Baseline is the y that the type stands on, and Height that of its digits.
	Baseline, Height float64
	Kind             Kind
	// Paragraph numbers the running text that the piece is part of, from 1.
	Paragraph int
	// widening stretches its strip by this share.
	widening float64
	// slant is that of a heading set aslant, whose Box stands upright on its foot.
	slant *axis
}

// Widened gives a piece whose strip has its strokes no closer than those of ordinary digits, or
// nil if they are no closer now. A hand that is short of room writes too narrow for the reader.
func (p *Piece) Widened() *Piece {
	// Usual is the strokes that a level line meets in a digit's height.
	const usual, most = 1.75, 0.45
	runs := 0
	for _, b := range p.Blobs {
		runs += len(b.Runs)
	}
	wide := *p
	if wide.widening = min(float64(runs)/width(p.Box)/usual-1, most); wide.widening < 0.1 || width(p.Box) < 0.7*p.Height {
		return nil
	}
	return &wide
}

// Kind is what a piece seems to be before it is read.
type Kind int

// The kinds of piece.
const (
	Type Kind = iota
	// Turned type runs up or down. Its Baseline means nothing.
	Turned
	// Raised is a footnote mark or an exponent.
	Raised
	// Dash and Dots stand alone, for nil or for a missing figure.
	Dash
	Dots
	// Ditto is two strokes that stand for the cell above.
	Ditto
)

// IsMark is true of the kinds that are known by their ink alone.
func (k Kind) IsMark() bool { return k == Dash || k == Dots || k == Ditto }

func newPiece(blobs []*Blob, digit float64) *Piece {
	slices.SortFunc(blobs, func(a, b *Blob) int { return cmp.Or(a.Box.Min.X-b.Box.Min.X, a.Box.Min.Y-b.Box.Min.Y) })
	p := &Piece{Blobs: blobs, Box: Bounds(blobs)}
	var tops, feet []float64
	var tall []image.Rectangle
	// Written digits hang far below their line.
	tailed := height(p.Box) > 1.55*digit
	for _, g := range Glyphs(blobs) {
		// An asterisk may be as tall as a small letter, but hangs higher.
		if height(g.Box) >= 0.45*height(p.Box) && float64(p.Box.Max.Y-g.Box.Max.Y) < 0.36*height(p.Box) || tailed && height(g.Box) > 0.3*height(p.Box) {
			tall = append(tall, g.Box)
		}
	}
	// Brackets reach above and below the type that they hold.
	if inner := slices.DeleteFunc(slices.Clone(tall), func(r image.Rectangle) bool {
		return height(r) > 0.95*height(p.Box) && width(r) < 0.38*height(r)
	}); len(inner) > 0 && len(tall)-len(inner) == 2 {
		tall = inner
	}
	for _, r := range tall {
		tops, feet = append(tops, float64(r.Min.Y)), append(feet, float64(r.Max.Y))
	}
	if len(tall) == 0 {
		tops, feet = []float64{float64(p.Box.Min.Y)}, []float64{float64(p.Box.Max.Y)}
	}
	slices.Sort(tops)
	slices.Sort(feet)
	p.Baseline = feet[(len(feet)-1)*2/5]
	p.Height = p.Baseline - tops[len(tops)/5]
	if top := p.Baseline - tops[0]; p.Height < 0.8*top && top < 1.2*digit {
		// Most of the letters are small ones.
		p.Height = top
	}
	if tailed {
		// The tails must stay in view.
		p.Baseline = max(p.Baseline, float64(p.Box.Max.Y)-0.3*height(p.Box))
		p.Height = max(p.Baseline-tops[len(tops)/5], 0.55*height(p.Box))
	}
	p.Height = max(p.Height, 4)
	return p
}

// band is the strip that the piece's digits fill.
func (p *Piece) band() image.Rectangle {
	return image.Rect(p.Box.Min.X, int(p.Baseline-p.Height), p.Box.Max.X, int(p.Baseline))
}

// Glyphs merges blobs, given from left to right, that lie over one another: the
// parts of an i, a colon, a per cent sign or a broken digit.
func Glyphs(blobs []*Blob) []*Blob {
	var glyphs []*Blob
	for _, b := range blobs {
		if n := len(glyphs); n > 0 && isPartOf(b, glyphs[n-1]) {
			glyphs[n-1] = merged(glyphs[n-1], b)
		} else {
			glyphs = append(glyphs, b)
		}
	}
	return glyphs
}

func isPartOf(a, b *Blob) bool {
	if a.Area > b.Area {
		a, b = b, a
	}
	// A comma or a point may tuck in under the arm of a 7 or a slanted digit.
	if height(a.Box) < 0.5*height(b.Box) && a.Box.Max.Y >= b.Box.Max.Y-1 && (a.Box.Max.X > b.Box.Max.X || a.Box.Min.X < b.Box.Min.X) && width(a.Box) < 0.35*height(b.Box) {
		return false
	}
	return -gapX(a.Box, b.Box) >= 0.55*min(width(a.Box), width(b.Box))
}

// SplitRaised parts a footnote mark from the end of a piece, where it would be
// read as one more digit. The mark is the glyphs at the end that hang above the
// baseline. Unless it is known to be there, it must also be tall and stand high.
func (s *Sheet) SplitRaised(p *Piece, known bool) []*Piece {
	glyphs := Glyphs(p.Blobs)
	n, rest := len(glyphs), p
	// In a short piece the mark itself may have been taken for the line.
	if n > 1 && n <= 4 && height(glyphs[0].Box) > 0.55*height(p.Box) {
		rest = newPiece(glyphs[:1:1], s.Digit)
	}
	for n > 1 && float64(glyphs[n-1].Box.Max.Y) < rest.Baseline-0.24*rest.Height {
		n--
	}
	// A hyphen hangs above the baseline too, but lower.
	for n < len(glyphs) && float64(glyphs[n].Box.Min.Y) > rest.Baseline-0.7*rest.Height {
		n++
	}
	box := Bounds(glyphs[n:])
	if n == len(glyphs) || !known && (height(box) < 0.5*rest.Height || float64(box.Min.Y) > rest.Baseline-1.03*rest.Height) {
		return []*Piece{p}
	}
	mark := newPiece(glyphs[n:], s.Digit)
	mark.Kind = Raised
	return []*Piece{newPiece(glyphs[:n:n], s.Digit), mark}
}

// Neighbour finds the nearest piece on the same line that has enough type to show
// where that line lies, or nil.
func (s *Sheet) Neighbour(p *Piece) *Piece {
	var best *Piece
	first, _ := slices.BinarySearchFunc(s.Pieces, p.Box.Min.Y, func(q *Piece, y int) int { return q.Box.Max.Y - y })
	for _, q := range s.Pieces[first:] {
		if float64(q.Box.Max.Y) > float64(p.Box.Max.Y)+s.Digit {
			break
		}
		if q.Kind == Type && width(q.Box) > 1.4*q.Height && gapX(p.Box, q.Box) > 0 && -gapY(p.Box, q.band()) > 0.6*min(height(p.Box), q.Height) &&
			(best == nil || gapX(p.Box, q.Box) < gapX(p.Box, best.Box)) {
			best = q
		}
	}
	return best
}

// CutRaised parts a footnote mark that touches its figure, at a column of the sheet.
func (s *Sheet) CutRaised(p *Piece, x int) []*Piece {
	var sides [2][]*Blob
	for _, b := range p.Blobs {
		for i, side := range []image.Rectangle{image.Rect(p.Box.Min.X, p.Box.Min.Y, x, p.Box.Max.Y), image.Rect(x, p.Box.Min.Y, p.Box.Max.X, p.Box.Max.Y)} {
			if part := b.Within(side); part != nil {
				sides[i] = append(sides[i], part)
			}
		}
	}
	if len(sides[0]) == 0 || len(sides[1]) == 0 {
		return []*Piece{p}
	}
	mark := newPiece(sides[1], s.Digit)
	mark.Kind = Raised
	return []*Piece{newPiece(sides[0], s.Digit), mark}
}
