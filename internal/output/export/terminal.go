package export

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	pretty "github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"

	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

const (
	// textWidth is where a long text wraps, and headingWidth a heading over figures.
	textWidth    = 44
	headingWidth = 16
	// mostPassed and mostCells bound the lists under a table.
	mostPassed = 8
	mostCells  = 20
	flagMark   = "? "
)

func (b book) writeTerminal(w io.Writer) error {
	out := bufio.NewWriter(w)
	say := func(mark string, lines ...string) {
		for _, line := range lines {
			fmt.Fprintln(out, mark+plaintext.Line(line))
		}
	}
	if len(b.excerpts) == 0 {
		say("", b.name+": no table was found")
	}
	for i, s := range b.excerpts {
		if i > 0 {
			say("", "")
		}
		say("", b.name+": "+s.caption())
		fmt.Fprintln(out, b.drawn(s.Table))
		if s.Scale != "" {
			say("", s.Scale)
		}
		say("", verdict(s.Table))
		say("  ✓ ", passedChecks(s.Table)...)
		say("  ✗ ", concerns(s.Table, mostCells)...)
	}
	say("✗ ", b.notes...)
	return out.Flush()
}

func passedChecks(t *table.Table) []string {
	var lines []string
	for _, check := range t.Checks {
		switch check.Status {
		case table.Passed:
			lines = append(lines, check.Message)
		case table.Accepted:
			lines = append(lines, "accepted as printed: "+check.Message)
		}
	}
	if len(lines) > mostPassed+1 {
		return append(lines[:mostPassed:mostPassed], fmt.Sprintf("and %d more", len(lines)-mostPassed))
	}
	return lines
}

// drawn shows a span's text once, in its first position.
func (b book) drawn(t *table.Table) string {
	drawing := pretty.NewWriter()
	drawing.SetStyle(pretty.StyleLight)
	drawing.Style().Format.Header = text.FormatDefault
	var header pretty.Row
	var columns []pretty.ColumnConfig
	figures := plaintext.FigureColumns(t)
	for col, name := range headerLine(t) {
		width, align := textWidth, text.AlignLeft
		if figures[col] {
			width, align = headingWidth, text.AlignRight
		}
		header = append(header, wrapped(plaintext.Line(name), width))
		columns = append(columns, pretty.ColumnConfig{Number: col + 1, Align: align, AlignHeader: align})
	}
	drawing.SetColumnConfigs(columns)
	if t.HeaderRows > 0 {
		drawing.AppendHeader(header)
	}
	for row, cells := range t.Grid() {
		if row < t.HeaderRows {
			continue
		}
		if isSum(t.Rows[row].Kind) && row > t.HeaderRows {
			drawing.AppendSeparator()
		}
		line := make(pretty.Row, len(cells))
		for col, c := range cells {
			if line[col] = ""; c != nil && c.Col == col && max(c.Row, t.HeaderRows) == row {
				line[col] = b.shown(c, t.Rows[row].Indent)
			}
		}
		drawing.AppendRow(line)
	}
	return drawing.Render()
}

func (b book) shown(c *table.Cell, indent int) string {
	shown := wrapped(plaintext.Visible(b.joiner.Text(c)), textWidth)
	if len(c.Flags) > 0 {
		shown = flagMark + shown
	}
	if c.Col == 0 {
		shown = strings.Repeat("  ", indent) + shown
	}
	return shown
}

func wrapped(s string, width int) string {
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		if len(line) > width {
			lines[i] = text.WrapSoft(line, width)
		}
	}
	return strings.Join(lines, "\n")
}
