package export

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/records"
	"github.com/crossfoot/crossfoot/internal/testkit/sample"
	"github.com/crossfoot/crossfoot/table"
)

// stock has a little of everything that a format must carry.
func stock() table.Table {
	t := sample.Table(`
		Depot         | Item           | Stock      | <     | Counted
		^             | ^              | Value      | Share | ^
		=
		[section]Food | <              | <          | <     | <
		North         | Refriger-⏎ants | £1,200.50  | 12.5% | 2024-02-29
		^             | 007            | £(300.00)? | –     | 1850-01-02
		[total]Total  |                | £900.50    | 12.5% |`)
	t.Title = "Stock take"
	t.Checks = []table.Check{{
		Kind: "column_total", Status: table.Passed, Printed: "900.50", Computed: "900.50",
		Message: "Value adds up to 900.50", Target: &table.Position{Row: 5, Col: 2},
	}}
	return t
}

// hostile holds text that would be taken for something else.
func hostile() *table.Document {
	t := sample.Table("=1+2 | <b>x</b>\n=\n@SUM(A1) | <script>alert(1)</script>\n-2+3 | \x1b[2Jgone?\n+cmd | [a](http://b) *c* `d`")
	t.Title, t.Footnotes = "<img src=x>\x1b]0;t\a", []string{"1. <i>note</i>"}
	return sample.Document("<u>\x1b[31m.pdf", t)
}

func written(t testing.TB, doc *table.Document, format Format, opts Options) string {
	t.Helper()
	var out bytes.Buffer
	if _, err := Write(t.Context(), &out, doc, format, opts, nil); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %#v\nwant %#v", got, want)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func TestJSONReadsBack(t *testing.T) {
	doc, back := sample.Document("a.pdf", stock()), new(table.Document)
	if err := json.Unmarshal([]byte(written(t, doc, JSON, Options{})), back); err != nil {
		t.Fatal(err)
	}
	equal(t, back, doc)
}

func TestWritingRepeatsAndLeavesTheDocumentAlone(t *testing.T) {
	doc, opts := sample.Document("a.pdf", stock(), stock()), Options{DataOnly: true, SourceColumns: true, FlagsColumn: true}
	for _, format := range []Format{Table, JSON, CSV, Long, XLSX, HTML, Markdown} {
		if first, second := written(t, doc, format, opts), written(t, doc, format, opts); first != second {
			t.Errorf("%s differs from one time to the next", format)
		}
		equal(t, doc, sample.Document("a.pdf", stock(), stock()))
	}
}

func TestNoEscapeCodeGetsThrough(t *testing.T) {
	for _, format := range []Format{Table, JSON, CSV, Long, HTML, Markdown} {
		if out := written(t, hostile(), format, Options{Shared: true}); strings.ContainsAny(out, "\x1b\a") {
			t.Errorf("%s lets one through: %q", format, out)
		}
	}
}

func TestChoice(t *testing.T) {
	small, large := sample.Table("Name | Town\n=\nAda | Ely"), stock()
	tables := []table.Table{small, large, small}
	for name, test := range map[string]struct {
		choice Choice
		want   []int
	}{
		"all":           {Choice{}, []int{0, 1, 2}},
		"numbers":       {Choice{Numbers: []int{-1, 1, 9}}, []int{0, 2}},
		"largest":       {Choice{Largest: true}, []int{1}},
		"title":         {Choice{Title: "STOCK"}, []int{1}},
		"second of two": {Choice{Headers: []string{"town"}, Numbers: []int{2}}, []int{2}},
		"none":          {Choice{Headers: []string{"Town", "Share"}}, nil},
	} {
		if got := test.choice.pick(tables); !slices.Equal(got, test.want) {
			t.Errorf("%s: picked %v, want %v", name, got, test.want)
		}
	}
	doc := sample.Document("a.pdf", tables...)
	equal(t, Assess(doc, Options{Tables: Choice{Numbers: []int{1}}}).Status, table.Unverified)
	equal(t, Assess(doc, Options{Tables: Choice{Numbers: []int{9}}}).Status, table.NoTables)
}

func TestWrongOptions(t *testing.T) {
	for _, opts := range []Options{{Delimiter: ";;"}, {Delimiter: `"`}, {Set: map[string]string{"fields": "x"}}, {Records: &records.Schema{}}} {
		equal(t, fault.KindOf(opts.Validate(CSV)), fault.BadOption)
	}
	contains(t, Options{}.Validate(Records).Error(), "--profile")
}

func readings() Options {
	return Options{Set: map[string]string{"site": "A"}, Records: &records.Schema{
		Fields: []records.Field{{Name: "bolt"}, {Name: "torque", Type: records.Number}}, Rules: []string{"torque < 2000"},
	}}
}

func TestRecordsReadBack(t *testing.T) {
	doc := sample.Document("a.pdf", sample.Table("Bolt | Torque\n=\nB<1 | 1,050.0"), sample.Table("Torque | Bolt\n=\n7 | B2"))
	out := written(t, doc, Records, readings())
	var back struct {
		SHA256  string
		Records []struct {
			Site   string
			Fields map[string]string
		}
	}
	if err := json.Unmarshal([]byte(out), &back); err != nil || len(back.Records) != 2 {
		t.Fatal(err, out)
	}
	equal(t, back.SHA256+back.Records[1].Site, doc.SHA256+"A")
	equal(t, back.Records[0].Fields, map[string]string{"bolt": "B<1", "torque": "1050.0"})
	if verdicts, err := records.Verify(strings.NewReader(out)); err != nil || !verdicts[0].Intact() {
		t.Errorf("the seal does not hold: %v %v", verdicts, err)
	}
	equal(t, written(t, doc, CSV, readings()), "bolt,torque\nB<1,1050.0\nB2,7\n")
}

func TestNothingInDoubtIsSealed(t *testing.T) {
	lostPage := sample.Document("a.pdf", sample.Table("Bolt | Torque\n=\nB1 | 5"))
	lostPage.Status, lostPage.Pages = table.NeedsReview, append(lostPage.Pages, table.Page{Page: 2, Outcome: table.PageFailed})
	for reason, doc := range map[string]*table.Document{
		`"Angle" maps to no field`:     sample.Document("a.pdf", sample.Table("Bolt | Torque | Angle\n=\nB1 | 5 | 3")),
		"row 1, page 1: the rule":      sample.Document("a.pdf", sample.Table("Bolt | Torque\n=\nB1 | 5000")),
		"read in two different ways":   sample.Document("a.pdf", sample.Table("Bolt | Torque\n=\nB1 | 5?")),
		"what needs review is not sea": lostPage,
		"no table to seal":             sample.Document("a.pdf"),
	} {
		var out bytes.Buffer
		outcome, err := Write(t.Context(), &out, doc, Records, readings(), nil)
		if _, refused := errors.AsType[*Refusal](err); !refused || out.Len() > 0 {
			t.Fatalf("%s: got %v and %q", reason, err, out.String())
		}
		contains(t, err.Error(), reason)
		equal(t, outcome.Status == table.NeedsReview, len(doc.Tables) > 0)
	}
}

func TestWriteFileLeavesNothingWhenItFails(t *testing.T) {
	dir := t.TempDir()
	if err := WriteFile(filepath.Join(dir, "taken", "a.csv"), []byte("a")); err != nil {
		t.Fatal(err)
	}
	if err := WriteFile(filepath.Join(dir, "taken"), []byte("b")); err == nil {
		t.Error("a folder was written over")
	}
	entries, _ := os.ReadDir(dir)
	equal(t, len(entries), 1)
}
