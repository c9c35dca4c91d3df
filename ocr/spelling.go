package ocr

import (
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/ocr/internal/tesseract"
)

// fewestLetters is the shortest word to look up: nearly any shorter one is in the list.
const fewestLetters = 4

// vocabulary holds the words of a page's language, and those that the page prints plainly.
type vocabulary struct {
	lang string
	// listed remembers what Tesseract's word list said.
	listed map[string]bool
	// printed counts the words that were read without doubt.
	printed map[string]int
}

func newVocabulary(lang string) vocabulary {
	return vocabulary{lang: lang, listed: map[string]bool{}, printed: map[string]int{}}
}

func isNoLetter(r rune) bool { return !unicode.IsLetter(r) }

// stemOf gives the word in a text, less the stops, brackets and numbers around it, if it is long enough to tell.
func stemOf(text string) string {
	stem := strings.TrimFunc(text, isNoLetter)
	if utf8.RuneCountInString(stem) < fewestLetters || strings.ContainsFunc(stem, isNoLetter) {
		return ""
	}
	return stem
}

// has asks the word list. Where Tesseract cannot start, the next reading that is asked of it says why.
func (v *vocabulary) has(text string) bool {
	stem := stemOf(text)
	listed, asked := v.listed[stem]
	if !asked && stem != "" {
		listed, _ = tesseract.Knows(stem, v.lang)
		v.listed[stem] = listed
	}
	return listed
}

// repeats counts the other places where the page plainly prints the word in a text.
func (w *word) repeats(text string) int {
	stem := stemOf(text)
	if stem == w.plainStem() {
		return max(w.line.page.printed[stem]-1, 0)
	}
	return w.line.page.printed[stem]
}

func (w *word) plainStem() string {
	if w.readings[0].Chance < 0.8 {
		return ""
	}
	return stemOf(w.readings[0].Text)
}

// spellingSupport grows with a word's length: the longer it is, the less often a misreading spells another.
func (w *word) spellingSupport(text string) float64 {
	const perLetter, longest = 0.7, 10
	repeats := w.repeats(text)
	if repeats == 0 && !w.line.page.has(text) {
		return 0
	}
	return perLetter*float64(min(utf8.RuneCountInString(stemOf(text)), longest)) + math.Log1p(float64(repeats))
}

// findSpellings gives each word that may be misspelt the known words that its ink allows.
func (r *reader) findSpellings() {
	const tried = 40
	v := &r.usage.vocabulary
	for _, w := range r.words {
		if stem := w.plainStem(); stem != "" {
			v.printed[stem]++
		}
	}
	plain := slices.Sorted(maps.Keys(v.printed))
	for _, w := range r.words {
		read := w.readings[0].Text
		if !isWordy(read) || w.readings[0].Chance > 0.999 || v.has(read) && w.plainStem() != "" {
			continue
		}
		for _, other := range w.lattice.Search(tried) {
			if v.has(other.Text) {
				w.spellings = append(w.spellings, other.Text)
			}
		}
		w.spellings = slices.Concat(w.spellings, near(read, plain))
	}
}

// near gives the text with each of the stems that differs from its own in a third of the letters at most.
func near(text string, stems []string) (texts []string) {
	own := strings.TrimFunc(text, isNoLetter)
	for _, stem := range stems {
		if most := len(stem) / 3; stem != own && max(len(stem)-len(own), len(own)-len(stem)) <= most && wording.Distance(own, stem) <= most {
			texts = append(texts, strings.Replace(text, own, stem, 1))
		}
	}
	return texts
}
