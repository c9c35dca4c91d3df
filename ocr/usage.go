package ocr

import (
	"slices"
	"strings"
	"unicode"

	"github.com/crossfoot/crossfoot/ocr/internal/net"
)

// usage is what is usual on a page: its words, its digits' height, and perhaps signs of currency or a minus behind its figure.
type usage struct {
	vocabulary
	digit              float64
	money, minusBehind bool
}

func (u *usage) learnSigns(lines []*line) {
	u.money = slices.ContainsFunc(lines, (*line).hasPlainCurrency)
	u.minusBehind = len(slices.DeleteFunc(slices.Clone(lines), func(l *line) bool { return !hasMinusBehind(l.text()) || l.unsureness() > 0.05 })) >= 3
}

func hasMinusBehind(text string) bool {
	amount, signed := strings.CutSuffix(text, "-")
	return signed && isFigureLike(amount) && ending(amount) != ""
}

// hasPlainCurrency reports whether the line has a sign of currency that is beyond doubt.
func (l *line) hasPlainCurrency() bool {
	return slices.ContainsFunc(l.chars, func(c net.Char) bool { return isCurrency(c.Rune) && c.Chance > 0.997 })
}

func isCurrency(r rune) bool { return unicode.Is(unicode.Sc, r) }

// support weighs a text's signs by the page's plain ones. A blurred 5 or 9 looks like a dollar sign,
// and a minus behind a figure like the start of a leader.
func (u *usage) support(text string) float64 {
	switch {
	case !u.money && strings.ContainsFunc(text, isCurrency):
		return -3
	case u.minusBehind && hasMinusBehind(text):
		return 2
	}
	return 0
}
