package object

import (
	"bytes"
	"iter"
	"strings"
	"unicode/utf16"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"github.com/crossfoot/crossfoot/internal/source/pdf/lex"
)

// Value is an object with its reference resolved. The zero Value is null.
type Value struct {
	file   *File
	object types.Object
	number int
	// fleeting is handed on to all that is reached from here.
	fleeting bool
}

// Fleeting gives v so that what is reached from it is not kept in memory. That suits
// the structure tree, which has several dictionaries for every cell, each needed once.
func (v Value) Fleeting() Value {
	v.fleeting = true
	return v
}

// Explain is that of the value's file.
func (v Value) Explain(err error) error { return v.file.Explain(err) }

// KeyID is the ID of an entry, which it does not load.
func (v Value) KeyID(name string) int {
	ref, _ := v.entry(name).(types.IndirectRef)
	return int(ref.ObjectNumber)
}

// ID is the number of an indirect object, and 0 for a direct one.
func (v Value) ID() int { return v.number }

// Is is true of one indirect object of one file.
func (v Value) Is(other Value) bool {
	return v.number != 0 && v.number == other.number && v.file == other.file
}

// IsNull is true of what is absent.
func (v Value) IsNull() bool { return v.object == nil }

// IsLost is true of a reference that leads nowhere.
func (v Value) IsLost() bool { return v.object == nil && v.number != 0 }

// IsBroken is true of what is lost through damage. Editors also leave references to what they have deleted.
func (v Value) IsBroken() bool {
	return v.IsLost() && (v.number == garbled || v.file.rebuilt || v.file.index != nil && v.file.index.entry(v.number).kind > free)
}

// IsDict is true of a dictionary and of a stream.
func (v Value) IsDict() bool {
	switch v.object.(type) {
	case types.Dict, *shortDict, *stream:
		return true
	}
	return false
}

// IsArray is true of an array.
func (v Value) IsArray() bool {
	_, ok := v.object.(types.Array)
	return ok
}

// Key looks into a dictionary, or the dictionary of a stream.
func (v Value) Key(name string) Value { return v.resolve(v.entry(name)) }

func (v Value) entry(name string) types.Object {
	switch d := v.object.(type) {
	case *shortDict:
		return d.entry(name)
	case *stream:
		return Value{object: d.Object}.entry(name)
	case types.Dict:
		return d[name]
	}
	return nil
}

// Entries is the number of a dictionary's entries.
func (v Value) Entries() int {
	switch d := v.object.(type) {
	case *shortDict:
		return len(d.entries)
	case *stream:
		return Value{object: d.Object}.Entries()
	case types.Dict:
		return len(d)
	}
	return 0
}

// Or is v, or other if v is null.
func (v Value) Or(other Value) Value {
	if v.IsNull() {
		return other
	}
	return v
}

// Len is the length of an array.
func (v Value) Len() int {
	array, _ := v.object.(types.Array)
	return len(array)
}

// At is an element of an array.
func (v Value) At(i int) Value {
	if array, _ := v.object.(types.Array); i >= 0 && i < len(array) {
		return v.resolve(array[i])
	}
	return Value{}
}

// Each yields the elements of an array. Anything else that is there counts as an
// array of one, as it does in most places in PDF.
func (v Value) Each() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		array, ok := v.object.(types.Array)
		if !ok && (v.object != nil || v.number != 0) {
			yield(v)
		}
		for _, element := range array {
			if !yield(v.resolve(element)) {
				return
			}
		}
	}
}

// Number gives an integer or a real, and whether v is one.
func (v Value) Number() (float64, bool) {
	switch o := v.object.(type) {
	case types.Integer:
		return float64(o), true
	case types.Float:
		return max(-1e15, min(float64(o), 1e15)), true
	}
	return 0, false
}

// Float is a number, or 0.
func (v Value) Float() float64 { return v.FloatOr(0) }

// FloatOr is a number, or the default.
func (v Value) FloatOr(otherwise float64) float64 {
	if n, ok := v.Number(); ok {
		return n
	}
	return otherwise
}

// Int is a number without its fraction, or 0.
func (v Value) Int() int { return int(v.Float()) }

// Floats is an array of numbers.
func (v Value) Floats() []float64 {
	numbers := make([]float64, v.Len())
	for i := range numbers {
		numbers[i] = v.At(i).Float()
	}
	return numbers
}

// Bool is true only of true.
func (v Value) Bool() bool {
	b, _ := v.object.(types.Boolean)
	return bool(b)
}

// Name is a name without its slash, or "".
func (v Value) Name() string {
	name, _ := v.object.(types.Name)
	return string(name)
}

// Bytes is the content of a string.
func (v Value) Bytes() []byte {
	var s lex.Scanner
	switch o := v.object.(type) {
	case *text:
		return o.bytes
	case types.StringLiteral:
		b, _ := types.Unescape(string(o))
		return b
	case types.HexLiteral:
		s.Data = []byte("<" + o + ">")
	}
	return s.Next().Bytes
}

// Text is a text string as UTF-8.
func (v Value) Text() string { return Text(v.Bytes()) }

// docEncoding is where PDFDocEncoding differs from Latin-1, from 0x80 on.
var docEncoding = []rune("•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\ufffd€")

// Text decodes a text string: UTF-16 or UTF-8 with a mark, or PDFDocEncoding.
func Text(b []byte) string {
	if rest, ok := bytes.CutPrefix(b, []byte("\xfe\xff")); ok {
		return UTF16(rest)
	}
	if rest, ok := bytes.CutPrefix(b, []byte("\xef\xbb\xbf")); ok {
		return strings.ToValidUTF8(string(rest), "\ufffd")
	}
	runes := make([]rune, len(b))
	for i, c := range b {
		if runes[i] = rune(c); c >= 0x80 && c <= 0xa0 {
			runes[i] = docEncoding[c-0x80]
		}
	}
	return string(runes)
}

// UTF16 decodes big-endian UTF-16. A lone byte stands for itself.
func UTF16(b []byte) string {
	if len(b) == 1 {
		return string(rune(b[0]))
	}
	units := make([]uint16, len(b)/2)
	for i := range units {
		units[i] = uint16(b[2*i])<<8 | uint16(b[2*i+1])
	}
	return string(utf16.Decode(units))
}
