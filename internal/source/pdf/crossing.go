package pdf

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/crossfoot/crossfoot/page"
)

// This file finds the lines that belong to the text and not to a table: those that strike it
// out, and the bars of fractions.

// levelWords finds the level words by their height on the page.
type levelWords struct {
	words []page.Word
	// order has them by their middles, from the top down.
	order []int32
}

func newLevelWords(words []page.Word) levelWords {
	x := levelWords{words, make([]int32, 0, len(words))}
	for i := range words {
		if words[i].Turn == 0 {
			x.order = append(x.order, int32(i))
		}
	}
	slices.SortStableFunc(x.order, func(a, b int32) int { return cmp.Compare(words[a].Box.MidY(), words[b].Box.MidY()) })
	return x
}

// near gives the words whose middles lie within reach of y.
func (x levelWords) near(y, reach float64) []int32 {
	at := func(y float64) int {
		i, _ := slices.BinarySearchFunc(x.order, y, func(i int32, y float64) int { return cmp.Compare(x.words[i].Box.MidY(), y) })
		return i
	}
	return x.order[at(y-reach):at(y+reach)]
}

// readCrossings gives the strokes that are left to be rules.
func (in *interpreter) readCrossings(l *layers) []stroke {
	if len(in.strokes)+len(in.slashes) == 0 {
		return nil
	}
	x := newLevelWords(in.content.Page.Words)
	for _, s := range in.slashes {
		x.strike(s, l)
	}
	rules := slices.DeleteFunc(in.strokes, func(s stroke) bool {
		return s.box.Width() > s.box.Height() && (in.joinFraction(x, s.box) || !isGraphPaper(s) && x.strike(s, l)) || s.markup
	})
	in.content.DropWords(func(w *page.Word) bool { return w.Text == "" })
	return rules
}

// isGraphPaper is true of a pale line that was drawn before any text.
func isGraphPaper(s stroke) bool {
	const pale = 0.7
	return s.after == 0 && !s.markup && !s.ink.rough && s.ink.grey() > pale
}

// strike marks the words that a line runs through the middle of, unless it is mostly for something else.
func (x levelWords) strike(s stroke, l *layers) bool {
	const reach = 4
	var struck []*page.Word
	var span page.Box
	for _, i := range x.near(s.box.MidY(), reach) {
		w := &x.words[i]
		crossed := w.Box.Intersect(s.box)
		if off := (s.box.MidY() - w.Box.MidY()) / w.Size; crossed.Width() < 0.7*w.Box.Width() || off < -0.2 || off > 0.16 ||
			s.dotted || s.box.Height() > 1.5*w.Size || l.sight(crossed, s.ink, s.order) > visible {
			continue
		}
		struck, span = append(struck, w), span.Union(w.Box)
	}
	if span.Width() < 0.4*s.box.Width() && !s.markup {
		return false
	}
	for _, w := range struck {
		if !slices.Contains(w.Doubts, page.StruckOut) {
			w.Doubts = append(w.Doubts, page.StruckOut)
		}
	}
	return true
}

// joinFraction makes one word of a numerator and a denominator, and empties the other.
func (in *interpreter) joinFraction(x levelWords, bar page.Box) bool {
	const widest, reach = 24, 12
	if bar.Width() > widest {
		return false
	}
	above, below, beside := -1, -1, -1
	for _, i := range x.near(bar.MidY(), reach) {
		w := &x.words[i]
		off := (w.Box.MidY() - bar.MidY()) / w.Size
		switch fits := math.Abs(w.Box.MidX()-bar.MidX()) < 0.2*w.Size && w.Box.Width() > bar.Width()-w.Size && w.Box.Width() < bar.Width()+0.3*w.Size; {
		case fits && off < -0.3 && off > -1:
			above = int(i)
		case fits && off > 0.3 && off < 1:
			below = int(i)
		// A figure that is underlined above its total has no line of text at the height of the rule.
		case math.Abs(off) < 0.25 && (beside < 0 || math.Abs(w.Box.X1-bar.X0) < math.Abs(x.words[beside].Box.X1-bar.X0)):
			beside = int(i)
		}
	}
	if min(above, below, beside) < 0 {
		return false
	}
	top, foot, line := &x.words[above], &x.words[below], &x.words[beside]
	numerator, err := strconv.ParseUint(top.Text, 10, 16)
	if denominator, _ := strconv.ParseUint(foot.Text, 10, 16); err != nil || numerator >= denominator {
		return false
	}
	in.content.respell(above, top.Text+"/"+foot.Text)
	top.Box = page.Box{X0: bar.X0, Top: line.Box.Top, X1: bar.X1, Bottom: line.Box.Bottom}.Round()
	top.Size, top.Raised, top.Lowered, top.Doubts, foot.Text = line.Size, false, false, append(top.Doubts, foot.Doubts...), ""
	line.Spaced = line.Spaced || math.Abs(bar.X0-line.Box.X1) < 0.5*line.Size
	return true
}
