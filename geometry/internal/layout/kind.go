package layout

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/internal/print/wording"
)

// kind is what a phrase is made of.
type kind int

const (
	text    kind = iota
	numeral      // a number, a date or a code; also ink that could not be read
	year         // a figure that may be a heading
	blank        // a nil dash, "n/a" or a tick: it stands where a figure would
)

func kindOf(s string) kind {
	switch like := figure.Like(s); {
	case s == "":
		return numeral
	case like && wording.Year(s):
		return year
	case like && !strings.Contains(s, "="):
		return numeral
	case unicode.IsDigit(firstRune(s)) && (len(wording.Letters(s)) <= 2 && !lexicon.Is(wording.Letters(s), lexicon.DateWord) || figure.Is(s)):
		return numeral // with a short unit
	case !wording.Says(s) || nilWord(s):
		return blank
	}
	return text
}

// nilWord reports whether a word stands for a figure, as "n/a" and a cross do.
func nilWord(s string) bool {
	return len(s) <= len("(n.a.)") && (s == "x" || s == "X" || figure.Parse(s).Kind > figure.Number)
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lowerCase(s string) bool { return unicode.IsLower(firstRune(s)) }

// currency reports whether a word is a currency's sign, which unlike a code can mean nothing else.
func currency(s string) bool {
	r, _ := utf8.DecodeLastRuneInString(s)
	return lexicon.IsCurrencySign(r) && currencyWord(s)
}

// currencyWord reports whether a word is a currency's sign, code or abbreviation.
func currencyWord(s string) bool {
	return len(s) <= len("(AUS$)") && !unicode.IsDigit(firstRune(s)) && figure.Currency(strings.TrimPrefix(s, "("))
}

// trailer reports whether a word only ever follows a figure.
func trailer(s string) bool {
	return len(s) > 1 && figure.SideOf(s) != figure.NoSide || s != "" && strings.Trim(s, "%)") == ""
}

// bullet reports whether a word is the mark of a list's item. A lone sign that its font gives no name mostly is.
func bullet(s string) bool {
	r, size := utf8.DecodeRuneInString(s)
	return size == len(s) && size > 1 && (strings.ContainsRune("•◦▪▫■□●○‣⁃∙·❖➢➤►▶▸♦◆◼◾❑➔\ufffd", r) || unicode.Is(unicode.Co, r))
}

// marker reports whether a text is the bullet, number or letter of a list's item or a note.
func marker(s string) bool {
	if strings.Count(s, ".") > 1 && strings.Trim(s, "0123456789.") == "" && len(s) < 8 {
		return true // a section's number
	}
	if !wording.Says(s) {
		return len(s) <= 4 && s != ""
	}
	closed := strings.HasSuffix(s, ".") || strings.HasSuffix(s, ")") || strings.HasSuffix(s, "]")
	return closed && len(wording.Key(s)) <= 3 || len(s) == 1 && lowerCase(s)
}

// amount reports whether a word is a whole printed number, with its signs.
func amount(s string) bool { return figure.Like(s) && figure.Parse(s).Kind == figure.Number }

func (p *phrase) unit() bool {
	_, ok := wording.Unit(p.text)
	return ok
}

// money reports whether a phrase is an amount too long or too marked to be a heading.
func (p *phrase) money() bool {
	return p.amount && (len(p.text) > 4 && strings.ContainsAny(p.text, ",.") || currency(p.words[0].Text))
}

// partial reports whether a figure is cut short by the end of its line, as the start of a range or a date is.
func (p *phrase) partial() bool {
	if p.kind != numeral || len(p.text) < 2 {
		return false
	}
	return figure.Opens(p.text) || strings.HasSuffix(p.text, ",") && !p.words[0].Scanned
}

// rangesTo reports whether a phrase is a number and the dash or word of a range, which ends with the greater number under it.
func (p *phrase) rangesTo(q *phrase) bool {
	if p.words[0].Scanned || len(q.words) > 1 || q.box.MidY() < p.box.Bottom {
		return false
	}
	from, starts := figure.Size(p.words[0].Text)
	to, ends := figure.Size(q.text)
	return starts && ends && from < to && (figure.Opens(p.text) || len(p.words) == 2 && lexicon.Is(p.words[1].Text, lexicon.Joining))
}

// groupedWith reports whether q follows p as the rest of a figure does after a wide space between thousands.
func (p *phrase) groupedWith(q *phrase) bool {
	return p.kind == numeral && q.box.X0-p.box.X1 < 1.05*q.size && figure.Grouped(p.words[len(p.words)-1].Text, q.text)
}

// longFigure reports whether a word is an amount or a date, rather than a number that may be part of a label.
func longFigure(s string) bool {
	return len(s) > 5 && kindOf(s) == numeral && strings.ContainsAny(s, ".,/")
}
