package lex

import "bytes"

// SkipReference passes over the "0 R" that makes a reference of the number before it, if that comes next.
func (s *Scanner) SkipReference() bool {
	rest := s.Data[s.Pos:]
	switch {
	case len(rest) > 4 && string(rest[:4]) == " 0 R" && classes[rest[4]] != regular:
		s.Pos += 4
		return true
	case len(rest) > 0 && classes[rest[0]] == delimiter && rest[0] != '%':
		return false
	}
	after := s.Pos
	if s.Next().Kind == Number && s.Next().Is(Keyword, "R") {
		return true
	}
	s.Pos = after
	return false
}

// telling marks the bytes that SkipToClose has to look at.
var telling = [256]bool{'(': true, '<': true, '>': true, '[': true, ']': true, '%': true, 'j': true}

// SkipToClose passes over the rest of the array or dictionary that was just opened, without
// cutting it into tokens. It is false if the data, or the indirect object, ends first.
func (s *Scanner) SkipToClose() bool {
	for depth := 1; depth > 0; {
		data, at := s.Data, s.Pos
		for at < len(data) && !telling[data[at]] {
			at++
		}
		if s.Pos = at; at < len(data) && data[at] == 'j' {
			if s.Pos++; bytes.HasSuffix(data[:at], []byte("endob")) {
				return false
			}
			continue
		}
		switch s.Next().Kind {
		case ArrayOpen, DictOpen:
			depth++
		case ArrayClose, DictClose:
			depth--
		case End:
			return false
		}
	}
	return true
}
