package figure

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
)

// westernised gives the digits of any script, and wide or Arabic punctuation, their ASCII form.
func westernised(text string) string {
	const firstForeign = '\u0660'
	if lexicon.IsASCII(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r < firstForeign:
		case unicode.IsDigit(r):
			zero := r
			for unicode.IsDigit(zero - 1) { // Unicode keeps each script's digits in a row, from 0
				zero--
			}
			return '0' + (r-zero)%10
		case r == '٫':
			return '·'
		case r == '٬':
			return ' '
		case r == '٪':
			return '%'
		case unicode.Is(unicode.Bidi_Control, r):
			return -1
		case r >= '！' && r <= '～':
			return width.LookupRune(r).Narrow()
		}
		return r
	}, text)
}

const superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹"

// Raised writes digits and signs as superscripts.
func Raised(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case isDigit(r):
			return []rune(superscripts)[r-'0']
		case isDash(r):
			return '⁻'
		case r == '+':
			return '⁺'
		}
		return r
	}, text)
}

const exponent = `(?:\s?\^([-−–+]?\d{1,2})|\s?([⁻⁺]?[` + superscripts + `]{1,2}))`

var (
	ofTen   = regexp.MustCompile(`^` + exponent)
	times   = regexp.MustCompile(`^\s?[×xX*·⋅]\s?10` + exponent)
	withE   = regexp.MustCompile(`^\s?[eE]([-−–+]?\d{1,2})()\b`)
	slashed = regexp.MustCompile(`^[\s\x{a0}-](\d\d?)/(\d{1,3})\b`)
	// stacked is a fraction of one character, or one made of small digits and a fraction slash.
	stacked = regexp.MustCompile(`^[\s\x{a0}]?(?:[¼-¾⅐-⅞]|[` + superscripts + `]+[⁄/][₀-₉]+)|^[\s\x{a0}]\d+⁄\d+`)
)

// mayBePowerOrFraction spares the patterns what follows the first digits of a date, a code, a label or a plain figure.
func mayBePowerOrFraction(text string) bool {
	r, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, " \t\n\f\r-"))
	return r > unicode.MaxASCII && r != utf8.RuneError || strings.ContainsRune("xX*eE^", r) || isDigit(r) && (strings.Contains(text, "/") || strings.Contains(text, "⁄"))
}

// readPower takes the "× 10⁶" or "E+06" after the digits, or the exponent of "10⁶".
func (f *Figure) readPower(text string) (rest string) {
	m := times.FindStringSubmatch(text)
	if m == nil && f.Digits == "10" {
		if m = ofTen.FindStringSubmatch(text); m != nil {
			f.Digits = "1"
		}
	}
	if m == nil {
		// 12E3 is more often a code.
		if m = withE.FindStringSubmatch(text); m == nil || isDigit(rune(m[1][0])) && !strings.ContainsAny(f.Digits, ".,") {
			return text
		}
	}
	digits := norm.NFKC.String(m[1] + m[2])
	power, _ := strconv.ParseInt(strings.TrimLeftFunc(digits, isDash), 10, 8) // It has two digits at most.
	f.exponent = int8(power)
	if sign, _ := utf8.DecodeRuneInString(digits); isDash(sign) {
		f.exponent = -f.exponent
	}
	f.Form = Power
	return text[len(m[0]):]
}

// readFraction takes the "½" or " 5/8" after a whole number.
func (f *Figure) readFraction(text string) (rest string) {
	printed := stacked.FindString(text)
	over, under, _ := strings.Cut(strings.ReplaceAll(strings.TrimSpace(norm.NFKC.String(printed)), "⁄", "/"), "/")
	m := slashed.FindStringSubmatch(text)
	if m != nil {
		printed, over, under = m[0], m[1], m[2]
	}
	n, _ := strconv.ParseUint(over, 10, 16)
	d, err := strconv.ParseUint(under, 10, 16)
	// Nobody measures in elevenths: "2 3/11" has a date or a score in it.
	if usual := d <= 10 || d == 12 || d == 100 || d&(d-1) == 0; err != nil || n == 0 || n >= min(d, 1<<8) || m != nil && (!usual || over[0] == '0' || under[0] == '0') {
		return text
	}
	f.Form, f.over, f.under = Fraction, uint8(n), uint16(d)
	return text[len(printed):]
}

// startsFigure reports whether r is a digit, or a fraction with no whole number before it.
func startsFigure(r rune) bool {
	return isDigit(r) || r >= '¼' && r <= '¾' || r >= '⅐' && r <= '⅞'
}
