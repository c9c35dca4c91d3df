package ink

import (
	"image"
	"math"
	"slices"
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

// cutAtRules parts the figures of neighbouring cells, which touch a rule from both sides
// and so seem to cross it.
func (s *Sheet) cutAtRules(blobs []*Blob) []*Blob {
	rules := newGrid(s.Rules, ownBox, int(4*s.Digit))
	for i := 0; i < len(blobs); i++ {
		b := blobs[i]
		if height(b.Box) < 1.5*s.Digit && width(b.Box) < s.Digit || min(width(b.Box), height(b.Box)) > 8*s.Digit {
			continue
		}
		for k := range rules.over(b.Box) {
			if parts := s.cutAt(b, s.Rules[k], rules); len(parts) > 1 {
				blobs = append(blobs, parts[1:]...)
				blobs[i] = parts[0]
				i--
				break
			}
		}
	}
	return blobs
}

// cutAt leaves a blob whole unless there is a digit's worth of it on either side of the rule.
func (s *Sheet) cutAt(b *Blob, rule image.Rectangle, rules *grid) []*Blob {
	if rule.Dx() > rule.Dy() {
		y := int(midY(rule))
		least := max(0.8*s.Digit, 0.55*s.rowAbove(y, b, rules))
		if width(rule) < 4*s.Digit || float64(min(y-b.Box.Min.Y, b.Box.Max.Y-y)) < least {
			return nil
		}
		return b.cutAlong(y)
	}
	x := int(midX(rule))
	if height(rule) < 3*s.Digit || height(b.Box) < 0.6*s.Digit || float64(min(x-b.Box.Min.X, b.Box.Max.X-x)) < 0.45*s.Digit {
		return nil
	}
	parts := b.Transposed().cutAlong(x)
	letters := 0
	for i, part := range parts {
		if parts[i] = part.Transposed(); height(parts[i].Box) > 0.6*height(b.Box) || height(parts[i].Box) > 0.8*s.Digit {
			letters++
		}
	}
	if letters < 2 {
		return nil
	}
	return parts
}

// cutAlong takes out the two rows that meet at y.
func (b *Blob) cutAlong(y int) []*Blob {
	return Connect(slices.DeleteFunc(slices.Clone(b.Runs), func(run Run) bool { return run.Y == y-1 || run.Y == y }))
}

// rowAbove is the room between y and the next rule over it, which is endless if there is none near.
func (s *Sheet) rowAbove(y int, b *Blob, rules *grid) float64 {
	room := math.Inf(1)
	for k := range rules.over(image.Rect(b.Box.Min.X, y-int(3*s.Digit), b.Box.Max.X, y-int(s.Digit))) {
		if r := s.Rules[k]; r.Dx() > r.Dy() {
			room = min(room, float64(y)-midY(r))
		}
	}
	return room
}

// partLines cuts the blobs in which the type of one line has run into the next.
func (s *Sheet) partLines(blobs []*Blob) []*Blob {
	g := newGrid(blobs, blobBox, int(3*s.Digit))
	var parted []*Blob
	for _, b := range blobs {
		for height(b.Box) > 1.6*s.Digit {
			cut := s.gapBetweenLines(b, g, 2)
			if cut == 0 {
				cut = s.gapBetweenLines(b, g, 14)
			}
			upper := b.Within(image.Rect(b.Box.Min.X, b.Box.Min.Y, b.Box.Max.X, max(cut, b.Box.Min.Y)))
			lower := b.Within(image.Rect(b.Box.Min.X, cut, b.Box.Max.X, b.Box.Max.Y))
			if upper == nil || lower == nil {
				break
			}
			parted, b = append(parted, upper), lower
		}
		parted = append(parted, b)
	}
	return parted
}

// gapBetweenLines gives the y at which the second of the lines beside b begins, or 0. It
// looks so many digit heights to either side.
func (s *Sheet) gapBetweenLines(b *Blob, g *grid, reach float64) int {
	var feet, tops []int
	tall, top := 0, float64(b.Box.Min.Y)
	for i := range g.over(image.Rect(b.Box.Min.X-int(reach*s.Digit), b.Box.Min.Y, b.Box.Max.X+int(reach*s.Digit), min(b.Box.Max.Y, int(top+2.4*s.Digit)))) {
		switch other := g.boxes[i]; {
		case height(other) > 1.4*s.Digit:
			tall++
		case height(other) < 0.55*s.Digit || midY(other) < top || midY(other) > float64(b.Box.Max.Y):
		case midY(other) < top+0.95*s.Digit:
			feet = append(feet, other.Max.Y)
		default:
			tops = append(tops, other.Min.Y)
		}
	}
	// Among handwriting, a tall blob is one digit.
	if len(feet) == 0 || len(tops) == 0 || reach > 2 && (len(feet)+len(tops) < 3*tall || width(b.Box) < 0.35*s.Digit) {
		return 0
	}
	slices.Sort(feet)
	slices.Sort(tops)
	foot, next := feet[len(feet)/2], tops[len(tops)/4]
	if float64(foot-next) > 0.2*s.Digit || float64(b.Box.Max.Y-next) < 0.5*s.Digit || reach > 2 && !b.hasNeck(foot-1, next+1) {
		return 0
	}
	return next
}

// hasNeck reports whether a blob is much thinner somewhere from..to than it is on the whole.
func (b *Blob) hasNeck(from, to int) bool {
	for y := min(from, to); y <= max(from, to); y++ {
		if row := b.Within(image.Rect(b.Box.Min.X, y, b.Box.Max.X, y+1)); row == nil || 4*row.Area*b.Box.Dy() < 3*b.Area {
			return true
		}
	}
	return false
}
