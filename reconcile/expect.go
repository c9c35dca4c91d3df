package reconcile

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/shopspring/decimal"
	"golang.org/x/text/unicode/norm"

	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/table"
)

// checkExpectations compares the document with the row count and totals given
// from outside. One table may meet an expectation, or all of them together.
func checkExpectations(audits []*audit, opts Options) {
	if len(audits) == 0 || opts.ExpectRows == nil && len(opts.ExpectTotals) == 0 {
		return
	}
	largest := largest(audits)
	if opts.ExpectRows != nil {
		expectRows(audits, largest, *opts.ExpectRows)
	}
	for _, name := range slices.Sorted(maps.Keys(opts.ExpectTotals)) {
		if want, err := decimal.NewFromString(opts.expectedTotal(name)); err == nil {
			expectTotal(audits, largest, name, want)
		}
	}
}

func expectRows(audits []*audit, largest *audit, want int) {
	holder, rows := "The document", 0
	for _, a := range audits {
		rows += len(a.dataRows())
	}
	if len(largest.dataRows()) == want || len(audits) == 1 {
		holder, rows = "The table", len(largest.dataRows())
	}
	c := countCheck("expected_rows", want, rows)
	c.Message = fmt.Sprintf("%s has %s; the expected number is %d", holder, plaintext.Count(rows, "data row"), want)
	largest.report(c)
}

// columnSum is the sum of the data rows of one column.
type columnSum struct {
	*audit
	sum   decimal.Decimal
	cells []table.Position
}

func expectTotal(audits []*audit, largest *audit, name string, want decimal.Decimal) {
	var sums []columnSum
	var all decimal.Decimal
	for _, a := range audits {
		if col := a.columnNamed(name); col >= 0 {
			sums = append(sums, a.columnSum(col))
			all = all.Add(sums[len(sums)-1].sum)
		}
	}
	if i := slices.IndexFunc(sums, func(s columnSum) bool { return s.sum.Equal(want) }); i >= 0 && !all.Equal(want) {
		sums, all = sums[i:i+1], want
	}
	places := max(-want.Exponent(), -all.Exponent(), 0)
	c := table.Check{Kind: "expected_total", Status: table.Passed, Printed: want.StringFixed(places), Computed: all.StringFixed(places)}
	c.Message = fmt.Sprintf("%s: the data rows add up to %s; the expected total is %s", name, c.Computed, c.Printed)
	if !all.Equal(want) || len(sums) == 0 {
		c.Status, c.Difference = table.Failed, want.Sub(all).StringFixed(places)
	}
	if len(sums) == 0 {
		names := make([]string, largest.width)
		for col := range names {
			names[col] = largest.columnName(col)
		}
		c.Message = fmt.Sprintf("No column is named %q, whose total should be %s; the columns are %s", name, c.Printed, strings.Join(names, ", "))
		largest.report(c)
	}
	for _, s := range sums {
		c.Cells = s.cells
		s.report(c)
		for _, at := range s.cells {
			cell := s.row(at.Row)[at.Col]
			cell.Covered = cell.Covered || c.Status == table.Passed
		}
	}
}

// columnNamed matches a whole name, or else the lowest heading.
func (a *audit) columnNamed(name string) int {
	fold := func(text string) string { return strings.ToLower(norm.NFC.String(wording.OneLine(text))) }
	name = fold(name)
	if col := slices.IndexFunc(a.Columns, func(c table.Column) bool { return fold(c.Name) == name }); col >= 0 {
		return col
	}
	return slices.IndexFunc(a.Columns, func(c table.Column) bool { return strings.HasSuffix(fold(c.Name), ": "+name) })
}

func (a *audit) columnSum(col int) columnSum {
	s := columnSum{audit: a}
	for _, row := range a.dataRows() {
		if cell := a.row(row)[col]; cell.Cell != nil && cell.Value != "" {
			s.sum, s.cells = s.sum.Add(decimal.RequireFromString(cell.Value)), append(s.cells, table.Position{Row: row, Col: col})
		}
	}
	return s
}
