package export

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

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
)

func (b book) writeXLSX(w io.Writer) error {
	x := newWorkbook()
	defer x.Close()
	for _, s := range b.sheets {
		b.xlsxSheet(x, s)
	}
	b.xlsxSummary(x)
	if x.err != nil {
		return x.err
	}
	return x.Write(w)
}

func (s sheet) tab() string { return "Table " + strconv.Itoa(s.number) }

func (b book) xlsxSheet(x *workbook, s sheet) {
	x.addSheet(s.tab())
	widths, figures := make([]int, len(s.Columns)), plaintext.FigureColumns(s.Table)
	for i := range s.Cells {
		c := &s.Cells[i]
		text := plaintext.Visible(b.joiner.Text(c))
		b.xlsxCell(x, c, text, lookOf(s.Table, c, figures))
		if c.ColSpan <= 1 {
			widths[c.Col] = max(widths[c.Col], utf8.RuneCountInString(text), len(c.Date))
		}
	}
	for col, width := range widths {
		widths[col] = min(max(width+3, narrowest), widest)
		x.setWidth(col, widths[col])
	}
	grid := s.Grid()
	x.fitRows(func(row, col int) (room int) {
		for _, width := range widths[col:min(col+max(grid[row][col].ColSpan, 1), len(widths))] {
			room += width
		}
		return room
	})
	// Comments and merges come last, since each slows the writing of later cells.
	for i := range s.Cells {
		if c := &s.Cells[i]; len(c.Flags) > 0 {
			x.comment(c.Row, c.Col, plaintext.Visible(doubt(c)))
		} else if c.Review != nil && c.Review.Verdict != table.Confirmed {
			x.comment(c.Row, c.Col, plaintext.Visible(fmt.Sprintf("Changed by %s. It was read as \"%s\".", c.Review.By, c.Review.Was)))
		}
	}
	for i := range s.Cells {
		if c := &s.Cells[i]; c.RowSpan > 1 || c.ColSpan > 1 {
			x.keep(x.MergeCell(x.sheet, address(c.Row, c.Col), address(c.Row+max(c.RowSpan, 1)-1, c.Col+max(c.ColSpan, 1)-1)))
		}
	}
	x.freeze(min(s.HeaderRows, mostFrozen))
	if s.Status == table.NeedsReview {
		x.keep(x.SetSheetProps(x.sheet, &excelize.SheetPropsOptions{TabColorRGB: new("FF" + flaggedColour)}))
	}
}

// lookOf sets all that is in a column of figures on the right, where a nil dash does
// not pass for a minus sign after its neighbour.
func lookOf(t *table.Table, c *table.Cell, figures []bool) look {
	row := t.Rows[c.Row]
	l := look{header: c.Row < t.HeaderRows, flagged: len(c.Flags) > 0}
	l.bold = l.header || isSum(row.Kind) || row.Kind == table.Section
	switch {
	case c.ColSpan > 1 && l.header:
		l.align = "center"
	case c.ColSpan <= 1 && figures[c.Col]:
		l.align = "right"
	case c.Value != "":
	case c.Col == 0:
		l.align, l.indent = "left", row.Indent
	case figures[c.Col-1]:
		l.align, l.indent = "left", 1
	default:
		l.align = "left"
	}
	return l
}

func (b book) xlsxCell(x *workbook, c *table.Cell, text string, l look) {
	date, err := time.Parse(time.DateOnly, c.Date)
	switch {
	case b.opts.AsPrinted || l.header:
		x.text(c.Row, c.Col, text, l)
	case c.Value != "":
		l.format = numberFormat(c)
		x.number(c.Row, c.Col, c.Value, l)
	case err == nil && c.Date >= firstDate:
		l.format = "yyyy-mm-dd"
		x.date(c.Row, c.Col, date, l)
	default:
		x.text(c.Row, c.Col, cmp.Or(c.Date, text), l)
	}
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
