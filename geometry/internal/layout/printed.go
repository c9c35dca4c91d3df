package layout

import (
	"strings"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/packed"
)

// mostMarks is the most dots or dashes that may mean nil. More are a leader or a rule.
const mostMarks = 3

// printed gives each word a size, drops leaders and makes rules of typed ones.
func printed(all []*packed.Word) (words []*packed.Word, rules strokes) {
	words = make([]*packed.Word, 0, len(all))
	for i := range all {
		if ordinary(all[i]) {
			words = append(words, all[i])
			continue
		}
		w := *all[i]
		if w.Size <= 0 {
			w.Size = w.Box.Height()
			if w.Turn%180 != 0 {
				w.Size = w.Box.Width()
			}
		}
		length := utf8.RuneCountInString(w.Text)
		switch {
		case !(w.Size > 0):
		case length > mostMarks && strings.Trim(w.Text, "-=_–—─━═+") == "" && w.Turn == 0:
			rules = append(rules, stroke{w.Box.MidY(), across(w.Box)})
		default:
			if w, ok := withoutLeader(w); ok {
				words = append(words, &w)
			}
		}
	}
	return words, rules
}

// ordinary reports whether a word has a size, and starts and ends as no leader or typed rule does.
func ordinary(w *packed.Word) bool {
	plain := func(c byte) bool {
		return c < utf8.RuneSelf && c != '.' && c != '-' && c != '=' && c != '_' && c != '+'
	}
	return w.Size > 0 && w.Text != "" && plain(w.Text[0]) && plain(w.Text[len(w.Text)-1])
}

// withoutLeader cuts a run of dots from either end of a word.
func withoutLeader(w packed.Word) (packed.Word, bool) {
	dots := func(text string) int { return utf8.RuneCountInString(text) + 2*strings.Count(text, "…") }
	const marks = ".…·"
	rest := strings.TrimRight(w.Text, marks)
	if rest == "" {
		return w, dots(w.Text) <= mostMarks
	}
	// A dot is about half as wide as a letter, unless the pitch is fixed.
	share := func(cut, kept string) float64 {
		width := float64(dots(cut))
		if !w.Mono {
			width /= 2
		}
		return width / (width + float64(utf8.RuneCountInString(kept)))
	}
	if cut := w.Text[len(rest):]; dots(cut) > mostMarks {
		w.Text, w.Spaced, w.Box.X1 = rest, false, w.Box.X1-share(cut, rest)*w.Box.Width()
	}
	rest = strings.TrimLeft(w.Text, marks)
	if cut := w.Text[:len(w.Text)-len(rest)]; dots(cut) > mostMarks {
		w.Text, w.Box.X0 = rest, w.Box.X0+share(cut, rest)*w.Box.Width()
	}
	return w, true
}
