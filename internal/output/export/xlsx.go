package export

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/xlsx"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

const (
	// exactDigits is what a spreadsheet's number holds. A longer figure stays text.
	exactDigits = 15
	// firstDate is the first that all spreadsheets agree on. An earlier one stays text.
	firstDate = "1900-03-01"
	// mostFrozen keeps a deep header from filling the window.
	mostFrozen = 8

	narrowest, widest = 9, 60

	flaggedColour, headerColour = "FFE699", "E7E6E6"
	// goesOn ends a text that is too long for one cell.
	goesOn = " [goes on in the sheet " + summaryTab + "]"
)

func (b book) writeXLSX(w io.Writer) error {
	summaryRows := 0
	for range b.summary {
		summaryRows++
	}
	rows, columns := summaryRows, 0
	for _, s := range b.excerpts {
		rows, columns = max(rows, len(s.Rows)), max(columns, len(s.Columns))
	}
	if rows > xlsx.MostRows || columns > xlsx.MostColumns {
		return fault.New(fault.Unsupported, "a sheet holds %d rows and %d columns, and this result needs %d and %d; write it as csv or long", xlsx.MostRows, xlsx.MostColumns, rows, columns)
	}
	x := xlsx.New(w)
	for _, s := range b.excerpts {
		b.addSheet(x, s)
	}
	b.addSummary(x, summaryRows)
	return x.Close()
}

func (s excerpt) tab() string { return "Table " + strconv.Itoa(s.number) }

func (b book) addSheet(x *xlsx.Workbook, s excerpt) {
	sheet := xlsx.Sheet{Tab: s.tab(), Widths: slices.Repeat([]int{narrowest}, len(s.Columns)), Rows: len(s.Rows), Frozen: min(s.HeaderRows, mostFrozen)}
	if s.Status == table.NeedsReview {
		sheet.Colour = flaggedColour
	}
	for i := range s.Cells {
		if c := &s.Cells[i]; c.ColSpan <= 1 {
			sheet.Widths[c.Col] = min(max(sheet.Widths[c.Col], utf8.RuneCountInString(b.joiner.Text(c))+3, len(c.Date)+3), widest)
		}
	}
	grid, figures := s.Grid(), plaintext.FigureColumns(s.Table)
	x.Add(sheet, func(cells []xlsx.Cell, row int) []xlsx.Cell {
		for col, c := range grid[row] {
			if c != nil && c.Row == row && c.Col == col {
				cell := b.xlsxCell(c, styleOf(s.Table, c, figures), row < s.HeaderRows)
				cell.Col, cell.RowSpan, cell.ColSpan, cell.Comment = col, c.RowSpan, c.ColSpan, plaintext.Visible(commentOn(c))
				cells = append(cells, cell)
			}
		}
		return cells
	})
}

func commentOn(c *table.Cell) string {
	switch {
	case len(c.Flags) > 0:
		return doubt(c)
	case c.Review != nil && c.Review.Verdict != table.Confirmed:
		return fmt.Sprintf("Changed by %s. It was read as \"%s\".", c.Review.By, c.Review.Was)
	}
	return ""
}

func marked(header, flagged bool) xlsx.Style {
	style := xlsx.Style{Bold: header, Wrap: header, Middle: header}
	if flagged {
		style.Fill = flaggedColour
	} else if header {
		style.Fill = headerColour
	}
	return style
}

// styleOf sets all that is in a column of figures on the right, where a nil dash does
// not pass for a minus sign after its neighbour.
func styleOf(t *table.Table, c *table.Cell, figures []bool) xlsx.Style {
	row, header := t.Rows[c.Row], c.Row < t.HeaderRows
	style := marked(header, len(c.Flags) > 0)
	style.Bold = header || isSum(row.Kind) || row.Kind == table.Section
	switch {
	case c.ColSpan > 1 && header:
		style.Align = "center"
	case c.ColSpan <= 1 && figures[c.Col]:
		style.Align = "right"
	case c.Value != "":
	case c.Col == 0:
		style.Align, style.Indent = "left", row.Indent
	case figures[c.Col-1]:
		style.Align, style.Indent = "left", 1
	default:
		style.Align = "left"
	}
	return style
}

func (b book) xlsxCell(c *table.Cell, style xlsx.Style, header bool) xlsx.Cell {
	const unixEpoch, day = 25569, 24 * 60 * 60
	switch {
	case b.opts.AsPrinted || header:
	case c.Value != "":
		return numberCell(c, style)
	case c.Date != "":
		date, err := time.Parse(time.DateOnly, c.Date)
		if err != nil || c.Date < firstDate {
			return textCell(c.Date, style)
		}
		style.Format = "yyyy-mm-dd"
		return xlsx.Cell{Number: strconv.FormatInt(date.Unix()/day+unixEpoch, 10), Style: style}
	}
	text, rest := b.fitted(c)
	if rest != "" {
		text, style.Fill = text+goesOn, flaggedColour
	}
	return textCell(text, style)
}

// fitted parts a cell's text into what a sheet's cell holds and the rest.
func (b book) fitted(c *table.Cell) (head, rest string) {
	text := plaintext.Visible(b.joiner.Text(c))
	if _, rest := xlsx.Fit(text, xlsx.MostText); rest == "" {
		return text, ""
	}
	return xlsx.Fit(text, xlsx.MostText-len(goesOn))
}

// textCell gives what looks like a formula the text format, so that editing the cell
// does not start it either.
func textCell(text string, style xlsx.Style) xlsx.Cell {
	style.Wrap = style.Wrap || len(text) > widest || strings.Contains(text, "\n")
	if looksLikeFormula(text) {
		style.Format = "@"
	}
	return xlsx.Cell{Text: text, Style: style}
}

func numberCell(c *table.Cell, style xlsx.Style) xlsx.Cell {
	number, err := strconv.ParseFloat(c.Value, 64)
	if err != nil || len(strings.Trim(strings.Replace(c.Value, ".", "", 1), "-0")) > exactDigits {
		return textCell(c.Value, style)
	}
	style.Format = numberFormat(c)
	return xlsx.Cell{Number: strconv.FormatFloat(number, 'f', -1, 64), Style: style}
}

// numberFormat shows the printed decimals, grouping and unit. 12.5% is the number
// 12.5 with a sign after it, as in every other format.
func numberFormat(c *table.Cell) string {
	whole, decimals, _ := strings.Cut(strings.TrimPrefix(c.Value, "-"), ".")
	format := "0"
	if len(whole) > 3 && !strings.Contains(c.Text, whole) {
		format = "#,##0"
	}
	if decimals != "" {
		format += "." + strings.Repeat("0", len(decimals))
	}
	literal := !strings.ContainsFunc(c.Unit, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.Is(unicode.Sc, r) && r != '%' })
	switch {
	case c.Unit == "" || !literal:
		return format
	case c.Unit == "%":
		return format + `"%"`
	case strings.Index(c.Text, c.Unit) > strings.IndexFunc(c.Text, unicode.IsDigit):
		return format + `" ` + c.Unit + `"`
	}
	return `"` + c.Unit + `"` + format
}
