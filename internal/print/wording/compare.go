package wording

import (
	"strings"
	"unicode"

	"github.com/crossfoot/crossfoot/internal/print/figure"
)

// Key keeps the letters and digits of a text, in lower case.
func Key(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// Says reports whether a text has a letter or a digit, and so a [Key].
func Says(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// Letters keeps only the letters of a text, in lower case. Running heads have
// the same letters on every page, while their numbers change.
func Letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// OneLine puts a wrapped text on one line.
func OneLine(text string) string {
	if !strings.ContainsAny(text, "\n\t") && !strings.Contains(text, "  ") {
		return strings.TrimSpace(text)
	}
	return strings.Join(strings.Fields(text), " ")
}

// longestCompared bounds the work of Likeness, in characters.
const longestCompared = 400

// Likeness runs from 0 to 1: the share of the longer key that needs no edit to
// become the other.
func Likeness(a, b string) float64 {
	if a == b {
		return 1
	}
	x, y := []rune(a), []rune(b)
	x, y = x[:min(len(x), longestCompared)], y[:min(len(y), longestCompared)]
	return 1 - float64(distance(x, y))/float64(max(len(x), len(y)))
}

// Same reports whether two texts say the same. Scanned texts may differ in a
// few letters, but not by one digit for another: "Ward 3" is not "Ward 4".
func Same(a, b string, scanned bool) bool {
	a, b = Key(a), Key(b)
	if a == b || !scanned {
		return a == b
	}
	if x, y := figure.Digits(a), figure.Digits(b); len(x) == len(y) && x != y {
		return false
	}
	return Likeness(a, b) >= 0.75
}

// Distance counts the letters to add, drop or change to make one text into another.
func Distance(from, to string) int { return distance([]rune(from), []rune(to)) }

func distance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0]++
		for j := range b {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
