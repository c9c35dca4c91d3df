package plaintext

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// Printed is a cell's text with its line breaks. Ink that nobody could read gets
// a word in brackets, so that it never passes for an empty cell or a sound one.
func Printed(c *table.Cell) string {
	switch {
	case c == nil:
		return ""
	case c.Review != nil && c.Review.Verdict == table.Illegible:
		return "[illegible]"
	case c.Text == "" && slices.Contains(c.Flags, table.Flag(page.Unreadable)):
		return "[unreadable]"
	case c.Value != "" && c.Mark != "" && strings.HasSuffix(c.Text, c.Mark):
		// A footnote's number must not pass for one more digit of its figure.
		return strings.TrimSuffix(c.Text, c.Mark) + figure.Raised(c.Mark)
	}
	return c.Text
}

// Text is a cell's printed text with its lines joined.
func (j *Joiner) Text(c *table.Cell) string { return j.Join(Printed(c)) }

// Value is a cell's exact decimal, or else its ISO date, or else its text.
func (j *Joiner) Value(c *table.Cell) string {
	if c == nil {
		return ""
	}
	if value := cmp.Or(c.Value, c.Date); value != "" {
		return value
	}
	return j.Text(c)
}

// IsNil reports whether text is empty or stands for nothing, as a dash does.
func IsNil(text string) bool {
	kind := figure.Parse(text).Kind
	return kind == figure.Empty || kind == figure.Nil
}

// Key reduces a heading or label to what people mean by it: no case, accents,
// spacing or punctuation.
func Key(text string) string {
	var key strings.Builder
	for _, r := range norm.NFKD.String(strings.ToLower(text)) {
		switch {
		case r == 'ß':
			key.WriteString("ss")
		case unicode.IsLetter(r), unicode.IsDigit(r), r == '%', r == '#':
			key.WriteRune(unicode.ToLower(r))
		}
	}
	return key.String()
}

// Visible replaces the characters that would steer a terminal, or reorder what it
// shows, and keeps line breaks.
func Visible(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n':
			return r
		case r == '\t':
			return ' '
		case unicode.IsControl(r), r >= 0x202A && r <= 0x202E, r >= 0x2066 && r <= 0x2069:
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Line is [Visible] text on one line.
func Line(text string) string { return strings.ReplaceAll(Visible(text), "\n", " ") }

// Currencies gives the currency signs in text, which [Key] leaves out.
func Currencies(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Sc, r) {
			return r
		}
		return -1
	}, text)
}
