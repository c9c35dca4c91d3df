package xlsx

import (
	"cmp"
	"fmt"
	"strings"
)

// Style is how a cell is dressed.
type Style struct {
	// Format is a number format. Empty is the general one.
	Format     string
	Bold, Wrap bool
	// Fill is a colour as RRGGBB.
	Fill string
	// Align is left, center or right. Empty leaves it to the cell's type.
	Align  string
	Indent int
	// Middle sets the text halfway down its row, and not at the top.
	Middle bool
}

// numbered gives things numbers from 0, in the order in which they are first seen.
type numbered[T comparable] struct {
	list []T
	ids  map[T]int
}

func (n *numbered[T]) id(item T) int {
	id, ok := n.ids[item]
	if !ok {
		if n.ids == nil {
			n.ids = map[T]int{}
		}
		id, n.ids[item], n.list = len(n.list), len(n.list), append(n.list, item)
	}
	return id
}

type styles = numbered[Style]

// The numbers below these belong to the format.
const firstFormat, firstFill, firstStyle = 164, 2, 1

func (x *Workbook) writeStyles() {
	var formats, fills numbered[string]
	var records strings.Builder
	for _, s := range x.styles.list {
		format, font, fill, vertical := 0, 0, 0, "top"
		if s.Format != "" {
			format = firstFormat + formats.id(s.Format)
		}
		if s.Fill != "" {
			fill = firstFill + fills.id(s.Fill)
		}
		if s.Bold {
			font = 1
		}
		if s.Middle {
			vertical = "center"
		}
		fmt.Fprintf(&records, `<xf numFmtId="%d" fontId="%d" fillId="%d" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1" applyFill="1" applyAlignment="1">`+
			`<alignment horizontal="%s" vertical="%s" wrapText="%t" indent="%d"/></xf>`, format, font, fill, cmp.Or(s.Align, "general"), vertical, s.Wrap, s.Indent)
	}
	x.part("xl/styles.xml", "styles")
	fmt.Fprintf(x.out, `<styleSheet xmlns="%s"><numFmts count="%d">`, mainSpace, len(formats.list))
	for i, format := range formats.list {
		fmt.Fprintf(x.out, `<numFmt numFmtId="%d" formatCode="%s"/>`, firstFormat+i, escaped(format))
	}
	const font = `<sz val="11"/><name val="Calibri"/></font>`
	fmt.Fprintf(x.out, `</numFmts><fonts count="2"><font>`+font+`<font><b/>`+font+`</fonts><fills count="%d">`, firstFill+len(fills.list))
	x.print(`<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>`)
	for _, fill := range fills.list {
		x.print(`<fill><patternFill patternType="solid"><fgColor rgb="FF`, fill, `"/></patternFill></fill>`)
	}
	const plain = `<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>`
	fmt.Fprintf(x.out, `</fills><borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>`+
		`<cellStyleXfs count="1">`+plain+`</cellStyleXfs><cellXfs count="%d">`+plain+`%s</cellXfs>`, firstStyle+len(x.styles.list), &records)
	x.print(`<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`)
}
