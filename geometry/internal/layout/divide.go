package layout

import (
	"slices"

	"github.com/crossfoot/crossfoot/page"
)

// divide finds the gutter between two tables that stand side by side: their rules
// stop at it, or their rows do not line up.
func (r *region) divide() (float64, bool) {
	for c := 2; c+2 <= len(r.cols); c++ {
		x := r.cols[c].from
		stub := !r.cols[c].numeric() && r.cols[c-1].numeric()
		// The space between two grids may have become a blank column.
		if r.cols[c-1].filled == 0 && r.cols[c-2].numeric() && !r.cols[c].numeric() && r.cols[c].filled > 0 && r.betweenGrids(c-2, c) {
			return r.cols[c-1].mid(), true
		}
		if stub && r.betweenGrids(c-1, c) {
			return (r.cols[c-1].ink.to + r.cols[c].ink.from) / 2, true
		}
		if r.cols[c].ruled || r.cols[c].ink.from-r.cols[c-1].ink.to < 2*padding*r.em || slices.ContainsFunc(r.lines, func(l *line) bool { return l.crosses(x, 0) }) {
			continue
		}
		left, right := extent{r.box.X0, r.cols[c-1].ink.to}, extent{r.cols[c].ink.from, r.box.X1}
		var lefts, rights, through int
		for _, rule := range slices.Concat(r.level.between(r.box.Top-r.em, r.box.Bottom+r.em), r.shades.between(r.box.Top-r.em, r.box.Bottom+r.em)) {
			switch a, b := rule.overlap(left) > drawn*left.length(), rule.overlap(right) > drawn*right.length(); {
			case rule.from < left.to && rule.to > right.from:
				through++
			case a:
				lefts++
			case b:
				rights++
			}
		}
		both := count(r.lines, func(l *line) bool { return l.box.X0 < x && l.box.X1 > x })
		if through == 0 && (r.outOfStep(c) || lefts > 0 && rights > 0 && (stub || lefts > 1 && rights > 1 && !r.cols[c].numeric()) || stub && 2*both < count(r.lines, func(l *line) bool { return !l.lone() }) || stub && r.twoStubs(c)) {
			return x, true
		}
	}
	return 0, false
}

// betweenGrids reports whether one lattice ends with a column, and another starts with a later one.
func (r *region) betweenGrids(last, first int) bool {
	gap := extent{r.cols[last].ink.to, r.cols[first].ink.from}
	at := func(edge func(page.Box) float64) bool {
		return slices.ContainsFunc(r.frames, func(b page.Box) bool { return holds(r.box, b) && gap.has(edge(b)) })
	}
	return at(func(b page.Box) float64 { return b.X1 }) && at(func(b page.Box) float64 { return b.X0 })
}

// outOfStep reports whether the figures from column c on keep to other baselines than those before it.
func (r *region) outOfStep(c int) bool {
	var lefts, rights, level int
	for _, l := range r.lines {
		a := slices.IndexFunc(l.phrases, func(p *phrase) bool { return p.kind == numeral && r.counts(p) && p.first > 0 && p.last < c })
		b := slices.IndexFunc(l.phrases, func(p *phrase) bool { return p.kind == numeral && r.counts(p) && p.first > c })
		if a >= 0 {
			lefts++
		}
		if b >= 0 {
			rights++
		}
		if a >= 0 && b >= 0 && r.inLine(baseline(l.phrases[a].words[0]), baseline(l.phrases[b].words[0])) {
			level++
		}
	}
	dense := func(cols []column, rows int) bool {
		return count(cols, func(c column) bool { return 3*c.filled >= 2*rows }) >= 2
	}
	labels := r.cols[0].filled >= lefts+rights-level-1
	return min(lefts, rights) >= leastLeftOut && 2*level < min(lefts, rights) && dense(r.cols[:c], lefts) && dense(r.cols[c:], rights) && !labels
}

// twoStubs reports whether the columns from c on are a label and figures, as those
// before them are, under a title of their own or the same headings.
func (r *region) twoStubs(c int) bool {
	if r.cols[0].numeric() || count(r.cols[c+1:], column.numeric) < len(r.cols)-c-1 || r.head == 0 {
		return false
	}
	above := page.Box{X0: r.box.X0 - r.em, X1: r.box.X1, Top: r.box.Top - near*r.em, Bottom: r.lines[0].box.Bottom}
	if slices.ContainsFunc(r.scene.lines(inside(r.words, above)), func(l *line) bool {
		return len(l.phrases) == 2 && abs(l.box.X0-r.box.X0) < r.em && abs(l.phrases[1].box.X0-r.cols[c].ink.from) < r.em && l.traits().fields == 0
	}) {
		return true
	}
	names := r.leaves(-1)
	if count(r.cols[1:c], column.numeric) < c-1 {
		return false
	}
	return r.cols[0].filled != r.cols[c].filled && r.cols[c-1].filled != r.cols[len(r.cols)-1].filled || names[0] == names[c] || names[c-1] == names[len(names)-1]
}
