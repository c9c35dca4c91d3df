// Package meaning says what the pieces of a table are: which rows are headings
// and sections, what each column is called, how deep a label is indented, and
// what the text around the table says about it.
//
// It never moves a figure. Totals are left to package reconcile, which can tell
// them by their arithmetic.
package meaning

import (
	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/table"
)

// Describe gives a table its columns, its rows and what is printed around it.
func Describe(t *grids.Table) table.Table {
	out := table.Table{HeaderRows: t.Header, Columns: columns(&t.Grid), Rows: rows(&t.Grid)}
	surroundings(t, &out)
	return out
}
