package ink

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// widestSpace, in digit heights, is a little more than a space in most type.
const widestSpace = 0.8

// Group sorts the mask's ink into pieces, more rules, and drawings.
func (s *Sheet) Group() {
	blobs := s.takeBrokenRules(s.takeNonType(s.cutAtRules(Blobs(s.Mask))))
	s.Rules = joinRules(s.Rules, s.Digit)
	turned, blobs := s.takeTurned(s.bridgeWornRules(blobs))
	var letters, marks []*Blob
	for _, b := range s.mendBroken(s.partLines(blobs)) {
		if height(b.Box) >= 0.42*s.Digit {
			letters = append(letters, b)
		} else {
			marks = append(marks, b)
		}
	}
	s.takeStreaks(letters)
	walls := newGrid(slices.DeleteFunc(slices.Clone(s.Rules), func(r image.Rectangle) bool { return r.Dx() > r.Dy() }), ownBox, int(4*s.Digit))
	pieces := s.chain(letters, walls)
	pieces, marks = s.demoteMarks(pieces, marks)
	marks = s.attach(pieces, s.takeLeaders(marks, pieces), walls)
	pieces = s.takeStamps(s.join(pieces, walls))
	s.Pieces = slices.Concat(turned, s.standAlone(marks, pieces), pieces)
	slices.SortStableFunc(s.Pieces, func(a, b *Piece) int { return cmp.Or(a.Box.Max.Y-b.Box.Max.Y, a.Box.Min.X-b.Box.Min.X) })
	s.dropRuleScraps()
	s.markProse(walls)
}

// walled reports whether a vertical rule runs between two boxes on one line.
func walled(walls *grid, a, b image.Rectangle) bool {
	y := (max(a.Min.Y, b.Min.Y) + min(a.Max.Y, b.Max.Y)) / 2
	left, right := min(a.Max.X, b.Max.X), max(a.Min.X, b.Min.X)
	for i := range walls.over(image.Rect(left-1, y-1, right+1, y+1)) {
		if x := midX(walls.boxes[i]); x >= float64(left-3) && x <= float64(right+3) {
			return true
		}
	}
	return false
}

// chain links letters that stand side by side.
func (s *Sheet) chain(letters []*Blob, walls *grid) []*Piece {
	size := func(b *Blob) float64 { return min(max(height(b.Box), 0.8*s.Digit), 3*s.Digit) }
	reach := func(b *Blob) image.Rectangle { return grown(b.Box, size(b), 0) }
	var pieces []*Piece
	for _, group := range cluster(letters, blobBox, reach, 3*s.Digit, func(a, b *Blob) bool {
		short, tall := min(height(a.Box), height(b.Box)), max(height(a.Box), height(b.Box))
		return gapX(a.Box, b.Box) <= 0.6*min(size(a), size(b)) && -gapY(a.Box, b.Box) >= 0.55*short &&
			(tall <= 2.1*short || tall < 1.5*s.Digit) && !walled(walls, a.Box, b.Box)
	}) {
		pieces = append(pieces, newPiece(group, s.Digit))
	}
	return pieces
}

// demoteMarks finds the commas and dots of large type, which are as tall as letters.
func (s *Sheet) demoteMarks(pieces []*Piece, marks []*Blob) ([]*Piece, []*Blob) {
	g := newGrid(pieces, pieceBox, int(4*s.Digit))
	var kept []*Piece
	for _, p := range pieces {
		isMark := false
		for i := range g.over(grown(p.Box, 0.6*s.Digit, 0.3*s.Digit)) {
			isMark = isMark || len(p.Blobs) == 1 && height(p.Box) < 0.6*pieces[i].Height && height(p.Box) < 0.8*s.Digit
		}
		if isMark {
			marks = append(marks, p.Blobs...)
		} else {
			kept = append(kept, p)
		}
	}
	return kept, marks
}

// attach gives each mark to the piece on whose line it stands, and returns the rest.
func (s *Sheet) attach(pieces []*Piece, marks []*Blob, walls *grid) []*Blob {
	// A second round reaches a mark beyond a mark, as in "-.5" or "n.a.".
	for range 2 {
		g := newGrid(pieces, pieceBox, int(4*s.Digit))
		marks = slices.DeleteFunc(marks, func(m *Blob) bool {
			var best *Piece
			least := math.Inf(1)
			for i := range g.over(grown(m.Box, 1.5*s.Digit, s.Digit)) {
				p, box := pieces[i], g.boxes[i]
				size := max(p.Height, 0.8*s.Digit)
				above, aside := (p.Baseline-midY(m.Box))/size, max(gapX(box, m.Box), 0)/size
				fits := above > -0.22 && above < 1.3 && aside <= 0.62 && (aside == 0 || above < 1.15 && !walled(walls, box, m.Box))
				if cost := aside + 1.5*max(math.Abs(above-0.45)-0.5, 0); fits && cost < least && !isSpeck(m, size, aside) {
					best, least = p, cost
				}
			}
			if best != nil {
				best.Blobs, best.Box = append(best.Blobs, m), best.Box.Union(m.Box)
			}
			return best != nil
		})
	}
	return marks
}

// isSpeck is stricter beside a piece than within it, where an eroded point matters.
func isSpeck(m *Blob, size, aside float64) bool {
	if aside == 0 {
		return float64(m.Area) < 0.0035*size*size
	}
	return float64(m.Area) < 0.007*size*size
}

// join merges the pieces of a line that only a space or a mark kept apart.
func (s *Sheet) join(pieces []*Piece, walls *grid) []*Piece {
	reach := func(p *Piece) image.Rectangle { return grown(p.Box, max(p.Height, s.Digit), 0) }
	var joined []*Piece
	for _, group := range cluster(pieces, pieceBox, reach, 4*s.Digit, func(a, b *Piece) bool {
		short, tall := min(a.Height, b.Height), max(a.Height, b.Height)
		return gapX(a.Box, b.Box) <= widestSpace*max(short, min(tall, s.Digit)) && -gapY(a.band(), b.band()) >= 0.6*short &&
			tall < 1.9*short && !walled(walls, a.Box, b.Box)
	}) {
		var blobs []*Blob
		for _, p := range group {
			blobs = append(blobs, p.Blobs...)
		}
		joined = append(joined, newPiece(blobs, s.Digit))
	}
	return joined
}

// standAlone makes pieces of the marks that are a cell's whole text: they stand on
// a line of type, away from it. Other lone marks are specks.
func (s *Sheet) standAlone(marks []*Blob, pieces []*Piece) []*Piece {
	lines := newGrid(pieces, pieceBox, int(8*s.Digit))
	marks = slices.DeleteFunc(marks, func(m *Blob) bool { return isSpeck(m, s.Digit, 1) })
	reach := func(b *Blob) image.Rectangle { return grown(b.Box, 0.45*s.Digit, 0.15*s.Digit) }
	var alone []*Piece
	for _, group := range cluster(marks, blobBox, reach, 3*s.Digit, func(_, _ *Blob) bool { return true }) {
		p := newPiece(group, s.Digit)
		line := nearestOnLine(p.Box, lines, pieces, s.Digit)
		if line == nil || gapX(p.Box, line.Box) < 0 {
			continue
		}
		p.Baseline, p.Height = line.Baseline, line.Height
		above, w, h := (p.Baseline-midY(p.Box))/p.Height, width(p.Box)/p.Height, height(p.Box)/p.Height
		switch {
		case w >= 0.26 && w >= 1.7*h && h < 0.3 && above > 0.15 && above < 0.7 && width(group[0].Box) >= 1.5*height(group[0].Box):
			p.Kind = Dash
		case len(group) >= 2 && len(group) <= 3 && h < 0.3 && above < 0.25 && w > 0.35:
			p.Kind = Dots
		case isDitto(group, p.Height) && above > 0.45:
			p.Kind = Ditto
		case h < 0.33 || w < 0.3:
			continue
		}
		alone = append(alone, p)
	}
	return alone
}

func isDitto(marks []*Blob, digit float64) bool {
	if len(marks) != 2 {
		return false
	}
	a, b := marks[0].Box, marks[1].Box
	return min(height(a), height(b)) > 0.25*digit && height(a) > 1.3*width(a) && height(b) > 1.3*width(b) &&
		-gapY(a, b) > 0.75*max(height(a), height(b)) && gapX(a, b) < 0.25*digit
}

// nearestOnLine finds the nearest piece whose line the box stands on.
func nearestOnLine(box image.Rectangle, lines *grid, pieces []*Piece, digit float64) *Piece {
	var best *Piece
	for i := range lines.over(grown(box, 70*digit, 0.2*digit)) {
		p := pieces[i]
		if above := (p.Baseline - midY(box)) / p.Height; above > -0.1 && above < 1 && (best == nil || gapX(box, p.Box) < gapX(box, best.Box)) {
			best = p
		}
	}
	return best
}
