package ink

import (
	"image"
)

// mendBroken joins the parts of a glyph whose hairline has dropped out, such as the
// head and the foot of a 2, so that neither is taken for a mark or for small type.
func (s *Sheet) mendBroken(blobs []*Blob) []*Blob {
	var whole, parts []*Blob
	for _, b := range blobs {
		if height(b.Box) < 0.88*s.Digit && max(width(b.Box), height(b.Box)) > 0.22*s.Digit && width(b.Box) < 2.5*s.Digit {
			parts = append(parts, b)
		} else {
			whole = append(whole, b)
		}
	}
	reach := func(b *Blob) image.Rectangle { return grown(b.Box, 0, 0.28*s.Digit) }
	for _, group := range cluster(parts, blobBox, reach, 3*s.Digit, func(a, b *Blob) bool {
		return -gapX(a.Box, b.Box) >= 0.5*min(width(a.Box), width(b.Box)) && height(a.Box.Union(b.Box)) <= 1.15*s.Digit
	}) {
		if height(Bounds(group)) > 1.2*s.Digit {
			whole = append(whole, group...)
			continue
		}
		whole = append(whole, merged(group...))
	}
	return whole
}

// cutAtRules parts the type of tight rows, which touches a rule from both sides and so
// seems to cross it.
func (s *Sheet) cutAtRules(blobs []*Blob) []*Blob {
	rules := newGrid(s.Rules, ownBox, int(4*s.Digit))
	for i := 0; i < len(blobs); i++ {
		b := blobs[i]
		if height(b.Box) < 1.7*s.Digit {
			continue
		}
		for k := range rules.over(b.Box) {
			rule := s.Rules[k]
			y := int(midY(rule))
			if width(rule) < 10*s.Digit || float64(min(y-b.Box.Min.Y, b.Box.Max.Y-y)) < 0.8*s.Digit || !s.isRowAbove(y, b, rules) {
				continue
			}
			var rest []Run
			for _, run := range b.Runs {
				if run.Y < y-1 || run.Y > y {
					rest = append(rest, run)
				}
			}
			parts := Connect(rest)
			blobs = append(blobs, parts[1:]...)
			blobs[i] = parts[0]
			i--
			break
		}
	}
	return blobs
}

// isRowAbove reports whether the next rule over y leaves just room for a line of type.
func (s *Sheet) isRowAbove(y int, b *Blob, rules *grid) bool {
	for k := range rules.over(image.Rect(b.Box.Min.X, y-int(1.7*s.Digit), b.Box.Max.X, y-int(s.Digit))) {
		if r := s.Rules[k]; r.Dx() > r.Dy() {
			return true
		}
	}
	return false
}

// partLines cuts the blobs in which a descender has run into the line below.
func (s *Sheet) partLines(blobs []*Blob) []*Blob {
	g := newGrid(blobs, blobBox, int(3*s.Digit))
	var parted []*Blob
	for _, b := range blobs {
		cut := 0
		if h := height(b.Box); h > 1.65*s.Digit && h < 3.2*s.Digit {
			cut = s.gapBetweenLines(b, g)
		}
		upper := b.Within(image.Rect(b.Box.Min.X, b.Box.Min.Y, b.Box.Max.X, max(cut, b.Box.Min.Y)))
		lower := b.Within(image.Rect(b.Box.Min.X, cut, b.Box.Max.X, b.Box.Max.Y))
		if upper == nil || lower == nil {
			parted = append(parted, b)
		} else {
			parted = append(parted, upper, lower)
		}
	}
	return parted
}

// gapBetweenLines gives the y at which the lower of two lines beside b begins, or 0.
func (s *Sheet) gapBetweenLines(b *Blob, g *grid) int {
	foot, top := 0, b.Box.Max.Y
	for i := range g.over(grown(b.Box, 2*s.Digit, 0)) {
		other := g.boxes[i]
		if h := height(other); h < 0.55*s.Digit || h > 1.4*s.Digit {
			continue
		}
		if midY(other) < midY(b.Box) {
			foot = max(foot, other.Max.Y)
		} else {
			top = min(top, other.Min.Y)
		}
	}
	if foot == 0 || top == b.Box.Max.Y || float64(foot-top) > 0.2*s.Digit {
		return 0
	}
	return top
}
