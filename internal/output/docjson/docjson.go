// Package docjson writes and reads a result's JSON as a stream. encoding/json holds the
// whole text in memory, several times over as its buffer grows, and a long ledger's
// text is as large as its cells.
package docjson

import (
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/crossfoot/crossfoot/table"
)

// Write gives the bytes that encoding/json would, with no HTML escaped. They are one
// line, so that the results of many files are JSON Lines.
func Write[T any](w io.Writer, result *T) error {
	if err := json.MarshalWrite(w, result, jsonv1.DefaultOptionsV1(), jsontext.EscapeForHTML(false)); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

// mostForeseen keeps a damaged text from claiming all memory at once.
const mostForeseen = 1 << 23

// Read reads a document. A table's rows and columns come before its cells, so room
// for those is made once, and not by copying.
func Read(r io.Reader) (table.Document, error) {
	var doc table.Document
	makeRoom := json.UnmarshalFromFunc(func(_ *jsontext.Decoder, cells *[]table.Cell) error {
		t := &doc.Tables[len(doc.Tables)-1]
		*cells = make([]table.Cell, 0, min(len(t.Rows)*len(t.Columns), mostForeseen))
		return json.SkipFunc
	})
	err := json.UnmarshalRead(r, &doc, json.WithUnmarshalers(makeRoom), jsontext.AllowDuplicateNames(true))
	return doc, err
}
