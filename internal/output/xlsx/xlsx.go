// Package xlsx writes a workbook row by row, in flat memory and linear time. excelize,
// which the tests read it with, searches all of a sheet's comments for each new one.
//
// It writes what a table of results needs and no more: texts and numbers, but no formula.
package xlsx

import (
	"archive/zip"
	"bufio"
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"path"
	"strings"
	"time"
)

// The bounds of the format. MostText counts UTF-16 units.
const (
	MostRows    = 1 << 20
	MostColumns = 1 << 14
	MostText    = 32767
)

// Workbook is being written. It keeps its first error for Close.
type Workbook struct {
	zip *zip.Writer
	// out is the part that is open.
	out *bufio.Writer
	err error

	tabs []string
	// types has a line for each part that needs one.
	types  strings.Builder
	styles styles
	texts  texts
}

// New begins a workbook, which needs at least one sheet.
func New(w io.Writer) *Workbook {
	return &Workbook{zip: zip.NewWriter(w), out: bufio.NewWriterSize(io.Discard, 64<<10)}
}

const (
	mainSpace     = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
	relationSpace = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	typePrefix    = "application/vnd.openxmlformats-officedocument."
)

// part begins a file of the package. kind ends its content type, where its extension does not say it.
func (x *Workbook) part(name, kind string) {
	x.keep(x.out.Flush())
	// A fixed time gives the same bytes each time.
	w, err := x.zip.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)})
	if x.keep(err); err != nil {
		w = io.Discard
	}
	x.out.Reset(w)
	x.print(xml.Header)
	if kind != "" {
		fmt.Fprintf(&x.types, `<Override PartName="/%s" ContentType="%sspreadsheetml.%s+xml"/>`, name, typePrefix, kind)
	}
}

func (x *Workbook) keep(err error) { x.err = cmp.Or(x.err, err) }

// print leaves an error to the next flush.
func (x *Workbook) print(texts ...string) {
	for _, text := range texts {
		_, _ = x.out.WriteString(text)
	}
}

type relation struct{ kind, target string }

// relate gives the relations the ids r1, r2 and so on.
func (x *Workbook) relate(from string, relations ...relation) {
	dir, name := path.Split(from)
	x.part(dir+"_rels/"+name+".rels", "")
	x.print(`<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`)
	for i, r := range relations {
		fmt.Fprintf(x.out, `<Relationship Id="r%d" Type="%s/%s" Target="%s"/>`, i+1, relationSpace, r.kind, r.target)
	}
	x.print(`</Relationships>`)
}

// Close writes the parts that the sheets share.
func (x *Workbook) Close() error {
	x.writeTexts()
	x.writeStyles()
	x.part("xl/workbook.xml", "sheet.main")
	x.print(`<workbook xmlns="` + mainSpace + `" xmlns:r="` + relationSpace + `"><bookViews><workbookView/></bookViews><sheets>`)
	var relations []relation
	for i, tab := range x.tabs {
		fmt.Fprintf(x.out, `<sheet name="%s" sheetId="%d" r:id="r%[2]d"/>`, escaped(tab), i+1)
		relations = append(relations, relation{"worksheet", fmt.Sprintf("worksheets/sheet%d.xml", i+1)})
	}
	x.print(`</sheets></workbook>`)
	x.relate("xl/workbook.xml", append(relations, relation{"styles", "styles.xml"}, relation{"sharedStrings", "sharedStrings.xml"})...)
	x.relate("", relation{"officeDocument", "xl/workbook.xml"})
	x.part("[Content_Types].xml", "")
	x.print(`<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">`,
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>`,
		`<Default Extension="xml" ContentType="application/xml"/><Default Extension="vml" ContentType="`+typePrefix+`vmlDrawing"/>`,
		x.types.String(), `</Types>`)
	return cmp.Or(x.err, x.out.Flush(), x.zip.Close())
}
