package wording

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
)

// longestNote is the most bytes of a line that holds a folio or a row count.
const longestNote = 160

// Folio reads "page 3 of 5" anywhere in a text. Without "of 5", of is zero.
func Folio(text string) (number, of int, ok bool) {
	if !figure.HasDigit(text) || len(text) > longestNote {
		return 0, 0, false
	}
	p, ok := lexicon.FindPageNumber(text)
	// A row may sell "copper sheet", 12 of them, for 30.00.
	if !ok || p.Of == 0 && slices.ContainsFunc(strings.Fields(text), isPrice) {
		return 0, 0, false
	}
	return folio(p.Number, p.Of)
}

// BareFolio reads a text that is nothing but "3", "- 3 -" or "3/5".
func BareFolio(text string) (number, of int, ok bool) {
	const mostDigits = 4
	c := lexicon.Scan(strings.TrimRight(strings.TrimLeft(text, "-–—([ "), "-–—)] "))
	if c.Start() > 0 || !c.TakeNumber() || len(c.Digits) > mostDigits {
		return 0, 0, false
	}
	number, _ = strconv.Atoi(c.Digits)
	if of = c.TakeFolios(); c.Rest() != "" || len(c.Digits) > mostDigits {
		return 0, 0, false
	}
	return folio(number, of)
}

func folio(number, of int) (_, _ int, ok bool) {
	if number == 0 || of != 0 && of < number {
		return 0, 0, false
	}
	return number, of, true
}

// WithoutFolio removes "page 3 of 5" from a text.
func WithoutFolio(text string) string {
	if p, ok := lexicon.FindPageNumber(text); ok {
		text = strings.TrimRight(text[:p.From], "([ ") + " " + strings.TrimLeft(text[p.To:], ".)] ")
	}
	return strings.TrimSpace(text)
}

// StartsWithFolio reports whether a text starts with "page 3", or has it after a separator.
func StartsWithFolio(text string) bool {
	p, ok := lexicon.FindPageNumber(text)
	before := strings.TrimRight(text[:p.From], "([ ")
	return ok && (before == "" || strings.TrimRight(before, "-–—|·•,0123456789") != before)
}

// Continued cuts a note such as "(continued)" from the start or the end of a
// text, and reports whether there was one.
func Continued(text string) (rest string, found bool) {
	for c := lexicon.Scan(text); !c.Done(); c.Skip() {
		after := c
		if !after.Take(lexicon.Continued) {
			continue
		}
		if after.Take(lexicon.Onward) {
			for !after.Done() && strings.TrimSpace(after.Gap()) == "" {
				after.Skip()
			}
		}
		// "Continued operations" and "Continuation fee" are not notes.
		if after.Done() || strings.ContainsAny(after.Gap(), ")]）") {
			before := strings.TrimRight(text[:c.Start()], "-–—,.…([（ \n")
			return strings.TrimSpace(before + " " + strings.TrimLeft(after.Rest(), ")]）.… ")), true
		}
	}
	return text, false
}

var clock = regexp.MustCompile(`\b\d{1,2}:\d\d(?::\d\d)?\b`)

// WithoutTime removes clock times, which differ between the pages of one report.
func WithoutTime(text string) string {
	if !strings.Contains(text, ":") {
		return text
	}
	return clock.ReplaceAllString(text, "")
}

func isPrice(word string) bool { return figure.Parse(word).InCents() }
