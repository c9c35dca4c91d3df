package ink

import (
	"image"
	"slices"
)

// AddBlack notes a dark fill that was turned into paper. One without light type on it is
// a blot, unless it is a straight bar that only divides a table.
func (s *Sheet) AddBlack(black *Blob, grey float64, lit bool) {
	s.Blacks = append(s.Blacks, black)
	switch {
	case lit && black.Solidity() > 0.8:
		s.Fills = append(s.Fills, Fill{Box: black.Box, Grey: grey})
	case !lit && !s.isDivider(black):
		s.Blots = append(s.Blots, black)
	}
}

// AddShading notes a grained area as a fill, if it is a rectangle that is none already.
func (s *Sheet) AddShading(zone *Blob) {
	const grey = 0.8
	known := slices.ContainsFunc(s.Fills, func(f Fill) bool { return 2*area(f.Box.Intersect(zone.Box)) > area(zone.Box) })
	if !known && zone.Solidity() > 0.85 {
		s.Fills = append(s.Fills, Fill{Box: zone.Box, Grey: grey})
	}
}

func (s *Sheet) isDivider(b *Blob) bool {
	w, h := width(b.Box)/s.Digit, height(b.Box)/s.Digit
	return b.Solidity() > 0.75 && (h > 12 && w < 3.5 || w > 12 && h < 1)
}

// RuleBlacks adds a rule along each straight edge where a dark fill has swallowed one:
// that is where the table's rules run into it.
func (s *Sheet) RuleBlacks() {
	rules := newGrid(s.Rules, ownBox, int(4*s.Digit))
	for _, black := range s.Blacks {
		box := black.Box
		if black.Solidity() < 0.75 || !box.In(s.Dark.Rect.Inset(3)) {
			continue
		}
		edges := [2]image.Rectangle{image.Rect(box.Min.X, box.Min.Y, box.Max.X, box.Min.Y+2), image.Rect(box.Min.X, box.Max.Y-2, box.Max.X, box.Max.Y)}
		if box.Dy() > box.Dx() {
			edges = [2]image.Rectangle{image.Rect(box.Min.X, box.Min.Y, box.Min.X+2, box.Max.Y), image.Rect(box.Max.X-2, box.Min.Y, box.Max.X, box.Max.Y)}
		}
		for _, edge := range edges {
			met := 0
			for i := range rules.over(edge.Inset(-int(0.5 * s.Digit))) {
				if r := rules.boxes[i]; r.Dx() > r.Dy() != (edge.Dx() > edge.Dy()) {
					met++
				}
			}
			if met >= 3 {
				s.Rules = append(s.Rules, edge)
			}
		}
	}
}
