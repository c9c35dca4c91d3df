package object

import (
	"bytes"
	"slices"
	"sort"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"github.com/crossfoot/crossfoot/internal/source/pdf/lex"
)

// plainDict is a dictionary whose keys are still the file's bytes. It costs far less to
// make than a map, and most dictionaries are looked into a few times only.
type plainDict struct {
	types.Dict
	// entries are in the order of their keys.
	entries []plainEntry
}

type plainEntry struct {
	key   []byte
	value types.Object
}

func (d *plainDict) entry(name string) types.Object {
	at := sort.Search(len(d.entries), func(i int) bool { return string(d.entries[i].key) >= name })
	if at < len(d.entries) && string(d.entries[at].key) == name {
		return d.entries[at].value
	}
	return nil
}

// plainObject reads an object made of names, numbers and references alone, several times as
// fast as pdfcpu does. Most resources and widths are such. Anything else is not ok.
func plainObject(s *lex.Scanner, t lex.Token, depth int) (types.Object, bool) {
	switch {
	case t.Kind == lex.Name:
		return types.Name(t.Bytes), true
	case t.Kind == lex.Number:
		return numberOrReference(s, t), true
	case t.Is(lex.Keyword, "true"), t.Is(lex.Keyword, "false"):
		return types.Boolean(t.Bytes[0] == 't'), true
	case t.Kind == lex.ArrayOpen && depth > 0:
		return plainArray(s, depth-1)
	case t.Kind == lex.DictOpen && depth > 0:
		return plainEntries(s, depth-1)
	}
	return nil, false
}

func plainArray(s *lex.Scanner, depth int) (types.Object, bool) {
	elements := make([]types.Object, 0, 32)
	for t := s.Next(); t.Kind != lex.ArrayClose; t = s.Next() {
		element, ok := plainObject(s, t, depth)
		if !ok {
			return nil, false
		}
		elements = append(elements, element)
	}
	return append(make(types.Array, 0, len(elements)), elements...), true
}

func plainEntries(s *lex.Scanner, depth int) (types.Object, bool) {
	entries, t := make([]plainEntry, 0, 16), s.Next()
	for ; t.Kind == lex.Name; t = s.Next() {
		value, ok := plainObject(s, s.Next(), depth)
		if !ok {
			return nil, false
		}
		entries = append(entries, plainEntry{t.Bytes, value})
	}
	d := &plainDict{entries: append([]plainEntry(nil), entries...)}
	slices.SortFunc(d.entries, func(a, b plainEntry) int { return bytes.Compare(a.key, b.key) })
	for i := 1; i < len(d.entries); i++ {
		if bytes.Equal(d.entries[i-1].key, d.entries[i].key) {
			return nil, false
		}
	}
	return d, t.Kind == lex.DictClose
}

func numberOrReference(s *lex.Scanner, t lex.Token) types.Object {
	if t.Num != float64(int(t.Num)) {
		return types.Float(t.Num)
	}
	if s.SkipReference() {
		return types.IndirectRef{ObjectNumber: types.Integer(t.Num)}
	}
	return types.Integer(t.Num)
}
