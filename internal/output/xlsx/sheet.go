package xlsx

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Sheet describes a sheet.
type Sheet struct {
	Tab string
	// Colour is that of the tab, as RRGGBB.
	Colour string
	// Widths are those of the columns, in characters.
	Widths []int
	// Rows is their number, and Frozen that of the first ones which stay in view.
	Rows, Frozen int
}

// Cell is a cell, at the first row and column that it spans. Those count from 0.
type Cell struct {
	Col, RowSpan, ColSpan int
	// Number is a decimal. Where it is empty the cell holds Text, of at most [MostText].
	Number, Text string
	Style        Style
	Comment      string
}

// Address names a cell as a spreadsheet does: "B7".
func Address(row, col int) string {
	name := ""
	for col++; col > 0; col = (col - 1) / 26 {
		name = string(rune('A'+(col-1)%26)) + name
	}
	return name + strconv.Itoa(row+1)
}

type comment struct {
	row, col int
	text     string
}

// Add writes a sheet. appendRow is asked for each row in turn, and appends its cells from the left.
func (x *Workbook) Add(s Sheet, appendRow func(cells []Cell, row int) []Cell) {
	x.tabs = append(x.tabs, s.Tab)
	name := fmt.Sprintf("xl/worksheets/sheet%d.xml", len(x.tabs))
	x.part(name, "worksheet")
	x.writeHead(s)
	var spans []string
	var comments []comment
	var cells []Cell
	for row := range s.Rows {
		cells = appendRow(cells[:0], row)
		x.writeRow(row, cells, s.Widths)
		for _, c := range cells {
			if c.RowSpan > 1 || c.ColSpan > 1 {
				spans = append(spans, `<mergeCell ref="`+Address(row, c.Col)+":"+Address(row+max(c.RowSpan, 1)-1, c.Col+max(c.ColSpan, 1)-1)+`"/>`)
			}
			if c.Comment != "" {
				comments = append(comments, comment{row, c.Col, c.Comment})
			}
		}
	}
	x.print(`</sheetData>`)
	if len(spans) > 0 {
		x.print(`<mergeCells>`, strings.Join(spans, ""), `</mergeCells>`)
	}
	if len(comments) > 0 {
		x.print(`<legacyDrawing r:id="r1"/>`)
		defer x.writeComments(name, comments)
	}
	x.print(`</worksheet>`)
}

func (x *Workbook) writeHead(s Sheet) {
	x.print(`<worksheet xmlns="` + mainSpace + `" xmlns:r="` + relationSpace + `">`)
	if s.Colour != "" {
		x.print(`<sheetPr><tabColor rgb="FF`, s.Colour, `"/></sheetPr>`)
	}
	x.print(`<dimension ref="A1:`, Address(max(s.Rows, 1)-1, max(len(s.Widths), 1)-1), `"/><sheetViews><sheetView workbookViewId="0">`)
	if s.Frozen > 0 {
		fmt.Fprintf(x.out, `<pane ySplit="%d" topLeftCell="%s" activePane="bottomLeft" state="frozen"/>`, s.Frozen, Address(s.Frozen, 0))
	}
	x.print(`</sheetView></sheetViews>`)
	if len(s.Widths) > 0 {
		x.print(`<cols>`)
		for col, width := range s.Widths {
			fmt.Fprintf(x.out, `<col min="%d" max="%[1]d" width="%d" customWidth="1"/>`, col+1, width)
		}
		x.print(`</cols>`)
	}
	x.print(`<sheetData>`)
}

func (x *Workbook) writeRow(row int, cells []Cell, widths []int) {
	const lineHeight, tallest = 15, 409
	x.print(`<row r="`, strconv.Itoa(row+1))
	if lines := linesOf(cells, widths); lines > 1 {
		x.print(`" customHeight="1" ht="`, strconv.Itoa(min(lines*lineHeight, tallest)))
	}
	x.print(`">`)
	for _, c := range cells {
		x.print(`<c r="`, Address(row, c.Col), `" s="`, strconv.Itoa(firstStyle+x.styles.id(c.Style)))
		switch {
		case c.Number != "":
			x.print(`"><v>`, c.Number, `</v></c>`)
		case c.Text != "":
			x.print(`" t="s"><v>`, strconv.Itoa(x.textID(c.Text)), `</v></c>`)
		default:
			x.print(`"/>`)
		}
	}
	x.print(`</row>`)
}

// linesOf tells how tall a row's wrapped texts are, since LibreOffice does not fit rows on opening.
func linesOf(cells []Cell, widths []int) (most int) {
	for _, c := range cells {
		if !c.Style.Wrap {
			continue
		}
		room, lines := 0, 0
		for _, width := range widths[c.Col:min(c.Col+max(c.ColSpan, 1), len(widths))] {
			room += width
		}
		for line := range strings.SplitSeq(c.Text, "\n") {
			lines += 1 + utf8.RuneCountInString(line)/room
		}
		most = max(most, lines)
	}
	return most
}

// writeComments writes their texts, and the shapes without which Excel shows none.
func (x *Workbook) writeComments(sheet string, comments []comment) {
	texts, shapes := fmt.Sprintf("comments%d.xml", len(x.tabs)), fmt.Sprintf("drawings/vmlDrawing%d.vml", len(x.tabs))
	x.relate(sheet, relation{"vmlDrawing", "../" + shapes}, relation{"comments", "../" + texts})
	x.part("xl/"+texts, "comments")
	x.print(`<comments xmlns="` + mainSpace + `"><authors><author>crossfoot</author></authors><commentList>`)
	for _, c := range comments {
		text, rest := Fit(c.text, MostText-1)
		if rest != "" {
			text += "…"
		}
		x.print(`<comment ref="`, Address(c.row, c.col), `" authorId="0"><text><t xml:space="preserve">`, literal(text), `</t></text></comment>`)
	}
	x.print(`</commentList></comments>`)
	x.part("xl/"+shapes, "")
	x.print(`<xml xmlns:v="urn:schemas-microsoft-com:vml" xmlns:o="urn:schemas-microsoft-com:office:office" xmlns:x="urn:schemas-microsoft-com:office:excel">`,
		`<v:shapetype id="_x0000_t202" coordsize="21600,21600" o:spt="202" path="m,l,21600r21600,l21600,xe">`,
		`<v:stroke joinstyle="miter"/><v:path gradientshapeok="t" o:connecttype="rect"/></v:shapetype>`)
	for i, c := range comments {
		fmt.Fprintf(x.out, `<v:shape id="_x0000_s%d" type="#_x0000_t202" style="position:absolute;width:210pt;height:75pt;visibility:hidden" fillcolor="#ffffe1">`+
			`<v:textbox/><x:ClientData ObjectType="Note"><x:MoveWithCells/><x:SizeWithCells/><x:AutoFill>False</x:AutoFill>`+
			`<x:Row>%d</x:Row><x:Column>%d</x:Column></x:ClientData></v:shape>`, 1025+i, c.row, c.col)
	}
	x.print(`</xml>`)
}
