package reconcile

import (
	"github.com/crossfoot/crossfoot/internal/figure"
	"github.com/crossfoot/crossfoot/reconcile/internal/label"
	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
	"github.com/crossfoot/crossfoot/table"
)

// Document derives values, checks, flags and statuses from the texts and doubts
// of doc, in place. It can run again after an edit.
func Document(doc *table.Document, opts Options) {
	words := label.New(opts.Labels)
	audits := make([]*audit, len(doc.Tables))
	for i := range doc.Tables {
		audits[i] = newAudit(&doc.Tables[i], words, opts)
	}
	usage := usageOf(doc, audits, opts)
	for i, a := range audits {
		a.readValues(usage)
		a.readDates(usage)
		a.findRelations()
		a.excuseMisfits()
		a.repair()
		a.nameRows()
		a.weighReadings()
		a.reportRelations()
		a.checkSerials()
		a.checkPrintedCount(audits[:i])
	}
	checkPages(doc, audits)
	checkExpectations(audits, opts)
	flagPages(doc)
	for _, a := range audits {
		a.flag(doc)
		a.Status = a.status(doc)
	}
	doc.Status = statusOf(doc)
}

// audit is the work on one table.
type audit struct {
	*table.Table
	opts  Options
	words *label.Vocabulary
	// slots has one element for each position, row by row, as sheet.Entries has.
	slots []slot
	width int
	// points holds each column's decimal point.
	points       []figure.Point
	negativeSide figure.Side
	patterns     []pattern
	// places is the number of decimals of the sheet's smallest step.
	places    int
	sheet     relation.Sheet
	relations []relation.Relation
	// uses lists, for each position, the relations that it is part of.
	uses [][]int32
	// accepted holds the failed checks that a person accepted before this run.
	accepted map[checkKey]bool
}

// slot is what is known of the cell that starts at a position.
type slot struct {
	*table.Cell
	figure figure.Figure
	// key says that the cell holds an id, a year or a date.
	key bool
	// debit says that a DR in the next cell makes the figure negative in sums.
	debit bool
	// misfit says that a scanned text does not look like its column.
	misfit bool
	// odds are those of the text being wrong, given the checks.
	odds float64
	// cleared says that checks have answered the doubts about the digits, and
	// placed those about the row and column.
	cleared, placed bool
}

func newAudit(t *table.Table, words *label.Vocabulary, opts Options) *audit {
	a := &audit{Table: t, opts: opts, words: words, width: len(t.Columns), accepted: acceptedChecks(t.Checks)}
	t.Checks, t.Flags, t.Coverage = []table.Check{}, nil, table.Coverage{}
	for i := range t.Rows {
		if row := &t.Rows[i]; !row.Fixed && row.Kind != table.Header && row.Kind != table.Section {
			row.Kind = table.Data
		}
	}
	a.slots = make([]slot, len(t.Rows)*a.width)
	for i := range t.Cells {
		c := &t.Cells[i]
		undoRepair(c)
		c.Value, c.Unit, c.Date, c.Covered, c.Flags = "", "", "", false, nil
		if c.Row >= 0 && c.Row < len(t.Rows) && c.Col >= 0 && c.Col < a.width {
			a.slots[c.Row*a.width+c.Col] = slot{Cell: c, figure: parse(c, c.Text)}
		}
	}
	return a
}

func (a *audit) isHeader(row int) bool {
	return a.Rows[row].Kind == table.Header || row < a.HeaderRows && !a.Rows[row].Fixed
}

// column yields the slots of a column that hold a cell, below the header.
func (a *audit) column(col int) func(yield func(*slot) bool) {
	return func(yield func(*slot) bool) {
		for row := range a.Rows {
			if s := &a.slots[row*a.width+col]; s.Cell != nil && !a.isHeader(row) && !yield(s) {
				return
			}
		}
	}
}

func (a *audit) row(row int) []slot { return a.slots[row*a.width : (row+1)*a.width] }

func (a *audit) position(at int) table.Position {
	return table.Position{Row: at / a.width, Col: at % a.width}
}
