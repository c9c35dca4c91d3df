package label

import "strings"

// telling lists words that are common in and around tables, and belong to one language.
var telling = map[string]string{
	"en": `the and of for from with by year amount number quantity price other value description date sales income balance`,
	"de": `der und für von nach mit jahr betrag anzahl menge preis summe gesamt insgesamt zusammen davon sonstige wert
		datum bezeichnung einwohner kreis umsatz tausend`,
	"fr": `les et du pour par année montant quantité prix autres valeur ensemble dont désignation habitants libellé milliers`,
	"es": `los las y por año importe cantidad precio otros otras fecha descripción concepto habitantes provincia ventas ingresos`,
}

var languageOf = func() map[string]string {
	byWord := map[string]string{}
	for language, words := range telling {
		for _, word := range Words(words) {
			byWord[word] = language
		}
	}
	return byWord
}()

// Language gives "en", "de", "fr" or "es" where the texts have two words or more
// of that language, and twice as many as of all the others. Otherwise it gives "".
func Language(texts []string) string {
	seen, counts := map[string]bool{}, map[string]int{}
	for _, word := range Words(strings.Join(texts, " ")) {
		if language := languageOf[word]; language != "" && !seen[word] {
			seen[word] = true
			counts[language]++
		}
	}
	for language, n := range counts {
		if n >= 2 && 3*n >= 2*len(seen) {
			return language
		}
	}
	return ""
}
