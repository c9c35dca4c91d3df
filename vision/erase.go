package vision

import (
	"image"
	"slices"
)

const (
	// rim is the blurred edge of a rule, in pixels.
	rim = 2
	// touching is the darkness of ink that counts as touching a rule.
	touching = 80
)

// band is the pixels of a rule. Steps go along it, and an upright one's are rows.
type band struct {
	down  bool
	start int
	// extents gives, for each step, where the rule begins and ends across.
	extents  [][2]int
	darkness int
}

func (b band) box() image.Rectangle {
	from, to := b.extents[0][0], b.extents[0][1]
	for _, e := range b.extents {
		from, to = min(from, e[0]), max(to, e[1])
	}
	if b.down {
		return image.Rect(from, b.start, to, b.start+len(b.extents))
	}
	return image.Rect(b.start, from, b.start+len(b.extents), to)
}

// pixelAt finds the pixel that is so far along one direction and across it, or nil.
func pixelAt(img *image.Gray, down bool, along, across int) *uint8 {
	if down {
		along, across = across, along
	}
	if uint(along) >= uint(img.Rect.Max.X) || uint(across) >= uint(img.Rect.Max.Y) {
		return nil
	}
	return &img.Pix[across*img.Stride+along]
}

func valueAt(img *image.Gray, down bool, along, across int) int {
	if p := pixelAt(img, down, along, across); p != nil {
		return int(*p)
	}
	return 0
}

// lifted is a band with what was taken from it, rim included.
type lifted struct {
	band
	dark  *image.Gray
	taken []uint8
	depth int
}

// erase whitens the rules, and puts back the ink of type that touches or crosses one.
func erase(dark *image.Gray, rules []band, digit float64) {
	all := make([]lifted, len(rules))
	// All cores go before any rim, so that no rim holds a piece of another rule.
	for i, b := range rules {
		depth := 0
		for _, e := range b.extents {
			depth = max(depth, e[1]-e[0]+2*rim)
		}
		all[i] = lifted{b, dark, make([]uint8, depth*len(b.extents)), depth}
		for step, e := range b.extents {
			all[i].take(step, e[0], e[1])
		}
	}
	for _, l := range all {
		for step, e := range l.extents {
			l.take(step, e[0]-rim, e[0])
			l.take(step, e[1], e[1]+rim)
		}
		l.trimEnds()
	}
	touches := make([][2][]span, len(all))
	for i, l := range all {
		touches[i] = [2][]span{l.touches(0), l.touches(1)}
	}
	for i, l := range all {
		for side, spans := range touches[i] {
			l.restoreSide(side, spans, digit)
		}
		l.restoreCrossings(touches[i][0], touches[i][1])
	}
}

// take leaves what is far darker than the rule, which is type.
func (l lifted) take(step, from, to int) {
	for across := from; across < to; across++ {
		if p := pixelAt(l.dark, l.down, l.start+step, across); p != nil && int(*p) < 2*l.darkness+40 {
			l.taken[step*l.depth+across-l.extents[step][0]+rim], *p = *p, 0
		}
	}
}

func (l lifted) trimEnds() {
	last := len(l.extents) - 1
	for _, step := range []int{-2, -1, last + 1, last + 2} {
		e := l.extents[min(max(step, 0), last)]
		for across := e[0] - 1; across <= e[1]; across++ {
			if p := pixelAt(l.dark, l.down, l.start+step, across); p != nil && int(*p) < 2*l.darkness+40 {
				*p = 0
			}
		}
	}
}

// layer counts inwards from one side of the band: 0 is the outside of its rim.
func (l lifted) layer(step, side, n int) (across int) {
	if side == 0 {
		return l.extents[step][0] - rim + n
	}
	return l.extents[step][1] + rim - 1 - n
}

func (l lifted) was(step, across int) uint8 {
	return l.taken[step*l.depth+across-l.extents[step][0]+rim]
}

func (l lifted) putBack(step, across int) {
	if p := pixelAt(l.dark, l.down, l.start+step, across); p != nil {
		*p = max(*p, l.was(step, across))
	}
}

// span is the steps from..to.
type span struct{ from, to int }

// touches finds where ink outside the rim goes on into it.
func (l lifted) touches(side int) (spans []span) {
	for step := range l.extents {
		if valueAt(l.dark, l.down, l.start+step, l.layer(step, side, -1)) <= touching {
			continue
		}
		if n := len(spans); n > 0 && spans[n-1].to == step {
			spans[n-1].to++
		} else {
			spans = append(spans, span{step, step + 1})
		}
	}
	return spans
}

// restoreSide puts back the rim under type and its serifs, and closes the bowl of a
// digit that rests on the rule.
func (l lifted) restoreSide(side int, spans []span, digit float64) {
	inked := func(step, layer int) bool {
		return step >= 0 && step < len(l.extents) && l.was(step, l.layer(step, side, layer)) > touching
	}
	restore := func(s span, layers int) {
		for step := s.from; step < s.to; step++ {
			for n := range layers {
				l.putBack(step, l.layer(step, side, n))
			}
		}
	}
	for i, s := range spans {
		wide := s
		for float64(s.from-wide.from) < 0.3*digit && inked(wide.from-1, 0) {
			wide.from--
		}
		for float64(wide.to-s.to) < 0.3*digit && inked(wide.to, 0) {
			wide.to++
		}
		restore(wide, rim)
		if i == 0 || float64(s.from-spans[i-1].to) > 0.6*digit {
			continue
		}
		bowl, closed := span{spans[i-1].to, s.from}, true
		for step := bowl.from; step < bowl.to; step++ {
			closed = closed && inked(step, rim-1)
		}
		if closed {
			restore(span{bowl.from - 1, bowl.to + 1}, rim+1)
		}
	}
}

// restoreCrossings joins the strokes that meet the rule from both sides, upright or at a slant.
func (l lifted) restoreCrossings(near, far []span) {
	for _, a := range near {
		e := l.extents[a.from]
		depth := e[1] - e[0] + 2*rim
		first, _ := slices.BinarySearchFunc(far, a.from-depth/2, func(s span, from int) int { return s.to - from })
		for _, b := range far[first:] {
			if b.from > a.to+depth/2 {
				break
			}
			a, b := a, b
			// A stroke that runs along the rule does not cross it all the way.
			if shared := (span{max(a.from, b.from) - depth/2, min(a.to, b.to) + depth/2}); shared.from < shared.to {
				a, b = span{max(a.from, shared.from), min(a.to, shared.to)}, span{max(b.from, shared.from), min(b.to, shared.to)}
			}
			for n := range depth {
				for step := a.from + (b.from-a.from)*(n+1)/(depth+1); step < a.to+(b.to-a.to)*(n+1)/(depth+1); step++ {
					if e := l.extents[step]; n < e[1]-e[0]+2*rim {
						l.putBack(step, l.layer(step, 0, n))
					}
				}
			}
		}
	}
}
