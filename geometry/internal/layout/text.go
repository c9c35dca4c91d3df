package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/page"
)

// Lines groups upright words into lines, from the top, each from the left.
func Lines(words []*packed.Word) [][]*packed.Word {
	words, _ = printed(words)
	return baselines(words, 0)
}

// Text is the words as printed, with "\n" between lines and without leaders.
func Text(words []*packed.Word) string {
	if slices.ContainsFunc(words, func(w *packed.Word) bool { return !ordinary(w) }) {
		words, _ = printed(words)
	}
	return textOf(words)
}

func textOf(words []*packed.Word) string {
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

func lineText(words []*packed.Word) string {
	if len(words) == 1 {
		return words[0].Text
	}
	parts, backwards := make([]string, 0, 32), 0
	for i := range words {
		w := words[i]
		if w.Text == "" {
			continue
		}
		if len(parts) > 0 && spaceBetween(words[i-1], w) {
			parts = append(parts, " ")
		}
		if parts = append(parts, w.Text); rightToLeft(w) {
			backwards++
		}
	}
	if backwards > 0 && 2*backwards > count(words, func(w *packed.Word) bool { return kindOf(w.Text) == text }) {
		slices.Reverse(parts)
	}
	return strings.Join(parts, "")
}

func spaceBetween(a, b *packed.Word) bool {
	if b.Text[0] == ')' && strings.Trim(b.Text, ")%") == "" {
		return false
	}
	return a.Spaced || b.Box.X0-a.Box.X1 > 0.1*max(a.Size, b.Size) || b.Scanned && !b.Raised
}

func rightToLeft(w *packed.Word) bool {
	r, _ := utf8.DecodeRuneInString(w.Text)
	return r >= 0x590 && unicode.IsLetter(r) && unicode.In(r, unicode.Arabic, unicode.Hebrew)
}

// Turned gives the words as they lie once a page of the given size is turned
// clockwise by some degrees, so that words with that Turn are upright.
func Turned(words []*packed.Word, degrees int, width, height float64) []*packed.Word {
	out := make([]*packed.Word, len(words))
	for i, w := range words {
		out[i] = new(*w)
		out[i].Box, out[i].Turn = TurnedBox(w.Box, degrees, width, height), (w.Turn-degrees+720)%360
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
