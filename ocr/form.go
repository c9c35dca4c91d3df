package ocr

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/lazy"
)

// figureMarks are the characters other than digits that a figure or a date has.
const figureMarks = ".,·-–—−+()[]%$€£¥₹/:*†'<>≤≥±=°^"

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// isFigureLike reports whether a text has digits, and no letters.
func isFigureLike(text string) bool {
	return strings.ContainsFunc(text, isDigit) && !strings.ContainsFunc(text, func(r rune) bool {
		return !isDigit(r) && !strings.ContainsRune(figureMarks, r)
	})
}

// isWordy reports whether a text is a word of a label, such as "Total" or "4-year",
// rather than a figure or a code.
func isWordy(text string) bool {
	letters := utf8.RuneCountInString(lettersOf(text)) - len(digitsOf(text))
	return letters >= 2 && !strings.ContainsFunc(text, isDigit) || letters >= 4 && letters > len(digitsOf(text))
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

func digitsOf(text string) string {
	return strings.Map(func(r rune) rune {
		if isDigit(r) {
			return r
		}
		return -1
	}, text)
}

const (
	number = `(?:(?:\d+|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|[1-9]\d{0,2}(?:'\d{3})+)(?:[.·]\d+)?|(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+),\d+|[1-9]\d{0,2}(?:\.\d{3})+|[.·]\d+)`
	signed = `[-+<>≤≥±]?[$€£¥₹]?-?` + number + `[%€°]?`
)

var (
	plainFigure = lazy.Regexp(`^(?:` + signed + `|[$€£¥₹]?\(` + signed + `\)%?)\^*$`)
	otherFigure = lazy.Regexp(`^[(\[]?` + signed + `(?:[-/:±]` + signed + `)*[)\]]?(?:[-+,;:.]|[*†]+)?\^*$|^\d+(?:\.\d+)+\.?$|^` + signed + `\(` + signed + `\)$`)
	// groupingPoint finds a point that could be the comma before thousands.
	groupingPoint = lazy.Regexp(`([1-9]\d{0,2})\.(\d{3}\b)`)
	// An ordinal, a unit or a code has its letters together.
	lettered = lazy.Regexp(`^\(?(?:\pL+[-./]?[\d.,/-]+|[-+$€£]?[\d.,/-]+\pL+(?:-\pL+)*[\d.]*)[).,:;]*$`)
)

// oddness is minus the logarithm of how usual a text's form is in a table.
func oddness(text string) float64 {
	switch {
	case text == "":
		return 2
	case !strings.ContainsFunc(text, isDigit):
		return oddnessOfWord(text)
	case plainFigure().MatchString(text):
		return 0
	case otherFigure().MatchString(text):
		return 2
	case lettered().MatchString(text):
		return 2.5
	}
	return 5
}

// oddnessOfWord goes by capitals in the middle of a word, and signs that are rare.
func oddnessOfWord(text string) float64 {
	odd, last := 0.5, ' '
	// An l before a consonant at the start of a word is an I or a 1 in most type.
	if len(text) > 1 && text[0] == 'l' && strings.ContainsRune("cdfmnrstv", rune(text[1])) {
		odd += 4
	}
	for _, r := range text {
		if unicode.IsUpper(r) && unicode.IsLower(last) || strings.ContainsRune("|_!¤", r) || last != ' ' && strings.ContainsRune("×•·°€£", r) {
			odd += 2
		} else if r > unicode.MaxASCII && unicode.IsLetter(r) {
			// A speck makes an accent, and the dot of an i does too.
			odd++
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
	for _, mark := range []string{".", ",", "·"} {
		if strings.HasSuffix(head, mark) {
			return mark + strings.Repeat("9", len(text)-len(head))
		}
	}
	return ""
}
