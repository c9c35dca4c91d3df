package wording

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	magnitudes = `thousands?|millions?|billions?|lakhs?|crores?|tausend|tsd\.?|mio\.?|millionen|mrd\.?|milliarden|milliers|milliards|miles|millones`
	currencies = `[$€£¥₹]|usd|euros?|eur|gbp|chf|dollars|pounds`
	counted    = `records?|rows?|items?|entries|lines?|transactions?|employees|accounts|articles|positions?|positionen|datensätze|sätze|zeilen|einträge|buchungen|posten|lignes|enregistrements|écritures|registros|filas|líneas|movimientos`
)

var (
	scale = newPattern("thousand|illion|lakh|crore|tausend|tsd|mio|mrd|millia|millier|miles|millones|000|teur|t€", `(?i)(?:(?:`+currencies+`) )?\b(?:in|en) (?:(?:`+currencies+`) ?)?(?:(?:`+magnitudes+`)(?:$|\b| )|1[ .,]?000\b|['’]?000['’]?s?\b)(?: ?(?:of |de |d['’])?(?:u\.?s\.? )?(?:`+currencies+`))?`+
		`|(?:`+currencies+`) ?(?:['’]?000['’]?s?\b|(?:`+magnitudes+`)\b)|\b(?:thousands|millions|billions|milliers|miles|millones) (?:of |de |d['’])(?:`+currencies+`)|\bt(?:eur\b|€)|\(['’]?000['’]?s?(?: omitted)?\)|^\((?:`+magnitudes+`)\)$`)
	rowCount = newPattern("number|no|count|anzahl|nombre|mero|record|row|item|entries|line|transaction|employee|article|position|sätze|zeilen|eintr|buchungen|posten|lignes|regist|critures|filas|líneas|movimientos", `(?i)^\W*(?:(?:total )?(?:number|no\.?|count|anzahl|nombre|n[uú]mero)(?: of| der| de| d['’])? ?[\pL ]{3,30}[:=.\s]+\d[\d,.]*`+
		`|(?:total )?(?:(?:`+counted+`) (?:printed|listed|read|processed|written|shown|count|gedruckt)|(?:`+counted+`):)[:=.\s]*\d[\d,]*`+
		`|\d[\d,.]* (?:`+counted+`)(?: (?:printed|listed|read|processed|written|shown|in all|in total|gedruckt))?)\W*$`)
	ending   = newPattern("end|fin d", `(?i)^\W*(?:end of (?:the )?\pL+|ende de[rs] \pL+|listenende|fin d[eu]l? [\pL'’ ]+)\W*$`)
	caption  = newPattern("tab|cuadro|exhibit|schedule|übersicht|annex|appendix", `(?i)^(?:table|tab\.|tabelle|tableau|tabla|cuadro|exhibit|schedule|übersicht|annex|appendix)\s*(?:[A-Z]{0,3}[-.]?\d|\b[IVX]+\b|\b[A-Z]\b)`)
	picture  = newPattern("fig|chart|gra|grá|diagram|abb", `(?i)^(?:figure|fig\.|chart|graph|diagram|abbildung|abb\.|grafik|graphique|figura|gr[aá]fico)\s*[A-Z]{0,3}[-.]?\d`)
	footnote = newPattern("", `(?i)^(?:[*†‡§¶#]+|\(?[a-z]\)|\(?\d{1,2}\)|\[\w{1,2}\]|[¹²³⁴⁵⁶⁷⁸⁹]|(?:notes?|sources?|n\.b\.|quellen?|anmerkung(?:en)?|hinweis|remarques?|notas?|fuentes?)\s?[:.—–])`)
	unit     = newPattern("", `(?i)^(?:`+currencies+`|[$€£¥₹] ?(?:m|k|bn|['’]?000['’]?s?)|%|‰|°[cf]?|per ?cent|no\.|pcs\.?|stk\.?|[kmcµμn]?[mg][²³23]?|[km]?[lt]|[kmg]?(?:w|wh|pa|hz|n|v|j)|ma|ms|s|h|hrs?|hours|days|years|min\.|bar|psi|rpm|ppm|db|ft\.?|ins?\.?|lbs?\.?|oz|ha|tonnes|tons|[\pL]{1,3}[·⋅/][\pL]{1,3}[²³23]?|(?:n|lbf?|ft|in|kgf)[-. ]?(?:m|ft|in|lbf?))$`)
	year     = newPattern("", `^(?:FY ?)?(?:1[89]|20)\d\d(?:[-–/]\d{2,4})?(?:\W{0,2}[a-z*]?\W?)$`)
)

// Scale finds a note such as "in thousands of dollars" in a text.
func Scale(text string) string {
	if !scale.cued(text) || Numeric(text) && !strings.HasSuffix(strings.TrimRight(text, "s)"), "000") {
		return ""
	}
	if match := scale.find(OneLine(text)); match != nil {
		return strings.TrimSpace(match[0])
	}
	return ""
}

// RowCount reports whether a line is a printed count, such as "45 records listed".
func RowCount(text string) bool {
	return len(text) <= longestNote/2 && hasDigit(text) && rowCount.matches(OneLine(text))
}

// Ending reports whether a line says that a report is over.
func Ending(text string) bool { return ending.matches(text) }

// Caption reports whether a line starts like "Table 3.9".
func Caption(text string) bool { return caption.starts(text) }

// FigureCaption reports whether a line starts like "Figure 2".
func FigureCaption(text string) bool { return picture.starts(text) }

// Footnote reports whether a line starts with a note's mark, "Note:" or "Source:".
func Footnote(text string) bool {
	if start := text[:min(len(text), 14)]; text == "" || unicode.IsLetter(rune(text[0])) && text[0] < utf8.RuneSelf && !strings.ContainsAny(start, ":.)—–") {
		return false
	}
	return footnote.matches(text)
}

// Unit reads a heading that is only a unit of measure, with or without brackets.
func Unit(text string) (string, bool) {
	text = OneLine(text)
	if len(text) > 2 && strings.ContainsAny(text[:1], "([") && strings.ContainsAny(text[len(text)-1:], ")]") {
		text = text[1 : len(text)-1]
	}
	short := len(text) <= 10 && (!Numeric(text) || strings.Contains(text, "000"))
	return text, short && unit.matches(text) || text != "" && Scale(text) == text
}

// Year reports whether a text is a year or a span of years, which may be a heading.
func Year(text string) bool {
	digits := strings.TrimPrefix(strings.TrimPrefix(text, "FY"), " ")
	if len(digits) < 4 || digits[:2] != "18" && digits[:2] != "19" && digits[:2] != "20" || strings.Trim(digits[2:4], "0123456789") != "" {
		return false
	}
	return len(digits) == 4 || year.matches(text)
}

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

// Dated reports whether a text is a date with its month in words, or the day and year that end one, as headings have.
func Dated(text string) bool {
	last := strings.LastIndexAny(text, " \n")
	if last < 0 || !Year(text[last+1:]) {
		return false
	}
	return len(Letters(text)) >= 3 || last <= 3 && strings.HasSuffix(text[:last], ",")
}
