package pdf

import (
	"cmp"
	"math"
	"slices"
)

// sortIntoLines groups the pieces by direction and baseline, each line from its start.
func sortIntoLines(pieces []piece) (lines [][]*piece) {
	sorted := make([]*piece, len(pieces))
	for i := range pieces {
		sorted[i] = &pieces[i]
	}
	slices.SortStableFunc(sorted, func(a, b *piece) int {
		if a.style.turn != b.style.turn {
			return a.style.turn - b.style.turn
		}
		return cmp.Compare(a.base, b.base)
	})
	for len(sorted) > 0 {
		first, n := sorted[0], 1
		for n < len(sorted) && sorted[n].style.turn == first.style.turn && sorted[n].base-first.base < 0.05*first.style.size {
			n++
		}
		slices.SortStableFunc(sorted[:n], func(a, b *piece) int { return cmp.Compare(a.start, b.start) })
		lines, sorted = append(lines, sorted[:n]), sorted[n:]
	}
	return lines
}

// markCollisions finds the figures that have another figure or a block printed over them.
func markCollisions(line []*piece) {
	for i := 1; i < len(line); i++ {
		collide(line[i-1], line[i])
	}
}

func collide(a, b *piece) {
	const longest = 64
	if min(a.end, b.end)-max(a.start, b.start) < 0.4*a.style.em || len(a.glyphs)+len(b.glyphs) > longest {
		return
	}
	blots := func(g *glyph) bool { return isDigit(g) || isBlock(g) }
	for i := range a.glyphs {
		for k := range b.glyphs {
			if g, h := &a.glyphs[i], &b.glyphs[k]; blots(g) && blots(h) && overlaps(g, h) {
				g.disputed, h.disputed = true, true
			}
		}
	}
}

// joinTouching mends the words whose glyphs were shown out of order. It asks for a
// closer fit than within a row of glyphs, since two cells may touch by chance.
func joinTouching(lines [][]*piece) {
	const fit = 0.06
	for _, line := range lines {
		for i := 1; i < len(line); i++ {
			a, b := line[i-1], line[i]
			if math.Abs(b.start-a.end) < fit*a.style.em && !differInSize(a.style, b.style) && a.style.mark == b.style.mark &&
				(a.spaces == 0 || len(a.glyphs) == 1) {
				a.next, b.joined = b, true
			}
		}
	}
}

// markScripts finds the small pieces that stand close beside a larger one, off its baseline.
func markScripts(lines [][]*piece) {
	const farthestLines = 8
	for i, line := range lines {
		for k := i + 1; k < min(i+farthestLines, len(lines)); k++ {
			upper, lower := line[0], lines[k][0]
			if upper.style.turn != lower.style.turn {
				break
			}
			markBetween(line, lines[k])
		}
	}
}

// markBetween walks along two lines at once.
func markBetween(upper, lower []*piece) {
	const reach, tallestType = 0.45, 40
	if lower[0].base-upper[0].base > 0.65*tallestType {
		return
	}
	for len(upper) > 0 && len(lower) > 0 {
		a, b := upper[0], lower[0]
		shift, gap, size := b.base-a.base, max(a.start-b.end, b.start-a.end), max(a.style.size, b.style.size)
		if shift < 0.25*size {
			collide(a, b)
		}
		if gap < reach*size && gap > -deepestKern*size && shift < 0.65*size {
			switch {
			case a.style.size < 0.9*size && shift > 0.15*size:
				a.raised = true
			case b.style.size < 0.9*size && shift < 0.4*size:
				b.lowered = true
			}
		}
		if a.end < b.end {
			upper = upper[1:]
		} else {
			lower = lower[1:]
		}
	}
}
