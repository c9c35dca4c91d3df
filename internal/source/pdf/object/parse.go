package object

import (
	"regexp"
	"slices"
	"strconv"
	"sync"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"github.com/crossfoot/crossfoot/internal/source/pdf/lex"
)

// The objects that are not pdfcpu's. Each embeds its interface only to pass for one.
type (
	// null is the object "null", as against an object that cannot be parsed.
	null struct{ types.Object }
	// text is a string with its escapes undone.
	text struct {
		types.Object
		bytes []byte
	}
	// shortDict costs far less to make than a map. Its keys are still the file's bytes.
	shortDict struct {
		types.Object
		entries []dictEntry
	}
	dictEntry struct {
		key   []byte
		value types.Object
	}
)

const longestShortDict = 24

// entry lets the last of two equal keys count, as viewers do.
func (d *shortDict) entry(name string) types.Object {
	for i := len(d.entries) - 1; i >= 0; i-- {
		if string(d.entries[i].key) == name {
			return d.entries[i].value
		}
	}
	return nil
}

// parser holds an object strictly to the grammar. One that read past a garbled number or a
// lost key would make something of the rest that passes for sound.
type parser struct {
	lex.Scanner
	tooDeep bool
	// elements and entries are stacks for the arrays and dictionaries that are open.
	elements []types.Object
	entries  []dictEntry
}

var spareParsers = sync.Pool{New: func() any { return new(parser) }}

// parse gives the object that data begins with and its length, or nil.
func (f *File) parse(data []byte) (types.Object, int) {
	p := spareParsers.Get().(*parser)
	defer spareParsers.Put(p)
	*p = parser{Scanner: lex.Scanner{Data: data}, elements: p.elements[:0], entries: p.entries[:0]}
	object := p.object(p.Next(), f.Limits.Nesting)
	if p.tooDeep {
		f.noteRefusal(f.tooDeep())
	}
	if object == nil {
		return nil, 0
	}
	return object, p.Pos
}

func (p *parser) object(t lex.Token, depth int) types.Object {
	switch t.Kind {
	case lex.Name:
		return types.Name(t.Bytes)
	case lex.Number:
		return p.number(t.Num)
	case lex.String:
		if !p.Cut {
			return &text{bytes: t.Bytes}
		}
	case lex.Keyword:
		return constant(t.Bytes)
	case lex.ArrayOpen, lex.DictOpen:
		if p.tooDeep = depth <= 0; p.tooDeep {
			return nil
		}
		if t.Kind == lex.ArrayOpen {
			return p.array(depth - 1)
		}
		return p.dict(depth - 1)
	}
	return nil
}

func constant(keyword []byte) types.Object {
	switch string(keyword) {
	case "true", "false":
		return types.Boolean(keyword[0] == 't')
	// Some producers print the size of an empty box so.
	case "null", "inf", "Infinity", "nan", "NaN":
		return null{}
	}
	return nil
}

// exponent is not PDF, but some producers write numbers such as 1e-05.
var exponent = regexp.MustCompile(`^[eE][-+]?\d{1,3}\b`)

func (p *parser) number(n float64) types.Object {
	if rest := p.Data[p.Pos:]; len(rest) > 0 && rest[0]|0x20 == 'e' {
		if power := exponent.Find(rest[:min(len(rest), 8)]); power != nil {
			p.Pos += len(power)
			n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'f', -1, 64)+string(power), 64) // Too large is infinite.
			return types.Float(n)
		}
	}
	switch {
	case n != float64(int(n)):
		return types.Float(n)
	case p.SkipReference():
		return types.IndirectRef{ObjectNumber: types.Integer(n)}
	}
	return types.Integer(n)
}

func (p *parser) array(depth int) types.Object {
	floor := len(p.elements)
	for t := p.Next(); t.Kind != lex.ArrayClose; t = p.Next() {
		element := p.object(t, depth)
		if element == nil {
			return nil
		}
		p.elements = append(p.elements, element)
	}
	array := types.Array(slices.Clone(p.elements[floor:]))
	p.elements = p.elements[:floor]
	return array
}

func (p *parser) dict(depth int) types.Object {
	floor := len(p.entries)
	for key := p.Next(); key.Kind != lex.DictClose; key = p.Next() {
		t := p.Next()
		if key.Kind == lex.Name && t.Kind == lex.DictClose {
			// Viewers pass over a last key with no value. It is lost only for whoever asks for it.
			p.entries = append(p.entries, dictEntry{key.Bytes, types.IndirectRef{ObjectNumber: garbled}})
			break
		}
		value := p.object(t, depth)
		if key.Kind != lex.Name || value == nil {
			return nil
		}
		if _, isNull := value.(null); !isNull {
			p.entries = append(p.entries, dictEntry{key.Bytes, value})
		}
	}
	entries := p.entries[floor:]
	if p.entries = p.entries[:floor]; len(entries) <= longestShortDict {
		return &shortDict{entries: slices.Clone(entries)}
	}
	long := make(types.Dict, len(entries))
	for _, e := range entries {
		long[string(e.key)] = e.value
	}
	return long
}
