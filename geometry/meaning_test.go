package geometry_test

import (
	"reflect"
	"testing"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

func only(t *testing.T, pages []page.Page) table.Table {
	t.Helper()
	doc := geometry.Tables(pages, geometry.Options{})
	if len(doc.Tables) != 1 {
		t.Fatalf("%d tables", len(doc.Tables))
	}
	return doc.Tables[0]
}

func same[T comparable](t *testing.T, what string, got []T, want ...T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %#v, want %#v", what, got, want)
	}
}

func TestTextAroundATable(t *testing.T) {
	got := only(t, book(`
Moss Pottery<h>

Studio: 4471-02   Potter: A. Reed

Table 2. Firings by kiln<b>
(in thousands)

Kiln      Glaze               Fired    Broken<b>
North^a   Celadon             1,204        31
South     Tenmoku               866        12
East      Shino               2,450        58

a Relined in March, and not fired<s>
Source: kiln log<s>

3 records listed

`))
	same(t, "title and scale", []string{got.Title, got.Scale}, "Table 2. Firings by kiln", "in thousands")
	same(t, "context", got.Context, table.Field{Label: "heading", Value: "Moss Pottery"},
		table.Field{Label: "Studio", Value: "4471-02"}, table.Field{Label: "Potter", Value: "A. Reed"})
	same(t, "footnotes", got.Footnotes, "a Relined in March, and not fired", "Source: kiln log")
	same(t, "nearby", got.Nearby, "(in thousands)", "3 records listed")
	same(t, "mark", []string{got.Cells[4].Text, got.Cells[4].Mark}, "Northa", "a")
}

func TestRowCountIsNoCell(t *testing.T) {
	doc := expect(t, book(kilnsStart+"\nNumber of kilns: 4"), kilnsTypedStart)
	same(t, "nearby", doc.Tables[0].Nearby, "Number of kilns: 4")
}

func TestUnitRowBelongsToTheHeader(t *testing.T) {
	got := only(t, book(`
Kiln          Peak      Load
                °C        kg
North        1,280       310
South        1,060       120
East         1,300       415`))
	if got.HeaderRows == 2 {
		same(t, "columns", got.Columns, table.Column{Name: "Kiln"}, table.Column{Name: "Peak", Unit: "°C"}, table.Column{Name: "Load", Unit: "kg"})
	} else {
		t.Errorf("%d header rows:%s", got.HeaderRows, typed(&got))
	}
}

func TestYearsSectionsAndIndents(t *testing.T) {
	got := only(t, book(`
                      2024      2023
Income
  Pots               1,204       980
  Classes              310       290
Costs
  Materials
    Clay               311       290
    Glaze               95        88
Profit               1,108       892`))
	same(t, "columns", got.Columns, table.Column{}, table.Column{Name: "2024"}, table.Column{Name: "2023"})
	var kinds []table.RowKind
	var indents []int
	for _, row := range got.Rows {
		kinds, indents = append(kinds, row.Kind), append(indents, row.Indent)
	}
	same(t, "kinds", kinds, table.Header, table.Section, table.Data, table.Data, table.Section, table.Section, table.Data, table.Data, table.Data)
	same(t, "indents", indents, 0, 0, 1, 1, 0, 1, 2, 2, 0)
}
