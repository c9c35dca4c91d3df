package reconcile

import (
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/table"
)

// drawPages makes a document with one table on each page.
func drawPages(pictures ...string) *table.Document {
	doc := &table.Document{}
	for i, picture := range pictures {
		t := draw(picture).Tables[0]
		t.Pages = []int{i + 1}
		for k := range t.Cells {
			t.Cells[k].Page = i + 1
		}
		doc.Tables, doc.Pages = append(doc.Tables, t), append(doc.Pages, table.Page{Page: i + 1, Outcome: table.PageTables})
	}
	return doc
}

// Each document is sound as drawn, and fails a check across its tables once old is replaced with new.
func TestSumsAcrossTables(t *testing.T) {
	for name, c := range map[string]struct{ first, second, old, new string }{
		"a summary and its movements": {`
			Account         | Amount
			Opening balance | 1,204.17
			Closing balance | 1,815.55`, `
			Date   | Details | Amount
			3 Jan  | Shoes   | 640.00
			9 Jan  | Fuel    | 71.38
			15 Jan | Payment | -212.40
			17 Jan | Books   | 112.40`, "9 Jan  | Fuel    | 71.38\n", ""},
		"a summary whose first line is taken for a header": {`
			Opening balance | 1,204.17
			Closing balance | 1,815.55`, `
			Date   | Details | Amount
			3 Jan  | Shoes   | 640.00
			9 Jan  | Fuel    | 71.38
			15 Jan | Payment | -100.00`, "9 Jan  | Fuel    | 71.38\n", ""},
		"an invoice and its totals": {`
			Goods   | Qty | Price | Amount
			Rope    | 12  | 4.35  | 52.20
			Shackle | 7   | 11.08 | 77.56
			Fender  | 3   | 39.99 | 119.97`, `
			         | EUR
			Subtotal | 249.73
			VAT 19%  | 47.45
			Total    | 297.18`, "Shackle | 7   | 11.08 | 77.56\n", ""},
		"a table in two parts": {`
			Port  | Ships | Tonnes
			Aber  | 412   | 4,118
			Brest | 177   | 3,271`, `
			Haven | Calls | Cargo
			Cork  | 135   | 1,605
			Derry | 968   | 7,342
			Total | 1,692 | 16,336`, "3,271", "3,871"},
		"facing pages": {`
			Ward | Total | Men
			Aue  | 2,417 | 1,158
			Berg | 1,695 | 840
			Dal  | 4,790 | 2,391
			Eck  | 3,271 | 1,605
			Fen  | 8,276 | 4,118
			Gau  | 2,544 | 1,377`, `
			Women | Children
			912   | 347
			626   | 229
			1,881 | 518
			1,213 | 453
			3,342 | 816
			1,038 | 129`, "1,881", "1,831"},
	} {
		t.Run(name, func(t *testing.T) {
			doc := drawPages(c.first, c.second)
			run(doc)
			for i := range doc.Tables {
				same(t, "tied", strings.Contains(tally(&doc.Tables[i]), "across_tables"), true)
				same(t, "failures", failures(&doc.Tables[i]), "")
			}
			doc = drawPages(strings.Replace(c.first, c.old, c.new, 1), strings.Replace(c.second, c.old, c.new, 1))
			run(doc)
			for i := range doc.Tables {
				same(t, "failed in "+tally(&doc.Tables[i]), strings.Contains(tally(&doc.Tables[i]), "failed across_tables"), true)
			}
		})
	}
}

func TestATotalStatedInASentence(t *testing.T) {
	for line, want := range map[string]string{
		"The total for these goods is $249.73.": "1 stated_total",
		"The total for these goods is $294.73.": "1 failed stated_total",
		"In total we served 1,200 customers.":   "",
	} {
		doc := draw("Goods | Amount\nRope | 52.20\nShackle | 77.56\nFender | 119.97")
		doc.Tables[0].Nearby = []string{line}
		same(t, line, tally(run(doc)), want)
	}
}

func TestPanelsAndInnerSubtotals(t *testing.T) {
	for picture, want := range map[string]string{`
		Port  | Tonnes | Port  | Tonnes
		Aber  | 4,118  | Derry | 7,342
		Brest | 3,271  | Esk   | 816
		Cork  | 1,605  | Total | 17,152`: "1 column_total", `
		Age      | Men    | Women
		All ages | 14,118 | 13,790
		Under 1  | 412    | 377
		1 to 4   | 1,605  | 1,544
		Under 5  | 2,017  | 1,921
		5 to 19  | 3,271  | 3,118
		20 to 64 | 7,342  | 7,076
		65 up    | 1,488  | 1,675`: "4 column_total",
	} {
		same(t, "checks", tally(run(draw(picture))), want)
	}
}

func TestDeclaredSums(t *testing.T) {
	doc := draw("Ward | Voters | Men | Women\nAue | 24 | 11 | 19\nBerg | 16 | 8 | 3")
	same(t, "found alone", tally(run(doc)), "")
	Document(doc, Options{Sums: []Sum{{Total: "voters", Of: []string{"MEN", "Women"}}}})
	same(t, "declared", tally(&doc.Tables[0]), "2 failed row_total")
	Document(doc, Options{Sums: []Sum{{Total: "Households", Of: []string{"Men"}}}})
	same(t, "not there", tally(&doc.Tables[0]), "1 failed declared_sum")

	doc = draw("Port | Ships | Berths\nAber | 412 | 31\nBrest | 177 | 56\nCork | 135 | 42\nTotal | 724 | 120")
	same(t, "taken for a sum", failures(run(doc)) != "", true)
	Document(doc, Options{NotSums: []string{"Berths"}})
	same(t, "turned off", tally(&doc.Tables[0]), "1 column_total")
}
