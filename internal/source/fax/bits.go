package fax

import (
	"encoding/binary"
	"math/bits"
)

// endOfLineZeros, or more, and then a one are the end-of-line code.
const endOfLineZeros = 11

// bitStream reads high bits first, and zeros past the end.
type bitStream struct {
	data []byte
	at   int
}

// peek has at least the next 57 bits.
func (s *bitStream) peek() uint64 {
	i := s.at >> 3
	if i+8 <= len(s.data) {
		return binary.BigEndian.Uint64(s.data[i:]) << (s.at & 7)
	}
	var tail [8]byte
	copy(tail[:], s.data[min(i, len(s.data)):])
	return binary.BigEndian.Uint64(tail[:]) << (s.at & 7)
}

func (s *bitStream) take(n int) int {
	value := s.peek() >> (64 - n)
	s.at += n
	return int(value)
}

func (s *bitStream) left() int { return 8*len(s.data) - s.at }

func (s *bitStream) align() { s.at = (s.at + 7) &^ 7 }

// zeros counts the zero bits that come next, up to the end of the data.
func (s *bitStream) zeros() int {
	const step = 56
	ahead := *s
	for ; ahead.left() > 0; ahead.at += step {
		if n := bits.LeadingZeros64(ahead.peek()); n < step {
			return ahead.at + n - s.at
		}
	}
	return s.left()
}

func (s *bitStream) atEndOfLine() bool {
	ahead := *s
	return ahead.skipEndOfLine()
}

func (s *bitStream) skipEndOfLine() bool {
	n := s.zeros()
	if n < endOfLineZeros || n >= s.left() {
		return false
	}
	s.at += n + 1
	return true
}

// findEndOfLine moves to the next end-of-line code, if there is one.
func (s *bitStream) findEndOfLine() bool {
	for s.left() > 0 && !s.atEndOfLine() {
		s.at += s.zeros() + 1
	}
	return s.left() > 0
}
