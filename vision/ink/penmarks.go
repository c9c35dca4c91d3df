package ink

import (
	"image"
	"math"
	"slices"
)

// takePenMarks sets aside the ticks and rings that a checker's pen has put at printed figures.
func (s *Sheet) takePenMarks(blobs []*Blob) []*Blob {
	printed := newGrid(slices.DeleteFunc(slices.Clone(blobs), func(b *Blob) bool {
		return height(b.Box) < 0.8*s.Digit || height(b.Box) > 1.2*s.Digit || width(b.Box) > 0.9*height(b.Box)
	}), blobBox, int(3*s.Digit))
	return s.dropTicks(slices.DeleteFunc(blobs, func(b *Blob) bool {
		ring := s.isRing(b, printed)
		if ring {
			s.Blots = append(s.Blots, b)
		}
		return ring
	}), printed)
}

// isRing is true of a thin stroke that passes over and under a figure.
func (s *Sheet) isRing(b *Blob, printed *grid) bool {
	if min(width(b.Box), height(b.Box)) < 1.5*s.Digit || b.Solidity() > 0.3 {
		return false
	}
	for i := range printed.over(b.Box) {
		glyph := printed.boxes[i]
		over, under := image.Rect(glyph.Min.X, b.Box.Min.Y, glyph.Max.X, glyph.Min.Y), image.Rect(glyph.Min.X, glyph.Max.Y, glyph.Max.X, b.Box.Max.Y)
		if glyph.In(b.Box) && b.Within(over) != nil && b.Within(under) != nil {
			return true
		}
	}
	return false
}

// dropTicks also cuts off those that touch their figure. A tick with no figure before it may be
// a cell's content, and stays.
func (s *Sheet) dropTicks(blobs []*Blob, printed *grid) []*Blob {
	// One stroke of this shape may be a letter or a written digit. Several are a habit.
	const fewest = 4
	ticks, hooked, others := map[*Blob]bool{}, 0, 0
	for _, b := range blobs {
		switch hook, ok := s.tickShape(b); {
		case !ok:
		case !s.followsPrint(b, printed):
			others++
		default:
			if ticks[b] = true; hook > 0.2*s.Digit {
				hooked++
			}
		}
	}
	// A slanting hand makes its 5 or its 2 in this shape, but not after print.
	if hooked < fewest || 2*others > len(ticks) {
		return blobs
	}
	var kept []*Blob
	for _, b := range blobs {
		if !ticks[b] {
			kept = append(kept, s.withoutTick(b))
		}
	}
	return kept
}

// followsPrint reports whether a glyph stands close before a blob, in a row more exact than any hand's.
func (s *Sheet) followsPrint(b *Blob, printed *grid) bool {
	for i := range printed.over(image.Rect(b.Box.Min.X-int(1.3*s.Digit), b.Box.Min.Y, b.Box.Min.X, b.Box.Max.Y+int(0.4*s.Digit))) {
		glyph, exact, all := printed.boxes[i], 0, 0
		for k := range printed.over(grown(glyph, 15*s.Digit, -0.3*s.Digit)) {
			if all++; misfit(glyph, printed.boxes[k]) <= 0.11*s.Digit {
				exact++
			}
		}
		if exact >= 3 && 5*exact > 3*all {
			return true
		}
	}
	return false
}

// withoutTick leaves a blot where it cuts, since the cut may be amiss.
func (s *Sheet) withoutTick(b *Blob) *Blob {
	if width(b.Box) < 1.3*s.Digit || width(b.Box) > 4*s.Digit || b.Solidity() > 0.35 {
		return b
	}
	for x := b.Box.Min.X + int(0.45*s.Digit); x < b.Box.Min.X+int(0.9*s.Digit); x++ {
		glyph, tail := b.Within(image.Rect(b.Box.Min.X, b.Box.Min.Y, x, b.Box.Max.Y)), b.Within(image.Rect(x, b.Box.Min.Y, b.Box.Max.X, b.Box.Max.Y))
		if _, ok := s.tickShape(tail); ok && math.Abs(height(glyph.Box)-s.Digit) < 0.25*s.Digit {
			s.Blots = append(s.Blots, tail)
			return glyph
		}
	}
	return b
}

// tickShape is ok if a blob is a straight stroke that rises gently to the right, with at most
// a shorter one that comes down to its foot. It gives the length of that hook.
func (s *Sheet) tickShape(b *Blob) (hook float64, ok bool) {
	if width(b.Box) < 0.7*s.Digit || height(b.Box) < 0.5*s.Digit || max(width(b.Box), height(b.Box)) > 4*s.Digit || b.Solidity() > 0.45 {
		return 0, false
	}
	farthest := func(dx, dy float64) (best image.Point) {
		most := math.Inf(-1)
		for _, run := range b.Runs {
			for _, x := range [2]int{run.X0, run.X1 - 1} {
				if reach := dx*float64(x) + dy*float64(run.Y); reach > most {
					best, most = image.Pt(x, run.Y), reach
				}
			}
		}
		return best
	}
	tip, foot := farthest(1, -1), farthest(-0.4, 1)
	run, rise := float64(tip.X-foot.X), float64(foot.Y-tip.Y)
	start := farthest(-rise, -run)
	if run < 0.55*s.Digit || rise < 0.3*run || rise > 1.5*run || float64(start.Y-tip.Y) < 0.1*rise && distance(start, foot, tip) > 0.25*s.Digit {
		return 0, false
	}
	stray, reach := 0, 0.14*s.Digit+0.04*run
	for _, r := range b.Runs {
		for x := r.X0; x < r.X1; x++ {
			if p := image.Pt(x, r.Y); distance(p, foot, tip) > reach && distance(p, foot, start) > reach {
				stray++
			}
		}
	}
	hook = distance(start, foot, tip)
	return hook, 12*stray < b.Area && (hook < reach || hook < 0.7*math.Hypot(run, rise) && float64(start.X-foot.X) < 0.4*s.Digit+0.2*run)
}

// distance is from p to the stretch between a and b.
func distance(p, a, b image.Point) float64 {
	p, b = p.Sub(a), b.Sub(a)
	along := min(max(float64(p.X*b.X+p.Y*b.Y)/float64(max(b.X*b.X+b.Y*b.Y, 1)), 0), 1)
	return math.Hypot(float64(p.X)-along*float64(b.X), float64(p.Y)-along*float64(b.Y))
}
