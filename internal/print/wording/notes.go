package wording

import (
	"regexp"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
)

var (
	zeros      = regexp.MustCompile(`^ ?['’]?000['’]?s?\b`)
	thousand   = regexp.MustCompile(`^ ?1[ .,]?000\b`)
	omitted    = regexp.MustCompile(`\(['’]?000['’]?s?(?: \pL+)?\)`)
	numbered   = regexp.MustCompile(`(?i)^\.?\s*[A-Z]{0,3}[-.]?\d`)
	lettered   = regexp.MustCompile(`(?i)^\.?\s*(?:[IVX]+|[A-Z])\b`)
	noteMark   = regexp.MustCompile(`(?i)^(?:[*†‡§¶#※]+|\(?[a-z]\)|\(?\d{1,2}\)|\[\w{1,2}\]|[¹²³⁴⁵⁶⁷⁸⁹])`)
	colon      = regexp.MustCompile(`^\s?[:：.—–]`)
	unitSymbol = regexp.MustCompile(`(?i)^(?:\p{Sc} ?(?:m|k|bn)|%|‰|°[cf]?|[kmcµμn]?[mg][²³23]?|[km]?[lt]|[kmg]?(?:w|wh|pa|hz|n|v|j)|ma|ms|s|h|min\.|bar|psi|rpm|ppm|db|ft\.?|ins?\.?|lbs?\.?|oz|ha|[\pL]{1,3}[·⋅/][\pL]{1,3}[²³23]?|(?:n|lbf?|ft|in|kgf)[-. ]?(?:m|ft|in|lbf?))$`)
	year       = regexp.MustCompile(`^(?:FY ?)?(?:1[89]|20)\d\d(?:[-–/]\d{2,4})?(?:\W{0,2}[a-z*]?\W?)$`)
)

// Scale finds a note such as "in thousands of dollars" in a text.
func Scale(text string) string {
	if figure.Like(text) && !strings.HasSuffix(strings.TrimRight(text, "s)'’"), "000") {
		return ""
	}
	text = OneLine(text)
	for c, amount := lexicon.Scan(text), false; !c.Done(); {
		if end := scaleAt(c, amount); end > 0 {
			return text[c.Start():end]
		}
		if amount = c.TakeNumber(); !amount {
			c.Skip()
		}
		// "5 million dollars" is an amount, but "2020 £000" is a heading.
		amount = amount && len(c.Digits) < len("2020") && len(c.Gap()) <= 1
	}
	if inner, ok := strings.CutPrefix(text, "("); ok && lexicon.Is(strings.TrimSuffix(inner, ")"), lexicon.Thousands) && strings.HasSuffix(text, ")") {
		return text
	}
	return omitted.FindString(text)
}

// scaleAt gives the end of the note of scale that starts at c, or 0.
func scaleAt(c lexicon.Cursor, afterAmount bool) (end int) {
	if !afterAmount && c.Take(lexicon.Scale) {
		return c.End
	}
	money := c.Take(lexicon.Currency)
	in := c.Take(lexicon.In)
	money = in && c.Take(lexicon.Currency) || money
	switch {
	case c.Take(lexicon.Thousands):
	case (in || money) && zeros.MatchString(c.Rest()):
		c.MoveTo(c.End + len(zeros.FindString(c.Rest())))
	case in && thousand.MatchString(c.Rest()):
		c.MoveTo(c.End + len(thousand.FindString(c.Rest())))
	default:
		return 0
	}
	if afterAmount && !in && !money {
		return 0
	}
	after := c
	if after.Take(lexicon.Of); strings.Trim(after.Gap(), " '’") == "" && after.Take(lexicon.Currency) {
		return after.End
	}
	if in || money {
		return c.End
	}
	return 0
}

// Ending reports whether a line says that a report is over.
func Ending(text string) bool {
	c := lexicon.Scan(text)
	return c.Take(lexicon.Ending) && (c.Done() || c.TakeWord() && c.Done())
}

// Caption reports whether a line starts like "Table 3.9".
func Caption(text string) bool {
	rest, ok := startsWith(text, lexicon.Caption)
	return ok && (numbered.MatchString(rest) || lettered.MatchString(rest))
}

// FigureCaption reports whether a line starts like "Figure 2".
func FigureCaption(text string) bool {
	rest, ok := startsWith(text, lexicon.Picture)
	return ok && numbered.MatchString(rest)
}

// Footnote reports whether a line starts with a note's mark, "Note:" or "Source:".
func Footnote(text string) bool {
	rest, ok := startsWith(text, lexicon.Source)
	return ok && colon.MatchString(rest) || noteMark.MatchString(text)
}

func startsWith(text string, role lexicon.Role) (rest string, ok bool) {
	c := lexicon.Scan(text)
	ok = c.Start() == 0 && c.Take(role)
	return c.Rest(), ok
}

// Unit reads a heading that is only a unit of measure, with or without brackets.
func Unit(text string) (string, bool) {
	text = OneLine(text)
	if len(text) > 2 && strings.ContainsAny(text[:1], "([") && strings.ContainsAny(text[len(text)-1:], ")]") {
		text = text[1 : len(text)-1]
	}
	short := len(text) <= 10 && !figure.Like(text)
	return text, short && (unitSymbol.MatchString(text) || lexicon.Is(strings.TrimSuffix(text, "."), lexicon.Unit|lexicon.Currency)) ||
		text != "" && Scale(text) == text
}

// Year reports whether a text is a year or a span of years, which may be a heading.
func Year(text string) bool {
	digits := strings.TrimPrefix(strings.TrimPrefix(text, "FY"), " ")
	if len(digits) < 4 || digits[:2] != "18" && digits[:2] != "19" && digits[:2] != "20" || strings.Trim(digits[2:4], "0123456789") != "" {
		return false
	}
	// Most texts that start so are dates and amounts, which the pattern is slow to refuse.
	if between := strings.TrimRight(digits[4:], "0123456789"); between != digits[4:] && between != "-" && between != "–" && between != "/" {
		return false
	}
	return len(digits) == 4 || year.MatchString(text)
}

// Field splits "Account: 12-345" into its label and its value.
func Field(text string) (label, value string, ok bool) {
	label, value, ok = strings.Cut(text, ":")
	// A clock time or a web address has no space after its colon.
	if !ok || !strings.HasPrefix(value, " ") && value != "" {
		return "", "", false
	}
	label, value = strings.TrimSpace(label), strings.TrimSpace(value)
	return label, value, Letters(label) != "" && len(strings.Fields(label)) <= 4
}

// Dated reports whether a text is a date with its month in words, or the day and year that end one, as headings have.
func Dated(text string) bool {
	last := strings.LastIndexAny(text, " \n")
	if last < 0 || !Year(text[last+1:]) {
		return false
	}
	return len(Letters(text)) >= 3 || last <= 3 && strings.HasSuffix(text[:last], ",")
}

var dayOfMonth = regexp.MustCompile(`^,? (?:\pL+\.? )?\d\d?\pL{0,2}[ .,/]`)

// AsAt reports whether a label is like "Outstanding at 1 January".
func AsAt(text string) bool {
	const mostWords = 4
	if !figure.HasDigit(text) {
		return false
	}
	c := lexicon.Scan(text)
	for range mostWords {
		if after := c; after.Take(lexicon.AsAt) && dayOfMonth.MatchString(after.Rest()) {
			return true
		}
		c.TakeWord()
	}
	return false
}
