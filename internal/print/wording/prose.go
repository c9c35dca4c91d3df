package wording

import (
	"strings"
	"unicode"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
)

// Unfinished reports whether a label cannot end with this word.
func Unfinished(word string) bool {
	return word == "&" || len(word) > 1 && strings.ContainsAny(word[len(word)-1:], ",-/") || strings.HasSuffix(word, "\u00ad") ||
		lexicon.Is(word, lexicon.Joining)
}

// Length counts the words of a text. In a script without spaces, two characters make one.
func Length(text string) int {
	words, ideographs, inWord := 0, 0, false
	for _, r := range text {
		space := r == ' ' || (r < ' ' || r > '~') && unicode.IsSpace(r)
		if !space && !inWord {
			words++
		}
		if inWord = !space; r >= '⺀' && unicode.IsLetter(r) {
			ideographs++
		}
	}
	return max(words, ideographs/2)
}

// Contents reports whether a text is the heading of a list of contents.
func Contents(text string) bool {
	return len(text) < 24 && lexicon.Is(strings.Trim(text, " .:"), lexicon.Contents)
}
