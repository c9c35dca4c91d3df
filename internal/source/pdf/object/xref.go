package object

import (
	"bytes"
	"sync/atomic"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"github.com/crossfoot/crossfoot/internal/source/pdf/lex"
)

// mostObjects is the format's own limit.
const mostObjects = 1 << 23

type entryKind uint8

const (
	unlisted entryKind = iota
	free
	inFile
	inStream
)

// entry says where an object lies: at an offset in the file, or in an object stream.
type entry struct {
	kind entryKind
	// at is the offset, or the number of the object stream.
	at int
}

// index loads objects as they are asked for. pdfcpu's own reading copies every stream
// of the file, which for a long scan is most of the memory that reading it takes.
type index struct {
	file    *File
	entries []entry
	trailer Value
	// loaded holds the objects that were parsed, and packs the object streams that were decoded.
	loaded []atomic.Pointer[types.Object]
	packs  map[int]func() pack
}

// readIndex follows the chain of cross-reference sections, newest first. It gives
// nil unless the file is in good order and not encrypted.
func readIndex(f *File) *index {
	const keyword = "startxref"
	at := bytes.LastIndex(f.data, []byte(keyword))
	if at < 0 {
		return nil
	}
	s := lex.Scanner{Data: f.data, Pos: at + len(keyword)}
	x, seen := &index{file: f}, map[int]bool{}
	for offset, more := int(s.Next().Num), true; more; {
		if offset <= 0 || offset >= len(f.data) || seen[offset] {
			return nil
		}
		seen[offset] = true
		trailer := x.readSection(offset)
		if !trailer.IsDict() || trailer.entry("Encrypt") != nil {
			return nil
		}
		if x.trailer.IsNull() {
			x.trailer = trailer
		}
		// The stream of a hybrid section may repeat its table's Prev, which counts for nothing there.
		if at, _ := trailer.entry("XRefStm").(types.Integer); at != 0 && !seen[int(at)] {
			if seen[int(at)] = true; at < 0 || int(at) >= len(f.data) || !x.readSection(int(at)).IsDict() {
				return nil
			}
		}
		previous, _ := trailer.entry("Prev").(types.Integer)
		offset, more = int(previous), previous != 0
	}
	x.prepare()
	return x
}

func (x *index) list(number int, e entry) bool {
	// No object takes less than a byte, however well it is packed.
	if number < 0 || number >= min(mostObjects, max(len(x.file.data), 1<<16)) {
		return false
	}
	for len(x.entries) <= number {
		x.entries = append(x.entries, entry{})
	}
	// A hybrid file lists its packed objects as free in the table, and then in a stream.
	if old := x.entries[number].kind; old == unlisted || old == free && e.kind == inStream && x.trailer.entry("XRefStm") != nil {
		x.entries[number] = e
	}
	return true
}

// readSection lists the entries of one section and gives its trailer, or null.
func (x *index) readSection(offset int) Value {
	s := lex.Scanner{Data: x.file.data, Pos: offset}
	if !s.Next().Is(lex.Keyword, "xref") {
		return x.readStreamSection(offset)
	}
	for t := s.Next(); !t.Is(lex.Keyword, "trailer"); t = s.Next() {
		count := s.Next()
		if t.Kind != lex.Number || count.Kind != lex.Number {
			return Value{}
		}
		for i := range int(count.Num) {
			at, _, use := s.Next(), s.Next(), s.Next()
			e := entry{kind: free}
			if use.Is(lex.Keyword, "n") && at.Num > 0 {
				e = entry{inFile, int(at.Num)}
			} else if !use.Is(lex.Keyword, "f") && !use.Is(lex.Keyword, "n") {
				return Value{}
			}
			if !x.list(int(t.Num)+i, e) {
				return Value{}
			}
		}
	}
	object, _ := x.file.parse(x.file.data[s.Pos:])
	return Value{object: object}
}

func (x *index) readStreamSection(offset int) Value {
	object, _ := x.objectAt(offset, anyNumber, true)
	v := x.plainValue(object)
	data, err := v.Data()
	w := v.Key("W")
	widths := [3]int{w.At(0).Int(), w.At(1).Int(), w.At(2).Int()}
	size := widths[0] + widths[1] + widths[2]
	if err != nil || v.Key("Type").Name() != "XRef" || min(widths[0], widths[1], widths[2]) < 0 || size < 1 || size > 24 {
		return Value{}
	}
	ranges := v.Key("Index").Floats()
	if len(ranges) == 0 {
		ranges = []float64{0, v.Key("Size").Float()}
	}
	for ; len(ranges) >= 2; ranges = ranges[2:] {
		for i := range int(ranges[1]) {
			if len(data) < size || !x.list(int(ranges[0])+i, entryOf(data[:widths[0]], data[widths[0]:widths[0]+widths[1]])) {
				return Value{}
			}
			data = data[size:]
		}
	}
	return v
}

func entryOf(kind, place []byte) entry {
	at := 0
	for _, b := range place {
		at = at<<8 | int(b)
	}
	switch {
	case len(kind) == 0 || kind[len(kind)-1] == 1:
		return entry{inFile, at}
	case kind[len(kind)-1] == 2:
		return entry{inStream, at}
	}
	return entry{kind: free}
}
