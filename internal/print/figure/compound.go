package figure

import (
	"strings"
	"unicode"
)

// Compound reports whether a text is sound print that has no one value: a range, a bound,
// a pair such as 45 (12) or 297/435, a time, a section's number, or a number with words.
func Compound(text string) bool {
	text = westernised(text)
	if strings.Count(text, "(") != strings.Count(text, ")") || strings.Count(text, "[") != strings.Count(text, "]") {
		return false
	}
	pieces := strings.FieldsFunc(strings.NewReplacer(", ", ";", ",\n", ";").Replace(text), func(r rune) bool {
		return isDash(r) || unicode.IsLetter(r) || unicode.In(r, unicode.Sm, unicode.So) || strings.ContainsRune("/:;()[]#%\"″′&", r)
	})
	for _, piece := range pieces {
		piece = strings.Trim(piece, ". \n'’")
		if strings.ContainsFunc(piece, isDigit) && Parse(piece).Kind != Number && !dotted(piece) {
			return false
		}
	}
	return len(pieces) > 0
}

// Bound reports whether a text gives a limit in place of a figure, as <5 does.
func Bound(text string) bool {
	limit := strings.TrimLeft(text, "<>≤≥")
	return limit != text && Parse(limit).Kind == Number
}

// dotted reports whether a text is like 1.2.10.
func dotted(text string) bool {
	for part := range strings.SplitSeq(text, ".") {
		if part == "" || len(part) > 2 || strings.TrimFunc(part, isDigit) != "" {
			return false
		}
	}
	return true
}

// Lettered reads an amount in cents with one capital after it, such as a receipt's code for its tax.
// The letter is empty for any other text.
func Lettered(text string) (f Figure, letter string) {
	last := len(text) - 1
	if last < 0 || text[last] < 'A' || text[last] > 'Z' {
		return Figure{}, ""
	}
	if f = Parse(text[:last]); f.Kind != Number || f.Side != NoSide || !f.InCents() {
		return Figure{}, ""
	}
	f.Dressed = true
	return f, text[last:]
}
