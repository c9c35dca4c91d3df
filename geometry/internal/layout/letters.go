package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/page"
)

const (
	// leastStacked is how many letters it takes to make a band of stacked headings.
	leastStacked = 12
	// leastStack is how many lines such a band has.
	leastStack = 3
)

// unstacked makes one word of each heading whose letters stand upright under each other, as
// spreadsheets set them over narrow columns. It is given as turned, and so is read stack by stack.
func unstacked(words []*packed.Word, em float64) []*packed.Word {
	letter := func(w *packed.Word) bool { return single(w) && unicode.IsLetter(firstRune(w.Text)) }
	if count(words, letter) < leastStacked {
		return words
	}
	lines, found := baselines(picked(words, func(w *packed.Word) bool { return w.Turn == 0 }), 0), false
	var out []*packed.Word
	for from := 0; from < len(lines); {
		to := from
		for to < len(lines) && 10*count(lines[to], single) >= 9*len(lines[to]) && (to == from || lines[to][0].Box.Top-lines[to-1][0].Box.Top < 3*em) {
			to++
		}
		to = max(to, from+1)
		band := slices.Concat(lines[from:to]...)
		if letters := count(band, letter); to-from >= leastStack && letters >= leastStacked && 3*letters > 2*len(band) && varied(band) {
			band, found = stacks(band, em), true
		}
		out, from = append(out, band...), to
	}
	if !found {
		return words
	}
	out = append(out, picked(words, func(w *packed.Word) bool { return w.Turn != 0 })...)
	slices.SortStableFunc(out, func(a, b *packed.Word) int { return cmp.Compare(a.Box.Top, b.Box.Top) })
	return out
}

func single(w *packed.Word) bool { return utf8.RuneCountInString(w.Text) <= 1 }

// varied reports whether letters differ as those of words do, and the codes in a grid's cells do not.
func varied(letters []*packed.Word) bool {
	lower := map[string]bool{}
	for _, w := range letters {
		if lowerCase(w.Text) {
			lower[w.Text] = true
		}
	}
	return len(lower) >= 2 && 3*count(letters, func(w *packed.Word) bool { return lowerCase(w.Text) }) > len(letters) || len(lower) > 5
}

// stacks joins the letters that stand under each other.
func stacks(letters []*packed.Word, em float64) []*packed.Word {
	slices.SortStableFunc(letters, func(a, b *packed.Word) int { return cmp.Compare(a.Box.MidX(), b.Box.MidX()) })
	var words []*packed.Word
	for from := 0; from < len(letters); {
		to := from + 1
		for to < len(letters) && letters[to].Box.MidX()-letters[to-1].Box.MidX() < 0.45*em {
			to++
		}
		words, from = append(words, spelt(letters[from:to])), to
	}
	return words
}

// spelt reads a stack from the top. A step of two letters is a space.
func spelt(stack []*packed.Word) *packed.Word {
	slices.SortStableFunc(stack, func(a, b *packed.Word) int { return cmp.Compare(baseline(a), baseline(b)) })
	var steps []float64
	for i := 1; i < len(stack); i++ {
		steps = append(steps, baseline(stack[i])-baseline(stack[i-1]))
	}
	step := quantile(slices.Clone(steps), 0.3)
	word := &packed.Word{Turn: 90, Size: emOf(stack), Bold: stack[0].Bold, Scanned: stack[0].Scanned}
	notes := word.Note()
	notes.Confidence = 1
	mixed := slices.ContainsFunc(stack, func(w *packed.Word) bool { return w.Text != "" && strings.Contains("abdeghnrt", w.Text) })
	for i := range stack {
		w := *stack[i]
		if i > 0 && steps[i-1] > 1.5*step {
			word.Text += " "
		}
		// Read alone, a letter is easily taken for a digit.
		if at := slices.IndexFunc(w.Readings(), func(s string) bool { return unicode.IsLetter(firstRune(s)) }); at >= 0 && unicode.IsDigit(firstRune(w.Text)) {
			w.Text, w.Note().Doubts = w.Readings()[at], append(slices.Clip(w.Doubts()), page.ReadersDisagree)
		}
		// Nor can its case be told from its shape.
		if w.Scanned && mixed && word.Text != "" && !strings.HasSuffix(word.Text, " ") && strings.Contains("COPSUVWXYZ", w.Text) {
			w.Text = strings.ToLower(w.Text)
		}
		word.Text, word.Box, notes.Confidence = word.Text+w.Text, word.Box.Union(w.Box), notes.Confidence*w.Confidence()
		notes.Doubts = append(notes.Doubts, w.Doubts()...)
	}
	return word
}
