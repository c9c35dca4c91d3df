package reconcile

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
	"github.com/crossfoot/crossfoot/table"
)

// checkPrintedCount compares the rows with a count printed in or near the table.
// The count may be for several tables in a row, of which this is the last.
func (a *audit) checkPrintedCount(earlier []*audit) {
	lines := a.surroundings()
	for row := max(0, len(a.Rows)-3); row < len(a.Rows); row++ {
		if kind := a.Rows[row].Kind; kind == table.Total || !a.isHeader(row) && !a.hasFigures(row) {
			lines = append(lines, a.rowLabel(row))
		}
	}
	var best *table.Check
	for _, line := range lines {
		line = wording.OneLine(line)
		if printed, loose, ok := wording.StatedCount(line, a.words, a.Source == page.SourceOCR); ok {
			if c, ok := a.compareCount(line, printed, loose, earlier); ok && (best == nil || c.Status == table.Passed) {
				best = &c
			}
		}
	}
	// A receipt counts the pieces that were sold, of which a line may have many.
	if best != nil && (best.Status == table.Passed || !a.isReceipt()) {
		a.report(*best)
	}
}

func (a *audit) compareCount(line string, printed int, loose bool, earlier []*audit) (table.Check, bool) {
	rows := len(a.dataRows())
	for sum, i := rows, len(earlier)-1; i >= 0 && earlier[i].width == a.width && sum < printed; i-- {
		if sum += len(earlier[i].dataRows()); sum == printed {
			rows = sum
		}
	}
	c := countCheck("row_count", printed, rows)
	c.Message = fmt.Sprintf("The table has %s; the document says “%s”", plaintext.Count(rows, "data row"), line)
	if loose {
		return c, abs(int64(printed-rows)) <= int64(1+rows/10)
	}
	// A number far from the rows' counts something else, such as a firm's staff.
	return c, printed <= 3*rows+3 && rows <= 2*printed+3
}

func countCheck(kind string, printed, computed int) table.Check {
	c := table.Check{Kind: kind, Status: table.Passed, Printed: strconv.Itoa(printed), Computed: strconv.Itoa(computed)}
	if printed != computed {
		c.Status, c.Difference = table.Failed, strconv.Itoa(printed-computed)
	}
	return c
}

// isReceipt reports whether a table has no headings, and goes on from its total to how that was paid.
func (a *audit) isReceipt() bool {
	total := slices.IndexFunc(a.Rows, func(r table.Row) bool { return r.Kind == table.Total })
	return a.HeaderRows == 0 && total >= 0 && slices.ContainsFunc(a.grid.Rows[total:], func(l relation.Line) bool { return a.words.Holds(l.Key, lexicon.Paid) })
}
