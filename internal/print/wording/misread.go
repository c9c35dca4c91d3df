package wording

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
)

var (
	// accentsLost has what a reader that knows no accents makes of the letters that have one.
	accentsLost = strings.NewReplacer("ü", "ii", "ö", "é", "ó", "é", "è", "é", "ê", "é", "ñ", "fi", "å", "a", "ß", "b", "ø", "o", "ł", "t")
	// lookAlikes maps the plain letters that scans confuse to one form.
	lookAlikes = strings.NewReplacer("rn", "m", "vv", "w", "ii", "n", "e", "c", "o", "c", "0", "c", "u", "n", "l", "i", "1", "i", "t", "i", "b", "h", "f", "i")
	// strokes does so for those that some faces do not tell apart at all.
	strokes = strings.NewReplacer("l", "i", "1", "i", "0", "o")
)

// Gist is a [Key] without accents that takes I for l, since many faces have one shape for both.
func Gist(text string) string { return strings.ReplaceAll(Key(norm.NFD.String(text)), "l", "i") }

// Unaccented reports whether read is what a reader that knows no accents would make of a text.
func Unaccented(text, read string) bool {
	return Gist(read) == Gist(text) || Gist(read) == Gist(accentsLost.Replace(strings.ToLower(text)))
}

// Outline is the same for labels that differ in look-alikes, accents, capitals, spaces and stops alone.
func Outline(label string) string { return lookAlikes.Replace(Key(norm.NFD.String(label))) }

// Misread reports whether two keys of words differ as a misreading would make them. A short word needs
// look-alike letters, since "Jan" and "Jun" are two. So does one that was not scanned here, which only
// a program's text layer can have misread. Numbers and months must agree.
func Misread(a, b string, scanned bool) bool {
	const short, long, lettersPerSlip = 3, 5, 12
	n := max(utf8.RuneCountInString(a), utf8.RuneCountInString(b))
	switch x, y := lexicon.Month(a), lexicon.Month(b); {
	case n < short || n < long && !scanned || x > 0 && y > 0 && x != y:
		return false
	case lookAlikes.Replace(a) == lookAlikes.Replace(b):
		return scanned || Distance(strings.ReplaceAll(a, "rn", "m"), strings.ReplaceAll(b, "rn", "m")) <= 1
	}
	return scanned && n >= long && figure.Digits(a) == figure.Digits(b) && Distance(a, b) <= 1+n/lettersPerSlip
}
