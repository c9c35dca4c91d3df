package ink

import (
	"image"
	"math"
	"slices"
)

// bridgeWornRules joins the parts of a vertical rule that has worn away between
// them, and takes its last scraps out of the blobs. A rule that stops by design does
// so at a rule across, or makes way for type.
func (s *Sheet) bridgeWornRules(blobs []*Blob) []*Blob {
	ink, rules := newGrid(blobs, blobBox, int(3*s.Digit)), newGrid(s.Rules, ownBox, int(4*s.Digit))
	stops := func(r image.Rectangle, y int) bool {
		for i := range rules.over(grown(image.Rect(r.Min.X, y, r.Max.X, y+1), 0.3*s.Digit, 0.4*s.Digit)) {
			if s.Rules[i].Dx() > s.Rules[i].Dy() {
				return true
			}
		}
		return false
	}
	scraps := map[*Blob]bool{}
	for _, upper := range slices.Clone(s.Rules) {
		lower, ok := nextInLine(upper, rules, s.Digit)
		if !ok || stops(upper, upper.Max.Y) && stops(lower, lower.Min.Y) {
			continue
		}
		x := int(midX(upper)+midX(lower)) / 2
		gap := image.Rect(x-1, upper.Max.Y, x+2, lower.Min.Y)
		var thin []*Blob
		free := true
		for i := range ink.over(grown(gap, 0.12*s.Digit, 0)) {
			if b := blobs[i]; width(b.Box) < 0.22*s.Digit {
				thin = append(thin, b)
			} else if grown(b.Box, -0.15*s.Digit, 0).Overlaps(gap) {
				free = false
			}
		}
		// A long gap with no trace in it more likely lies between a table and what follows.
		if free && (height(gap) < 3*s.Digit || float64(len(thin)) > height(gap)/(5*s.Digit)) {
			s.Rules = append(s.Rules, grown(gap, 0, 2).Union(image.Rect(int(midX(upper)), upper.Max.Y-3, int(midX(lower))+1, lower.Min.Y+9).Canon()))
			for _, b := range thin {
				scraps[b] = true
			}
		}
	}
	s.Rules = joinRules(s.Rules, s.Digit)
	return slices.DeleteFunc(blobs, func(b *Blob) bool { return scraps[b] })
}

// nextInLine finds the nearest vertical rule that goes on below one.
func nextInLine(upper image.Rectangle, rules *grid, digit float64) (lower image.Rectangle, ok bool) {
	if upper.Dx() > upper.Dy() {
		return lower, false
	}
	for i := range rules.over(grown(image.Rect(upper.Min.X, upper.Max.Y, upper.Max.X, upper.Max.Y+int(25*digit)), 0.15*digit, 0)) {
		r := rules.boxes[i]
		if r.Dy() > r.Dx() && r.Min.Y > upper.Max.Y && (!ok || r.Min.Y < lower.Min.Y) {
			lower, ok = r, true
		}
	}
	return lower, ok && lower.Min.Y-upper.Max.Y < 2*(upper.Dy()+lower.Dy())
}

// dropRuleScraps removes what is left of an upright rule, which would be read as a 1:
// a slight piece on the rule's own line that does not stand as the type beside it does.
func (s *Sheet) dropRuleScraps() {
	rules := newGrid(s.Rules, ownBox, int(4*s.Digit))
	var kept []*Piece
	for _, p := range s.Pieces {
		if s.isFringe(p, rules) {
			continue
		}
		inLine := false
		if width(p.Box) < 0.7*s.Digit && float64(p.area()) < 0.14*s.Digit*height(p.Box) && !p.Kind.IsMark() {
			for i := range rules.over(grown(p.Box, 0.12*s.Digit, 3*s.Digit)) {
				r := s.Rules[i]
				atEnd := math.Abs(width(r)/2-math.Abs(midX(r)-midX(p.Box))) < 0.4*s.Digit && gapY(r, p.Box) < 0.2*s.Digit
				inLine = inLine || r.Dy() > r.Dx() || atEnd
			}
		}
		if inLine {
			beside := s.Neighbour(p)
			if beside == nil || math.Abs(beside.Baseline-float64(p.Box.Max.Y))+math.Abs(beside.Height-height(p.Box)) > 0.2*beside.Height {
				continue
			}
		}
		kept = append(kept, p)
	}
	s.Pieces = kept
}

// isFringe is true of ink too low for type that hangs on a level rule: the dots of shading that ran into it.
func (s *Sheet) isFringe(p *Piece, rules *grid) bool {
	if p.Kind != Type || height(p.Box) > 0.55*s.Digit || width(p.Box) > 3*s.Digit || len(p.Blobs) > 4 {
		return false
	}
	for i := range rules.over(p.Box.Inset(-2)) {
		if r := s.Rules[i]; r.Dx() > r.Dy() {
			return true
		}
	}
	return false
}
