package layout

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/geometry/internal/wording"
)

// kind is what a phrase is made of.
type kind int

const (
	text   kind = iota
	figure      // a number, a date or a code; also ink that could not be read
	year        // a figure that may be a heading
	blank       // a nil dash, "n/a" or a tick: it stands where a figure would
)

func kindOf(s string) kind {
	letters, digits := 0, 0
	for _, r := range s {
		switch {
		case unicode.IsDigit(r):
			digits++
		case unicode.IsLetter(r):
			letters++
		}
	}
	switch {
	case s == "":
		return figure
	case digits == 0 && (letters == 0 || letters <= 3 && nilWord(s)):
		return blank
	case digits >= 4 && digits <= 8 && letters <= 2 && (s[0] == '1' || s[0] == '2' || s[0] == 'F') && wording.Year(s):
		return year
	case letters > 0 && strings.Contains(s, "="):
		return text
	case digits > letters, digits > 0 && letters <= 2 && !unicode.IsLetter(firstRune(s)) && !ordinal(s):
		return figure
	}
	return text
}

func nilWord(s string) bool {
	switch strings.ToLower(strings.Trim(s, "().")) {
	case "n/a", "n.a", "na", "nil", "n.d", "nd", "nm", "x":
		return true
	}
	return false
}

func ordinal(s string) bool {
	return strings.HasSuffix(s, "st") || strings.HasSuffix(s, "nd") || strings.HasSuffix(s, "rd") || strings.HasSuffix(s, "th")
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lowerCase(s string) bool { return unicode.IsLower(firstRune(s)) }

func currency(s string) bool {
	s = strings.Trim(s, "(")
	r, size := utf8.DecodeLastRuneInString(s)
	return unicode.Is(unicode.Sc, r) && (size == len(s) || len(s)-size <= 2 && unicode.IsUpper(firstRune(s)))
}

// currencyWord reports whether a word is a currency's sign, code or abbreviation.
func currencyWord(s string) bool {
	switch s {
	case "Rs", "Rs.", "Fr.", "kr", "kr.", "zł", "Kč", "RM", "Rp", "CHF", "EUR", "USD", "GBP", "JPY", "INR", "CAD", "AUD", "SEK", "NOK", "DKK", "DM":
		return true
	}
	return currency(s)
}

// trailer reports whether a word only ever follows a figure.
func trailer(s string) bool {
	return s == "CR" || s == "DR" || s == "Cr" || s == "Dr" || s == "OD" || s != "" && strings.Trim(s, "%)") == ""
}

func bullet(s string) bool {
	r, size := utf8.DecodeRuneInString(s)
	return size == len(s) && (strings.ContainsRune("•◦▪▫■□●○‣⁃∙·❖➢➤►♦◆", r) || unicode.Is(unicode.Co, r))
}

// marker reports whether a text is the bullet, number or letter of a list's item or a note.
func marker(s string) bool {
	if strings.Count(s, ".") > 1 && strings.Trim(s, "0123456789.") == "" && len(s) < 8 {
		return true // a section's number
	}
	if key := wording.Key(s); len(key) > 3 || key == "" {
		return key == "" && len(s) <= 4 && s != ""
	}
	return strings.HasSuffix(s, ".") || strings.HasSuffix(s, ")") || strings.HasSuffix(s, "]") || len(s) == 1 && lowerCase(s)
}

// amount reports whether a word is a whole printed number, with its signs.
func amount(s string) bool {
	s = strings.TrimSuffix(strings.TrimSuffix(s, "CR"), "DR")
	s = strings.TrimFunc(s, func(r rune) bool { return strings.ContainsRune("()%+-−–*", r) || unicode.Is(unicode.Sc, r) })
	return s != "" && strings.Trim(s, "0123456789.,'’·") == "" && unicode.IsDigit(rune(s[len(s)-1]))
}

func (p *phrase) unit() bool {
	_, ok := wording.Unit(p.text)
	return ok
}

// money reports whether a phrase is an amount too long or too marked to be a heading.
func (p *phrase) money() bool {
	last := strings.TrimRight(strings.ReplaceAll(p.text, " ", ""), ")")
	return amount(last) && (len(last) > 4 && strings.ContainsAny(last, ",.") || currency(p.words[0].Text))
}

// thousands reports whether b goes on with the number a, after a space between thousands.
func thousands(a, b string) bool {
	lead := len(a) - len(strings.TrimRight(a, "0123456789"))
	next := len(b) - len(strings.TrimLeft(b, "0123456789"))
	return lead >= 1 && lead <= 3 && next == 3 && !strings.ContainsAny(a, ".,")
}

// partial reports whether a figure is cut short by the end of its line, as the start of a range or a date is.
func (p *phrase) partial() bool {
	if p.kind != figure || len(p.text) < 2 {
		return false
	}
	return strings.HasSuffix(p.text, " -") || strings.HasSuffix(p.text, "–") && !strings.HasSuffix(p.text, ".–") && !strings.HasSuffix(p.text, ",–") ||
		strings.HasSuffix(p.text, ",") && !p.words[0].Scanned
}

// groupedWith reports whether q follows p as the rest of a figure does after a wide space between thousands.
func (p *phrase) groupedWith(q *phrase) bool {
	return p.kind == figure && q.box.X0-p.box.X1 < 1.05*q.size && thousands(p.words[len(p.words)-1].Text, q.text)
}

// longFigure reports whether a word is an amount or a date, rather than a number that may be part of a label.
func longFigure(s string) bool {
	return len(s) > 5 && kindOf(s) == figure && strings.ContainsAny(s, ".,/")
}
