package layout

import (
	"cmp"
	"slices"

	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/page"
)

// leastSlanted is how many slanted lines with their feet at one height make a row of headings. Fewer are a stamp or a watermark.
const leastSlanted = 2

// stoodUp makes a turned word of each heading that is set at a slant, standing where its foot is.
func stoodUp(words []*packed.Word, em float64) []*packed.Word {
	slanted := func(w *packed.Word) bool { return w.Turn%90 != 0 && (w.Turn < 90 || w.Turn > 270) }
	if !slices.ContainsFunc(words, slanted) {
		return words
	}
	level := picked(words, func(w *packed.Word) bool { return !slanted(w) })
	lines := slantedLines(slices.Clone(picked(words, slanted)))
	// A watermark lies across other print.
	lines = slices.DeleteFunc(lines, func(line []*packed.Word) bool {
		return slices.ContainsFunc(line, func(w *packed.Word) bool { return len(inside(level, w.Box.Grow(-em/2, -em/2))) > 0 })
	})
	out := slices.Clone(level)
	for _, line := range lines {
		if count(lines, func(o []*packed.Word) bool {
			return abs(o[0].Box.Bottom-line[0].Box.Bottom) < em/2 && o[0].Turn == line[0].Turn
		}) >= leastSlanted {
			out = append(out, standing(line))
		}
	}
	if len(out) == len(level) {
		return words
	}
	slices.SortStableFunc(out, func(a, b *packed.Word) int { return cmp.Compare(a.Box.Top, b.Box.Top) })
	return out
}

// ends gives the middles of the lower and the upper end of a slanted word.
func ends(w *packed.Word) (foot, head page.Box) {
	b := w.Box.Grow(-w.Size/3, -w.Size/3)
	if w.Turn > 270 {
		b.X0, b.X1 = b.X1, b.X0
	}
	return page.Box{X0: b.X0, X1: b.X0, Top: b.Bottom, Bottom: b.Bottom}, page.Box{X0: b.X1, X1: b.X1, Top: b.Top, Bottom: b.Top}
}

// slantedLines chains the words that start where another ends, from the foot up.
func slantedLines(words []*packed.Word) [][]*packed.Word {
	slices.SortStableFunc(words, func(a, b *packed.Word) int { return cmp.Compare(b.Box.Bottom, a.Box.Bottom) })
	var lines [][]*packed.Word
	for _, w := range words {
		foot, _ := ends(w)
		at := slices.IndexFunc(lines, func(line []*packed.Word) bool {
			_, head := ends(line[len(line)-1])
			return line[0].Turn == w.Turn && holds(head.Grow(0.7*w.Size, 0.7*w.Size), foot)
		})
		if at < 0 {
			at, lines = len(lines), append(lines, nil)
		}
		lines[at] = append(lines[at], w)
	}
	return lines
}

func standing(line []*packed.Word) *packed.Word {
	w := new(*line[0])
	foot, _ := ends(w)
	w.Box = page.Box{X0: foot.X0 - w.Size/2, X1: foot.X0 + w.Size/2, Top: line[len(line)-1].Box.Top, Bottom: w.Box.Bottom}
	for _, next := range line[1:] {
		if w.Note().Doubts = slices.Concat(w.Doubts(), next.Doubts()); w.Turn < 90 {
			w.Text += " " + next.Text
		} else {
			w.Text = next.Text + " " + w.Text
		}
	}
	w.Turn = 90
	return w
}
