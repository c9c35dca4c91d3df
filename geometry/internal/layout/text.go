package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/page"
)

// Lines groups upright words into lines, from the top, each from the left.
func Lines(words []page.Word) [][]page.Word {
	words, _ = printed(words)
	return baselines(words, 0)
}

// Text is the words as printed, with "\n" between lines and without leaders.
func Text(words []page.Word) string {
	words, _ = printed(words)
	return textOf(words)
}

func textOf(words []page.Word) string {
	if len(words) == 1 {
		return words[0].Text
	}
	if len(words) > 0 && words[0].Turn != 0 {
		words = Turned(words, words[0].Turn, 0, 0)
	}
	var lines []string
	for _, line := range baselines(words, 0) {
		if text := lineText(line); text != "" {
			lines = append(lines, text)
		}
	}
	return strings.Join(lines, "\n")
}

func lineText(words []page.Word) string {
	if len(words) == 1 {
		return words[0].Text
	}
	letters := func(of func(*page.Word) bool) int {
		return count(words, func(w page.Word) bool { return of(&w) })
	}
	backwards := 2*letters(rightToLeft) > letters(func(w *page.Word) bool { return kindOf(w.Text) == text })
	var parts []string
	for i := range words {
		if words[i].Text == "" {
			continue
		}
		closes := strings.Trim(words[i].Text, ")%") == "" && words[i].Text[0] == ')'
		if len(parts) > 0 && !closes && (words[i-1].Spaced || words[i].Box.X0-words[i-1].Box.X1 > 0.1*max(words[i].Size, words[i-1].Size) ||
			words[i].Scanned && !words[i].Raised) {
			parts = append(parts, " ")
		}
		parts = append(parts, words[i].Text)
	}
	if backwards {
		slices.Reverse(parts)
	}
	return strings.Join(parts, "")
}

func rightToLeft(w *page.Word) bool {
	r, _ := utf8.DecodeRuneInString(w.Text)
	return r >= 0x590 && unicode.IsLetter(r) && unicode.In(r, unicode.Arabic, unicode.Hebrew)
}

// Turned gives the words as they lie once a page of the given size is turned
// clockwise by some degrees, so that words with that Turn are upright.
func Turned(words []page.Word, degrees int, width, height float64) []page.Word {
	out := slices.Clone(words)
	for i := range out {
		out[i].Box, out[i].Turn = TurnedBox(out[i].Box, degrees, width, height), (out[i].Turn-degrees+720)%360
	}
	return out
}

// TurnedBox is where a box lies once its page is turned clockwise by quarter turns.
func TurnedBox(b page.Box, degrees int, width, height float64) page.Box {
	switch (degrees + 360) % 360 {
	case 90:
		return page.Box{X0: height - b.Bottom, Top: b.X0, X1: height - b.Top, Bottom: b.X1}
	case 180:
		return page.Box{X0: width - b.X1, Top: height - b.Bottom, X1: width - b.X0, Bottom: height - b.Top}
	case 270:
		return page.Box{X0: b.Top, Top: width - b.X1, X1: b.Bottom, Bottom: width - b.X0}
	}
	return b
}

func baseline(w *page.Word) float64 { return w.Box.Bottom - 0.2*w.Box.Height() }

// baselines groups words whose baselines lie within a tolerance, which is by
// default a third of their size. A raised or lowered word goes with its neighbour.
func baselines(words []page.Word, tolerance float64) [][]page.Word {
	var plain, scripts []*page.Word
	for i := range words {
		if w := &words[i]; w.Raised || w.Lowered {
			scripts = append(scripts, w)
		} else {
			plain = append(plain, w)
		}
	}
	if len(plain) == 0 {
		plain, scripts = scripts, nil
	}
	slices.SortStableFunc(plain, func(a, b *page.Word) int { return cmp.Compare(baseline(a), baseline(b)) })
	var lines [][]page.Word
	var levels []float64
	for _, w := range plain {
		last, within := len(lines)-1, 0.33*w.Size
		if w.Scanned {
			within = 0.45 * w.Size
		}
		if last < 0 || baseline(w)-levels[last] > cmp.Or(tolerance, within) {
			lines, levels, last = append(lines, nil), append(levels, 0), last+1
		}
		lines[last] = append(lines[last], *w)
		levels[last] += (baseline(w) - levels[last]) / float64(len(lines[last]))
	}
	for _, w := range scripts {
		if at := host(lines, levels, w); at >= 0 {
			lines[at] = append(lines[at], *w)
		} else {
			at, _ = slices.BinarySearch(levels, baseline(w))
			lines, levels = slices.Insert(lines, at, []page.Word{*w}), slices.Insert(levels, at, baseline(w))
		}
	}
	for i, line := range lines {
		slices.SortStableFunc(line, func(a, b page.Word) int { return cmp.Compare(a.Box.X0, b.Box.X0) })
		lines[i] = withoutSpacedLeaders(line)
	}
	return slices.DeleteFunc(lines, func(line []page.Word) bool { return len(line) == 0 })
}

// host finds the line with the word nearest to a script, or -1.
func host(lines [][]page.Word, levels []float64, script *page.Word) int {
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
func withoutSpacedLeaders(line []page.Word) []page.Word {
	dot := func(w *page.Word) bool { return w.Text != "" && strings.Trim(w.Text, ".·…") == "" }
	kept := line[:0]
	for from := 0; from < len(line); {
		to := from
		for to < len(line) && dot(&line[to]) && (to == from || line[to].Box.X0-line[to-1].Box.X1 < 1.1*line[to].Size) {
			to++
		}
		if to-from < 3 && (to-from < 2 || line[from].Text != "." || from == 0) {
			to = max(to, from+1)
			kept = append(kept, line[from:to]...)
		} else if len(kept) > 0 {
			kept[len(kept)-1].Spaced = false
		}
		from = to
	}
	return kept
}
