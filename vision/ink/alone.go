package ink

import (
	"image"
	"slices"
)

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
		if s.isScrappyDigit(p) {
			alone = append(alone, p)
			continue
		}
		if line == nil || gapX(p.Box, line.Box) < 0 {
			continue
		}
		p.Baseline, p.Height = line.Baseline, line.Height
		above, w, h := (p.Baseline-midY(p.Box))/p.Height, width(p.Box)/p.Height, height(p.Box)/p.Height
		switch {
		case w >= 0.26 && w >= 1.7*h && h < 0.3 && (above > 0.15 && above < 0.7 || w > 0.6 && len(group) == 1 && above > 0.05 && above < 0.9) && width(group[0].Box) >= 1.5*height(group[0].Box):
			p.Kind = Dash
		case len(group) >= 2 && len(group) <= 3 && w > max(0.35, 1.8*h) && h < 0.55 && above < max(0.25, 0.8*h):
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

// isScrappyDigit is true of scraps that lie as close and reach as far as a digit's strokes do.
func (s *Sheet) isScrappyDigit(p *Piece) bool {
	h := height(p.Box) / s.Digit
	return h > 0.7 && h < 2 && len(p.Blobs) > 2 && float64(p.area()) > 0.1*s.Digit*s.Digit && width(p.Box) > 0.3*s.Digit && width(p.Box) < 4*s.Digit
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
