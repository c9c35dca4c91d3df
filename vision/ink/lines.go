package ink

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// partLines cuts the blobs in which the type of one line has run into the next.
func (s *Sheet) partLines(blobs []*Blob) []*Blob {
	g := newGrid(blobs, blobBox, int(3*s.Digit))
	var parted []*Blob
	for _, b := range blobs {
		for height(b.Box) > 1.6*s.Digit {
			cut := 0
			for _, reach := range []float64{2, 14, 60} {
				if cut == 0 {
					cut = s.gapBetweenLines(b, g, reach)
				}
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
	var upper, lower []float64
	tall, top := 0, float64(b.Box.Min.Y)
	for i := range g.over(image.Rect(b.Box.Min.X-int(reach*s.Digit), b.Box.Min.Y, b.Box.Max.X+int(reach*s.Digit), min(b.Box.Max.Y, int(top+2.4*s.Digit)))) {
		switch other := g.boxes[i]; {
		case height(other) > 1.45*s.Digit:
			tall++
		case height(other) < 0.55*s.Digit || midY(other) < top || midY(other) > float64(b.Box.Max.Y):
		case midY(other) < top+1.05*s.Digit:
			upper = append(upper, midY(other))
		default:
			lower = append(lower, midY(other))
		}
	}
	// Among handwriting, a tall blob is one digit.
	double := height(b.Box) > 2.1*s.Digit && min(len(upper), len(lower)) > max(4, 2*tall/3)
	if len(upper) == 0 || len(lower) == 0 || reach > 2 && (len(upper)+len(lower) < 3*tall && !double || width(b.Box) < 0.35*s.Digit) {
		return 0
	}
	// Middles are surer than feet and tops, since old-style figures reach into the next line.
	slices.Sort(upper)
	slices.Sort(lower)
	first, second := upper[len(upper)/2], lower[len(lower)/2]
	between, slack := int(first+second)/2, int(0.2*s.Digit)
	// Two glyphs may meet at their bars, but no large letter is so narrow.
	stacked := double && 5*width(b.Box) < 3*height(b.Box)
	if second-first < 0.9*s.Digit || float64(b.Box.Max.Y) < second || reach > 2 && !stacked && !b.hasNeck(between-slack, between+slack) {
		return 0
	}
	return b.thinnest(between, s.Digit)
}

// thinnest gives the row near y at which a blob has least ink, or 0 if that leaves too little under it.
func (b *Blob) thinnest(near int, digit float64) (best int) {
	least := math.Inf(1)
	for y := near - int(0.2*digit); y <= near+int(0.2*digit) && float64(b.Box.Max.Y-y) > 0.55*digit; y++ {
		cost := 0.5 * math.Abs(float64(y-near))
		if row := b.Within(image.Rect(b.Box.Min.X, y, b.Box.Max.X, y+1)); row != nil {
			cost += float64(row.Area)
		}
		if cost < least {
			best, least = y, cost
		}
	}
	return best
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

// splitRows parts the pieces in which a stroke or a scrap has linked lines of type.
func (s *Sheet) splitRows(pieces []*Piece) (parted []*Piece) {
	for _, p := range pieces {
		levels := s.levelsOf(p)
		if len(levels) < 2 {
			parted = append(parted, p)
			continue
		}
		lines := make([][]*Blob, len(levels))
		for _, b := range p.Blobs {
			nearest := slices.MinFunc(levels, func(x, y float64) int { return cmp.Compare(math.Abs(x-midY(b.Box)), math.Abs(y-midY(b.Box))) })
			lines[slices.Index(levels, nearest)] = append(lines[slices.Index(levels, nearest)], b)
		}
		for _, line := range lines {
			for len(line) > 0 {
				n := 1
				for n < len(line) && gapX(Bounds(line[:n]), line[n].Box) <= 0.8*s.Digit {
					n++
				}
				parted, line = append(parted, newPiece(line[:n:n], s.Digit)), line[n:]
			}
		}
	}
	return parted
}

// levelsOf gives the middle of each line of a piece, if whole glyphs stand over one another in it.
func (s *Sheet) levelsOf(p *Piece) (levels []float64) {
	if height(p.Box) < 2*s.Digit {
		return nil
	}
	glyphs := slices.DeleteFunc(slices.Clone(p.Blobs), func(b *Blob) bool { return height(b.Box) < 0.62*s.Digit || height(b.Box) > 1.45*s.Digit })
	slices.SortStableFunc(glyphs, func(a, b *Blob) int { return cmp.Compare(midY(a.Box), midY(b.Box)) })
	var above image.Rectangle
	for len(glyphs) > 0 {
		n := 1
		for n < len(glyphs) && midY(glyphs[n].Box)-midY(glyphs[0].Box) < 0.7*s.Digit {
			n++
		}
		// One glyph makes a line only where all are of the page's size, as in type.
		typed := !slices.ContainsFunc(p.Blobs, func(b *Blob) bool { return height(b.Box) > 1.45*s.Digit })
		if box, level := Bounds(glyphs[:n]), midY(glyphs[n/2].Box); (n >= 2 || typed && height(box) > 0.9*s.Digit) && (levels == nil || gapX(above, box) < -0.5*s.Digit && level-levels[len(levels)-1] > s.Digit) {
			levels, above = append(levels, level), box
		}
		glyphs = glyphs[n:]
	}
	return levels
}
