package ink

import (
	"image"
	"math"
	"slices"
)

// takeNonType sets aside drawings and the scraps of the scan's edges and its rules.
func (s *Sheet) takeNonType(blobs []*Blob) []*Blob {
	rules := newGrid(s.Rules, ownBox, int(4*s.Digit))
	return slices.DeleteFunc(blobs, func(b *Blob) bool {
		w, h := width(b.Box)/s.Digit, height(b.Box)/s.Digit
		if h > 4.5 || w > 6 && h > 2.6 {
			// A thin one is a fold or the shadow of the paper's edge.
			if min(w, h) > 2 && b.Box.In(s.Mask.Rect.Inset(2)) {
				s.Drawings = append(s.Drawings, b.Box)
			}
			if min(w, h) > 0.6 {
				s.Blots = append(s.Blots, b)
			}
			return true
		}
		if w > 2.2 && h < 0.42 && b.Solidity() > 0.45 {
			s.Rules = append(s.Rules, b.Box)
			return true
		}
		// The curve of a chart, or a scrawl, has a single stroke's ink for its width.
		if w > 3.5 && h > 0.35 && float64(b.Area) < 0.2*w*s.Digit*s.Digit {
			s.Drawings, s.Blots = append(s.Drawings, b.Box), append(s.Blots, b)
			return true
		}
		// No letter is as solid as a punch hole.
		if b.Solidity() > 0.7 && 10*len(b.Runs) < 12*b.Box.Dy() && (min(w, h) > 1.25 || !b.Box.In(s.Mask.Rect.Inset(1))) {
			s.Blots = append(s.Blots, b)
			return true
		}
		if max(w, h) < 0.75 && s.isInCorner(b, rules) {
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
	})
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
		// Leaders cover less of their length than this.
		alone := width(box) > 3*s.Digit && inked > 0.58*width(box) || len(group) == 1 && width(box) > 1.6*s.Digit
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

// takeLeaders drops rows of four or more dots that no type stands between.
func (s *Sheet) takeLeaders(marks []*Blob, pieces []*Piece) []*Blob {
	var letters []*Blob
	for _, p := range pieces {
		letters = append(letters, p.Blobs...)
	}
	between := newGrid(letters, blobBox, int(3*s.Digit))
	isDot := func(b *Blob) bool { return width(b.Box) < 0.33*s.Digit && height(b.Box) < 0.3*s.Digit }
	reach := func(b *Blob) image.Rectangle { return grown(b.Box, 1.3*s.Digit, 1) }
	var rest []*Blob
	for _, group := range cluster(marks, blobBox, reach, 3*s.Digit, func(a, b *Blob) bool {
		span := a.Box.Union(b.Box)
		return isDot(a) && isDot(b) && !between.any(image.Rect(span.Min.X+1, span.Min.Y-int(0.25*s.Digit), span.Max.X-1, span.Max.Y))
	}) {
		// The scraps of an asterisk are dots too, but not in a row.
		if box := Bounds(group); len(group) < 4 || height(box) > 0.35*s.Digit && width(box) < 2*s.Digit {
			rest = append(rest, group...)
		}
	}
	return rest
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
		all := p.Blobs[0]
		for _, b := range p.Blobs[1:] {
			all = Merged(all, b)
		}
		s.Blots = append(s.Blots, all)
	}
	return kept
}
