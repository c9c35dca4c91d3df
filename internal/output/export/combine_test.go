package export

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"testing"

	"github.com/crossfoot/crossfoot/internal/output/records"
	"github.com/crossfoot/crossfoot/internal/testkit/sample"
	"github.com/crossfoot/crossfoot/reconcile"
	"github.com/crossfoot/crossfoot/table"
)

func writeCombined(w io.Writer, docs []*table.Document, unread []string, format Format, opts Options) ([]string, error) {
	c := must(Combine(w, format, opts))
	for _, doc := range docs {
		if err := c.Add(doc); err != nil {
			return nil, err
		}
	}
	for _, name := range unread {
		c.Miss(name)
	}
	return c.Close()
}

func bankStatement(name, account, rows string) *table.Document {
	t := sample.Table("Date | Text | Out | In | Balance\n=\n" + rows)
	t.Context = []table.Field{{Label: "Account", Value: account}}
	return sample.Document(name, t)
}

const (
	january = `| Opening | | | 100.00
		2024-01-05 | Rent | 40.00 | | 60.00
		2024-01-20 | Pay | | 15.00 | 75.00`
	// february has no opening row, and march has its newest row first.
	february = `2024-02-05 | Rent | 40.00 | | 35.00
		2024-02-06 | Fee | 5.00 | |
		2024-02-06 | Fee | 1.00 | | 29.00`
	march = `2024-03-20 | Pay | | 15.00 | 4.00
		2024-03-05 | Rent | 40.00 | | -11.00`
	april = `| Opening | | | 4.00
		| Closing | | | 4.00`
)

func TestBreaks(t *testing.T) {
	jan, feb, mar := bankStatement("jan", "1", january), bankStatement("feb", "1", february), bankStatement("mar", "1", march)
	apr, copied := bankStatement("apr", "1", april), *jan
	copied.File = "copy"
	for name, test := range map[string]struct {
		docs []*table.Document
		want []string
	}{
		"in the order of their names": {[]*table.Document{apr, feb, jan, mar}, nil},
		"two accounts":                {[]*table.Document{jan, bankStatement("other", "2", march), feb}, nil},
		"one missing": {[]*table.Document{jan, mar},
			[]string{"mar opens at 29.00, but jan closed at 75.00, a difference of -46.00; a statement may be missing between them"}},
		"one that repeats the last row of another": {
			[]*table.Document{jan, bankStatement("next", "1", "2024-01-20 | Pay | | 15.00 | 75.00\n2024-01-21 | Pay | | 1.00 | 76.00")},
			[]string{"next opens at 60.00, but jan closed at 75.00, a difference of -15.00; a statement may be missing between them"}},
		"the same file": {[]*table.Document{jan, &copied, feb},
			[]string{"copy is there twice: it is the same file as jan, so its rows are doubled"}},
		"the same statement in another file": {[]*table.Document{jan, feb, bankStatement("scan", "1", january)},
			[]string{"scan is there twice: it holds the same statement as jan, so its rows are doubled"}},
	} {
		t.Run(name, func(t *testing.T) {
			equal(t, must(writeCombined(io.Discard, test.docs, nil, CSV, Options{})), test.want)
		})
	}
}

func TestAnAccountIsKnownByItsNumberInAnyLanguage(t *testing.T) {
	for label, want := range map[string]bool{
		"Account No.": true, "IBAN": true, "Kontonummer": true, "Girokonto": true, "N° de compte": true, "Rekeningnummer": true, "账号": true,
		"Account balance": false, "Account statement": false, "Kontostand": false, "Kontoauszug Nr.": false, "Relevé de compte": false, "Branch": false,
	} {
		if got := accountOf(&table.Table{Context: []table.Field{{Label: label, Value: "4711"}}}); (got == "4711") != want {
			t.Errorf("%s gives %q", label, got)
		}
	}
}

func TestCombineAppendsLikeTablesWithTheirContext(t *testing.T) {
	north, south := sample.Table("Date | Sold\n=\n2024-01-02 | 1,000"), sample.Table("SOLD | Date\n=\n7 | 2024-01-03")
	north.Context = []table.Field{{Label: "District", Value: "North"}, {Label: "Date", Value: "May"}}
	south.Context = []table.Field{{Label: "Clerk", Value: "=Ada"}, {Label: "district", Value: "South"}}
	south.Checks = []table.Check{{Status: table.Passed, Message: "holds", Target: &table.Position{Row: 1, Col: 0}}}
	docs := []*table.Document{sample.Document("n.pdf", north, sample.Table("Other\n=\nx")), sample.Document("s.pdf", south)}
	var out bytes.Buffer
	must(writeCombined(&out, docs, nil, CSV, Options{}))
	equal(t, readCSV(t, out.String(), ','), [][]string{
		{"# combined: Table 1"},
		{"Date", "Sold", "District", "Date (context)", "source_file", "Clerk"},
		{"2024-01-02", "1000", "North", "May", "n.pdf", ""},
		{"2024-01-03", "7", "South", "", "s.pdf", "'=Ada"},
		{"# combined: Table 2"},
		{"Other", "source_file"},
		{"x", "n.pdf"},
	})

	out.Reset()
	must(writeCombined(&out, docs, []string{"lost.pdf"}, JSON, Options{}))
	var back combinedJSON
	if err := json.Unmarshal(out.Bytes(), &back); err != nil {
		t.Fatal(err)
	}
	check := back.Tables[0].Checks[0]
	equal(t, back.Tables[0].Grid()[check.Target.Row][check.Target.Col].Value+" "+check.Message, "7 s.pdf: holds")
	equal(t, back.Status, table.NeedsReview)
}

func TestCombinedRecordsAreSealedOnlyIfWhole(t *testing.T) {
	docs := []*table.Document{
		sample.Document("a.pdf", sample.Table("Bolt | Torque\n=\nB1 | 5")), sample.Document("b.pdf", sample.Table("Bolt | Torque\n=\nB2 | 6")),
	}
	var out bytes.Buffer
	must(writeCombined(&out, docs, nil, Records, readings()))
	contains(t, out.String(), `"B1"`, `"B2"`, docs[1].SHA256, `"seal"`)
	_, err := writeCombined(io.Discard, docs, []string{"c.pdf"}, Records, readings())
	if _, refused := errors.AsType[*Refusal](err); !refused {
		t.Errorf("sealed without c.pdf: %v", err)
	}
}

func TestStatementsWithNoRunningBalanceFollowEachOther(t *testing.T) {
	month := func(name, opening, movement, closing string) *table.Document {
		doc := sample.Document(name, sample.Table("Date | Details | Amount\n=\n | Opening balance | "+opening+"\n"+movement+"\n | Closing balance | "+closing))
		reconcile.Document(doc, reconcile.Options{})
		return doc
	}
	jan, feb := month("jan", "500.00", "2024-01-05 | Rent | -40.17", "459.83"), month("feb", "459.83", "2024-02-05 | Fuel | -71.38", "388.45")
	mar, bank := month("mar", "388.45", "2024-03-05 | Tea | -3.10", "385.35"), Options{Records: &records.Schema{Of: records.Statement}}
	equal(t, must(writeCombined(io.Discard, []*table.Document{feb, jan, mar}, nil, CSV, bank)), nil)
	equal(t, must(writeCombined(io.Discard, []*table.Document{jan, mar}, nil, CSV, bank)),
		[]string{"mar opens at 388.45, but jan closed at 459.83, a difference of -71.38; a statement may be missing between them"})
}
