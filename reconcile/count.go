package reconcile

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

const wholeNumber = `(\d{1,3}(?:[,.'’ \x{a0}\x{202f}]\d{3})+|\d{1,9})`

var (
	countFirst = regexp.MustCompile(`^(?:(\D{0,40})[\s(])?[*=]*` + wholeNumber + `\s*(\pL[^\d()]{2,40})\)?$`)
	countLast  = regexp.MustCompile(`^(\D{3,50}?)[\s:=.(]+` + wholeNumber + `[\s*.)]*$`)
	countOfAll = regexp.MustCompile(`^\D*(?:1\s*(?:-|–|\pL+)\s*)?(\d+) \pL+ (\d+)(\D*)$`)
)

// printedCount reads "37 records listed", "Anzahl: 25" or "Total (52 items)". A count
// in the middle of a sentence is loose: it may be of something else.
func (a *audit) printedCount(line string) (n int, loose, ok bool) {
	if !hasDigit(line) {
		return 0, false, false
	}
	if folio, ok := lexicon.FindPageNumber(line); ok {
		line = strings.TrimSpace(line[:folio.From] + line[folio.To:])
	}
	if m := countOfAll.FindStringSubmatch(line); m != nil && m[1] == m[2] {
		line = m[1] + m[3]
	}
	if m := countFirst.FindStringSubmatch(line); m != nil && a.namesRecords(m[3], 4) && !a.words.Read(line).Has(lexicon.Rate) {
		n, ok = wholeValue(m[2])
		before := []rune(" " + strings.TrimSpace(m[1]))
		return n, unicode.IsLetter(before[len(before)-1]) && !a.words.Read(m[1]).Has(lexicon.Total), ok
	}
	if m := countLast.FindStringSubmatch(line); m != nil {
		counts := a.words.Read(m[1]).Has(lexicon.Count) && len(lexicon.Words(m[1])) <= 3 && strings.ContainsAny(line, ":=")
		if counts || a.namesRecords(m[1], 5) && !a.words.Read(line).Has(lexicon.Rate) {
			n, ok = wholeValue(m[2])
		}
	}
	return n, false, ok
}

func (a *audit) namesRecords(text string, maxWords int) bool {
	return len(lexicon.Words(text)) <= maxWords &&
		(a.words.Read(text).Has(lexicon.Records) || a.Source == page.SourceOCR && a.words.Mentions(text, lexicon.Records))
}

func wholeValue(printed string) (int, bool) {
	n, err := strconv.Atoi(strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, printed))
	return n, err == nil
}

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
		line = oneLine(line)
		if printed, loose, ok := a.printedCount(line); ok {
			if c, ok := a.compareCount(line, printed, loose, earlier); ok && (best == nil || c.Status == table.Passed) {
				best = &c
			}
		}
	}
	if best != nil {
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
	c.Message = fmt.Sprintf("The table has %s; the document says “%s”", plural(rows, "data row"), line)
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
