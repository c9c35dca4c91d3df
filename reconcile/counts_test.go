package reconcile

import (
	"math"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

func TestPrintedRowCount(t *testing.T) {
	for line, want := range map[string]string{
		"3 records listed": ", 1 row_count", "RECORDS PRINTED: 3": ", 1 row_count", "Anzahl: 3": ", 1 row_count",
		"Nombre de lignes : 4": ", 1 failed row_count", "5 registros": ", 1 failed row_count",
		"Number of employees: 2,500": "", "Page 4": "", "4 Harbour Road": "",
		"*** END OF REPORT - 4 RECORDS PRINTED ***": ", 1 failed row_count", "Total number of items listed: 3": ", 1 row_count",
		"This statement has 3 transactions.": ", 1 row_count", "Anzahl der Datensätze: 3  Seite 1 von 1": ", 1 row_count",
		"Showing 3 of 3 results": ", 1 row_count", "Items 1 to 3 of 8": "", "Max. 5 items per order": "", "The firm has 9 employees": "",
	} {
		doc := draw(oneWay)
		doc.Tables[0].Nearby = []string{line}
		same(t, line, tally(run(doc)), "1 column_total"+want)
	}
}

func TestMisreadRowCount(t *testing.T) {
	for _, line := range []string{"Numberofemployees: 4", "4RECOROS LISTED"} {
		doc := scan(oneWay)
		doc.Tables[0].Source, doc.Tables[0].Nearby = page.SourceOCR, []string{line}
		same(t, line, tally(run(doc)), "1 column_total, 1 failed row_count")
	}
}

func TestSerialGap(t *testing.T) {
	picture := "No. | Name\n" + strings.Join(strings.Fields("1 2 3 4 5 7 8 9 10"), " | x\n") + " | x"
	same(t, "gap", failures(run(draw(picture))), "No.: the numbering goes from 5 to 7 in row 6, so 1 row may be missing")
	same(t, "unbroken", run(draw(strings.Replace(picture, "7 |", "6 | x\n7 |", 1))).Status, table.Unverified)
	same(t, "misread", flagged(run(scan(strings.Replace(picture, "7 |", "8 | x\n7 |", 1)))), "6,0 out_of_order")
}

func TestSerialGapInShortAndCodedLists(t *testing.T) {
	for picture, want := range map[string]string{
		"Pos.\n1\n2\n4\n5": "1 failed serial_gap",
		"Invoice\nA-11\nA-12\nA-13\nA-14\nA-16\nA-17\nA-18\nA-19": "1 failed serial_gap",
		"Layers\n1\n2\n3\n4\n5\n6\n7\n8\n16":                      "",
	} {
		same(t, picture, tally(run(draw(picture))), want)
	}
}

func TestMissingPages(t *testing.T) {
	doc := draw(oneWay)
	doc.Pages = []table.Page{{Page: 1, Folio: 1, Folios: 3}, {Page: 2, Folio: 3, Folios: 3}}
	doc.Tables[0].Pages = []int{1, 2}
	same(t, "between", failures(run(doc)), "The page printed as 2 of 3 is not in the file")
	doc.Pages[1].Folio = 2
	same(t, "last", failures(run(doc)), "The page printed as 3 of 3 is not in the file")
	doc.Partial = true
	same(t, "not asked for", failures(run(doc)), "")

	carried := draw(strings.Replace(oneWay, "Total", "Carried forward", 1))
	same(t, "unanswered", tally(run(carried)), "1 carried_forward, 1 failed missing_page")
}

func TestExpectations(t *testing.T) {
	for want, opts := range map[string]Options{
		"": {ExpectRows: new(3), ExpectTotals: map[string]string{"amount": "€ 249,73"}},
		"The table has 3 data rows; the expected number is 4":                                                {ExpectRows: new(4)},
		"Amount: the data rows add up to 249.73; the expected total is 250.00":                               {ExpectTotals: map[string]string{"Amount": "250"}},
		`No column is named "Sum", whose total should be 1; the columns are Item, Goods, Qty, Price, Amount`: {ExpectTotals: map[string]string{"Sum": "1"}},
	} {
		doc := draw(invoice)
		Document(doc, opts)
		same(t, "failures", failures(&doc.Tables[0]), want)
	}
}

func TestRequireChecks(t *testing.T) {
	for picture, want := range map[string]table.Status{oneWay: table.Verified, "A | B\nx | 1": table.NeedsReview} {
		doc := draw(picture)
		Document(doc, Options{RequireChecks: true})
		same(t, "status", doc.Status, want)
	}
}

func TestLabelsFromAProfile(t *testing.T) {
	doc := draw("Satama | Tonnia\nKemi | 4,118\nOulu | 3,271\nYhteensä | 9,000")
	Document(doc, Options{Labels: map[string][]string{"total": {"yhteensä"}}})
	same(t, "checks", tally(&doc.Tables[0]), "1 failed column_total")
}

func TestDocumentStatus(t *testing.T) {
	doc := &table.Document{Pages: []table.Page{{Page: 1, Outcome: table.PageBlank}}}
	Document(doc, Options{})
	same(t, "no tables", doc.Status, table.NoTables)
	doc.Tables = append(draw(oneWay).Tables, table.Table{})
	Document(doc, Options{ExpectRows: new(3)})
	same(t, "least trusted", doc.Status, table.Unverified)
	doc.Pages[0].Outcome = table.PageFailed
	Document(doc, Options{})
	same(t, "failed page", doc.Status, table.NeedsReview)
}

func TestValidate(t *testing.T) {
	for want, opts := range map[string]Options{
		"--locale": {Locale: "klingon!"}, "--review-below": {ReviewBelow: new(math.NaN())}, "--expect-rows": {ExpectRows: new(-1)},
		"--expect-total": {ExpectTotals: map[string]string{"Amount": "lots"}}, "is no role": {Labels: map[string][]string{"totl": {"x"}}},
	} {
		if err := opts.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", want, err)
		}
	}
	same(t, "zero value", Options{}.Validate(), nil)
}
