package lex

import "strings"

// nibble is the value of a hexadecimal digit, or 16.
func nibble(c byte) byte {
	switch {
	case c-'0' <= 9:
		return c - '0'
	case (c|0x20)-'a' <= 5:
		return (c | 0x20) - 'a' + 10
	}
	return 16
}

func (s *Scanner) hex() []byte {
	start, odd := len(s.scratch), false
	for s.Pos < len(s.Data) {
		c := s.Data[s.Pos]
		s.Pos++
		switch n := nibble(c); {
		case c == '>':
			return s.scratch[start:]
		case n == 16:
		case odd:
			s.scratch[len(s.scratch)-1] |= n
			odd = false
		default:
			s.scratch, odd = append(s.scratch, n<<4), true
		}
	}
	s.Cut = true
	return s.scratch[start:]
}

func (s *Scanner) literal() []byte {
	data, start, depth, escaped := s.Data, s.Pos, 1, false
	for i := start; i < len(data); i++ {
		switch data[i] {
		case '\\':
			escaped = true
			i++
		case '(':
			depth++
		case ')':
			if depth--; depth > 0 {
				continue
			}
			s.Pos = i + 1
			if escaped {
				return s.unescape(data[start:i])
			}
			return data[start:i]
		}
	}
	s.Pos, s.Cut = len(data), true
	return nil
}

func (s *Scanner) unescape(raw []byte) []byte {
	start := len(s.scratch)
	for i := 0; i < len(raw); i++ {
		c := raw[i]
		if c != '\\' {
			s.scratch = append(s.scratch, c)
			continue
		}
		i++
		switch c = raw[i]; {
		case c-'0' <= 7:
			c -= '0'
			for end := min(i+2, len(raw)-1); i < end && raw[i+1]-'0' <= 7; i++ {
				c = c<<3 | (raw[i+1] - '0')
			}
		case c == '\r' || c == '\n':
			if c == '\r' && i+1 < len(raw) && raw[i+1] == '\n' {
				i++
			}
			continue
		default:
			if at := strings.IndexByte("nrtbf", c); at >= 0 {
				c = "\n\r\t\b\f"[at]
			}
		}
		s.scratch = append(s.scratch, c)
	}
	return s.scratch[start:]
}
