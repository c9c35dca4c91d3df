package object

import (
	"iter"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"github.com/crossfoot/crossfoot/internal/pdf/lex"
)

// draft is a dictionary that is cut into its entries, of which none is parsed yet.
type draft struct {
	types.Dict
	entries []draftEntry
	// room spares most dictionaries an allocation.
	room [8]draftEntry
}

// garbled is the number of no object. An entry that cannot be parsed refers to it, and so is lost.
const garbled = -1

type draftEntry struct{ key, text []byte }

// Skim yields what Key(name).Each() does, but parses of each dictionary only the entries
// that are asked for, and keeps nothing. It is for the structure tree, which has a
// dictionary for every cell, each needed once. What it yields counts no Entries.
func (v Value) Skim(name string) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		list := v.file.skim(v.entry(name))
		array, ok := list.object.(types.Array)
		if !ok && (!list.IsNull() || list.IsLost()) {
			yield(list)
		}
		for _, element := range array {
			if !yield(v.file.skim(element)) {
				return
			}
		}
	}
}

func (f *File) skim(o types.Object) Value {
	if ref, ok := o.(types.IndirectRef); ok && f.index != nil {
		number := int(ref.ObjectNumber)
		s := lex.Scanner{Data: f.index.text(number)}
		if s.Next().Kind == lex.DictOpen {
			if d := readDraft(&s); d != nil {
				return Value{file: f, object: d, number: number}
			}
		}
	}
	return f.resolve(o)
}

// readDraft starts after "<<". It gives nil for a dictionary that is not in order.
func readDraft(s *lex.Scanner) *draft {
	d := &draft{}
	d.entries = d.room[:0]
	for key := s.Next(); key.Kind != lex.DictClose; {
		from := s.Pos
		if key.Kind != lex.Name || !skipObject(s) {
			return nil
		}
		to, next := s.Pos, s.Next()
		// The rest of a reference.
		for n := 0; n < 2 && (next.Kind == lex.Number || next.Kind == lex.Keyword); n++ {
			to, next = s.Pos, s.Next()
		}
		d.entries, key = append(d.entries, draftEntry{key.Bytes, s.Data[from:to]}), next
	}
	return d
}

func skipObject(s *lex.Scanner) bool {
	for depth := 0; ; {
		switch t := s.Next(); {
		case t.Kind == lex.End || t.Is(lex.Keyword, "endobj"):
			return false
		case t.Kind == lex.ArrayOpen || t.Kind == lex.DictOpen:
			depth++
		case t.Kind == lex.ArrayClose || t.Kind == lex.DictClose:
			depth--
		}
		if depth <= 0 {
			return depth == 0
		}
	}
}

func (d *draft) entry(f *File, name string) types.Object {
	for _, e := range d.entries {
		if string(e.key) != name {
			continue
		}
		s := lex.Scanner{Data: e.text}
		if o, ok := simpleObject(&s, s.Next(), true); ok {
			return o
		}
		if o, _ := f.parse(e.text); o != nil {
			return o
		}
		return types.IndirectRef{ObjectNumber: garbled}
	}
	return nil
}

// simpleObject reads a name, a number, a reference, a dictionary or a flat array of those.
func simpleObject(s *lex.Scanner, t lex.Token, mayBeArray bool) (types.Object, bool) {
	switch {
	case t.Kind == lex.Name:
		return types.Name(t.Bytes), true
	case t.Kind == lex.Number:
		return numberOrReference(s, t), true
	case t.Kind == lex.DictOpen:
		d := readDraft(s)
		return d, d != nil
	case t.Kind != lex.ArrayOpen || !mayBeArray:
		return nil, false
	}
	var array types.Array
	for t = s.Next(); t.Kind != lex.ArrayClose; t = s.Next() {
		element, ok := simpleObject(s, t, false)
		if !ok {
			return nil, false
		}
		array = append(array, element)
	}
	return array, true
}
