package ocr

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/ocr/internal/net"
	"github.com/crossfoot/crossfoot/ocr/internal/tesseract"
)

// usage is what is usual on a page: the words of its language, and perhaps signs of currency.
type usage struct {
	lang string
	// known remembers what Tesseract's word list said.
	known map[string]bool
	money bool
}

// hasPlainCurrency reports whether the line has a sign of currency that is beyond doubt.
func (l *line) hasPlainCurrency() bool {
	return slices.ContainsFunc(l.chars, func(c net.Char) bool { return isCurrency(c.Rune) && c.Chance > 0.997 })
}

func isCurrency(r rune) bool { return unicode.Is(unicode.Sc, r) }

// fewestLetters is the shortest word to look up: nearly any shorter one is in the list.
const fewestLetters = 4

// has reports whether a text, less the stops and brackets around it, is a known word. Where Tesseract
// cannot start, the next reading that is asked of it says why.
func (u *usage) has(text string) bool {
	word := strings.TrimFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !isDigit(r) })
	if utf8.RuneCountInString(word) < fewestLetters || strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) }) {
		return false
	}
	known, asked := u.known[word]
	if !asked {
		known, _ = tesseract.Knows(word, u.lang)
		u.known[word] = known
	}
	return known
}

// support is what usage says for a text. Names are often not in the word list, so it is no more than a nudge.
func (u *usage) support(text string) float64 {
	if u.has(text) {
		return 3.5
	}
	// A blurred 5 or 9 looks like a dollar sign.
	if !u.money && strings.ContainsFunc(text, isCurrency) {
		return -3
	}
	return 0
}

// confusions pairs the letters that worn or thick type turns into each other.
var confusions = [][2]string{{"c", "e"}, {"o", "e"}, {"c", "o"}, {"u", "n"}, {"i", "l"}, {"I", "l"}, {"t", "l"}, {"h", "b"}, {"rn", "m"}, {"f", "t"}, {"C", "G"}, {"F", "E"}}

// proposals gives the known words that an unknown one would be with one letter confused.
func (u *usage) proposals(text string) (words []string) {
	if !isWordy(text) || u.has(text) {
		return nil
	}
	for at := range text {
		for _, pair := range confusions {
			for i, read := range pair {
				if rest, ok := strings.CutPrefix(text[at:], read); ok && u.has(text[:at]+pair[1-i]+rest) {
					words = append(words, text[:at]+pair[1-i]+rest)
				}
			}
		}
	}
	return words
}
