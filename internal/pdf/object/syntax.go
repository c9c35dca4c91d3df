package object

import (
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"github.com/crossfoot/crossfoot/internal/pdf/lex"
)

// isWellFormed holds the object that text begins with to the grammar. pdfcpu reads past
// a garbled number or a lost key, and what it makes of the rest would pass for sound.
func isWellFormed(text []byte) bool {
	type container struct{ isDict, hasKey bool }
	var room [8]container
	open, s := room[:0], lex.Scanner{Data: text}
	for {
		t, last := s.Next(), len(open)-1
		switch inDict := last >= 0 && open[last].isDict; {
		case t.Kind == lex.DictClose && inDict, t.Kind == lex.ArrayClose && last >= 0 && !inDict:
			open = open[:last]
		case inDict && !open[last].hasKey:
			if open[last].hasKey = true; t.Kind != lex.Name {
				return false
			}
		default:
			if inDict {
				open[last].hasKey = false
			}
			if t.Kind == lex.DictOpen || t.Kind == lex.ArrayOpen {
				open = append(open, container{isDict: t.Kind == lex.DictOpen})
			} else if !skipPlain(&s, t, inDict) {
				return false
			}
		}
		if len(open) == 0 {
			return true
		}
	}
}

// skipPlain reports whether t is a value that holds no others. In an array the parts of a
// reference may count as values of their own, which spares looking ahead from every number.
func skipPlain(s *lex.Scanner, t lex.Token, inDict bool) bool {
	switch t.Kind {
	case lex.Name, lex.String:
		return true
	case lex.Keyword:
		word := string(t.Bytes)
		return word == "true" || word == "false" || word == "null" || word == "R" && !inDict
	case lex.Number:
		if after := s.Pos; inDict && (s.Next().Kind != lex.Number || !s.Next().Is(lex.Keyword, "R")) {
			s.Pos = after
		}
		return true
	}
	return false
}

// plainObject reads an object made of names, numbers and references alone, three times as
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
		array := types.Array{}
		for t = s.Next(); t.Kind != lex.ArrayClose; t = s.Next() {
			element, ok := plainObject(s, t, depth-1)
			if !ok {
				return nil, false
			}
			array = append(array, element)
		}
		return array, true
	case t.Kind == lex.DictOpen && depth > 0:
		dict := types.Dict{}
		for t = s.Next(); t.Kind == lex.Name; t = s.Next() {
			value, ok := plainObject(s, s.Next(), depth-1)
			if _, repeated := dict[string(t.Bytes)]; !ok || repeated {
				return nil, false
			}
			dict[string(t.Bytes)] = value
		}
		return dict, t.Kind == lex.DictClose
	}
	return nil, false
}

func numberOrReference(s *lex.Scanner, t lex.Token) types.Object {
	if t.Num != float64(int(t.Num)) {
		return types.Float(t.Num)
	}
	after := s.Pos
	if s.Next().Kind == lex.Number && s.Next().Is(lex.Keyword, "R") {
		return types.IndirectRef{ObjectNumber: types.Integer(t.Num)}
	}
	s.Pos = after
	return types.Integer(t.Num)
}
