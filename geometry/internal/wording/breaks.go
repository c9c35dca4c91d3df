package wording

import (
	"slices"
	"strconv"
	"strings"
)

var (
	namedFolio = newPattern("page|pg|p.|sheet|seite|s. |s.0|s.1|s.2|s.3|s.4|s.5|s.6|s.7|s.8|s.9|blatt|feuille|pag|pág|hoja", `(?i)(?:^|[^\pL])(?:page|pg\.?|p\.|sheet|seite|s\.|blatt|feuille|p[aá]gina|p[aá]g\.?|hoja)\s*(?:no\.?|nr\.?|n°|:)?\s*(\d{1,5})(?:\s*(?:of|von|sur|de|/)\s*(\d{1,5}))?(?:$|\s|[.)\]]$)`)
	bareFolio  = newPattern("", `(?i)^[-–—(\[\s]*(\d{1,4})(?:\s*(?:of|von|sur|de|/)\s*(\d{1,4}))?[-–—)\]\s]*$`)
	continued  = newPattern("contin|contd|cont.|cont'|cont’|conclu|forts|fortg|suite|suivre", `(?i)[-–—,.…\s]*[(\[]?\s*(?:^|\b)(?:(?:table |statement |to be )?(?:continued|continues|continuation|concluded|cont['’]?d\b\.?|cont\.)(?: (?:on|from|overleaf)\b[\pL\d ]*)?|fortsetzung(?: (?:auf|von|folgt|nächste|siehe)[\pL\d ]*)?|fortgesetzt|forts\.|suite[\pL\d ]*\)|[aà] suivre|suite (?:page|au verso|de la page)[\pL\d ]*|[-–—,] ?suite$|^suite$|continuaci[oó]n|contin[uú]a(?: en [\pL\d ]*|$|\)))\s*[)\]]?[.…]*`)
	total      = newPattern("total|totaux|summe|gesamt|suma|balance|saldo|solde|due", `(?i)(?:^|[^\pL])(?:totals?|totaux|totales|summe|gesamt\pL*|insgesamt|endsumme|suma|(?:closing|ending|new|final) balance|neuer saldo|endsaldo|schlusssaldo|nouveau solde|solde final|saldo final|(?:amount|balance) due)(?:$|[^\pL])`)
	partial    = newPattern("total|summe", `(?i)sub-?\s?total|sous-total|page total|total (?:for |of |on )?(?:this |the )?page|zwischensumme|seitensumme`)
	carried    = newPattern("forward|fwd|over|/f|bertrag|report|suma", `(?i)(?:carried|brought|carry|balance) (?:forward|fwd|over)|\b[bc]/f(?:wd)?\b|übertrag|uebertrag|[aà] reporter|^report$|solde report|suma y sigue|suma anterior`)
	opening    = newPattern("balance|saldo|solde", `(?i)(?:opening|beginning|starting|previous) balance|alter saldo|anfangssaldo|ancien solde|solde initial|saldo inicial`)
	final      = newPattern("total|balance|summe|saldo|solde", `(?i)(?:grand|report|overall) total|total (?:payable|due|général|general)|(?:closing|ending|new|final) balance|gesamtsumme|endsumme|neuer saldo|endsaldo|nouveau solde|saldo final`)
	clock      = newPattern(":", `\b\d{1,2}:\d\d(?::\d\d)?\b`)
)

// longestNote is the most bytes of a line that holds a folio or a row count.
const longestNote = 160

// Folio reads "page 3 of 5" anywhere in a text. Without "of 5", of is zero.
func Folio(text string) (number, of int, ok bool) {
	if !hasDigit(text) || len(text) > longestNote {
		return 0, 0, false
	}
	number, of, ok = folio(namedFolio.find(text))
	// A row may sell "copper sheet", 12 of them, for 30.00.
	if ok && of == 0 && slices.ContainsFunc(strings.Fields(text), price) {
		return 0, 0, false
	}
	return number, of, ok
}

// price reports whether a word has two decimals, and is no date.
func price(word string) bool {
	at := len(word) - 3
	return at > 0 && (word[at] == '.' || word[at] == ',') && strings.Count(word, word[at:at+1]) == 1 && digits(word[at-1:]) == word[at-1:at]+word[at+1:]
}

// BareFolio reads a text that is nothing but "3", "- 3 -" or "3/5".
func BareFolio(text string) (number, of int, ok bool) {
	if !hasDigit(text) || len(text) > 20 {
		return 0, 0, false
	}
	return folio(bareFolio.find(text))
}

func folio(match []string) (number, of int, ok bool) {
	if match == nil {
		return 0, 0, false
	}
	number, _ = strconv.Atoi(match[1])
	of, _ = strconv.Atoi(match[2])
	if number == 0 || of != 0 && of < number {
		return 0, 0, false
	}
	return number, of, true
}

// WithoutFolio removes "page 3 of 5" from a text.
func WithoutFolio(text string) string {
	return strings.TrimSpace(namedFolio.replace(text, " "))
}

// Continued cuts a note such as "(continued)" from the start or the end of a
// text, and reports whether there was one.
func Continued(text string) (rest string, found bool) {
	for _, at := range continued.places(text) {
		before, note, after := text[:at[0]], text[at[0]:at[1]], text[at[1]:]
		// "Continued operations" and "Continuation fee" are not notes.
		if Key(after) == "" || strings.ContainsAny(note, ")]") {
			return strings.TrimSpace(before + " " + after), true
		}
	}
	return text, false
}

// Closing reports whether a row label ends a table, as "Grand total" and
// "Closing balance" do and "Subtotal" does not.
func Closing(label string) bool {
	return total.matches(label) && !partial.matches(label) && !Carried(label)
}

// Total reports whether a row label names a total or a subtotal.
func Total(label string) bool { return total.matches(label) || partial.matches(label) }

// Carried reports whether a row label carries a sum from page to page.
func Carried(label string) bool { return carried.matches(label) }

// Opening reports whether a row label starts an account.
func Opening(label string) bool { return opening.matches(label) }

// Final reports whether a row label can only be a table's last total.
func Final(label string) bool { return final.matches(label) }

// WithoutTime removes clock times, which differ between the pages of one report.
func WithoutTime(text string) string { return clock.replace(text, "") }

// StartsWithFolio reports whether a text starts with "page 3", or has it after a separator.
func StartsWithFolio(text string) bool {
	at := namedFolio.places(text)
	if at == nil {
		return false
	}
	before := strings.TrimSpace(text[:at[0][0]])
	return before == "" || strings.TrimRight(before, "-–—|·•,0123456789") != before
}
