package wording

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/crossfoot/crossfoot/internal/print/figure"
)

// Level is one cell of a scanned column's heading. One that is in doubt can speak for a match, but not against.
type Level struct {
	Text    string
	Doubted bool
}

// Verdict says whether a heading is that of a known column.
type Verdict uint8

// Silent is for a heading that is lost or all in doubt, and Moved for that of another of the known columns.
const (
	Silent Verdict = iota
	Agrees
	Differs
	Moved
)

// Headings is the words over each column of a table. From one scan to the next they are misread, split,
// joined, lost and given to a neighbour. So a heading differs only if it has a word that no known
// column has, or if its lowest level has another word in the place of one.
type Headings [][]headingWord

type headingWord struct {
	key string
	// telling is false in a level that is in doubt, and for a short word that more follow, as "of" and the pieces of a split one.
	telling, lowest bool
}

// NewHeadings takes each column's levels from the top.
func NewHeadings(columns [][]Level) Headings {
	all := make(Headings, len(columns))
	for col, levels := range columns {
		for at, level := range levels {
			keys := strings.FieldsFunc(level.Text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) })
			for i, key := range keys {
				telling := !level.Doubted && (utf8.RuneCountInString(key) > 2 || i == len(keys)-1 || figure.HasDigit(key))
				all[col] = append(all[col], headingWord{Key(norm.NFD.String(key)), telling, at == len(levels)-1})
			}
		}
	}
	return all
}

// Against holds the heading of a column against that of the same column among the known.
func (h Headings) Against(known Headings, col int) Verdict {
	own := h[col]
	extra, lacking := unmatched(own, known[col]), unmatched(known[col], own)
	telling := func(w headingWord) bool { return w.telling }
	lowest := func(w headingWord) bool { return w.telling && w.lowest }
	if slices.ContainsFunc(extra, telling) {
		foreign := extra
		for _, other := range known {
			left := unmatched(own, other)
			if len(left) == 0 && len(unmatched(other, own)) == 0 {
				return Moved
			}
			foreign = slices.DeleteFunc(slices.Clone(foreign), func(w headingWord) bool { return !slices.Contains(left, w) })
		}
		// What the known heading has in doubt may be that very word.
		hidden := slices.ContainsFunc(lacking, func(w headingWord) bool { return !w.telling && len(w.key) > 2 })
		if slices.ContainsFunc(foreign, telling) && !hidden || slices.ContainsFunc(extra, lowest) && slices.ContainsFunc(lacking, lowest) {
			return Differs
		}
	}
	if len(own) > 0 && 2*len(extra) <= len(own) {
		return Agrees
	}
	return Silent
}

// unmatched lists the words that the others lack, also when split or joined in another way.
func unmatched(words, others []headingWord) (left []headingWord) {
	const longestRun = 5
	runs := func(words []headingWord, visit func(from, to int, joined string)) {
		for from := range words {
			joined := ""
			for to := from; to < min(from+longestRun, len(words)); to++ {
				joined += strokes.Replace(words[to].key)
				visit(from, to, joined)
			}
		}
	}
	known, matched := map[string]bool{}, make([]bool, len(words))
	runs(others, func(_, _ int, joined string) { known[joined] = true })
	runs(words, func(from, to int, joined string) {
		for i := from; i <= to && known[joined]; i++ {
			matched[i] = true
		}
	})
	for i, w := range words {
		if !matched[i] && !slices.ContainsFunc(others, func(other headingWord) bool { return Misread(w.key, other.key, true) }) {
			left = append(left, w)
		}
	}
	return left
}
