package export

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/plain"
	"github.com/crossfoot/crossfoot/table"
)

const summaryTab = "Checks"

// summaryLine is one row of the summary sheet.
type summaryLine struct {
	tab, what, status, at         string
	printed, computed, difference string
	message                       string
}

var summaryHeader = summaryLine{"Sheet", "What", "Status", "Cell", "Printed", "Computed", "Difference", "Message"}

func (b book) xlsxSummary(x *workbook) {
	x.addSheet(summaryTab)
	lines := []summaryLine{summaryHeader, {what: "file", message: b.name}}
	for _, note := range b.notes {
		lines = append(lines, summaryLine{what: "file", status: needsReview, message: note})
	}
	if len(b.sheets) == 0 {
		lines = append(lines, summaryLine{what: "file", message: "No table was found."})
	}
	for _, s := range b.sheets {
		lines = append(lines, summaryOf(s)...)
	}
	for row, line := range lines {
		l := look{header: row == 0, bold: row == 0 || line.what == "table", flagged: line.status == needsReview || line.status == string(table.Failed)}
		for col, text := range []string{line.tab, line.what, line.status, line.at, line.printed, line.computed, line.difference, line.message} {
			if isFigure := row > 0 && col >= 4 && col <= 6 && text != ""; isFigure {
				figure := l
				figure.format = numberFormat(&table.Cell{Text: text, Value: text})
				x.number(row, col, text, figure)
			} else {
				x.text(row, col, plain.Visible(text), l)
			}
		}
	}
	widths := []int{10, 18, 14, 8, 14, 14, 12, 110}
	for col, width := range widths {
		x.setWidth(col, width)
	}
	x.fitRows(func(_, col int) int { return widths[col] })
	x.freeze(1)
}

const needsReview = "needs review"

// summaryOf puts what needs a person before what passed.
func summaryOf(s sheet) []summaryLine {
	spaced := func(name string) string { return strings.ReplaceAll(name, "_", " ") }
	lines := []summaryLine{{what: "table", status: spaced(string(s.Status)), message: s.caption() + "; " + verdict(s.Table)}}
	for _, line := range surroundings(s.Table) {
		lines = append(lines, summaryLine{what: "context", message: line})
	}
	if len(s.Flags) > 0 {
		lines = append(lines, summaryLine{what: "whole table", status: needsReview, message: reasons(s.Flags)})
	}
	var open, passed []summaryLine
	for _, check := range s.Checks {
		line := summaryLine{"", spaced(check.Kind), string(check.Status), "", check.Printed, check.Computed, check.Difference, check.Message}
		if check.Target != nil {
			line.at = address(check.Target.Row, check.Target.Col)
		}
		if check.Status == table.Failed {
			open = append(open, line)
		} else {
			passed = append(passed, line)
		}
	}
	for i := range s.Cells {
		if c := &s.Cells[i]; len(c.Flags) > 0 {
			open = append(open, summaryLine{what: "flagged cell", status: needsReview, at: address(c.Row, c.Col), message: doubt(c)})
		}
	}
	lines = slices.Concat(lines, open, passed)
	for i := range lines {
		lines[i].tab = s.tab()
	}
	return lines
}
