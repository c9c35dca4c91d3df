package ink

import "slices"

// takeNonType sets aside drawings and the scraps of the scan's edges and its rules.
func (s *Sheet) takeNonType(blobs []*Blob) []*Blob {
	rules := newGrid(s.Rules, ownBox, int(4*s.Digit))
	return slices.DeleteFunc(blobs, func(b *Blob) bool {
		w, h := width(b.Box)/s.Digit, height(b.Box)/s.Digit
		if h > 4.5 && (w < 0.6 || w > 2.8 || h > 14 || !isTurnedWord(b, s.Digit)) || w > 6 && h > 2.6 {
			// A thin one is a fold or the shadow of the paper's edge.
			if min(w, h) > 2 && b.Box.In(s.Mask.Rect.Inset(2)) {
				s.Drawings = append(s.Drawings, b.Box)
			}
			if min(w, h) > 0.6 {
				s.Blots = append(s.Blots, b)
			}
			return true
		}
		if isWeave(b, s.Digit) {
			s.Blots = append(s.Blots, b)
			return true
		}
		if w > 3.2 && h < 0.42 && b.Solidity() > 0.45 {
			s.Rules = append(s.Rules, b.Box)
			return true
		}
		// The curve of a chart, or a scrawl, has a single stroke's ink for its width.
		if w > 3.5 && h > 0.35 && float64(b.Area) < 0.2*w*s.Digit*s.Digit && !isWriting(b, s.Digit) {
			s.Drawings, s.Blots = append(s.Drawings, b.Box), append(s.Blots, b)
			return true
		}
		// No letter is as solid as a punch hole.
		if b.Solidity() > 0.7 && 10*len(b.Runs) < 12*b.Box.Dy() && (min(w, h) > 1.25 || !b.Box.In(s.Mask.Rect.Inset(1))) {
			s.Blots = append(s.Blots, b)
			return true
		}
		return s.isScrapOfRule(b, rules)
	})
}

// isScrapOfRule is true of what lifting a rule has left beside it, or in a corner.
func (s *Sheet) isScrapOfRule(b *Blob, rules *grid) bool {
	w, h := width(b.Box)/s.Digit, height(b.Box)/s.Digit
	// A small digit may sit in a corner too, but has more ink.
	if (max(w, h) < 0.45 || max(w, h) < 0.75 && float64(b.Area) < 0.07*s.Digit*s.Digit) && s.isInCorner(b, rules) {
		return true
	}
	if min(w, h) > 0.22 {
		return false
	}
	for i := range rules.over(b.Box.Inset(-5)) {
		r := s.Rules[i]
		if r.Dx() > r.Dy() && h < 0.17 && gapY(r, b.Box) < 2 || r.Dx() < r.Dy() && (w < 0.13 && gapX(r, b.Box) < 3 || h > 1.4) {
			return true
		}
	}
	return false
}

// isWeave is true of cloth, and of shading whose dots have run together: no type has so many holes.
func isWeave(b *Blob, digit float64) bool {
	size := float64(area(b.Box)) / digit / digit
	return size > 0.7 && float64(len(b.Runs)) > 3*height(b.Box) && float64(b.holes()) > 6+8*size
}

// isWriting is true of a thin pen's figures, which a line across them meets again and again.
func isWriting(b *Blob, digit float64) bool {
	return height(b.Box) > 0.7*digit && float64(len(b.Runs))/height(b.Box) > 0.6*width(b.Box)/height(b.Box) && len(b.Runs) > 2*b.Box.Dy()
}

// isInCorner reports whether a blob touches both a level and an upright rule.
func (s *Sheet) isInCorner(b *Blob, rules *grid) bool {
	var across, down bool
	for i := range rules.over(b.Box.Inset(-4)) {
		r := s.Rules[i]
		across, down = across || r.Dx() > r.Dy() && r.Max.Y <= b.Box.Min.Y+2, down || r.Dx() < r.Dy()
	}
	return across && down
}

// takeStamps sets aside large letters that lie over the page's own type, and may have
// swallowed some of it.
func (s *Sheet) takeStamps(pieces []*Piece) []*Piece {
	g := newGrid(pieces, pieceBox, int(4*s.Digit))
	var kept []*Piece
	for _, p := range pieces {
		stamp := false
		if slices.ContainsFunc(p.Blobs, func(b *Blob) bool { return height(b.Box) > 2.2*s.Digit && width(b.Box) > s.Digit }) {
			for i := range g.over(p.Box) {
				other := pieces[i]
				shared := other.Box.Intersect(p.Box)
				stamp = stamp || len(other.Blobs) > 1 && other.Height < 1.3*s.Digit && other.Height > 0.7*s.Digit && height(shared) > 0.7*other.Height && width(shared) > s.Digit
			}
		}
		if !stamp {
			kept = append(kept, p)
			continue
		}
		s.Blots = append(s.Blots, merged(p.Blobs...))
	}
	return kept
}
