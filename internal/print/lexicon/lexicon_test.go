package lexicon

import "testing"

func TestRead(t *testing.T) {
	const shown = Total | Subtotal | Carried | Mean | Part | Alone
	for text, want := range map[string]Role{
		"Grand total:": Total | Alone, "T O T A L": Total | Alone, "REPORT TOTAL": Total | Alone, "Total revenue": Total,
		"Gesamtbetrag": Total | Alone, "Bilanzsumme": Total | Alone, "Sous-total": Total | Subtotal | Alone,
		"Übertrag": Carried | Alone, "U\u0308bertrag": Carried | Alone, "À reporter": Carried | Alone, "Suma y sigue": Total | Carried | Alone,
		"Balance b/f": Carried | Alone, "Annual report": 0, "Moyenne": Mean | Alone, "davon Frauen": Part, "Totally new": 0,
	} {
		if got := Read(text) & shown; got != want {
			t.Errorf("%q has roles %b, want %b", text, got, want)
		}
	}
}

func TestMoreWordings(t *testing.T) {
	if got := New(map[string][]string{"total": {"Yhteensä"}}).Read("YHTEENSÄ"); got != Total|Alone|Leading {
		t.Errorf("got %b", got)
	}
	if New(nil).Read("yhteensä") != 0 {
		t.Error("a profile's wording leaked into the built-in vocabulary")
	}
}

func TestEveryLanguageNamesATotalAndACarriedSum(t *testing.T) {
	for language, labels := range map[string][2]string{
		"en": {"Total", "Carried forward"}, "de": {"Insgesamt", "Übertrag"}, "fr": {"Totaux", "Report"}, "es": {"Suma", "Suma y sigue"},
		"it": {"Totali", "Riporto"}, "nl": {"Totaal", "Transport"}, "pt": {"Totais", "A transportar"}, "sv": {"S:a", "Transport"},
		"da": {"I alt", "Overført"}, "nb": {"Til sammen", "Transport"}, "pl": {"Ogółem", "Z przeniesienia"}, "ru": {"ИТОГО:", "Перенос"},
		"zh": {"合 计", "承前页"}, "ja": {"計", "次頁繰越"},
	} {
		words := New(nil).In(language)
		if total := words.Read(labels[0]); !total.Has(Total) || !total.Has(Alone) || !words.Read(labels[1]).Has(Carried) {
			t.Errorf("%s: %q are not known", language, labels)
		}
	}
}

func TestFalseFriendsStayInTheirLanguage(t *testing.T) {
	for _, text := range []string{"Transport", "B. F. Smith", "Data", "会计"} {
		if got := New(nil).In("en").Read(text); got != 0 {
			t.Errorf("%q has roles %b", text, got)
		}
	}
}

func TestWhatEndsATable(t *testing.T) {
	for text, want := range map[string]bool{
		"Grand total": true, "** TOTALS **": true, "Neuer Saldo": true, "Closing balance": true,
		"Sub-total": false, "Total for this page": false, "Total carried forward": false, "Totally": false, "Closing costs": false,
	} {
		if Read(text).Closes() != want {
			t.Errorf("%q closes: %v", text, !want)
		}
	}
}

func TestAFewEnglishWordsDoNotDecideTheLanguage(t *testing.T) {
	const german = "Die Umsatzerlöse sind gegenüber dem Vorjahr deutlich gestiegen, weil wir mehr Aufträge aus dem Ausland bekommen haben. "
	for text, want := range map[string]string{
		"Cash from the sale of land and buildings": "en",
		german + german + "The Bank and the Trust": "de",
	} {
		if got := Language(text); got != want {
			t.Errorf("%q is taken for %q", text, got)
		}
	}
}
