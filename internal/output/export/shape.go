package export

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

// The names of the columns that options add.
const (
	fileColumn  = "source_file"
	pageColumn  = "source_page"
	flagsColumn = "flags"
)

// shaped gives a copy with the rows and the added columns that the options ask
// for. A table that is to be combined with others takes its context along.
func (s excerpt) shaped(opts Options, combined bool) excerpt {
	t := *s.Table
	s.like, s.Table = likeness(&t), &t
	adds := combined || opts.SourceColumns || opts.FlagsColumn
	if adds || opts.DataOnly {
		t.Columns, t.Cells = slices.Clone(t.Columns), slices.Clone(t.Cells)
	}
	if opts.DataOnly {
		keepData(&t)
	}
	if !adds {
		return s
	}
	grid := t.Grid()
	if combined {
		for _, field := range t.Context {
			addColumn(&t, grid, contextName(&t, field.Label), func([]*table.Cell) string { return field.Value })
		}
		if t.Scale != "" {
			addColumn(&t, grid, contextName(&t, "scale"), func([]*table.Cell) string { return t.Scale })
		}
	}
	if combined || opts.SourceColumns {
		addColumn(&t, grid, fileColumn, func([]*table.Cell) string { return s.file })
	}
	if opts.SourceColumns {
		addColumn(&t, grid, pageColumn, func(row []*table.Cell) string { return strconv.Itoa(pageOf(row)) })
	}
	if opts.FlagsColumn {
		addColumn(&t, grid, flagsColumn, s.flagsOf)
	}
	slices.SortStableFunc(t.Cells, byPosition)
	return s
}

func byPosition(a, b table.Cell) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) }

// contextName keeps a statement's "Date" apart from the column of that name.
func contextName(t *table.Table, label string) string {
	if slices.ContainsFunc(t.Columns, func(c table.Column) bool { return plaintext.Key(c.Name) == plaintext.Key(label) }) {
		return label + " (context)"
	}
	return label
}

// pageOf goes by the last page, since a span may have begun on an earlier one.
func pageOf(row []*table.Cell) int {
	page := 0
	for _, c := range row {
		if c != nil {
			page = max(page, c.Page)
		}
	}
	return page
}

func (s excerpt) flagsOf(row []*table.Cell) string {
	var said []string
	if flags := slices.Concat(s.Flags, s.pageFlags[pageOf(row)]); len(flags) > 0 {
		said = append(said, reasons(flags))
	}
	for col, c := range row {
		if c != nil && c.Col == col && len(c.Flags) > 0 {
			said = append(said, columnName(s.Table, col)+": "+doubt(c))
		}
	}
	return strings.Join(said, " ")
}

// addColumn adds a last column, and leaves the cells to be sorted.
func addColumn(t *table.Table, grid [][]*table.Cell, name string, text func(row []*table.Cell) string) {
	col := len(t.Columns)
	t.Columns = append(t.Columns, table.Column{Name: name})
	for row, cells := range grid {
		c := table.Cell{Row: row, Col: col, RowSpan: 1, ColSpan: 1, Page: pageOf(cells), Confidence: 1}
		switch {
		case row >= t.HeaderRows:
			c.Text = text(cells)
		case row == 0:
			c.Text, c.RowSpan = name, t.HeaderRows
		default:
			continue
		}
		t.Cells = append(t.Cells, c)
	}
}

// keepData drops the rows under the header that are no data. A span keeps those
// of its rows that stay.
func keepData(t *table.Table) {
	var rows []table.Row
	// before holds, by row, how many rows above it stay.
	before := make([]int, len(t.Rows)+1)
	for i, row := range t.Rows {
		if i < t.HeaderRows || row.Kind == table.Data {
			rows = append(rows, row)
		}
		before[i+1] = len(rows)
	}
	for i := range t.Cells {
		c := &t.Cells[i]
		end := before[min(c.Row+max(c.RowSpan, 1), len(t.Rows))]
		c.Row, c.RowSpan = before[c.Row], end-before[c.Row]
	}
	t.Cells = slices.DeleteFunc(t.Cells, func(c table.Cell) bool { return c.RowSpan == 0 })
	slices.SortStableFunc(t.Cells, byPosition)
	t.Rows, t.Checks = rows, slices.Clone(t.Checks)
	for i := range t.Checks {
		check := &t.Checks[i]
		check.Target, check.Cells, check.Suspects = nil, nil, nil
	}
}
