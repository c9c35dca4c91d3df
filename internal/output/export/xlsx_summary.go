package export

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

const summaryTab = "Checks"

// summaryLine is one row of the summary sheet.
type summaryLine struct {
	tab, what, status, at, from   string
	printed, computed, difference string
	message                       string
}

var summaryHeader = summaryLine{"Sheet", "What", "Status", "Cell", "From", "Printed", "Computed", "Difference", "Message"}

// The columns from Printed up to Message hold figures.
const firstFigure, messageColumn = 5, 8

const numbering = "Messages count the printed table's rows and columns from 0. Cell and From give addresses in this workbook."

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
	if slices.ContainsFunc(b.sheets, func(s sheet) bool { return len(s.Checks) > 0 }) {
		lines = append(lines, summaryLine{what: "note", message: numbering})
	}
	for row, line := range lines {
		l := look{header: row == 0, bold: row == 0 || line.what == "table", flagged: line.status == needsReview || line.status == string(table.Failed)}
		for col, text := range []string{line.tab, line.what, line.status, line.at, line.from, line.printed, line.computed, line.difference, line.message} {
			switch l := l; {
			case col < firstFigure:
				x.text(row, col, text, l)
			case col == messageColumn:
				l.indent = 1
				x.text(row, col, plaintext.Visible(text), l)
			default:
				l.align, l.format = "right", numberFormat(&table.Cell{Text: text, Value: text})
				x.number(row, col, text, l)
			}
		}
	}
	widths := []int{10, 18, 14, 8, 18, 14, 14, 12, 110}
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
		line := summaryLine{"", spaced(check.Kind), string(check.Status), "", ranges(check.Cells), check.Printed, check.Computed, check.Difference, check.Message}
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

// mostRanges is as many as are of use to the eye.
const mostRanges = 6

// ranges writes cells as a spreadsheet does: "B2:B7, B9".
func ranges(cells []table.Position) string {
	var runs []string
	for len(cells) > 0 && len(runs) < mostRanges {
		first, length := cells[0], 1
		for length < len(cells) && cells[length] == (table.Position{Row: first.Row + length, Col: first.Col}) {
			length++
		}
		for down := length > 1; !down && length < len(cells) && cells[length] == (table.Position{Row: first.Row, Col: first.Col + length}); {
			length++
		}
		run := address(first.Row, first.Col)
		if last := cells[length-1]; length > 1 {
			run += ":" + address(last.Row, last.Col)
		}
		runs, cells = append(runs, run), cells[length:]
	}
	if len(cells) > 0 {
		runs = append(runs, "…")
	}
	return strings.Join(runs, ", ")
}
