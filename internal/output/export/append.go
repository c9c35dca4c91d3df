package export

import (
	"slices"
	"strconv"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

// columnKeys names each column by its heading and unit, whatever their case and
// spacing. Equal headings are told apart by their order, and currencies by their sign.
func columnKeys(t *table.Table) []string {
	keys, seen := headerLine(t), map[string]int{}
	for col, name := range keys {
		key := plaintext.Key(name) + plaintext.Currencies(name)
		seen[key]++
		keys[col] = key + "/" + strconv.Itoa(seen[key])
	}
	return keys
}

// likeness is the same for tables with the same headings in any order. Tables
// without headings must have the same title too.
func likeness(t *table.Table) string {
	keys := columnKeys(t)
	slices.Sort(keys)
	if !slices.ContainsFunc(t.Columns, func(c table.Column) bool { return c.Name != "" }) {
		keys = append(keys, plaintext.Key(t.Title))
	}
	return strings.Join(keys, " ")
}

// appended makes one table of several, with one header row and every column that
// any of them has. label names a part in the messages of its checks.
func appended(parts []excerpt, label func(excerpt) string) excerpt {
	first := parts[0]
	whole := &table.Table{
		Pages: []int{}, Source: first.Source, Status: first.Status, Title: first.Title, Scale: first.Scale,
		HeaderRows: 1, Rows: []table.Row{{Kind: table.Header}}, Checks: []table.Check{},
	}
	at := appendColumns(whole, parts)
	for i, part := range parts {
		appendChecks(whole, part, at[i], label(part))
		appendRows(whole, part.Table, at[i])
		whole.Status = leastTrusted(whole.Status, part.Status)
		whole.Coverage.Figures += part.Coverage.Figures
		whole.Coverage.Covered += part.Coverage.Covered
		whole.Flags = union(whole.Flags, part.Flags)
		whole.Footnotes = union(whole.Footnotes, part.Footnotes)
		whole.Remarks = union(whole.Remarks, part.respelt)
		whole.Pages = union(whole.Pages, part.Pages)
		if part.Title != whole.Title {
			whole.Title = ""
		}
		if part.Scale != whole.Scale {
			whole.Scale = ""
		}
	}
	slices.Sort(whole.Pages)
	return excerpt{Table: whole, number: first.number, file: first.file}
}

func union[T comparable](have, more []T) []T {
	for _, item := range more {
		if !slices.Contains(have, item) {
			have = append(have, item)
		}
	}
	return have
}

// appendColumns gives, for each part and column, the column of the whole.
func appendColumns(whole *table.Table, parts []excerpt) [][]int {
	at, index := make([][]int, len(parts)), map[string]int{}
	for i, part := range parts {
		names := headerLine(part.Table)
		for col, key := range columnKeys(part.Table) {
			if _, ok := index[key]; !ok {
				index[key] = len(whole.Columns)
				whole.Cells = append(whole.Cells, table.Cell{
					Col: index[key], RowSpan: 1, ColSpan: 1, Page: slices.Concat(part.Pages, []int{1})[0], Text: names[col], Confidence: 1,
				})
				whole.Columns = append(whole.Columns, table.Column{Name: names[col]})
			}
			at[i] = append(at[i], index[key])
		}
		for _, c := range part.Cells {
			if c.Row < part.HeaderRows {
				heading := &whole.Cells[at[i][c.Col]]
				heading.Flags = union(heading.Flags, c.Flags)
			}
		}
	}
	return at
}

// appendRows fills the spans, since their columns may have come apart.
func appendRows(whole, part *table.Table, at []int) {
	for row, cells := range part.Grid()[part.HeaderRows:] {
		line := slices.Repeat([]table.Cell{{Page: pageOf(cells), Confidence: 1}}, len(whole.Columns))
		for col, c := range cells {
			if c != nil {
				line[at[col]] = *c
			}
		}
		for col := range line {
			c := &line[col]
			c.Row, c.Col, c.RowSpan, c.ColSpan = len(whole.Rows), col, 1, 1
		}
		whole.Cells = append(whole.Cells, line...)
		whole.Rows = append(whole.Rows, part.Rows[part.HeaderRows+row])
	}
}

// appendChecks comes before the part's rows are appended.
func appendChecks(whole *table.Table, part excerpt, at []int, label string) {
	moved := func(positions ...table.Position) (to []table.Position) {
		for _, p := range positions {
			to = append(to, table.Position{Row: p.Row - part.HeaderRows + len(whole.Rows), Col: at[p.Col]})
		}
		return to
	}
	for _, check := range part.Checks {
		check.Message = label + ": " + check.Message
		check.Cells, check.Suspects = moved(check.Cells...), moved(check.Suspects...)
		if check.Target != nil {
			check.Target = &moved(*check.Target)[0]
		}
		whole.Checks = append(whole.Checks, check)
	}
}
