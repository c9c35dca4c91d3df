package ink

import (
	"image"
	"slices"
)

// turning is the search for headings that run up or down.
type turning struct {
	digit   float64
	blobs   []*Blob
	all     *grid
	letters Index
	rows    rows
	// floors are the level rules.
	floors *grid
	taken  map[*Blob]bool
}

// takeTurned finds strings of letters that each lie closer to the one above or below than
// to any beside them. Beside a heading that is plainly turned, less proof is needed.
func (s *Sheet) takeTurned(blobs []*Blob, rows rows) (pieces []*Piece, rest []*Blob) {
	t := turning{
		digit: s.Digit, blobs: blobs, all: newGrid(blobs, blobBox, int(3*s.Digit)), letters: Index{rows.letters}, rows: rows,
		floors: newGrid(slices.DeleteFunc(slices.Clone(s.Rules), func(r image.Rectangle) bool { return r.Dx() < r.Dy() }), ownBox, int(4*s.Digit)),
		taken:  map[*Blob]bool{},
	}
	for _, group := range t.strings(0.1 * s.Digit) {
		// A blob that passes for a word may be the digits of close lines, run together.
		single := slices.DeleteFunc(slices.Clone(group), func(b *Blob) bool { return isTurnedWord(b, s.Digit) })
		if count, lying := t.count(group); len(single) > 1 && count >= 3 && 5*lying >= 2*count && t.mayBeTurned(group) {
			pieces = t.take(pieces, t.grow(group))
		}
	}
	if pieces = slices.DeleteFunc(pieces, t.opensLines(len(pieces))); len(pieces) == 0 {
		return nil, blobs
	}
	plain := newGrid(pieces, pieceBox, int(8*s.Digit))
	for _, group := range t.strings(0) {
		box, beside := Bounds(group), 0
		for i := range plain.over(grown(box, 70*s.Digit, 0)) {
			if -gapY(box, plain.boxes[i]) > 0.6*min(height(box), height(plain.boxes[i])) {
				beside++
			}
		}
		if count, lying := t.count(group); beside >= 2 && count >= 2 && lying >= 1 && t.mayBeTurned(group) {
			pieces = t.take(pieces, t.grow(group))
		}
	}
	pieces = append(pieces, t.between(newGrid(pieces, pieceBox, int(8*s.Digit)))...)
	return pieces, slices.DeleteFunc(blobs, func(b *Blob) bool { return t.taken[b] })
}

// opensLines gives back a string whose letters are the first of close lines: on a page with hardly any other, many have type right behind them.
func (t turning) opensLines(strings int) func(*Piece) bool {
	return func(p *Piece) bool {
		followed := 0
		for _, b := range p.Blobs {
			for i := range t.all.over(image.Rect(b.Box.Max.X, b.Box.Min.Y, b.Box.Max.X+int(0.5*t.digit), b.Box.Max.Y)) {
				if next := t.blobs[i]; !t.taken[next] && height(next.Box) > 0.6*t.digit && midX(next.Box) > float64(b.Box.Max.X) {
					followed++
					break
				}
			}
		}
		if strings > 2 || 4*followed < len(p.Blobs) {
			return false
		}
		for _, b := range p.Blobs {
			delete(t.taken, b)
		}
		return true
	}
}

// between takes the tall, narrow strings that stand level with several turned headings. Their shape is proof enough there.
func (t turning) between(headings *grid) (pieces []*Piece) {
	rest := slices.DeleteFunc(slices.Clone(t.blobs), func(b *Blob) bool {
		return t.taken[b] || max(width(b.Box), height(b.Box)) < 0.4*t.digit || !headings.hits(grown(b.Box, 15*t.digit, 0))
	})
	reach := func(b *Blob) image.Rectangle { return grown(b.Box, 0, 0.3*t.digit) }
	for _, group := range cluster(rest, blobBox, reach, 3*t.digit, func(a, b *Blob) bool {
		return -gapX(a.Box, b.Box) >= 0.6*min(width(a.Box), width(b.Box)) && t.isOpen(a.Box, b.Box)
	}) {
		box, beside := Bounds(group), 0
		for i := range headings.over(grown(box, 30*t.digit, 0)) {
			if -gapY(box, headings.boxes[i]) > 0.6*min(height(box), height(headings.boxes[i])) {
				beside++
			}
		}
		count, lying := t.count(group)
		if beside < 3 || count < 3 || 3*lying < count || width(box) < 0.5*t.digit || height(box) < 1.8*max(width(box), t.digit) || slices.ContainsFunc(group, func(b *Blob) bool { return t.taken[b] }) {
			continue
		}
		p := t.grow(group)
		for _, b := range p.Blobs {
			t.taken[b] = true
		}
		pieces = append(pieces, p)
	}
	return pieces
}

// strings links the letters that have more room beside them, by a margin, than above or below.
func (t turning) strings(margin float64) [][]*Blob {
	seeds := slices.DeleteFunc(slices.Clone(t.blobs), func(b *Blob) bool {
		if w := width(b.Box); w < 0.4*t.digit || w > 2.8*t.digit || t.taken[b] || t.rows.paired[b] {
			return true
		}
		across, down := t.letters.Gaps(b, int(0.6*max(t.digit, min(width(b.Box), height(b.Box)))))
		if down <= 0.26*width(b.Box) && down+margin < across {
			return t.rows.amongUpright(b)
		}
		return across <= 0.3*t.digit || !isTurnedWord(b, t.digit) || t.rows.amongUpright(b)
	})
	reach := func(b *Blob) image.Rectangle { return grown(b.Box, 0, 0.9*max(t.digit, width(b.Box))) }
	return cluster(seeds, blobBox, reach, 3*t.digit, func(a, b *Blob) bool {
		return -gapX(a.Box, b.Box) >= 0.6*min(width(a.Box), width(b.Box)) && t.isOpen(a.Box, b.Box)
	})
}

// isOpen reports whether no rule runs between two boxes that lie one above the other.
func (t turning) isOpen(a, b image.Rectangle) bool {
	x := int(midX(b))
	return gapY(a, b) <= 0 || !t.floors.hits(image.Rect(x, min(a.Max.Y, b.Max.Y), x+1, max(a.Min.Y, b.Min.Y)))
}

// isTurnedWord is true of turned letters that have run together: a line down them meets more
// strokes than one down any upright glyph.
func isTurnedWord(b *Blob, digit float64) bool {
	if height(b.Box) < 1.35*digit || height(b.Box) < 1.6*width(b.Box) || b.Solidity() > 0.75 {
		return false
	}
	strokes := float64(len(b.Transposed().Runs)) / width(b.Box)
	return strokes >= max(2.9, 0.9*height(b.Box)/width(b.Box)) && !isWeave(b, digit)
}

// count gives the letters of a string, and how many of them lie on their sides.
func (t turning) count(group []*Blob) (letters, lying int) {
	size := max(t.digit, width(Bounds(group)))
	for _, b := range group {
		letters++
		if isTurnedWord(b, t.digit) {
			letters, lying = letters+int(height(b.Box)/size), lying+1+int(height(b.Box)/size)
		} else if b.Box.Dx() >= b.Box.Dy() && height(b.Box) < 0.85*size {
			lying++
		}
	}
	return letters, lying
}

// mayBeTurned is false of the digits of a tight column, and of the first letters of close
// lines: they stand in rows, or have a whole, upright glyph close beside them.
func (t turning) mayBeTurned(group []*Blob) bool {
	box, flanked, held := Bounds(group), 0, 0
	if height(box) < 1.5*width(box) || width(box) > 3*t.digit || slices.ContainsFunc(group, func(b *Blob) bool { return t.taken[b] }) {
		return false
	}
	for _, b := range group {
		if t.rows.hold(b) {
			held++
		}
		for i := range t.letters.grid.over(grown(b.Box, 0.8*t.digit, 0)) {
			other := t.letters.grid.boxes[i]
			if gapX(other, box) > -0.2*t.digit && height(other) > 0.75*t.digit && height(other) > 1.15*width(other) && height(other) < 1.3*t.digit {
				flanked++
				break
			}
		}
	}
	return 2*flanked < len(group) && (held < 2 || 3*held < len(group))
}

// grow gathers all that lies in a string's lane, up to a rule or a row of figures.
func (t turning) grow(group []*Blob) *Piece {
	box := Bounds(group)
	size, own := max(t.digit, 0.8*width(box)), map[*Blob]bool{}
	p, lane := &Piece{Kind: Turned, Box: box}, grown(box, 0.35*size, 0)
	for grew := true; grew; {
		grew = false
		for i := range t.all.over(grown(p.Box, 0, 0.7*size)) {
			b := t.blobs[i]
			if t.taken[b] || own[b] || b.Box.Min.X < lane.Min.X || b.Box.Max.X > lane.Max.X || !t.isOpen(p.Box, b.Box) {
				continue
			}
			if gapY(p.Box, b.Box) > 0.25*size && (b.Box.Dy() > b.Box.Dx() && t.rows.hold(b) || t.rows.amongUpright(b)) {
				continue
			}
			p.Blobs, p.Box, own[b], grew = append(p.Blobs, b), p.Box.Union(b.Box), true, true
		}
	}
	p.Height = min(width(p.Box), max(0.8*width(p.Box), t.digit))
	return p
}

// take adds a grown string to the pieces, unless it has grown through lines of upright type.
func (t turning) take(pieces []*Piece, p *Piece) []*Piece {
	crossed := 0
	for _, b := range p.Blobs {
		across, down := t.letters.Gaps(b, int(0.3*t.digit))
		if height(b.Box) > 0.55*t.digit && (across < down || t.rows.hold(b) || t.rows.amongUpright(b)) {
			crossed += b.Area
		}
	}
	if 5*crossed > 2*p.area() {
		return pieces
	}
	for _, b := range p.Blobs {
		t.taken[b] = true
	}
	return append(pieces, p)
}
