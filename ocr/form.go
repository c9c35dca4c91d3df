package ocr

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/ocr/internal/net"
)

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// isFigureLike reports whether a text has digits, and no letter or sign that the net cannot name.
func isFigureLike(text string) bool {
	return strings.ContainsFunc(text, isDigit) && !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || r == net.Other })
}

// isWordy reports whether a text is a word of a label, such as "Total" or "4-year",
// rather than a figure or a code.
func isWordy(text string) bool {
	letters := utf8.RuneCountInString(wording.Key(text)) - len(figure.Digits(text))
	return letters >= 2 && !strings.ContainsFunc(text, isDigit) || letters >= 4 && letters > len(figure.Digits(text))
}

// outlineOf keeps a text's marks, with 9 for each run of digits and a for each of letters.
func outlineOf(text string) string {
	return string(slices.Compact([]rune(strings.Map(func(r rune) rune {
		switch {
		case isDigit(r):
			return '9'
		case unicode.IsLetter(r):
			return 'a'
		}
		return r
	}, text))))
}

var (
	// groupingPoint finds a point that could be the comma before thousands.
	groupingPoint = regexp.MustCompile(`([1-9]\d{0,2})\.(\d{3}\b)`)
	// Many faces have one shape for I, l and 1. No word begins with an l before a consonant, or
	// has an I between a capital and a small letter.
	misreadStem = regexp.MustCompile(`^l[cdfmnrstv]|\p{Lu}I\p{Ll}`)
	// An ordinal, a unit or a code has its letters together.
	lettered = regexp.MustCompile(`^\(?(?:\pL+[-./]?[\d.,/-]+|[-+\p{Sc}]?[\d.,/-]+\pL+(?:-\pL+)*[\d.]*)[).,:;]*$`)
)

// withOtherStem puts right what misreadStem finds.
func withOtherStem(text string) string {
	return misreadStem.ReplaceAllStringFunc(text, func(part string) string {
		if part[0] == 'l' {
			return "I" + part[1:]
		}
		at := strings.LastIndex(part, "I")
		return part[:at] + "l" + part[at+1:]
	})
}

// oddness is minus the logarithm of how usual a text's form is in a table.
func oddness(text string) float64 {
	bare := strings.TrimRight(text, string(net.Raised))
	switch {
	case text == "":
		return 2
	case figure.Parse(bare).Kind == figure.Number && isFigureLike(bare) && !strings.ContainsAny(bare[len(bare)-1:], "-+.,*"):
		return 0
	case !strings.ContainsFunc(text, isDigit):
		return oddnessOfWord(text)
	case isOfNumbers(bare):
		return 2
	case lettered.MatchString(text):
		return 2.5
	}
	return 5
}

// isOfNumbers is true of a range, a date, a time, or a figure with a stop or a mark behind it.
func isOfNumbers(text string) bool {
	parts := strings.FieldsFunc(strings.TrimRight(text, ",;.*†‡"), func(r rune) bool { return strings.ContainsRune("-–—/:±×()[]", r) })
	return isFigureLike(text) && !slices.ContainsFunc(parts, func(part string) bool {
		return figure.Parse(part).Kind != figure.Number && strings.ReplaceAll(outlineOf(part), "9.", "") != "9"
	})
}

// oddnessOfWord goes by capitals in the middle of a word, and signs that are rare.
func oddnessOfWord(text string) float64 {
	odd, last := 0.5, ' '
	if misreadStem.MatchString(text) {
		odd += 4
	}
	// The net gives both cases of a lone letter whose size it cannot judge.
	if letters := []rune(strings.TrimRight(text, ".,")); len(letters) == 2 && letters[0] != letters[1] && strings.EqualFold(string(letters[0]), string(letters[1])) {
		odd += 4
	}
	for _, r := range text {
		if unicode.IsUpper(r) && unicode.IsLower(last) || strings.ContainsRune("|_!¤", r) || last != ' ' && strings.ContainsRune("×•·°€£$", r) || unicode.IsLetter(r) && strings.ContainsRune("†‡§", last) {
			odd += 2
		}
		last = r
	}
	return odd
}

// ending sums up the end of a figure, which a column's figures mostly share: its
// last point or comma and the number of digits after it. It is empty for a whole
// number, and "a" for what is no figure.
func ending(text string) string {
	if !isFigureLike(text) {
		return "a"
	}
	text = strings.TrimRightFunc(text, func(r rune) bool { return !isDigit(r) })
	head := strings.TrimRightFunc(text, isDigit)
	for _, mark := range []string{".", ","} {
		if strings.HasSuffix(strings.ReplaceAll(head, "·", "."), mark) {
			return mark + strings.Repeat("9", len(text)-len(head))
		}
	}
	return ""
}
