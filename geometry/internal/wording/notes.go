package wording

import (
	"strings"
	"unicode"
)

const (
	magnitudes = `thousands?|millions?|billions?|lakhs?|crores?|tausend|tsd\.?|mio\.?|millionen|mrd\.?|milliarden|milliers|milliards|miles|millones`
	currencies = `[$€£¥₹]|usd|euros?|eur|gbp|chf|dollars|pounds`
	counted    = `records?|rows?|items?|entries|lines?|transactions?|employees|accounts|articles|positions?|positionen|datensätze|sätze|zeilen|einträge|buchungen|posten|lignes|enregistrements|écritures|registros|filas|líneas|movimientos`
)

var (
	scale = pattern(`(?i)(?:(?:` + currencies + `) )?\b(?:in|en) (?:(?:` + currencies + `) ?)?(?:(?:` + magnitudes + `)(?:$|\b| )|1[ .,]?000\b|['’]?000['’]?s?\b)(?: ?(?:of |de |d['’])?(?:u\.?s\.? )?(?:` + currencies + `))?` +
		`|(?:` + currencies + `) ?(?:['’]?000['’]?s?\b|(?:` + magnitudes + `)\b)|\b(?:thousands|millions|billions|milliers|miles|millones) (?:of |de |d['’])(?:` + currencies + `)|\bt(?:eur\b|€)|\(['’]?000['’]?s?(?: omitted)?\)|^\((?:` + magnitudes + `)\)$`)
	rowCount = pattern(`(?i)^\W*(?:(?:total )?(?:number|no\.?|count|anzahl|nombre|n[uú]mero)(?: of| der| de| d['’])? ?[\pL ]{3,30}[:=.\s]+\d[\d,.]*` +
		`|(?:total )?(?:(?:` + counted + `) (?:printed|listed|read|processed|written|shown|count|gedruckt)|(?:` + counted + `):)[:=.\s]*\d[\d,]*` +
		`|\d[\d,.]* (?:` + counted + `)(?: (?:printed|listed|read|processed|written|shown|in all|in total|gedruckt))?)\W*$`)
	ending   = pattern(`(?i)^\W*(?:end of (?:the )?\pL+|ende de[rs] \pL+|listenende|fin d[eu]l? [\pL'’ ]+)\W*$`)
	caption  = pattern(`(?i)^(?:table|tab\.|tabelle|tableau|tabla|cuadro|exhibit|schedule|übersicht|annex|appendix)\s*(?:[A-Z]{0,3}[-.]?\d|\b[IVX]+\b|\b[A-Z]\b)`)
	picture  = pattern(`(?i)^(?:figure|fig\.|chart|graph|diagram|abbildung|abb\.|grafik|graphique|figura|gr[aá]fico)\s*[A-Z]{0,3}[-.]?\d`)
	footnote = pattern(`(?i)^(?:[*†‡§¶#]+|\(?[a-z]\)|\(?\d{1,2}\)|\[\w{1,2}\]|[¹²³⁴⁵⁶⁷⁸⁹]|(?:notes?|sources?|n\.b\.|quellen?|anmerkung(?:en)?|hinweis|remarques?|notas?|fuentes?)\s?[:.—–])`)
	unit     = pattern(`(?i)^(?:` + currencies + `|[$€£¥₹] ?(?:m|k|bn|['’]?000s?)|%|‰|°[cf]?|per ?cent|no\.|pcs\.?|stk\.?|[kmcµμn]?[mg][²³23]?|[km]?[lt]|[kmg]?(?:w|wh|pa|hz|n|v|j)|ma|ms|s|h|hrs?|hours|days|years|min\.|bar|psi|rpm|ppm|db|ft|in\.?|lbs?|oz|ha|tonnes|tons|[\pL]{1,3}[·⋅/][\pL]{1,3}[²³23]?|(?:n|lbf?|ft|in|kgf)[-. ]?(?:m|ft|in|lbf?))$`)
	year     = pattern(`^(?:FY ?)?(?:1[89]|20)\d\d(?:[-–/]\d{2,4})?(?:\W{0,2}[a-z*]?\W?)$`)
)

// Scale finds a note such as "in thousands of dollars" in a text.
func Scale(text string) string { return strings.TrimSpace(scale().FindString(OneLine(text))) }

// RowCount reports whether a line is a printed count, such as "45 records listed".
func RowCount(text string) bool { return rowCount().MatchString(OneLine(text)) }

// Ending reports whether a line says that a report is over.
func Ending(text string) bool { return ending().MatchString(text) }

// Caption reports whether a line starts like "Table 3.9".
func Caption(text string) bool { return caption().MatchString(text) }

// FigureCaption reports whether a line starts like "Figure 2".
func FigureCaption(text string) bool { return picture().MatchString(text) }

// Footnote reports whether a line starts with a note's mark, "Note:" or "Source:".
func Footnote(text string) bool { return footnote().MatchString(text) }

// Unit reads a heading that is only a unit of measure, with or without brackets.
func Unit(text string) (string, bool) {
	text = OneLine(text)
	if len(text) > 2 && strings.ContainsAny(text[:1], "([") && strings.ContainsAny(text[len(text)-1:], ")]") {
		text = text[1 : len(text)-1]
	}
	return text, unit().MatchString(text) || text != "" && Scale(text) == text
}

// Year reports whether a text is a year or a span of years, which may be a heading.
func Year(text string) bool { return year().MatchString(text) }

// Numeric reports whether a text is more digits than letters, as figures, dates
// and most codes are.
func Numeric(text string) bool {
	letters, numerals := 0, 0
	for _, r := range text {
		switch {
		case unicode.IsDigit(r):
			numerals++
		case unicode.IsLetter(r):
			letters++
		}
	}
	return numerals > letters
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
