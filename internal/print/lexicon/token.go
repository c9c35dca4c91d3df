package lexicon

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// anyNumber is the word of every run of digits.
const anyNumber = "#"

// token is a folded word, a number or a currency sign, with its place in the text.
// In a script with no spaces each character is one.
type token struct {
	word     string
	from, to int
}

func (t token) lettered() bool {
	r, _ := utf8.DecodeRuneInString(t.word)
	return unicode.IsLetter(r)
}

func unspaced(r rune) bool {
	return r >= '\u3000' && (unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) || r == 'ー')
}

// IsCurrencySign reports whether Unicode counts a character as one.
func IsCurrencySign(r rune) bool { return r == '$' || r >= utf8.RuneSelf && unicode.Is(unicode.Sc, r) }

func inWord(r rune) bool {
	return unicode.IsLetter(r) && !unspaced(r) || unicode.Is(unicode.Mn, r)
}

// afterWord cuts off the letters that a text starts with.
func afterWord(text string) string {
	for text != "" && (text[0]|0x20)-'a' < 26 {
		text = text[1:]
	}
	if text == "" || text[0] < utf8.RuneSelf {
		return text
	}
	return strings.TrimLeftFunc(text, inWord)
}

// IsASCII is true of most print, which so needs none of Unicode's tables.
func IsASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// tokenAt gives the first token from an offset on. Its word is empty at the end of the text.
func tokenAt(text string, at int) token {
	for i, r := range text[at:] {
		from := at + i
		switch {
		case unicode.IsDigit(r):
			return token{anyNumber, from, len(text) - len(strings.TrimLeftFunc(text[from:], unicode.IsDigit))}
		case unspaced(r), IsCurrencySign(r):
			to := from + utf8.RuneLen(r)
			return token{fold(text[from:to]), from, to}
		case unicode.IsLetter(r):
			rest := afterWord(text[from:])
			if len(rest) == len(text)-from-1 && len(rest) > 1 && rest[0] == '/' && unicode.IsLetter(rune(rest[1])) {
				rest = afterWord(rest[1:]) // "b/f" is one word, unlike the initials in "B. F. Smith"
			}
			to := len(text) - len(rest)
			return token{fold(text[from:to]), from, to}
		}
	}
	return token{"", len(text), len(text)}
}

func tokens(text string) iter.Seq[token] {
	return func(yield func(token) bool) {
		for t := tokenAt(text, 0); t.from < len(text) && yield(t); t = tokenAt(text, t.to) {
			continue
		}
	}
}

func fold(word string) string {
	if IsASCII(word) {
		return strings.ToLower(word)
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(word))
}

// Words folds a text to its words in lower case, without accents or digits.
func Words(text string) []string {
	var words []string
	for t := range tokens(closedUp(text)) {
		if t.lettered() {
			words = append(words, t.word)
		}
	}
	return slices.Clip(words)
}

// closedUp joins letter-spaced type, as in "T O T A L".
func closedUp(text string) string {
	const fewest = 4
	letters, n := "", 0
	for t := range tokens(text) {
		if !t.lettered() {
			continue
		}
		if utf8.RuneCountInString(t.word) > 1 || len(t.word) > 2 {
			return text
		}
		letters, n = letters+t.word, n+1
	}
	if n < fewest {
		return text
	}
	return letters
}
