package export

import (
	"cmp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"
)

const (
	flaggedColour = "FFE699"
	headerColour  = "E7E6E6"
)

// workbook is an excelize file with a current sheet. It keeps its first error.
type workbook struct {
	*excelize.File
	sheet  string
	styles map[look]int
	// wrapped holds the texts of the current sheet that may need a taller row.
	wrapped []wrappedText
	err     error
}

type wrappedText struct {
	row, col int
	text     string
}

// look is how a cell is dressed.
type look struct {
	format                      string
	bold, header, flagged, wrap bool
	// align is left, center or right. Empty leaves it to the cell's type.
	align  string
	indent int
}

func newWorkbook() *workbook {
	return &workbook{File: excelize.NewFile(), styles: map[look]int{}}
}

func (x *workbook) keep(err error) { x.err = cmp.Or(x.err, err) }

func (x *workbook) addSheet(name string) {
	if x.sheet == "" {
		x.keep(x.SetSheetName(x.GetSheetName(0), name))
	} else {
		_, err := x.NewSheet(name)
		x.keep(err)
	}
	x.sheet, x.wrapped = name, nil
}

// address is empty beyond a sheet's last row or column, which makes its use an error.
func address(row, col int) string {
	name, _ := excelize.CoordinatesToCellName(col+1, row+1)
	return name
}

// text gives what looks like a formula the text format, so that editing the cell
// does not start it either.
func (x *workbook) text(row, col int, text string, l look) {
	l.format, l.wrap = "", l.header || len(text) > widest || strings.Contains(text, "\n")
	if looksLikeFormula(text) {
		l.format = "@"
	}
	if l.wrap {
		x.wrapped = append(x.wrapped, wrappedText{row, col, text})
	}
	if text != "" {
		x.keep(x.SetCellStr(x.sheet, address(row, col), text))
	}
	x.dress(row, col, l)
}

func (x *workbook) number(row, col int, value string, l look) {
	number, err := strconv.ParseFloat(value, 64)
	if err != nil || len(strings.Trim(strings.Replace(value, ".", "", 1), "-0")) > exactDigits {
		x.text(row, col, value, l)
		return
	}
	x.keep(x.SetCellFloat(x.sheet, address(row, col), number, -1, 64))
	x.dress(row, col, l)
}

// date writes the days since the spreadsheets' epoch.
func (x *workbook) date(row, col int, date time.Time, l look) {
	const unixEpoch, day = 25569, 24 * 60 * 60
	x.keep(x.SetCellInt(x.sheet, address(row, col), date.Unix()/day+unixEpoch))
	x.dress(row, col, l)
}

func (x *workbook) dress(row, col int, l look) {
	id, ok := x.styles[l]
	if !ok {
		var err error
		id, err = x.NewStyle(l.style())
		x.keep(err)
		x.styles[l] = id
	}
	at := address(row, col)
	x.keep(x.SetCellStyle(x.sheet, at, at, id))
}

func (l look) style() *excelize.Style {
	style := &excelize.Style{Alignment: &excelize.Alignment{Horizontal: l.align, WrapText: l.wrap, Vertical: "top"}}
	fill := func(colour string) { style.Fill = excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{colour}} }
	if l.bold {
		style.Font = &excelize.Font{Bold: true, Family: "Calibri", Size: 11}
	}
	if l.format != "" {
		style.CustomNumFmt = &l.format
	}
	if l.indent > 0 {
		style.Alignment.Horizontal, style.Alignment.Indent = "left", l.indent
	}
	if l.header {
		style.Alignment.Vertical = "center"
		fill(headerColour)
	}
	if l.flagged {
		fill(flaggedColour)
	}
	return style
}

func (x *workbook) comment(row, col int, text string) {
	x.keep(x.AddComment(x.sheet, excelize.Comment{Cell: address(row, col), Author: "crossfoot", Text: text, Width: 280, Height: 100}))
}

func (x *workbook) setWidth(col, width int) {
	name, err := excelize.ColumnNumberToName(col + 1)
	x.keep(cmp.Or(err, x.SetColWidth(x.sheet, name, name, float64(width))))
}

// fitRows makes rows as tall as their wrapped texts, which LibreOffice does not do
// on opening. room gives a cell's width in characters.
func (x *workbook) fitRows(room func(row, col int) int) {
	const lineHeight = 15
	tallest := map[int]int{}
	for _, cell := range x.wrapped {
		lines := 0
		for line := range strings.SplitSeq(cell.text, "\n") {
			lines += 1 + utf8.RuneCountInString(line)/room(cell.row, cell.col)
		}
		if lines > max(tallest[cell.row], 1) {
			tallest[cell.row] = lines
			x.keep(x.SetRowHeight(x.sheet, cell.row+1, min(float64(lines*lineHeight), excelize.MaxRowHeight)))
		}
	}
}

func (x *workbook) freeze(rows int) {
	if rows > 0 {
		x.keep(x.SetPanes(x.sheet, &excelize.Panes{Freeze: true, YSplit: rows, TopLeftCell: address(rows, 0), ActivePane: "bottomLeft"}))
	}
}
