package export

import (
	"iter"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/output/xlsx"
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

// summary yields the lines one by one, since a ledger has a check for each of its rows.
func (b book) summary(yield func(summaryLine) bool) {
	more := true
	add := func(line summaryLine) {
		for rest, first := plaintext.Visible(line.message), true; more && (first || rest != ""); first = false {
			line.message, rest = xlsx.Fit(rest, xlsx.MostText)
			more = yield(line)
		}
	}
	add(summaryHeader)
	add(summaryLine{what: "file", message: b.name})
	for _, note := range b.notes {
		add(summaryLine{what: "file", status: needsReview, message: note})
	}
	if len(b.excerpts) == 0 {
		add(summaryLine{what: "file", message: "No table was found."})
	}
	for _, s := range b.excerpts {
		tab := s.tab()
		b.summarise(s, func(line summaryLine) {
			line.tab = tab
			add(line)
		})
	}
	if slices.ContainsFunc(b.excerpts, func(s excerpt) bool { return len(s.Checks) > 0 }) {
		add(summaryLine{what: "note", message: numbering})
	}
}

func (b book) addSummary(x *xlsx.Workbook, rows int) {
	next, stop := iter.Pull(b.summary)
	defer stop()
	x.Add(xlsx.Sheet{Tab: summaryTab, Widths: []int{10, 18, 14, 8, 18, 14, 14, 12, 110}, Rows: rows, Frozen: 1}, func(cells []xlsx.Cell, row int) []xlsx.Cell {
		line, _ := next()
		for col, text := range []string{line.tab, line.what, line.status, line.at, line.from, line.printed, line.computed, line.difference, line.message} {
			style := marked(row == 0, line.status == needsReview || line.status == string(table.Failed))
			style.Bold = row == 0 || line.what == "table"
			cell := textCell(text, style)
			switch {
			case col == messageColumn:
				cell.Style.Align, cell.Style.Indent = "left", 1
			case col >= firstFigure:
				style.Align = "right"
				cell = numberCell(&table.Cell{Text: text, Value: text}, style)
			}
			cell.Col = col
			cells = append(cells, cell)
		}
		return cells
	})
}

const needsReview = "needs review"

// summarise puts what needs a person before what passed.
func (b book) summarise(s excerpt, add func(summaryLine)) {
	add(summaryLine{what: "table", status: spaced(string(s.Status)), message: s.caption() + "; " + verdict(s.Table)})
	for _, line := range surroundings(s.Table) {
		add(summaryLine{what: "context", message: line})
	}
	if len(s.Flags) > 0 {
		add(summaryLine{what: "whole table", status: needsReview, message: reasons(s.Flags)})
	}
	for _, check := range s.Checks {
		if check.Status == table.Failed {
			add(lineOf(check))
		}
	}
	for i := range s.Cells {
		c := &s.Cells[i]
		if len(c.Flags) > 0 {
			add(summaryLine{what: "flagged cell", status: needsReview, at: xlsx.Address(c.Row, c.Col), message: doubt(c)})
		}
		if len(c.Text) > xlsx.MostText/2 {
			if _, rest := b.fitted(c); rest != "" {
				add(summaryLine{what: "rest of a text", at: xlsx.Address(c.Row, c.Col), message: rest})
			}
		}
	}
	for _, check := range s.Checks {
		if check.Status != table.Failed {
			add(lineOf(check))
		}
	}
}

func lineOf(check table.Check) summaryLine {
	line := summaryLine{"", spaced(check.Kind), string(check.Status), "", ranges(check.Cells), check.Printed, check.Computed, check.Difference, check.Message}
	if check.Target != nil {
		line.at = xlsx.Address(check.Target.Row, check.Target.Col)
	}
	return line
}

func spaced(name string) string { return strings.ReplaceAll(name, "_", " ") }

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
		run := xlsx.Address(first.Row, first.Col)
		if last := cells[length-1]; length > 1 {
			run += ":" + xlsx.Address(last.Row, last.Col)
		}
		runs, cells = append(runs, run), cells[length:]
	}
	if len(cells) > 0 {
		runs = append(runs, "…")
	}
	return strings.Join(runs, ", ")
}
