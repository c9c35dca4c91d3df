package object

import (
	"bytes"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"github.com/crossfoot/crossfoot/internal/source/pdf/lex"
)

const (
	anyNumber = -1
	// garbled is the number of no object. An entry that cannot be parsed refers to it, and so is lost.
	garbled = -1
	// longestFleeting is the most bytes of an object that may be parsed more than once.
	longestFleeting = 2048
)

// pack is a decoded object stream: the text of each object, by its number.
type pack map[int][]byte

func (x *index) prepare() {
	x.loaded, x.packs = make([]atomic.Pointer[types.Object], len(x.entries)), map[int]func() pack{}
	for _, e := range x.entries {
		if e.kind == inStream && x.packs[e.at] == nil {
			x.packs[e.at] = sync.OnceValue(func() pack { return x.unpack(e.at) })
		}
	}
}

func (x *index) entry(number int) entry {
	if number < 0 || number >= len(x.entries) {
		return entry{}
	}
	return x.entries[number]
}

// load gives an object. It is not ok if the object is listed but not where it should be.
func (x *index) load(number int, fleeting bool) (object types.Object, ok bool) {
	e := x.entry(number)
	if e.kind != inFile && e.kind != inStream {
		return nil, true
	}
	if known := x.loaded[number].Load(); known != nil {
		return *known, *known != nil
	}
	var size int
	if e.kind == inFile {
		object, size = x.objectAt(e.at, number, true)
	} else {
		object, size = x.file.parse(x.packs[e.at]()[number])
	}
	if !fleeting || size > longestFleeting || object == nil {
		x.loaded[number].Store(new(object))
	}
	return object, object != nil
}

// plainValue is for what loading itself needs. Its references lead only to objects that
// need no other to be loaded, so that they cannot lead in a circle.
func (x *index) plainValue(o types.Object) Value {
	plain := &File{Limits: x.file.Limits, load: func(number int, _ bool) (object types.Object) {
		if e := x.entry(number); e.kind == inFile {
			object, _ = x.objectAt(e.at, number, false)
		}
		return object
	}}
	return Value{file: plain}.resolve(o)
}

// body gives the file from after "12 0 obj" on, or nil.
func (f *File) body(offset, number int) []byte {
	if offset < 0 || offset >= len(f.data) {
		return nil
	}
	var room [32]byte
	if usual := append(strconv.AppendInt(room[:0], int64(number), 10), " 0 obj"...); bytes.HasPrefix(f.data[offset:], usual) {
		return f.data[offset+len(usual):]
	}
	s := lex.Scanner{Data: f.data[offset:min(offset+256, len(f.data))]}
	stated, _, keyword := s.Next(), s.Next(), s.Next()
	if stated.Kind != lex.Number || number != anyNumber && int(stated.Num) != number || !bytes.HasPrefix(keyword.Bytes, []byte("obj")) {
		return nil
	}
	return f.data[offset+s.Pos-len(keyword.Bytes)+len("obj"):]
}

// objectAt also gives the length of the object, without the data of a stream.
func (x *index) objectAt(offset, number int, mayBeStream bool) (types.Object, int) {
	body := x.file.body(offset, number)
	object, size := x.file.parse(body)
	rest := bytes.TrimLeft(body[size:], "\x00\t\n\f\r ")
	dict := Value{object: object}
	rest, isStream := bytes.CutPrefix(rest, []byte("stream"))
	if !isStream || !dict.IsDict() || !mayBeStream {
		return object, size
	}
	if trimmed := bytes.TrimLeft(rest, " \t"); bytes.HasPrefix(trimmed, []byte("\r")) || bytes.HasPrefix(trimmed, []byte("\n")) {
		rest = bytes.TrimPrefix(bytes.TrimPrefix(trimmed, []byte("\r")), []byte("\n"))
	}
	raw, ok := x.file.extent(len(x.file.data)-len(rest), int(x.plainValue(dict.entry("Length")).FloatOr(-1)))
	if !ok {
		return nil, 0
	}
	return &stream{Object: object, raw: raw}, size
}

func (x *index) unpack(number int) pack {
	e := x.entry(number)
	if e.kind != inFile {
		return nil
	}
	object, _ := x.objectAt(e.at, number, true)
	v := x.plainValue(object)
	data, err := v.Data()
	x.file.noteRefusal(err)
	first := v.Key("First").Int()
	if err != nil || first < 0 || first > len(data) {
		return nil
	}
	s, objects := lex.Scanner{Data: data[:first]}, data[first:]
	p := make(pack, min(max(v.Key("N").Int(), 0), first))
	for t, from := s.Next(), int(s.Next().Num); t.Kind == lex.Number && from >= 0 && from <= len(objects); {
		next, to := s.Next(), int(s.Next().Num)
		if p[int(t.Num)] = objects[from:]; to > from && to <= len(objects) {
			p[int(t.Num)] = objects[from:to]
		}
		t, from = next, to
	}
	return p
}
