package vision

import (
	"cmp"
	"math"
	"slices"
)

// A bend is how far the lines of a page lie below where they would if it were flat and seen
// square on. The same code finds how far its columns lie to the right, with x and y swapped.

// cues is what shows which places lie on one line.
type cues struct {
	// marks line up with those near them: the feet of glyphs, or the edges of cells. Only
	// marks of one group line up with each other.
	marks [][]point
	// weight is that of a pair of marks.
	weight float64
	// rules are the points of lines that were traced.
	rules [][]point
	digit float64
}

// tie says that two places lie on one line.
type tie struct {
	a, b   point
	weight float64
}

// miss is how far a bend leaves the two ends of a tie from level.
func (t tie) miss(bend spline) float64 { return t.b.y - bend.at(t.b) - t.a.y + bend.at(t.a) }

// terms appends each coefficient's share in the difference that a bend makes between the two
// ends, in the order of the coefficients.
func (t tie) terms(bend spline, terms []term) []term {
	from, to := bend.terms(t.a), bend.terms(t.b)
	for a, b := from[:], to[:]; len(a)+len(b) > 0; {
		switch {
		case len(b) == 0 || len(a) > 0 && a[0].index < b[0].index:
			terms, a = append(terms, term{a[0].index, -a[0].share}), a[1:]
		case len(a) == 0 || b[0].index < a[0].index:
			terms, b = append(terms, b[0]), b[1:]
		default:
			terms, a, b = append(terms, term{a[0].index, b[0].share - a[0].share}), a[1:], b[1:]
		}
	}
	return terms
}

// findBend fits a bend that is zero at x = anchor, or gives the zero spline for a page that
// would gain next to nothing. It ties near neighbours first, since only they are sure to be
// on one line, and farther ones as the lines come level. Ties, unlike a profile of the whole
// page, cannot be improved by bending two columns of prose into step.
func findBend(c cues, from, to point, anchor float64) spline {
	bend, traced := newSpline(from, to, 8*c.digit), c.ruleTies()
	var ties []tie
	var store [18]term
	for _, round := range []struct{ reach, tolerance, stiffness float64 }{
		{5, 0.6, 100}, {5, 0.35, 20}, {12, 0.3, 3}, {24, 0.2, 0.6}, {0, 0.14, 0.3}, {0, 0.12, 0.2},
	} {
		if round.reach > 0 {
			ties = append(c.markTies(bend, round.reach), traced...)
		}
		if len(ties) < 12 {
			continue
		}
		e := bend.smoothness(round.stiffness, anchor)
		for _, t := range ties {
			terms := t.terms(bend, store[:0])
			miss := t.b.y - t.a.y
			for _, term := range terms {
				miss -= term.share * bend.values[term.index]
			}
			tolerance := max(round.tolerance*c.digit, 1.5)
			if t.weight > c.weight {
				// A rule cannot be tied to the wrong partner.
				tolerance *= 2
			}
			if fit := agreement(miss, tolerance); fit > 0.01 {
				e.want(t.b.y-t.a.y, t.weight*fit, terms...)
			}
		}
		bend.values = e.solve()
	}
	if !c.isWorthIt(bend, ties) {
		return spline{}
	}
	return bend
}

// agreement falls from 1 to nearly nothing as a miss grows beyond the tolerance, as a descender's does.
func agreement(miss, tolerance float64) float64 {
	share := 1 + miss*miss/(tolerance*tolerance)
	return 1 / (share * share)
}

func (c cues) ruleTies() (ties []tie) {
	// A traced rule is surer than any type.
	const weight = 5
	for _, rule := range c.rules {
		for i := 1; i < len(rule); i++ {
			ties = append(ties, tie{rule[i-1], rule[i], weight})
		}
	}
	return ties
}

// markTies gives each of a sample of the marks one partner at each of a few distances, which
// keeps dense prose from outvoting a table.
func (c cues) markTies(bend spline, reach float64) (ties []tie) {
	const sample = 900
	type mark struct {
		point
		level float64
	}
	for _, group := range c.marks {
		marks := make([]mark, len(group))
		for i, p := range group {
			marks[i] = mark{p, p.y - bend.at(p)}
		}
		slices.SortFunc(marks, func(a, b mark) int { return cmp.Or(cmp.Compare(a.level, b.level), cmp.Compare(a.x, b.x)) })
		at := func(level float64) int {
			n, _ := slices.BinarySearchFunc(marks, level, func(m mark, level float64) int { return cmp.Compare(m.level, level) })
			return n
		}
		for i := 0; i < len(marks); i += 1 + len(marks)/sample {
			var taken [4]bool
			a := marks[i]
			line := marks[at(a.level-0.5*c.digit):at(a.level+0.5*c.digit)]
			for k := range line {
				b := line[(k*7919+i)%len(line)]
				apart := (b.x - a.x) / c.digit
				if slot := int(apart / reach * float64(len(taken))); apart >= 1 && slot < len(taken) && !taken[slot] {
					taken[slot], ties = true, append(ties, tie{a.point, b.point, c.weight})
				}
			}
		}
	}
	return ties
}

// isWorthIt asks that a bend move something by a visible amount, and level more ties than
// chance would. Resampling blurs, and few marks can be bent into any shape.
func (c cues) isWorthIt(bend spline, ties []tie) bool {
	var moved, flat, bent, traced float64
	for _, t := range ties {
		moved = max(moved, math.Abs(bend.at(t.a)), math.Abs(bend.at(t.b)))
		tolerance := max(0.1*c.digit, 1)
		if t.weight > c.weight {
			traced, tolerance = traced+1, tolerance/3
		}
		flat, bent = flat+t.weight*agreement(t.miss(spline{}), tolerance), bent+t.weight*agreement(t.miss(bend), tolerance)
	}
	return moved > max(0.13*c.digit, 1.5) && bent > flat*(1.005+15/(float64(len(ties))+20*traced))
}

// feet gives the places that glyphs stand on.
func feet(glyphs []glyph) []point {
	points := make([]point, len(glyphs))
	for i, g := range glyphs {
		points[i] = point{g.x(), g.bottom}
	}
	return points
}

// cellEdges gives, with x and y swapped, where type begins after a gap and where it ends before one.
func cellEdges(glyphs []glyph, digit float64) [][]point {
	glyphs = slices.Clone(glyphs)
	slices.SortFunc(glyphs, func(a, b glyph) int { return cmp.Or(cmp.Compare(a.bottom, b.bottom), cmp.Compare(a.left, b.left)) })
	var starts, ends []point
	for i, g := range glyphs {
		first, last := true, true
		for _, other := range sameLine(glyphs, i, 0.6*digit) {
			first = first && (other.left >= g.left || other.right < g.left-digit)
			last = last && (other.right <= g.right || other.left > g.right+digit)
		}
		if first {
			starts = append(starts, point{g.bottom, g.left})
		}
		if last {
			ends = append(ends, point{g.bottom, g.right})
		}
	}
	return [][]point{starts, ends}
}
