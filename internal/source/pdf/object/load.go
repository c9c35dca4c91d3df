package object

import (
	"bytes"
	"context"
	"errors"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"github.com/crossfoot/crossfoot/internal/source/pdf/lex"
)

const anyNumber = -1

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
func (x *index) load(number int) (object types.Object, ok bool) {
	e := x.entry(number)
	if e.kind != inFile && e.kind != inStream {
		return nil, true
	}
	if known := x.loaded[number].Load(); known != nil {
		return *known, *known != nil
	}
	if e.kind == inFile {
		object = x.objectAt(e.at, number, true)
	} else {
		object, _ = x.file.parse(x.text(number))
	}
	x.loaded[number].Store(&object)
	return object, object != nil
}

// text gives the text that an object begins with, or nil.
func (x *index) text(number int) []byte {
	switch e := x.entry(number); e.kind {
	case inFile:
		return x.file.body(e.at, number)
	case inStream:
		return x.packs[e.at]()[number]
	}
	return nil
}

// plainValue is for what loading itself needs. Its references lead only to objects that
// need no other to be loaded, so that they cannot lead in a circle.
func (x *index) plainValue(o types.Object) Value {
	plain := &File{Limits: x.file.Limits, load: func(number int) types.Object {
		if e := x.entry(number); e.kind == inFile {
			return x.objectAt(e.at, number, false)
		}
		return nil
	}}
	return plain.resolve(o)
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

func (x *index) objectAt(offset, number int, mayBeStream bool) types.Object {
	body := x.file.body(offset, number)
	object, size := x.file.parse(body)
	rest := bytes.TrimLeft(body[size:], "\x00\t\n\f\r ")
	dict := Value{object: object}
	rest, isStream := bytes.CutPrefix(rest, []byte("stream"))
	if !isStream || !dict.IsDict() || !mayBeStream {
		return object
	}
	if trimmed := bytes.TrimLeft(rest, " \t"); bytes.HasPrefix(trimmed, []byte("\r")) || bytes.HasPrefix(trimmed, []byte("\n")) {
		rest = bytes.TrimPrefix(bytes.TrimPrefix(trimmed, []byte("\r")), []byte("\n"))
	}
	raw, ok := x.file.extent(len(x.file.data)-len(rest), int(x.plainValue(dict.entry("Length")).FloatOr(-1)))
	if !ok {
		return nil
	}
	return &stream{Object: object, raw: raw}
}

// null is the object "null", as against an object that cannot be parsed.
type null struct{ types.Boolean }

// parse has pdfcpu parse the object that text begins with, and says how long it is.
// pdfcpu wants a string, so it is given a copy of no more than is likely to be needed.
func (f *File) parse(text []byte) (object types.Object, size int) {
	defer func() {
		if recover() != nil {
			object, size = nil, 0
		}
	}()
	const longest, deepestPlain = 1 << 26, 4
	s := lex.Scanner{Data: text}
	if plain, ok := plainObject(&s, s.Next(), min(deepestPlain, f.Limits.Nesting)); ok {
		return plain, s.Pos
	}
	for most := likelyLength(text); len(text) > 0 && most <= longest; most = 4*most + 1024 {
		head := text[:min(most, len(text))]
		rest := string(head)
		object, err := model.ParseObject(context.Background(), &rest, 0, f.Limits.Nesting)
		switch {
		case err == nil && object == nil:
			return null{}, len(head) - len(rest)
		case err == nil && isWellFormed(head):
			return object, len(head) - len(rest)
		case err == nil:
			return nil, 0
		case errors.Is(err, model.ErrMaxRecursionDepthExceeded):
			f.noteRefusal(f.tooDeep())
			return nil, 0
		case len(head) == len(text) || bytes.Count(head, []byte("endobj")) > 8:
			// A string may hold that word, but what runs on over so many objects is broken.
			return nil, 0
		}
	}
	return nil, 0
}

// likelyLength reaches to the keyword that follows an object, unless a string holds the same word.
func likelyLength(text []byte) int {
	for most := 1024; ; most *= 4 {
		head := text[:min(most, len(text))]
		end := len(head)
		for _, keyword := range []string{"endobj", "stream"} {
			if at := bytes.Index(head[:end], []byte(keyword)); at >= 0 {
				end = at
			}
		}
		if end < most || most >= 1<<20 {
			return end
		}
	}
}

func (x *index) unpack(number int) pack {
	e := x.entry(number)
	if e.kind != inFile {
		return nil
	}
	v := x.plainValue(x.objectAt(e.at, number, true))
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
