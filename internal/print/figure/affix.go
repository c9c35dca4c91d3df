package figure

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
)

// affixes reads what stands before and after the digits.
type affixes struct {
	*Figure
	signed, open bool
}

// readAffixes reports whether all the text around the digits belongs to a number.
func (f *Figure) readAffixes(before, after string) bool {
	a := affixes{Figure: f}
	var ok bool
	for before != "" {
		if before, ok = a.prefix(before); !ok {
			return false
		}
	}
	if after == "." && strings.Contains(f.Digits, ".") {
		return false // 02.03. is a day
	}
	after = withoutNoCents(after)
	for after != "" {
		if after, ok = a.suffix(after); !ok {
			return false
		}
	}
	f.Dressed = a.signed || f.Negative || f.Form != Decimal || f.Unit != "" || f.Side != NoSide
	return !a.open
}

func (a *affixes) prefix(text string) (rest string, ok bool) {
	r, size := utf8.DecodeRuneInString(text)
	if r == '(' && !a.open {
		a.open, a.Negative = true, true
		return text[size:], true
	}
	if strings.ContainsRune("△▲▽▼", r) && !a.signed {
		a.signed, a.Negative, a.Arrow = true, true, r
		return text[size:], true
	}
	return a.either(text)
}

func (a *affixes) suffix(text string) (rest string, ok bool) {
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case r == ')' && a.open:
		a.open = false
		return text[size:], true
	case r == '(' || r == '[':
		return withoutBracketedMark(text)
	case r == '+' && !a.InCents():
		return "", false // 65+ is a range
	case isMark(r):
		return text[size:], true
	}
	return a.either(text)
}

// either reads one thing that may stand on both sides of the digits.
func (a *affixes) either(text string) (rest string, ok bool) {
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case isSpace(r) || r == '*':
		return text[size:], true
	case isDash(r) || r == '+':
		ok = !a.signed
		a.signed, a.Negative = true, r != '+'
		return text[size:], ok
	case r == '%' || r == '‰' || lexicon.IsCurrencySign(r):
		return text[size:], a.setUnit(text[:size])
	}
	return a.word(text)
}

func (a *affixes) word(text string) (rest string, ok bool) {
	rest = strings.TrimLeftFunc(text, unicode.IsLetter)
	word := text[:len(text)-len(rest)]
	switch {
	case word == "":
		return "", false
	case strings.HasPrefix(rest, "$") && Currency(word+"$"):
		return rest[1:], a.setUnit(word + "$")
	case a.Side == NoSide && SideOf(word) != NoSide && (len(word) > 1 || a.endsInCents(",")):
		a.Side = SideOf(word) // a lone letter may be a unit, except after an amount such as 12,50
	case !Currency(word) && (!isCode(word) || !a.InCents()) || !a.setUnit(word):
		return "", false
	}
	return strings.TrimPrefix(rest, "."), true
}

// SideOf reads a mark of credit or debit: CR, DR, OD for overdrawn, or the initial
// of credit, debit, Haben or Soll.
func SideOf(mark string) Side {
	switch mark {
	case "CR", "Cr", "cr", "C", "H":
		return Credit
	case "DR", "Dr", "dr", "DB", "OD", "D", "S":
		return Debit
	}
	return NoSide
}

func (a *affixes) setUnit(unit string) bool {
	if a.Unit != "" {
		// "$5 USD" names one currency twice; "$$5" is a misreading.
		return isCode(unit) != isCode(a.Unit) && unit != "%" && a.Unit != "%"
	}
	a.Unit = unit
	return true
}

// withoutNoCents drops the ",-" of "12,-", and the point of a Fortran "12.".
func withoutNoCents(after string) string {
	if after == "." {
		return ""
	}
	if len(after) > 1 && (after[0] == '.' || after[0] == ',') {
		if rest := strings.TrimLeftFunc(after[1:], isDash); len(rest) < len(after)-1 {
			return rest
		}
	}
	return after
}

// withoutBracketedMark drops a footnote mark such as (a) or [2]. Two digits in
// brackets are more often a share or an error, as in 45 (12).
func withoutBracketedMark(text string) (rest string, ok bool) {
	if len(text) < 3 || text[2] != ')' && text[2] != ']' {
		return "", false
	}
	mark := rune(text[1])
	return text[3:], isDigit(mark) || 'a' <= mark && mark <= 'z' || mark == '*'
}

func isMark(r rune) bool {
	return r > unicode.MaxASCII && (strings.ContainsRune("†‡§¶∗※⁽⁾ªº"+superscripts, r) || unicode.Is(unicode.Lm, r))
}
