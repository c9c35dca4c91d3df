package ink

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// Group sorts the mask's blobs into pieces, more rules, and drawings.
func (s *Sheet) Group(blobs []*Blob) {
	s.Rules = joinRules(s.Rules, s.Digit)
	cells := newGrid(s.Cells(), ownBox, int(4*s.Digit))
	slanted, blobs := s.takeSlanted(s.dropStains(blobs))
	blobs = s.takeBrokenRules(s.takeNonType(s.dropFrames(s.cutAtRules(blobs), cells)))
	s.Rules = joinRules(s.Rules, s.Digit)
	blobs = s.dropBraces(s.takePenMarks(s.bridgeWornRules(s.takeTracedRules(blobs))))
	turned, blobs := s.takeTurned(blobs, s.findRows(blobs))
	var letters, marks []*Blob
	for _, b := range s.mendBroken(s.mendScraps(s.partLines(blobs))) {
		if height(b.Box) >= 0.42*s.Digit && !s.isFatDot(b) {
			letters = append(letters, b)
		} else {
			marks = append(marks, b)
		}
	}
	s.takeStreaks(letters)
	walls := newGrid(slices.DeleteFunc(slices.Clone(s.Rules), func(r image.Rectangle) bool { return r.Dx() > r.Dy() }), ownBox, int(4*s.Digit))
	s.pitch = s.findPitch(letters, walls)
	pieces := s.chain(letters, walls)
	pieces, marks = s.demoteMarks(pieces, marks)
	marks = s.attach(pieces, s.takeLeaders(marks, pieces, walls), walls)
	pieces, marks = s.gatherCells(s.splitRows(s.join(pieces, walls)), marks, cells)
	marks = s.attachPoints(pieces, marks, walls)
	s.shedStains(pieces)
	pieces = s.takeStamps(pieces)
	s.Pieces = slices.Concat(slanted, turned, s.standAlone(slices.Clone(marks), pieces), pieces)
	s.sortPieces()
	s.dropRuleScraps()
	marks = s.unused(marks)
	s.fillCells(marks, cells)
	s.dropSmudges(cells)
	marks = s.unused(marks)
	s.dropDust(marks)
	s.takeFaded(marks)
	s.sortPieces()
	s.markProse(walls)
}

func (s *Sheet) sortPieces() {
	slices.SortStableFunc(s.Pieces, func(a, b *Piece) int { return cmp.Or(a.Box.Max.Y-b.Box.Max.Y, a.Box.Min.X-b.Box.Min.X) })
}

// unused keeps the blobs that are in no piece.
func (s *Sheet) unused(blobs []*Blob) []*Blob {
	used := map[*Blob]bool{}
	for _, p := range s.Pieces {
		for _, b := range p.Blobs {
			used[b] = true
		}
	}
	return slices.DeleteFunc(blobs, func(b *Blob) bool { return used[b] })
}

// walled reports whether a vertical rule runs between two boxes on one line.
func walled(walls *grid, a, b image.Rectangle) bool {
	y := (max(a.Min.Y, b.Min.Y) + min(a.Max.Y, b.Max.Y)) / 2
	if midX(a) > midX(b) {
		a, b = b, a
	}
	// A digit may lean over the rule.
	left, right := a.Max.X-max(min(a.Dx(), a.Dy())/2, 3), b.Min.X+max(min(b.Dx(), b.Dy())/2, 3)
	for i := range walls.over(image.Rect(left, y-1, right, y+1)) {
		if x := midX(walls.boxes[i]); x >= float64(left) && x <= float64(right) {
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
			size, drop := pieces[i].Height, midY(p.Box)-pieces[i].Baseline
			if math.Abs(drop) < 0.15*s.Digit {
				// A comma is as large after a word of small letters.
				size = max(size, s.Digit)
			}
			isMark = isMark || len(p.Blobs) == 1 && height(p.Box) < 0.6*size && max(width(p.Box), height(p.Box)) < 0.8*s.Digit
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
				fits := above > -0.22 && above < 1.3 && (aside <= 0.62 || above < 0.3 && s.isFatDot(m) && s.follows(p.Blobs, m.Box)) && (aside == 0 || above < 1.15 && !walled(walls, box, m.Box))
				if cost := aside + 1.5*max(math.Abs(above-0.45)-0.5, 0); fits && cost < least && !isSpeck(m, min(size, 1.3*s.Digit), aside) {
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
	// In digit heights, this is a little more than a space in most type.
	const space = 0.8
	reach := func(p *Piece) image.Rectangle { return grown(p.Box, 1.5*max(p.Height, s.Digit), 0) }
	all := newGrid(pieces, pieceBox, int(4*s.Digit))
	var joined []*Piece
	for _, group := range cluster(pieces, pieceBox, reach, 4*s.Digit, func(a, b *Piece) bool {
		short, tall := min(a.Height, b.Height), max(a.Height, b.Height)
		gap := gapX(a.Box, b.Box)
		near := gap <= space*max(short, min(tall, s.Digit)) || a.Box.Max.X < b.Box.Min.X && s.follows(a.Blobs, b.Blobs[0].Box)
		inLine := near && -gapY(a.band(), b.band()) >= 0.6*short && tall < 1.9*short
		// A written 7 or 9 may be more than twice as tall as the digit before it.
		tailed := gap <= 0.8*s.Digit && short > 0.5*s.Digit && tall < 2.8*s.Digit && tall < 3.2*short && s.hangsFrom(a, b)
		// The parts of a broken digit lie over one another.
		shared := a.Box.Intersect(b.Box)
		over := 2*area(shared) > min(area(a.Box), area(b.Box)) && height(a.Box.Union(b.Box)) < min(1.3*max(height(a.Box), height(b.Box)), 2.2*s.Digit) &&
			min(width(a.Box), width(b.Box)) < 1.5*s.Digit
		return (inLine || tailed || gap <= space*s.Digit && s.isOneInItsColumn(a.Box, b.Box, all)) && !walled(walls, a.Box, b.Box) || over
	}) {
		joined = append(joined, s.joined(group))
	}
	return joined
}

// hangsFrom reports whether two short pieces are level at the top or at the foot.
func (s *Sheet) hangsFrom(a, b *Piece) bool {
	off := min(math.Abs(float64(a.Box.Min.Y-b.Box.Min.Y)), math.Abs(float64(a.Box.Max.Y-b.Box.Max.Y)))
	return max(width(a.Box), width(b.Box)) < 3*s.Digit && off < 0.3*s.Digit && min(len(a.Blobs), len(b.Blobs)) <= 3
}

// isOneInItsColumn reports whether two boxes side by side take the room that one short piece
// has in the rows above and below.
func (s *Sheet) isOneInItsColumn(a, b image.Rectangle, pieces *grid) bool {
	both, short := a.Union(b), min(height(a), height(b))
	if width(both) > 5*s.Digit || short < 0.5*s.Digit || -gapY(a, b) < 0.8*short || gapX(a, b) < -0.3*s.Digit || height(both) > 3.2*s.Digit {
		return false
	}
	alike := 0
	for i := range pieces.over(grown(both, 0, 9*s.Digit)) {
		if other := pieces.boxes[i]; -gapX(other, both) > 0.7*max(width(other), width(both)) {
			alike++
		}
	}
	return alike >= 3
}

func (s *Sheet) joined(pieces []*Piece) *Piece {
	var blobs []*Blob
	for _, p := range pieces {
		blobs = append(blobs, p.Blobs...)
	}
	return newPiece(blobs, s.Digit)
}
