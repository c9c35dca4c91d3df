package figure

import (
	"strconv"
	"strings"

	"github.com/shopspring/decimal"
)

// Point is the character that sets off the decimals.
type Point byte

// NoPoint says that there is no evidence for either.
const (
	NoPoint Point = 0
	Dot     Point = '.'
	Comma   Point = ','
)

// Other gives the opposite convention.
func (p Point) Other() Point {
	if p == Comma {
		return Dot
	}
	return Comma
}

// Evidence gives the only convention that f can be written in, or NoPoint.
func (f Figure) Evidence() Point { return f.evidence }

// Ambiguous reports whether the value depends on the convention, as in 1,234.
func (f Figure) Ambiguous() bool { return f.pointed && f.evidence == NoPoint }

// Separator gives the point or comma of an ambiguous figure.
func (f Figure) Separator() Point { return Point(f.Digits[strings.IndexAny(f.Digits, ".,")]) }

// Size reads a number by the likelier convention. It serves to compare figures,
// never to give their values.
func Size(text string) (float64, bool) {
	size, err := strconv.ParseFloat(Parse(text).Value(NoPoint), 64)
	return size, err == nil
}

// Value gives the exact decimal, with as many places as are printed. A figure
// that can be read in one way only is read so, whatever point says. The side
// does not count: set Negative for it first.
func (f Figure) Value(point Point) string {
	if f.Kind != Number {
		return ""
	}
	if point == NoPoint {
		point = Dot
	}
	if f.evidence != NoPoint {
		point = f.evidence
	}
	whole, fraction := f.split(point)
	if f.Form != Decimal {
		return f.worked(whole, fraction)
	}
	var buffer [maxLength + 3]byte
	out := buffer[:0]
	if f.Negative && !f.Zero() {
		out = append(out, '-')
	}
	if whole = strings.TrimLeft(whole, "0"); whole == "" {
		whole = "0"
	}
	out = appendDigits(out, whole)
	if fraction != "" {
		out = appendDigits(append(out, '.'), fraction)
	}
	if string(out) == f.Digits {
		return f.Digits
	}
	return string(out)
}

// worked gives the value of a power or a fraction. One with no exact decimal, such as ⅓, gets four places.
func (f Figure) worked(whole, fraction string) string {
	const exactPlaces, roundedPlaces = 8, 4
	places := int32(len(appendDigits(nil, fraction)))
	value := decimal.RequireFromString(string(appendDigits([]byte{'0'}, whole+fraction))).Shift(int32(f.exponent) - places)
	if f.Form == Fraction {
		over, under := decimal.NewFromInt(int64(f.over)), decimal.NewFromInt(int64(f.under))
		part, rest := over.QuoRem(under, exactPlaces)
		if !rest.IsZero() {
			part = part.Round(roundedPlaces)
		}
		value = value.Add(part)
	}
	if f.Negative {
		value = value.Neg()
	}
	if f.Form == Power {
		return value.StringFixed(max(0, places-int32(f.exponent)))
	}
	return value.String()
}

func appendDigits(out []byte, text string) []byte {
	for i := range len(text) {
		if isDigit(rune(text[i])) {
			out = append(out, text[i])
		}
	}
	return out
}

func (f Figure) split(point Point) (whole, fraction string) {
	for i := range len(f.Digits) {
		if c := f.Digits[i]; c == byte(point) || c == '^' {
			return f.Digits[:i], f.Digits[i+1:]
		}
	}
	return f.Digits, ""
}

func (f Figure) fits(point Point) bool {
	whole, fraction := f.split(point)
	return wellGrouped(whole) && wellSpaced(fraction)
}

// wellGrouped accepts groups of three, and the Indian twos before a last three.
func wellGrouped(whole string) bool {
	first := 0
	for first < len(whole) && isDigit(rune(whole[first])) {
		first++
	}
	if first == len(whole) {
		return true
	}
	if first == 0 || first > 3 || whole[0] == '0' {
		return false
	}
	mark, width := whole[first:first+1], 0
	for rest := whole[first+1:]; ; {
		group, after, more := strings.Cut(rest, mark)
		switch {
		case strings.ContainsAny(group, ".,^ "):
			return false
		case !more:
			return len(group) == 3
		case len(group) == 2 && mark == "," && first <= 2 && width != 3, len(group) == 3 && width != 2:
			width, rest = len(group), after
		default:
			return false
		}
	}
}

// wellSpaced accepts decimals in one run, or in threes as in 0.123 45.
func wellSpaced(fraction string) bool {
	for i := range len(fraction) {
		if c := fraction[i]; !isDigit(rune(c)) && (c != ' ' || i%4 != 3) {
			return false
		}
	}
	return true
}
