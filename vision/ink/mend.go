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

// mendScraps joins the specks into which a scanner's threshold breaks a pencil's stroke.
func (s *Sheet) mendScraps(blobs []*Blob) []*Blob {
	const fewest = 5
	var whole, scraps []*Blob
	for _, b := range blobs {
		if long := max(width(b.Box), height(b.Box)); long < 1.3*s.Digit && float64(b.Area) < 0.11*s.Digit*max(long, 0.3*s.Digit) {
			scraps = append(scraps, b)
		} else {
			whole = append(whole, b)
		}
	}
	reach := func(b *Blob) image.Rectangle { return b.Box.Inset(-int(0.17*s.Digit) - 1) }
	for _, group := range cluster(scraps, blobBox, reach, 3*s.Digit, func(_, _ *Blob) bool { return true }) {
		box := Bounds(group)
		if len(group) < fewest || height(box) < 0.7*s.Digit || height(box) > 2.3*s.Digit || width(box) > 4*s.Digit || float64(s.Darkest(group...)) < 0.6*s.peak {
			whole = append(whole, group...)
		} else {
			whole = append(whole, merged(group...))
		}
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
