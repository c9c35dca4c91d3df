package wording

import "testing"

func TestFolio(t *testing.T) {
	for text, want := range map[string][2]int{
		"Page 3 of 5": {3, 5}, "Seite 2 von 10": {2, 10}, "Page 1 sur 2": {1, 2}, "Página 4 de 4": {4, 4},
		"Sheet 1/7": {1, 7}, "RUN 08 DEC 18 PAGE 12": {12, 0}, "Page 6 of 5": {}, "Rampage 3": {}, "Pages 12": {},
		"Copper sheet 12 30.00": {}, "Page 2 12.03.24": {2, 0},
	} {
		if n, of, _ := Folio(text); [2]int{n, of} != want {
			t.Errorf("%q: page %d of %d", text, n, of)
		}
	}
}

func TestContinued(t *testing.T) {
	for text, want := range map[string]string{
		"Payroll (continued)": "Payroll", "Table 3—Continued": "Table 3", "continued on next page": "", "Assets, cont'd": "Assets",
		"Auszug (Fortsetzung)": "Auszug", "Tarif (suite)": "Tarif", "Cuadro 2 (continuación)": "Cuadro 2", "Stock (cont.)": "Stock",
	} {
		if rest, found := Continued(text); !found || rest != want {
			t.Errorf("%q: %q, %v", text, rest, found)
		}
	}
	for _, text := range []string{"Continued operations", "Discontinued", "Suite 400", "Junior suite", "Discount."} {
		if _, found := Continued(text); found {
			t.Errorf("%q is taken for a note", text)
		}
	}
}

func TestScale(t *testing.T) {
	for text, want := range map[string]string{
		"(In thousands, except per share)": "In thousands", "Amounts in millions of dollars": "in millions of dollars",
		"£'000": "£'000", "Angaben in Tsd. Euro": "in Tsd. Euro", "en milliers d'euros": "en milliers d'euros", "Made in Milan": "",
	} {
		if got := Scale(text); got != want {
			t.Errorf("%q: %q", text, got)
		}
	}
}

func TestPhrases(t *testing.T) {
	for name, c := range map[string]struct {
		is       func(string) bool
		yes, not []string
	}{
		"RowCount": {RowCount, []string{"45 RECORDS LISTED", "Number of employees: 45", "ITEMS PRINTED: 91"}, []string{"Total 45", "45 kilns were fired"}},
		"Dated":    {Dated, []string{"June 30,\n2023", "29, 2024"}, []string{"2024", "1,204 2024"}},
		"Caption":  {Caption, []string{"Table 3.9 Output", "TABLE IV", "Tabelle A1"}, []string{"Table salt", "Tables"}},
	} {
		for i, text := range append(c.yes, c.not...) {
			if c.is(text) != (i < len(c.yes)) {
				t.Errorf("%s(%q) is %v", name, text, c.is(text))
			}
		}
	}
}

func TestSameForgivesAScannerLettersButNotNumbers(t *testing.T) {
	if !Same("Description", "Descripti0n", true) || Same("Description", "Descripti0n", false) || Same("District 13", "District 14", true) {
		t.Error("wrong verdict")
	}
}

func TestASpanOfYearsIsAYearAndADateIsNot(t *testing.T) {
	for text, want := range map[string]bool{
		"2021": true, "FY 2021": true, "2020-21": true, "2020–2021": true, "1999/00": true, "2021 (a)": true, "2020-21*": true,
		"2021-03-04": false, "1999.50": false, "20215": false, "2020-1": false,
	} {
		if got := Year(text); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
