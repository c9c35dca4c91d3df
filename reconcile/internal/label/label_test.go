package label

import "testing"

func TestRead(t *testing.T) {
	const shown = Total | Subtotal | Carried | Mean | Part | Alone
	for text, want := range map[string]Role{
		"Grand total:": Total | Alone, "T O T A L": Total | Alone, "REPORT TOTAL": Total | Alone, "Total revenue": Total,
		"Gesamtbetrag": Total | Alone, "Bilanzsumme": Total | Alone, "Sous-total": Total | Subtotal | Alone,
		"Übertrag": Carried | Alone, "U\u0308bertrag": Carried | Alone, "À reporter": Carried | Alone, "Suma y sigue": Total | Carried | Alone,
		"Balance b/f": Carried | Alone, "Annual report": 0, "Moyenne": Mean | Alone, "davon Frauen": Part, "Totally new": 0,
	} {
		if got := New(nil).Read(text) & shown; got != want {
			t.Errorf("%q has roles %b, want %b", text, got, want)
		}
	}
}

func TestMoreWordings(t *testing.T) {
	if got := New(map[string][]string{"total": {"Yhteensä"}}).Read("YHTEENSÄ"); got != Total|Alone {
		t.Errorf("got %b", got)
	}
	if New(nil).Read("yhteensä") != 0 {
		t.Error("a profile's wording leaked into the built-in vocabulary")
	}
}
