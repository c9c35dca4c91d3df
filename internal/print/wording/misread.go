package wording

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

var (
	// accentsLost has what a reader that knows no accents makes of the letters that have one.
	accentsLost = strings.NewReplacer("ü", "ii", "ö", "é", "ó", "é", "è", "é", "ê", "é", "ñ", "fi", "å", "a", "ß", "b", "ø", "o", "ł", "t")
	// lookAlikes maps the plain letters that scans confuse to one form.
	lookAlikes = strings.NewReplacer("rn", "m", "ii", "n", "e", "c", "o", "c", "0", "c", "u", "n", "l", "i", "1", "i", "t", "i", "b", "h", "f", "i")
)

// Gist is a [Key] without accents that takes I for l, since many faces have one shape for both.
func Gist(text string) string { return strings.ReplaceAll(Key(norm.NFD.String(text)), "l", "i") }

// Unaccented reports whether read is what a reader that knows no accents would make of a text.
func Unaccented(text, read string) bool {
	return Gist(read) == Gist(text) || Gist(read) == Gist(accentsLost.Replace(strings.ToLower(text)))
}

// Outline is the same for labels that differ in look-alikes, accents, capitals, spaces and stops alone.
func Outline(label string) string { return lookAlikes.Replace(Key(norm.NFD.String(label))) }
