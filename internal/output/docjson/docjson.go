// Package docjson writes and reads a result's JSON as a stream. encoding/json holds the
// whole text in memory, several times over as its buffer grows, and a long ledger's
// text is as large as its cells.
package docjson

import (
	"cmp"
	"io"
	"runtime/debug"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/table"
)

// Write gives the bytes that encoding/json would, with no HTML escaped. They are one
// line, so that the results of many files are JSON Lines.
func Write[T any](w io.Writer, result *T) error { return write(w, result, nil) }

// WritePacked gives the bytes that [Write] would give for the unpacked document.
func WritePacked(w io.Writer, doc packed.Document) error {
	ahead := doc.Cells
	return write(w, doc.Frame, json.MarshalToFunc(func(to *jsontext.Encoder, _ *[]table.Cell) error {
		err, cell := to.WriteToken(jsontext.BeginArray), new(table.Cell)
		for c := range ahead[0].All {
			if *cell = c.Unpacked(); err == nil {
				err = json.MarshalEncode(to, cell)
			}
		}
		ahead = ahead[1:]
		return cmp.Or(err, to.WriteToken(jsontext.EndArray))
	}))
}

func write[T any](w io.Writer, result *T, own *json.Marshalers) error {
	if err := json.MarshalWrite(w, result, jsonv1.DefaultOptionsV1(), jsontext.EscapeForHTML(false), json.WithMarshalers(own)); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

// mostForeseen keeps a damaged text from claiming all memory at once.
const mostForeseen = 1 << 23

// manyCells take some dozen megabytes.
const manyCells = 1 << 16

// Read reads a document. A table's rows and columns come before its cells and checks, so room
// for those is made once, and not by copying.
func Read(r io.Reader) (table.Document, error) {
	var doc table.Document
	last := func() *table.Table { return &doc.Tables[len(doc.Tables)-1] }
	cells := json.UnmarshalFromFunc(func(_ *jsontext.Decoder, cells *[]table.Cell) error {
		count := min(len(last().Rows)*len(last().Columns), mostForeseen)
		if count > manyCells {
			// An earlier copy of the document may be dead, and its room not yet free.
			debug.FreeOSMemory()
		}
		*cells = make([]table.Cell, 0, count)
		return json.SkipFunc
	})
	checks := json.UnmarshalFromFunc(func(from *jsontext.Decoder, checks *[]table.Check) error {
		if from.PeekKind() != '[' || len(last().Cells) <= manyCells {
			return json.SkipFunc
		}
		return readChecks(from, checks, len(last().Rows))
	})
	err := json.UnmarshalRead(r, &doc, json.WithUnmarshalers(json.JoinUnmarshalers(cells, checks)), jsontext.AllowDuplicateNames(true))
	return doc, err
}

// readChecks takes a table with a check for one row in eight to have one for each, as a running balance has.
func readChecks(from *jsontext.Decoder, checks *[]table.Check, rows int) error {
	_, err := from.ReadToken()
	for *checks = []table.Check{}; err == nil && from.PeekKind() != ']'; {
		if len(*checks) == rows/8 {
			*checks = slices.Grow(*checks, rows)
		}
		*checks = append(*checks, table.Check{})
		err = json.UnmarshalDecode(from, &(*checks)[len(*checks)-1])
	}
	if err == nil {
		_, err = from.ReadToken()
	}
	return err
}
