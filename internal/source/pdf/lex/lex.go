// Package lex cuts PostScript-like text into tokens: content streams, CMaps and
// the clear part of Type 1 fonts. It never fails, and allocates only for escapes.
package lex

import "slices"

// Kind is the class of a token.
type Kind uint8

// The kinds of token.
const (
	End Kind = iota
	Number
	Name
	String
	Keyword
	ArrayOpen
	ArrayClose
	DictOpen
	DictClose
)

// Token is a number, or the bytes of a name, string or keyword with escapes undone.
type Token struct {
	Bytes []byte
	Num   float64
	Kind  Kind
}

// Is reports whether the token has this kind and text.
func (t Token) Is(kind Kind, text string) bool { return t.Kind == kind && string(t.Bytes) == text }

// Scanner reads tokens from Data, starting at Pos.
type Scanner struct {
	Data []byte
	Pos  int
	// Cut is set when the data ends inside a string.
	Cut     bool
	scratch []byte
}

const (
	regular = iota
	space
	delimiter
)

var classes = [256]uint8{
	0: space, '\t': space, '\n': space, '\f': space, '\r': space, ' ': space,
	'(': delimiter, ')': delimiter, '<': delimiter, '>': delimiter, '[': delimiter,
	']': delimiter, '{': delimiter, '}': delimiter, '/': delimiter, '%': delimiter,
}

// IsSpace reports whether c is white space in PDF.
func IsSpace(c byte) bool { return classes[c] == space }

// Recycle lets the scanner overwrite the bytes of all earlier tokens.
func (s *Scanner) Recycle() { s.scratch = s.scratch[:0] }

// Next gives the next token, or one of kind End.
func (s *Scanner) Next() Token {
	for s.Pos < len(s.Data) {
		c := s.Data[s.Pos]
		switch classes[c] {
		case space:
			s.Pos++
			continue
		case regular:
			if c-'0' <= 9 || c == '-' || c == '.' || c == '+' {
				return s.number()
			}
			return Token{Kind: Keyword, Bytes: s.word()}
		}
		s.Pos++
		switch c {
		case '%':
			for s.Pos < len(s.Data) && s.Data[s.Pos] != '\n' && s.Data[s.Pos] != '\r' {
				s.Pos++
			}
			continue
		case '/':
			return Token{Kind: Name, Bytes: s.name()}
		case '(':
			return Token{Kind: String, Bytes: s.literal()}
		case '[':
			return Token{Kind: ArrayOpen}
		case ']':
			return Token{Kind: ArrayClose}
		case '<':
			if s.skip('<') {
				return Token{Kind: DictOpen}
			}
			return Token{Kind: String, Bytes: s.hex()}
		case '>':
			if s.skip('>') {
				return Token{Kind: DictClose}
			}
		}
		return Token{Kind: Keyword, Bytes: s.Data[s.Pos-1 : s.Pos]}
	}
	return Token{}
}

func (s *Scanner) skip(c byte) bool {
	found := s.Pos < len(s.Data) && s.Data[s.Pos] == c
	if found {
		s.Pos++
	}
	return found
}

func (s *Scanner) word() []byte {
	data, start, i := s.Data, s.Pos, s.Pos
	for i < len(data) && classes[data[i]] == regular {
		i++
	}
	s.Pos = i
	return data[start:i]
}

// number reads as viewers do: it ends at the first byte that cannot belong to
// it, and what follows a minus sign in its middle is ignored.
func (s *Scanner) number() Token {
	data, i := s.Data, s.Pos
	negative := false
	for ; i < len(data) && (data[i] == '-' || data[i] == '+'); i++ {
		negative = negative || data[i] == '-'
	}
	value, scale := 0.0, 1.0
	for ; i < len(data) && data[i]-'0' <= 9; i++ {
		value = value*10 + float64(data[i]-'0')
	}
	if i < len(data) && data[i] == '.' {
		for i++; i < len(data) && data[i]-'0' <= 9 && scale < 1e15; i++ {
			value, scale = value*10+float64(data[i]-'0'), scale*10
		}
	}
	for i < len(data) && (data[i]-'0' <= 9 || data[i] == '-' || data[i] == '.') {
		i++
	}
	s.Pos = i
	if value /= scale; value > 1e15 {
		value = 1e15
	}
	if negative {
		value = -value
	}
	return Token{Kind: Number, Num: value}
}

func (s *Scanner) name() []byte {
	raw := s.word()
	if !slices.Contains(raw, '#') {
		return raw
	}
	start := len(s.scratch)
	for i := 0; i < len(raw); i++ {
		c := raw[i]
		if c == '#' && i+2 < len(raw) && nibble(raw[i+1]) < 16 && nibble(raw[i+2]) < 16 {
			c = nibble(raw[i+1])<<4 | nibble(raw[i+2])
			i += 2
		}
		s.scratch = append(s.scratch, c)
	}
	return s.scratch[start:]
}
