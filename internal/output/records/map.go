package records

import (
	"slices"

	"github.com/shopspring/decimal"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

// Kind is a kind of document whose columns are found by what they hold, not by their headings.
type Kind string

// The kinds.
const (
	Statement Kind = "statement"
	Invoice   Kind = "invoice"
)

var kinds = map[Kind]struct {
	fields []string
	read   func([]*source, calendars)
	// lacks is what is said of a table that gives no records.
	lacks string
}{
	Statement: {[]string{"date", "description", "amount", "balance"}, readStatement, "no movements were found; they need a date and an amount"},
	Invoice:   {[]string{"number", "date", "description", "quantity", "price", "amount", "net", "tax", "total"}, readInvoice, "no lines with amounts were found"},
}

// Mapped is the records of one of a document's tables, as [Schema.Apply] gives them.
type Mapped struct {
	Index    int
	Table    table.Table
	Problems []Problem
	// Span is set on the first list of a statement that has no running balance, and adds up.
	Span *Span
}

// Span is the balances that a statement leads from and to, as their holder sees them.
type Span struct{ Opening, Closing decimal.Decimal }

// Map gives the records of the tables that the schema is meant for. The schema must be valid.
func (s *Schema) Map(doc *table.Document, joiner *plaintext.Joiner) []Mapped {
	if s.Of == "" {
		return s.MapOnly(s.Pick(doc.Tables), doc, joiner)
	}
	sources := s.read(doc, joiner)
	var mapped []Mapped
	for _, source := range sources {
		if source.used {
			mapped = append(mapped, source.result)
		}
	}
	if len(mapped) == 0 && len(sources) > 0 {
		mapped = append(mapped, s.resultOf(slices.MaxFunc(sources, func(a, b *source) int { return len(a.Cells) - len(b.Cells) })))
	}
	return mapped
}

// MapOnly gives the records of some tables. The others may still prove them.
func (s *Schema) MapOnly(chosen []int, doc *table.Document, joiner *plaintext.Joiner) []Mapped {
	mapped, sources := make([]Mapped, len(chosen)), s.read(doc, joiner)
	for n, i := range chosen {
		if mapped[n].Index = i; s.Of == "" {
			mapped[n].Table, mapped[n].Problems = s.Apply(&doc.Tables[i], joiner)
		} else {
			mapped[n] = s.resultOf(sources[i])
		}
	}
	return mapped
}

func (s *Schema) read(doc *table.Document, joiner *plaintext.Joiner) []*source {
	if s.Of == "" || len(doc.Tables) == 0 {
		return nil
	}
	sources := newSources(doc.Tables, kinds[s.Of].fields, lexicon.New(s.Labels), joiner)
	kinds[s.Of].read(sources, newCalendars(doc))
	return sources
}

func (s *Schema) resultOf(source *source) Mapped {
	if !source.used {
		source.fail(Headers, kinds[s.Of].lacks)
	}
	return source.result
}

// recordTable gives t with a header of field names and no records yet. Its checks lose their positions.
func recordTable(t *table.Table, names []string) table.Table {
	out := *t
	out.HeaderRows, out.Rows = 1, []table.Row{{Kind: table.Header}}
	out.Columns, out.Cells, out.Checks = nil, nil, slices.Clone(t.Checks)
	for i := range out.Checks {
		check := &out.Checks[i]
		check.Target, check.Cells, check.Suspects = nil, nil, nil
	}
	for col, name := range names {
		out.Columns = append(out.Columns, table.Column{Name: name})
		out.Cells = append(out.Cells, table.Cell{Col: col, RowSpan: 1, ColSpan: 1, Page: firstPage(t), Text: name, Confidence: 1})
	}
	return out
}

func addRecord(t *table.Table, kind table.RowKind, page int, cells []table.Cell) {
	for col, c := range cells {
		c.Row, c.Col, c.RowSpan, c.ColSpan, c.Page = len(t.Rows), col, 1, 1, page
		t.Cells = append(t.Cells, c)
	}
	t.Rows = append(t.Rows, table.Row{Kind: kind})
}

func firstPage(t *table.Table) int { return append(slices.Clip(t.Pages), 0)[0] }

func pageOf(t *table.Table, grid [][]*table.Cell, row int) int {
	for _, c := range grid[row] {
		if c != nil && c.Row == row {
			return c.Page
		}
	}
	return firstPage(t)
}
