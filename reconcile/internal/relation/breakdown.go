package relation

import "slices"

// breakdowns finds further runs of lines that come to a total which one run explains
// already, as the ages do after the sexes.
func (a *axis) breakdowns(found []formula) []formula {
	const bar = 8
	var further []formula
	for _, f := range found {
		if f.held <= f.copies || !a.totalled(f.target) || len(f.parts) > window {
			continue
		}
		at, _ := slices.BinarySearch(a.filled, f.parts[0].line)
		step := -1
		if f.target < f.parts[0].line {
			at, _ = slices.BinarySearch(a.filled, f.parts[len(f.parts)-1].line)
			step = 1
		}
		var lines []int
		for at += step; at >= 0 && at < len(a.filled) && len(lines) < window && !a.totalled(a.filled[at]); at += step {
			if line := a.filled[at]; !a.derived[line] && !a.masked[line] && a.rate(line) == a.rate(f.target) {
				lines = append(lines, line)
				g := formula{target: f.target, parts: added(slices.Sorted(slices.Values(lines)))}
				if g.tally = a.try(g.target, g.parts); g.held > g.missed && g.evidence() > bar {
					further, lines = append(further, g), nil
				}
			}
		}
	}
	return further
}

// completed adds to f the one line that makes it exact throughout, wherever that stands: a few
// write-in votes may be printed after the total that they are in.
func (a *axis) completed(f formula) formula {
	const reach = 12
	if f.missed+f.rounded == 0 || f.held-f.copies < 2 {
		return f
	}
	at, _ := slices.BinarySearch(a.filled, f.target)
	for _, line := range a.filled[max(0, at-reach):min(len(a.filled), at+reach)] {
		if line == f.target || f.has(line) || a.derived[line] || a.masked[line] || a.rate(line) {
			continue
		}
		for _, minus := range []bool{false, true} {
			g := formula{target: f.target, parts: append(slices.Clone(f.parts), part{line, minus}), score: f.score}
			if g.tally = a.try(g.target, g.parts); g.missed+g.rounded == 0 && g.held >= f.held+f.missed {
				slices.SortFunc(g.parts, func(x, y part) int { return x.line - y.line })
				return g
			}
		}
	}
	return f
}
