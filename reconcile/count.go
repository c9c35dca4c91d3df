package reconcile

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/crossfoot/crossfoot/internal/figure"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/reconcile/internal/label"
	"github.com/crossfoot/crossfoot/table"
)

const wholeNumber = `(\d{1,3}(?:[,.'’ \x{a0}\x{202f}]\d{3})+|\d{1,9})`

var (
	countFirst   = regexp.MustCompile(`^[\s*=-]*` + wholeNumber + `\s*(\pL\D{2,40})$`)
	countLast    = regexp.MustCompile(`^(\D{3,50}?)[\s:=.]+` + wholeNumber + `[\s*.]*$`)
	countBracket = regexp.MustCompile(`[(:,]\s*` + wholeNumber + `\s+([^\d()]{3,30})\)?$`)
)

// printedCount reads "37 records listed", "Anzahl: 25" or "Total (52 items)".
func (a *audit) printedCount(line string) (n int, ok bool) {
	var number, words string
	if m := countFirst.FindStringSubmatch(line); m != nil {
		number, words = m[1], m[2]
	} else if m := countBracket.FindStringSubmatch(line); m != nil {
		number, words = m[1], m[2]
	} else if m := countLast.FindStringSubmatch(line); m != nil {
		number, words = m[2], m[1]
		if role := a.words.Read(words); role.Has(label.Count) && len(label.Words(words)) <= 3 && strings.Contains(line, ":") {
			words = "records"
		}
	}
	const maxWords = 4
	named := a.words.Read(words).Has(label.Records) || a.Source == page.SourceOCR && words != "" && a.words.Mentions(words, label.Records)
	if !named || len(label.Words(words)) > maxWords {
		return 0, false
	}
	n, err := strconv.Atoi(strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, number))
	return n, err == nil
}

// checkPrintedCount compares the rows with a count printed in or near the table.
// The count may be for several tables in a row, of which this is the last.
func (a *audit) checkPrintedCount(earlier []*audit) {
	lines := slices.Concat(a.Nearby, a.Footnotes)
	for _, field := range a.Context {
		lines = append(lines, field.Label+": "+field.Value)
	}
	for row := max(0, len(a.Rows)-3); row < len(a.Rows); row++ {
		if kind := a.Rows[row].Kind; kind == table.Total || !a.isHeader(row) && !a.hasFigures(row) {
			lines = append(lines, a.rowLabel(row))
		}
	}
	var best *table.Check
	for _, line := range lines {
		line = oneLine(line)
		if printed, ok := a.printedCount(line); ok {
			if c, ok := a.compareCount(line, printed, earlier); ok && (best == nil || c.Status == table.Passed) {
				best = &c
			}
		}
	}
	if best != nil {
		a.report(*best)
	}
}

func (a *audit) compareCount(line string, printed int, earlier []*audit) (table.Check, bool) {
	rows := len(a.dataRows())
	for sum, i := rows, len(earlier)-1; i >= 0 && earlier[i].width == a.width && sum < printed; i-- {
		if sum += len(earlier[i].dataRows()); sum == printed {
			rows = sum
		}
	}
	c := countCheck("row_count", printed, rows)
	c.Message = fmt.Sprintf("The table has %s; the document says “%s”", plural(rows, "data row"), line)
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

func follows(previous, digits string) bool {
	x, errX := strconv.Atoi(previous)
	y, errY := strconv.Atoi(digits)
	return errX == nil && errY == nil && y == x+1
}

// checkSerials looks for gaps in a first column that numbers the rows. An unbroken
// run makes no check, since it confirms no figure.
func (a *audit) checkSerials() {
	if a.width == 0 {
		return
	}
	var cells []*slot
	var numbers []int
	steps := 0
	for s := range a.column(0) {
		if n, err := strconv.Atoi(s.figure.Digits); s.key && s.figure.Kind == figure.Number && err == nil {
			steps += count(len(numbers) > 0 && n == numbers[len(numbers)-1]+1)
			cells, numbers = append(cells, s), append(numbers, n)
		}
	}
	const fewest = 6
	breaks := len(numbers) - 1 - steps
	if steps < fewest || breaks > 2+steps/12 {
		return
	}
	for i := 1; i < len(numbers); i++ {
		switch step := numbers[i] - numbers[i-1]; {
		case step == 1:
		case i+1 < len(numbers) && numbers[i+1] == numbers[i-1]+2:
			if cells[i].Scanned {
				cells[i].raise(table.OutOfOrder)
			}
			i++
		case step > 1 && breaks <= 1+steps/20 && !cells[i].figure.Yearlike() && a.adjoin(cells[i-1].Row, cells[i].Row):
			a.reportGap(cells[i], numbers[i-1], numbers[i])
		}
	}
}

// adjoin reports whether nothing between two rows could account for a gap in their
// numbers: a new section, or a row whose number was not read.
func (a *audit) adjoin(above, below int) bool {
	return !slices.ContainsFunc(a.Rows[above+1:below], func(r table.Row) bool { return r.Kind != table.Carried })
}

func (a *audit) reportGap(s *slot, before, after int) {
	at := table.Position{Row: s.Row, Col: s.Col}
	c := countCheck("serial_gap", after, before+1)
	c.Target, c.Suspects = &at, []table.Position{at}
	c.Message = fmt.Sprintf("%s: the numbering goes from %d to %d in row %d, so %s may be missing",
		capitalised(a.columnName(s.Col)), before, after, s.Row, plural(after-before-1, "row"))
	if a.report(c) {
		s.raise(table.CheckFailed)
	}
}
