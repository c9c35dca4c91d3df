package ocr

import (
	"slices"
	"strings"
	"unicode"

	"github.com/crossfoot/crossfoot/ocr/internal/net"
)

// usage is what is usual on a page: its words, and perhaps signs of currency.
type usage struct {
	vocabulary
	money bool
}

// hasPlainCurrency reports whether the line has a sign of currency that is beyond doubt.
func (l *line) hasPlainCurrency() bool {
	return slices.ContainsFunc(l.chars, func(c net.Char) bool { return isCurrency(c.Rune) && c.Chance > 0.997 })
}

func isCurrency(r rune) bool { return unicode.Is(unicode.Sc, r) }

// support counts against a sign of currency on a page with no plain one: a blurred 5 or 9 looks like a dollar sign.
func (u *usage) support(text string) float64 {
	if !u.money && strings.ContainsFunc(text, isCurrency) {
		return -3
	}
	return 0
}
