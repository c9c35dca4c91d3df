package export

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"slices"
	"sync"

	"github.com/crossfoot/crossfoot/internal/cores"
	"github.com/crossfoot/crossfoot/table"
)

// stretch is how many cells, rows or checks are encoded in one go.
const stretch = 512

// encodeLine writes one line, so that the results of many files are JSON Lines.
func encodeLine[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// writeJSON gives the bytes that encodeLine would. It encodes a long document in
// pieces, on all cores.
func writeJSON(w io.Writer, doc *table.Document) error {
	cells := 0
	for i := range doc.Tables {
		cells += len(doc.Tables[i].Cells)
	}
	if cells <= 4*stretch {
		return encodeLine(w, doc)
	}
	var p pieces
	frame := *doc
	frame.Tables = nil
	rest := p.open(encoded(&p, &frame), "tables")
	for i := range doc.Tables {
		p.addTable(doc.Tables[i], i == 0)
	}
	p.addText(slices.Concat([]byte("]"), rest))
	return p.write(w)
}

// pieces are the parts of a JSON text in order, each of which encodes itself.
type pieces struct {
	list []func(*bytes.Buffer) error
	err  error
}

func encoded[T any](p *pieces, value T) []byte {
	var text bytes.Buffer
	p.err = cmp.Or(p.err, encodeLine(&text, value))
	return text.Bytes()
}

func (p *pieces) addText(text []byte) {
	p.list = append(p.list, func(b *bytes.Buffer) error {
		b.Write(text)
		return nil
	})
}

// open adds an object's text up to the start of a list that was left out of it, and gives
// what follows that list. No string can hold the same bytes, since its quotes are escaped.
func (p *pieces) open(object []byte, key string) (rest []byte) {
	before, rest, _ := bytes.Cut(object, []byte(`"`+key+`":null`))
	p.addText(slices.Concat(before, []byte(`"`+key+`":[`)))
	return rest
}

func (p *pieces) addTable(t table.Table, first bool) {
	if !first {
		p.addText([]byte(","))
	}
	if len(t.Cells) <= stretch {
		addList(p, []table.Table{t})
		return
	}
	frame := t
	frame.Rows, frame.Cells, frame.Checks = nil, nil, nil
	rest := bytes.TrimSpace(encoded(p, &frame))
	rest = fill(p, rest, "rows", t.Rows)
	rest = fill(p, rest, "cells", t.Cells)
	p.addText(fill(p, rest, "checks", t.Checks))
}

// fill adds an object's text up to the end of a list, and gives the rest.
func fill[T any](p *pieces, object []byte, key string, items []T) (rest []byte) {
	if items == nil {
		return object
	}
	rest = p.open(object, key)
	addList(p, items)
	p.addText([]byte("]"))
	return rest
}

// addList adds items with commas between them.
func addList[T any](p *pieces, items []T) {
	for from := 0; from < len(items); from += stretch {
		p.list = append(p.list, func(b *bytes.Buffer) error {
			if err := encodeLine(b, items[from:min(from+stretch, len(items))]); err != nil {
				return err
			}
			b.Truncate(b.Len() - len("]\n"))
			if from == 0 {
				b.Next(len("["))
			} else {
				b.Bytes()[0] = ','
			}
			return nil
		})
	}
}

// write encodes some pieces while it writes those before them.
func (p *pieces) write(w io.Writer) error {
	texts, errs := make([]*bytes.Buffer, len(p.list)), make([]error, len(p.list))
	spare := sync.Pool{New: func() any { return new(bytes.Buffer) }}
	for i := range cores.InOrder(len(p.list), 1, func(i int) {
		texts[i] = spare.Get().(*bytes.Buffer)
		errs[i] = p.list[i](texts[i])
	}) {
		if err := cmp.Or(p.err, errs[i]); err != nil {
			return err
		}
		if _, err := texts[i].WriteTo(w); err != nil {
			return err
		}
		spare.Put(texts[i])
		texts[i] = nil
	}
	return nil
}
