package ink

import (
	"image"
	"math"
	"slices"
)

// takeBrokenRules finds the rules that faint print has broken into short strokes,
// and those that were dashed or dotted to begin with.
func (s *Sheet) takeBrokenRules(blobs []*Blob) []*Blob {
	taken := map[*Blob]bool{}
	for _, down := range []bool{false, true} {
		for _, rule := range s.brokenRules(blobs, down, taken) {
			if down {
				rule = Transposed(rule)
			}
			s.Rules = append(s.Rules, rule)
		}
	}
	return slices.DeleteFunc(blobs, func(b *Blob) bool { return taken[b] })
}

// scrap is a thin blob or a known rule, transposed if it runs down.
type scrap struct {
	box  image.Rectangle
	blob *Blob
}

func (s *Sheet) brokenRules(blobs []*Blob, down bool, taken map[*Blob]bool) []image.Rectangle {
	along := func(r image.Rectangle) image.Rectangle {
		if down {
			return Transposed(r)
		}
		return r
	}
	var scraps []scrap
	for _, r := range s.Rules {
		if r = along(r); r.Dx() > r.Dy() {
			scraps = append(scraps, scrap{box: r})
		}
	}
	var solid []*Blob
	for _, b := range blobs {
		if height(b.Box) > 0.5*s.Digit && width(b.Box) > 0.25*s.Digit {
			solid = append(solid, b)
		}
	}
	letters := newGrid(solid, blobBox, int(3*s.Digit))
	for _, b := range blobs {
		if r := along(b.Box); height(r) <= 0.2*s.Digit && width(r) >= 0.8*height(r) && !taken[b] && !s.isInWord(b, letters, down) {
			scraps = append(scraps, scrap{r, b})
		}
	}
	gap := 0.55 * s.Digit
	if down {
		gap = 1.6 * s.Digit
	}
	var rules []image.Rectangle
	for _, group := range cluster(scraps, func(c scrap) image.Rectangle { return c.box },
		func(c scrap) image.Rectangle { return grown(c.box, gap, 1) }, 3*s.Digit, func(_, _ scrap) bool { return true }) {
		var box image.Rectangle
		inked, loose := 0.0, 0
		for _, c := range group {
			box, inked = box.Union(c.box), inked+width(c.box)
			if c.blob != nil {
				loose++
			}
		}
		// Leaders cover less of their length than this, and a written 1 is shorter.
		alone := width(box) > 3*s.Digit && inked > 0.58*width(box) || len(group) == 1 && width(box) > 1.6*s.Digit && (!down || width(box) > 2.8*s.Digit)
		if loose == 0 || loose == len(group) && !alone || height(box) > 0.4*s.Digit+0.01*width(box) {
			continue
		}
		rules = append(rules, box)
		for _, c := range group {
			taken[c.blob] = true
		}
	}
	return rules
}

// isInWord reports whether a thin blob is more likely an l, a 1, a point or a
// hyphen than a scrap of a rule.
func (s *Sheet) isInWord(b *Blob, letters *grid, down bool) bool {
	reach := 0.3 * s.Digit
	if down && height(b.Box) > 0.6*s.Digit {
		reach = 8 * s.Digit
	}
	for i := range letters.over(grown(b.Box, reach, 0)) {
		other := letters.boxes[i]
		if other == b.Box {
			continue
		}
		level := math.Abs(float64(other.Max.Y-b.Box.Max.Y)) <= 0.1*s.Digit && height(b.Box) < 1.15*max(height(other), s.Digit)
		short := height(b.Box) < 0.45*s.Digit && b.Box.Min.Y < other.Max.Y-1 && b.Box.Min.Y > other.Min.Y
		bracket := down && height(b.Box) < 1.45*s.Digit && width(b.Box) > 0.15*s.Digit && gapX(other, b.Box) < 0.2*s.Digit
		if level && (down || short) || short || bracket {
			return true
		}
	}
	return false
}

// joinRules makes one rule of the segments that lie in line with little between.
func joinRules(rules []image.Rectangle, digit float64) []image.Rectangle {
	reach := func(r image.Rectangle) image.Rectangle {
		if r.Dx() > r.Dy() {
			return grown(r, 0.5*digit, 1)
		}
		return grown(r, 1, 0.7*digit)
	}
	var joined []image.Rectangle
	for _, group := range cluster(rules, ownBox, reach, 6*digit, func(a, b image.Rectangle) bool { return a.Dx() > a.Dy() == (b.Dx() > b.Dy()) }) {
		var box image.Rectangle
		for _, r := range group {
			box = box.Union(r)
		}
		joined = append(joined, box)
	}
	return joined
}
