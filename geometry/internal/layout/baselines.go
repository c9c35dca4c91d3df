package layout

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/packed"
)

func baseline(w *packed.Word) float64 { return w.Box.Bottom - 0.2*w.Box.Height() }

// baselines groups words whose baselines lie within a tolerance, which is by
// default a third of their size. A raised or lowered word goes with its neighbour.
func baselines(words []*packed.Word, tolerance float64) [][]*packed.Word {
	var scripts []*packed.Word
	plain := make([]*packed.Word, 0, len(words))
	for i := range words {
		if w := words[i]; w.Raised || w.Lowered {
			scripts = append(scripts, w)
		} else {
			plain = append(plain, w)
		}
	}
	if len(plain) == 0 {
		plain, scripts = scripts, nil
	}
	slices.SortStableFunc(plain, func(a, b *packed.Word) int { return cmp.Compare(baseline(a), baseline(b)) })
	var lines [][]*packed.Word
	var levels []float64
	for from := 0; from < len(plain); {
		to, level := from+1, baseline(plain[from])
		for ; to < len(plain) && baseline(plain[to])-level <= cmp.Or(tolerance, levelWithin(plain[to])); to++ {
			level += (baseline(plain[to]) - level) / float64(to-from+1)
		}
		slices.SortStableFunc(plain[from:to], func(a, b *packed.Word) int { return cmp.Compare(a.Box.X0, b.Box.X0) })
		lines, levels, from = append(lines, plain[from:to:to]), append(levels, level), to
	}
	for _, w := range scripts {
		if at := host(lines, levels, w); at >= 0 {
			place := sort.Search(len(lines[at]), func(i int) bool { return lines[at][i].Box.X0 > w.Box.X0 })
			lines[at] = slices.Insert(lines[at], place, w)
		} else {
			at, _ = slices.BinarySearch(levels, baseline(w))
			lines, levels = slices.Insert(lines, at, []*packed.Word{w}), slices.Insert(levels, at, baseline(w))
		}
	}
	for i, line := range lines {
		lines[i] = withoutSpacedLeaders(line)
	}
	return slices.DeleteFunc(lines, func(line []*packed.Word) bool { return len(line) == 0 })
}

// scannedLevel is how far apart, in ems, the baselines of a line of a scan may lie.
const scannedLevel = 0.45

// levelWithin is how far a word's baseline may lie from its line's.
func levelWithin(w *packed.Word) float64 {
	if w.Scanned {
		return scannedLevel * w.Size
	}
	return 0.33 * w.Size
}

// host finds the line with the word nearest to a script, or -1.
func host(lines [][]*packed.Word, levels []float64, script *packed.Word) int {
	best, nearest := -1, 0.0
	from, _ := slices.BinarySearch(levels, baseline(script)-1.5*script.Size)
	for at := from; at < len(lines) && levels[at] < baseline(script)+2*script.Size; at++ {
		for i := range lines[at] {
			shared := lines[at][i].Box.Intersect(script.Box)
			if d := abs(shared.Width()) - shared.Height(); shared.Height() > 0 && (best < 0 || d < nearest) {
				best, nearest = at, d
			}
		}
	}
	return best
}

// withoutSpacedLeaders drops runs of dots that were set one by one.
func withoutSpacedLeaders(line []*packed.Word) []*packed.Word {
	dot := func(w *packed.Word) bool {
		return w.Text != "" && (w.Text[0] == '.' || w.Text[0] >= utf8.RuneSelf) && strings.Trim(w.Text, ".·…") == ""
	}
	dots := 0
	for i := range line {
		if dot(line[i]) {
			dots++
		}
	}
	if dots < 2 {
		return line
	}
	kept := line[:0]
	for from := 0; from < len(line); {
		to := from
		for to < len(line) && dot(line[to]) && (to == from || line[to].Box.X0-line[to-1].Box.X1 < 1.1*line[to].Size) {
			to++
		}
		if to-from < 3 && (to-from < 2 || line[from].Text != "." || from == 0) {
			to = max(to, from+1)
			kept = append(kept, line[from:to]...)
		} else if len(kept) > 0 {
			last := *kept[len(kept)-1]
			last.Spaced, kept[len(kept)-1] = false, &last
		}
		from = to
	}
	return kept
}
