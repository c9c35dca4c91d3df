package sample

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

var (
	figure = regexp.MustCompile(`^([£€$]?)(\(?)(-?(?:0|[1-9][\d,]*)(?:\.\d+)?)\)?(%?)( CR)?$`)
	date   = regexp.MustCompile(`^\d{4}-\d\d-\d\d$`)
	kind   = regexp.MustCompile(`^\[(section|subtotal|total|carried)\]`)
)

// Table reads a drawing with a row a line and | between the cells. A line of = ends
// the header. A cell that is < continues the one on its left, and ^ the one above;
// ⏎ is a line break, and a final ? flags the cell. A row may begin with its kind,
// such as [total]. English figures get their values, and ISO dates their dates.
func Table(drawing string) table.Table {
	t := table.Table{Pages: []int{1}, Source: page.SourceText, Status: table.Unverified, Checks: []table.Check{}}
	for line := range strings.SplitSeq(strings.TrimSpace(drawing), "\n") {
		if line = strings.TrimSpace(line); strings.Trim(line, "=") == "" {
			endHeader(&t)
		} else {
			addRow(&t, line)
		}
	}
	return t
}

func addRow(t *table.Table, line string) {
	row := table.Row{Kind: table.Data}
	if mark := kind.FindStringSubmatch(line); mark != nil {
		row.Kind, line = table.RowKind(mark[1]), line[len(mark[0]):]
	}
	texts := strings.Split(line, "|")
	if t.Columns == nil {
		t.Columns = make([]table.Column, len(texts))
	}
	at := len(t.Rows)
	t.Rows = append(t.Rows, row)
	for col, text := range texts {
		switch text = strings.TrimSpace(text); text {
		case "<":
			t.Cells[len(t.Cells)-1].ColSpan++
		case "^":
			above := t.Grid()[at-1][col]
			above.RowSpan = at - above.Row + 1
		default:
			c := cell(text)
			if c.Row, c.Col = at, col; c.Flags != nil {
				t.Status = table.NeedsReview
			}
			t.Cells = append(t.Cells, c)
		}
	}
}

func cell(text string) table.Cell {
	text, flagged := strings.CutSuffix(text, "?")
	c := table.Cell{RowSpan: 1, ColSpan: 1, Page: 1, Text: strings.ReplaceAll(text, "⏎", "\n"), Confidence: 1}
	if flagged {
		c.Flags = []table.Flag{table.Flag(page.ReadersDisagree)}
	}
	if parts := figure.FindStringSubmatch(text); parts != nil {
		c.Value, c.Unit = strings.NewReplacer("(", "-", " CR", "-", ",", "").Replace(parts[2]+parts[5]+parts[3]), parts[1]+parts[4]
	}
	c.Date = date.FindString(text)
	return c
}

func endHeader(t *table.Table) {
	t.HeaderRows = len(t.Rows)
	for row, cells := range t.Grid() {
		t.Rows[row].Kind = table.Header
		for col, c := range cells {
			if c.Value = ""; c.Row == row && c.Text != "" {
				t.Columns[col].Name = strings.TrimPrefix(t.Columns[col].Name+": "+c.Text, ": ")
			}
		}
	}
}

// Document is a file of one page with those tables, and with a hash of its own.
func Document(name string, tables ...table.Table) *table.Document {
	doc := &table.Document{
		Schema: table.Schema, File: name, SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(name))), Status: table.NoTables,
		Pages: []table.Page{{Page: 1, Source: page.SourceText, Outcome: table.PageTables}}, Tables: tables,
	}
	for _, t := range tables {
		if doc.Status != table.NeedsReview {
			doc.Status = t.Status
		}
	}
	return doc
}
