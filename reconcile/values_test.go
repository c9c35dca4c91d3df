package reconcile

import (
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/table"
)

func values(t *table.Table) string {
	var all []string
	for _, c := range t.Cells {
		if c.Value+c.Date != "" {
			all = append(all, c.Value+c.Date)
		}
	}
	return strings.Join(all, " ")
}

func TestValues(t *testing.T) {
	for name, c := range map[string]struct{ picture, want string }{
		"no evidence":                   {"A | B\nx | 1,234\ny | 2.500", "1234 2.500"},
		"from the column":               {"A | B\nx | 1,234\ny | 0,5", "1.234 0.5"},
		"from the table":                {"A | B | C\nx | 1.234 | 7,25", "1234 7.25"},
		"from the currency":             {"A | B\nx | DM 1.234", "1234"},
		"CR among unmarked":             {"A | B\nx | 5.00\ny | 7.00 CR", "5.00 -7.00"},
		"all marked":                    {"A | B\nx | 5.00 DR\ny | 7.00 CR", "-5.00 7.00"},
		"ids and years":                 {"Year | Code | Account no. | Sold\n2021 | 0042 | 88213 | 2019\n2022 | 0107 | 11873 | 340", "2019 340"},
		"days first":                    {"Date\n03/04/2021\n15/04/2021", "2021-04-03 2021-04-15"},
		"months first":                  {"Date\n03/04/2021\n03/15/2021", "2021-03-04 2021-03-15"},
		"the order that sorts":          {"Date\n01/09/2021\n02/03/2021\n02/11/2021", "2021-01-09 2021-02-03 2021-02-11"},
		"from the words":                {"Gemeinde und Kreis | Zahl der Einwohner am Ende des Jahres\nNicht zugeordnete Gebiete | 12.345", "12345"},
		"Spanish may group with commas": {"Provincia | Habitantes\nLeón | 12,345", "12345"},
		"Soll and Haben":                {"A | B\nx | 640,00 S\ny | 12,50 H", "-640.00 12.50"},
		"days with no year":             {"Tag | Datum | B\n02.03. | 17.03 | 1.50\n14.03. | 21.03 | 2.50", "1.50 2.50"},
		"ids by heading":                {"Name | Staff ID | Part number | Note | Number of staff\nx | 417 | 88213 | 5.1 | 40", "40"},
		"weekday and time":              {"Date\nTue 4 June 2024\n2024-06-05 14:22", "2024-06-04 2024-06-05"},
		"placeholders":                  {"A | B\nx | –\ny | n/a\nz | ..", ""},
	} {
		t.Run(name, func(t *testing.T) { same(t, "values", values(run(draw(c.picture))), c.want) })
	}
}

func TestLanguageAndLocale(t *testing.T) {
	doc := draw("A | B\nx | 1.234")
	doc.Lang = "de-DE"
	same(t, "declared", values(run(doc)), "1234")
	Document(doc, Options{Locale: "en"})
	same(t, "given", values(&doc.Tables[0]), "1.234")
}

func TestConflictNamesLocale(t *testing.T) {
	doc := draw("A | B\nx | 1,5\ny | 2.5\nz | 1,234")
	same(t, "flagged", slices.Contains(run(doc).Flags, table.LocaleUnsure), true)
	same(t, "names the option", strings.Contains(table.LocaleUnsure.Reason(), "--locale"), true)
	Document(doc, Options{Locale: "de"})
	same(t, "flags with a locale", len(doc.Tables[0].Flags), 0)
}

func TestOneFigureDoesNotTurnTheConvention(t *testing.T) {
	const ports = "Port | Tons | Ships\nA | 8,490 | 12\nB | 14,66 | 9\nC | 11,868 | 31\nD | 2,005 | 7"
	got := run(scan(ports))
	same(t, "values", values(got), "8490 12 14.66 9 11868 31 2005 7")
	same(t, "flagged", strings.HasPrefix(flagged(got), "2,1 odd_separator"), true)
	got = run(scan(strings.NewReplacer("14,66", "14,660", "31", "3,1").Replace(ports)))
	same(t, "from another column", values(got), "8490 12 14660 9 11868 3.1 2005 7")
	got = run(draw(ports + strings.Repeat("\nE | 3,118 | 5", 8)))
	same(t, "printed so", slices.Equal(got.Flags, []table.Flag{table.LocaleUnsure}), true)
}

func TestFootnoteMark(t *testing.T) {
	doc := draw("A | B\nx | 6172")
	cellAt(doc, 1, 1).Mark = "2"
	same(t, "value", values(run(doc)), "617")
}

func TestLostFigureIsNotWorkedOut(t *testing.T) {
	doc := draw(strings.Replace(bothWays, "816", "#####", 1))
	same(t, "flags", flagged(run(doc)), "2,1 lost_at_source")
	same(t, "value", cellAt(doc, 2, 1).Value, "")
	same(t, "failures", failures(&doc.Tables[0]), "")
}

func TestDateFlags(t *testing.T) {
	const dates = "Date\n02.03.2021\n05.03.2021\n09.03.2021\n14.08.2021\n17.03.2021\n22.03.2021\n29.03.2021\n31.04.2021"
	same(t, "printed", flagged(run(draw(dates))), "8,0 impossible_date")
	same(t, "scanned", flagged(run(scan(dates))), "4,0 out_of_order; 8,0 impossible_date")
}

func TestHugeFiguresKeepTheirValue(t *testing.T) {
	got := run(draw("A | B\nx | 91234567890123456789012\ny | 5\nTotal | 7"))
	same(t, "values", values(got), "91234567890123456789012 5 7")
	same(t, "checks", tally(got), "")
}

func TestNoValueIsGuessed(t *testing.T) {
	for name, c := range map[string]struct{ picture, want, flags string }{
		"a point among whole numbers":  {"A | B\nx | 97\ny | 363\nz | 1.726", "97 363 1726", ""},
		"a point that the sum settles": {"A | B\nx | 1.629\ny | 97\nTotal | 1.726", "1629 97 1726", ""},
		"two ways of grouping":         {"A | B | C\nw | 97 | 5\nx | 363 | 8.931\ny | 1.726 | 1,250\nz | 2,480 | 7,004,118", "97 5 363 8931 1726 1250 2480 7004118", ""},
		"a code like a date":           {"Code\n0301\n0302\n0304\n0511\n1603.00.00", "", ""},
		"powers":                       {"A | B\nx | 10⁵\ny | 3.5 × 10⁶\nz | 2E-03", "100000 3500000 0.002", ""},
		"fractions":                    {"A | B\nx | 40 5/8\ny | 3/4\nz | 12½", "40.625 0.75 12.5", ""},
		"triangles":                    {"A | B\nx | △412\ny | 177", "-412 177", ""},
		"arrows up and down":           {"A | B\nx | ▲412\ny | ▼177", "412 -177", ""},
		"ids that have a total":        {"A | No.\nx | 11912\ny | 21840\nTotal | 33752", "11912 21840 33752", ""},
		"other scripts":                {"A | B\nx | ٤١٢\ny | １７７\nz | १३५", "412 177 135", ""},
		"codes for tax":                {"A | B\nx | 3.49 F\ny | 5.25 T\nTotal | 8.74", "3.49 5.25 8.74", ""},
		"overdrawn":                    {"A | Balance\nx | 466.35\ny | 183.65 D", "466.35 -183.65", ""},
		"days that have a point":       {"A | B | C | D\n04.03 | x | 04.03 | 7\n05.03 | y | 06.03 | 9", "7 9", ""},
		"not understood":               {"A | B\nx | 412\ny | 1,77,.5\nz | 135", "412 135", "2,1 not_understood"},
		"leading digits left out":      {"A | B\nx | 989·1\ny | 003·7\nz | 011·2", "989.1 1003.7 1011.2", ""},
		"and nothing shows which":      {"A | B\nx | 021·4\ny | 003·7\nz | 011·2", "21.4 3.7 11.2", "1,1 digits_left_out"},
	} {
		t.Run(name, func(t *testing.T) {
			got := run(draw(c.picture))
			same(t, "values", values(got), c.want)
			same(t, "flags", flagged(got), c.flags)
			same(t, "the table's flags", len(got.Flags), 0)
		})
	}
}

func TestWhatStaysOpenIsFlaggedOnce(t *testing.T) {
	for picture, want := range map[string]table.Flag{
		"A | B\nx | 1.726\ny | 2.500":  table.LocaleUnsure,
		"Date\n03/04/2021\n05/06/2021": table.DateOrderUnsure,
	} {
		got := run(draw(picture))
		same(t, string(want), slices.Equal(got.Flags, []table.Flag{want}), true)
		same(t, "cells", flagged(got), "")
	}
}
