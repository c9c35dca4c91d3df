package export

import (
	"context"
	_ "embed" // for the template
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

//go:embed report.html.tmpl
var reportSource string

// The template is parsed on first use, which spares every other format the time.
var reportTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("report").Funcs(template.FuncMap{
		"visible": plaintext.Visible,
		"printed": plaintext.Printed,
		"count":   plaintext.Count,
		"words":   func(s table.Status) string { return strings.ReplaceAll(string(s), "_", " ") },
	}).Parse(reportSource))
})

// passedShown is how many passed checks a report lists before it folds them away.
const passedShown = 12

type report struct {
	*table.Document
	Concerns                 []string
	Sections                 []reportTable
	Flagged, Failed, Settled int
	// Uncropped counts the cells that are listed without a picture.
	Uncropped int
}

type reportTable struct {
	*table.Table
	Number       int
	Where        string
	Verdict      string
	Concern      string
	Surroundings []string
	// Open holds the failed and the accepted checks.
	Open, Passed []table.Check
	Lines        []reportRow
	Exhibits     []*exhibit
}

// FoldPassed reports whether the passed checks are too many to show at once.
func (t reportTable) FoldPassed() bool { return len(t.Passed) > passedShown }

type reportRow struct {
	Kind   table.RowKind
	Number int
	Cells  []reportCell
}

type reportCell struct {
	*table.Cell
	Indent int
	// Right is true of a figure, and of all else in a column of figures.
	Right   bool
	Exhibit *exhibit
}

// writeReport writes one self-contained page. pictures may be nil.
func writeReport(ctx context.Context, w io.Writer, doc *table.Document, pictures Pictures) error {
	r := report{Document: doc, Concerns: documentConcerns(doc, true)}
	var exhibits []*exhibit
	for i := range doc.Tables {
		section := r.section(&doc.Tables[i], i+1)
		r.Sections, exhibits = append(r.Sections, section), append(exhibits, section.Exhibits...)
	}
	r.Uncropped = addCrops(ctx, doc, exhibits, pictures)
	if err := ctx.Err(); err != nil {
		return err
	}
	return reportTemplate().Execute(w, r)
}

func (r *report) section(t *table.Table, number int) reportTable {
	s := reportTable{
		Table: t, Number: number, Concern: reasons(t.Flags), Surroundings: surroundings(t),
		Lines: make([]reportRow, len(t.Rows)),
	}
	_, s.Verdict, _ = strings.Cut(verdict(t), ": ")
	if len(t.Pages) > 0 {
		s.Where = pagesOf(t.Pages)
	}
	for _, check := range t.Checks {
		if check.Status == table.Passed {
			s.Passed = append(s.Passed, check)
			continue
		}
		s.Open = append(s.Open, check)
		if check.Status == table.Failed {
			r.Failed++
		}
	}
	for row := range s.Lines {
		s.Lines[row] = reportRow{Kind: t.Rows[row].Kind, Number: row}
	}
	figures := plaintext.FigureColumns(t)
	for i := range t.Cells {
		cell := reportCell{Cell: &t.Cells[i]}
		cell.Right = cell.Value != "" || cell.ColSpan == 1 && figures[cell.Col]
		if cell.Col == 0 {
			cell.Indent = t.Rows[cell.Row].Indent
		}
		if cell.Exhibit = r.exhibit(t, cell.Cell); cell.Exhibit != nil {
			cell.Exhibit.ID = fmt.Sprintf("t%d-r%d-c%d", number, cell.Row, cell.Col)
			s.Exhibits = append(s.Exhibits, cell.Exhibit)
		}
		s.Lines[cell.Row].Cells = append(s.Lines[cell.Row].Cells, cell)
	}
	slices.SortStableFunc(s.Exhibits, flaggedFirst)
	return s
}

// exhibit is nil for a cell that is neither flagged nor changed by a person.
func (r *report) exhibit(t *table.Table, c *table.Cell) *exhibit {
	e := &exhibit{Cell: c, in: t, Column: columnName(t, c.Col)}
	if c.Review != nil {
		r.Settled++
	}
	switch {
	case len(c.Flags) > 0:
		r.Flagged++
		e.Note = doubt(c)
	case c.Review == nil || c.Review.Verdict == table.Confirmed:
		return nil
	default:
		day, _, _ := strings.Cut(c.Review.At, "T")
		did := map[table.Verdict]string{table.Corrected: "Corrected", table.Illegible: "Marked illegible"}[c.Review.Verdict]
		e.Note = fmt.Sprintf("%s by %s on %s. It was read as “%s”.", did, c.Review.By, day, c.Review.Was)
	}
	return e
}
