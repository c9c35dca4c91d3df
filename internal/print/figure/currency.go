package figure

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/currency"
	"golang.org/x/text/language"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
)

// Currency reports whether a word is a currency's sign, its abbreviation, or an
// ISO 4217 code that is in use and is no common word.
func Currency(word string) bool {
	const longestCountry = 3 // as in "AUS$"
	word = strings.TrimSuffix(word, ".")
	sign, size := utf8.DecodeLastRuneInString(word)
	country := word[:len(word)-size]
	return lexicon.CurrencyCode(word) != "" ||
		lexicon.IsCurrencySign(sign) && len(country) <= longestCountry && strings.TrimFunc(country, unicode.IsUpper) == ""
}

// isCode knows the codes of the past too, and those that are words, such as TOP.
func isCode(word string) bool {
	unit, err := currency.ParseISO(word)
	return err == nil && unit.String() == word && unit != currency.XXX
}

// CurrencyPoint gives the convention of the country that a currency belongs to.
// The euro and a bare dollar sign have none.
func CurrencyPoint(unit string) Point {
	code := lexicon.CurrencyCode(unit)
	if code == "" {
		return NoPoint
	}
	region, err := language.ParseRegion(code[:2]) // a code starts with that of its country
	if err != nil || !region.IsCountry() {
		return NoPoint
	}
	tag, _ := language.Compose(region)
	base, _ := tag.Base()
	locale, _ := ParseLocale(base.String() + "-" + region.String())
	return locale.Point
}
