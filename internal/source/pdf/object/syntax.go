package object

import (
	"github.com/crossfoot/crossfoot/internal/source/pdf/lex"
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
		if inDict {
			s.SkipReference()
		}
		return true
	}
	return false
}
