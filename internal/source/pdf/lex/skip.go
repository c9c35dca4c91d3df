package lex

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
