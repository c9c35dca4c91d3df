package reconcile

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// draw makes a document of one table from lines of cells with "|" between them.
// The first line is the header.
func draw(picture string) *table.Document {
	var rows [][]string
	for line := range strings.Lines(strings.TrimSpace(picture)) {
		rows = append(rows, strings.Split(line, "|"))
	}
	return documentOf(rows)
}

func documentOf(rows [][]string) *table.Document {
	t := table.Table{Pages: []int{1}, HeaderRows: 1, Rows: make([]table.Row, len(rows))}
	t.Cells = make([]table.Cell, 0, len(rows)*len(rows[0]))
	for _, name := range rows[0] {
		t.Columns = append(t.Columns, table.Column{Name: strings.TrimSpace(name)})
	}
	for r, texts := range rows {
		t.Rows[r].Kind = table.Data
		for c := range t.Columns {
			cell := table.Cell{Row: r, Col: c, RowSpan: 1, ColSpan: 1, Page: 1}
			if c < len(texts) {
				cell.Text = strings.TrimSpace(texts[c])
			}
			t.Cells = append(t.Cells, cell)
		}
	}
	t.Rows[0].Kind = table.Header
	return &table.Document{Pages: []table.Page{{Page: 1, Outcome: table.PageTables}}, Tables: []table.Table{t}}
}

func scan(picture string) *table.Document {
	doc := draw(picture)
	for i := range doc.Tables[0].Cells {
		doc.Tables[0].Cells[i].Scanned, doc.Tables[0].Cells[i].ReadConfidence = true, 0.999
	}
	return doc
}

// doubt makes the readers unsure of a cell.
func doubt(doc *table.Document, row, col int, suggestions ...string) *table.Cell {
	c := cellAt(doc, row, col)
	c.ReadConfidence, c.Doubts, c.Suggestions = 0.6, []page.Doubt{page.ReadersDisagree}, suggestions
	return c
}

func cellAt(doc *table.Document, row, col int) *table.Cell { return doc.Tables[0].Grid()[row][col] }

func run(doc *table.Document) *table.Table {
	Document(doc, Options{})
	return &doc.Tables[0]
}

// tally writes a table's checks as "3 column_total, 1 failed tax".
func tally(t *table.Table) string {
	counts := map[string]int{}
	var names []string
	for _, c := range t.Checks {
		name := c.Kind
		if c.Status != table.Passed {
			name = string(c.Status) + " " + name
		}
		if counts[name]++; counts[name] == 1 {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	for i, name := range names {
		names[i] = fmt.Sprint(counts[name], " ", name)
	}
	return strings.Join(names, ", ")
}

// flagged writes a table's flagged cells as "2,1 check_failed".
func flagged(t *table.Table) string {
	var all []string
	for _, c := range t.Cells {
		for _, flag := range c.Flags {
			all = append(all, fmt.Sprintf("%d,%d %s", c.Row, c.Col, flag))
		}
	}
	return strings.Join(all, "; ")
}

func failures(t *table.Table) string {
	var all []string
	for _, c := range t.Checks {
		if c.Status == table.Failed {
			all = append(all, c.Message)
		}
	}
	return strings.Join(all, "\n")
}

func same[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

const bothWays = `
	Hall  | North | South | Total
	Chairs| 1,204 |   377 | 1,581
	Desks |   816 | 2,950 | 3,766
	Lamps |   453 |   129 |   582
	Total | 2,473 | 3,456 | 5,929`
