package figure

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
)

// Kind says what a cell's text stands for.
type Kind uint8

// Nil is a dash for nothing, Missing is "n/a" or "..", and Lost is the #### of a
// spreadsheet column that was too narrow.
const (
	Words Kind = iota
	Empty
	Number
	Nil
	Missing
	Lost
)

// Side is the CR or DR printed with an amount.
type Side uint8

// Which side is negative depends on the other figures of the table.
const (
	NoSide Side = iota
	Credit
	Debit
)

// Form is the notation of a number.
type Form uint8

// A Fraction is 12½ or 40 5/8, and a Power 10⁵, 3.5 × 10⁶ or 3.5E+06.
const (
	Decimal Form = iota
	Fraction
	Power
)

// Figure is a printed number, taken apart.
type Figure struct {
	// Unit is "%", "‰", or a currency sign or code.
	Unit string
	// Digits has the digits with their separators: "." and "," as printed, " "
	// for any space or apostrophe, and "^" for a raised point.
	Digits string

	Kind     Kind
	Negative bool
	Side     Side
	Form     Form
	// Arrow is the triangle that made the figure Negative, as it does in Japanese
	// accounts. Elsewhere one that points up marks a rise.
	Arrow rune
	// Dressed says that a sign, bracket, unit, side, fraction or exponent goes with the digits.
	Dressed bool

	// What Parse saw in Digits, kept because every pass over a table asks again.
	pointed, separated bool
	evidence           Point
	exponent           int8
	over               uint8
	under              uint16
}

// maxLength bounds the work on a cell of prose, in bytes.
const maxLength = 64

// Parse takes the text of a cell apart.
func Parse(text string) Figure {
	text = strings.TrimFunc(text, isSpace)
	switch {
	case text == "":
		return Figure{Kind: Empty}
	case len(text) > maxLength && strings.Trim(text, "#") != "":
		return Figure{}
	}
	text = westernised(text)
	start := strings.IndexFunc(text, startsFigure)
	if start < 0 {
		return Figure{Kind: placeholder(text)}
	}
	start = withLeadingPoint(text, start)
	digits, rest := scanDigits(text[start:])
	f := Figure{Kind: Number, Digits: digits}
	if mayBePowerOrFraction(rest) {
		if rest = f.readPower(rest); f.Form == Decimal {
			rest = f.readFraction(rest)
		}
	}
	if digits == "" && f.Form == Decimal {
		return Figure{}
	}
	dot, comma := f.fits(Dot), f.fits(Comma)
	if !f.readAffixes(text[:start], rest) || !dot && !comma {
		return Figure{}
	}
	for i := range len(digits) {
		f.separated = f.separated || !isDigit(rune(digits[i]))
		f.pointed = f.pointed || digits[i] == '.' || digits[i] == ','
	}
	if f.pointed && !comma {
		f.evidence = Dot
	} else if f.pointed && !dot {
		f.evidence = Comma
	}
	if f.Form != Decimal && f.Ambiguous() {
		// 1.250 × 10³ has decimals, and 1,250½ has none.
		if f.evidence = f.Separator(); f.Form == Fraction {
			f.evidence = f.evidence.Other()
		}
	}
	if _, decimals := f.split(f.evidence); f.Form == Fraction && decimals != "" {
		return Figure{}
	}
	return f
}

// Is reports whether text is a number or stands in for one.
func Is(text string) bool { return Parse(text).Kind >= Number }

// Like reports whether a text is more digits than letters, as figures, misread
// figures, dates and most codes are.
func Like(text string) bool {
	lead := 0
	for _, r := range text {
		switch {
		case 'a' <= r && r <= 'z':
			lead--
		case startsFigure(r) || unicode.IsDigit(r):
			lead++
		case unicode.IsLetter(r):
			lead--
		}
	}
	return lead > 0
}

// Bare reports whether f is digits alone, as an id or a year is.
func (f Figure) Bare() bool { return f.Kind == Number && !f.Dressed && !f.separated }

// Whole reports whether f is a number with no point, comma or space, whatever its sign or unit.
func (f Figure) Whole() bool { return f.Kind == Number && f.Form == Decimal && !f.separated }

// Padded reports whether f is digits with a leading zero, which no quantity has.
func (f Figure) Padded() bool { return f.Bare() && len(f.Digits) > 1 && f.Digits[0] == '0' }

// InCents reports whether f ends in a point or comma and two digits.
func (f Figure) InCents() bool { return f.endsInCents(".,") }

func (f Figure) endsInCents(points string) bool {
	return len(f.Digits) > 3 && strings.IndexByte(points, f.Digits[len(f.Digits)-3]) >= 0
}

// WholeDigits is the length of what stands before the first point or comma, or -1 if there is none.
func (f Figure) WholeDigits() int { return strings.IndexAny(f.Digits, ".,^") }

// Zero reports whether f has no digit but 0.
func (f Figure) Zero() bool { return !strings.ContainsAny(f.Digits, "123456789") }

// GroupsThousands reports whether f has its thousands set off, and more after them.
func (f Figure) GroupsThousands() bool {
	first := strings.IndexAny(f.Digits, "., ")
	return first > 0 && first <= 3 && len(f.Digits) > first+4 && strings.IndexByte("., ", f.Digits[first+4]) >= 0
}

// Clocklike reports whether f could be a day or a time, as 17.03 could.
func (f Figure) Clocklike() bool {
	return len(f.Digits) == len("17.03") && f.Digits[2] == '.' && f.Digits < "32" && f.Digits[3] < '6' && !f.Dressed
}

// Yearlike reports whether f could be a year that a table speaks of.
func (f Figure) Yearlike() bool {
	return f.Bare() && len(f.Digits) == 4 && f.Digits >= "1700" && f.Digits <= "2100"
}

func placeholder(text string) Kind {
	if len(text) >= 3 && strings.Trim(text, "#") == "" {
		return Lost
	}
	core := strings.TrimFunc(text, func(r rune) bool {
		return isSpace(r) || lexicon.IsCurrencySign(r) || r == '%'
	})
	if core != "" && !strings.ContainsFunc(core, func(r rune) bool { return r != ' ' && !isDash(r) }) {
		return Nil
	}
	switch isNil, missing := lexicon.StandIn(core); {
	case isNil, core == "-,-", core == "-.-", core == "–,–":
		return Nil
	case missing, core == ":", core != "" && strings.Trim(core, ".…· ") == "":
		return Missing
	}
	return Words
}

// withLeadingPoint moves start back over the point of .75, but not that of Rs.75.
func withLeadingPoint(text string, start int) int {
	point, size := utf8.DecodeLastRuneInString(text[:start])
	if point != '.' && point != ',' && !isRaisedPoint(point) {
		return start
	}
	if before, _ := utf8.DecodeLastRuneInString(text[:start-size]); unicode.IsLetter(before) {
		return start
	}
	return start - size
}

// scanDigits splits off the digits and the separators between them.
func scanDigits(text string) (digits, rest string) {
	end, plain := 0, true
	for i, r := range text {
		if isDigit(r) {
			end = i + 1
			continue
		}
		next := i + utf8.RuneLen(r)
		if separator(r) < 0 || next >= len(text) || !isDigit(rune(text[next])) || r != '.' && r != ',' && startsTail(text[next:]) {
			break
		}
		plain = plain && separator(r) == r
	}
	if plain {
		return text[:end], text[end:]
	}
	return strings.Map(separator, text[:end]), text[end:]
}

// startsTail reports whether text starts with a numerator, or with the 10 of a power.
func startsTail(text string) bool {
	rest := strings.TrimLeftFunc(text, isDigit)
	r, _ := utf8.DecodeRuneInString(rest)
	return r == '/' || r == '⁄' || text[:len(text)-len(rest)] == "10" && ofTen.MatchString(rest)
}

// separator gives the form that r has in Digits, or -1.
func separator(r rune) rune {
	switch {
	case isDigit(r) || r == '.' || r == ',':
		return r
	case isRaisedPoint(r):
		return '^'
	case r == '\'' || r == '’' || r == 'ʼ' || r != '\n' && isSpace(r):
		return ' '
	}
	return -1
}

func isDigit(r rune) bool       { return '0' <= r && r <= '9' }
func isRaisedPoint(r rune) bool { return r == '·' || r == '∙' || r == '⋅' }

func isSpace(r rune) bool {
	return (r <= ' ' || r > '~') && (unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff')
}

func isDash(r rune) bool {
	return r == '-' || r == '−' || '‐' <= r && r <= '―' || r == '\u00ad' || r == '－' || r == 'ー'
}
