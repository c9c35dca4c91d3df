package luma

import (
	"bytes"
	"encoding/binary"
)

// quickBits is the length up to which a code is looked up at once.
const quickBits = 9

// huffman is a table of codes, which count upwards from the shortest.
type huffman struct {
	// quick has the symbol and the length of the code that some bits begin with, or zeros.
	quick [1 << quickBits]struct{ symbol, length uint8 }
	// For each length, end follows its last code, and a code plus offset is the place of its symbol.
	end, offset [17]int
	symbols     []byte
}

// newHuffman takes the number of codes of each length, and then their symbols.
func newHuffman(data []byte) (_ *huffman, rest []byte, ok bool) {
	if len(data) < 16 {
		return nil, nil, false
	}
	h, code, n := &huffman{symbols: data[16:]}, 0, 0
	for length := 1; length <= 16; length++ {
		h.offset[length], h.end[length] = n-code, code+int(data[length-1])
		if n += int(data[length-1]); h.end[length] > 1<<length || n > len(h.symbols) {
			return nil, nil, false
		}
		if spare := quickBits - length; spare >= 0 {
			for i := code << spare; i < h.end[length]<<spare; i++ {
				h.quick[i].symbol, h.quick[i].length = h.symbols[i>>spare+h.offset[length]], uint8(length)
			}
		}
		code = 2 * h.end[length]
	}
	return h, h.symbols[n:], true
}

// long finds a code that is not quick. Its length is 0 if there is none.
func (h *huffman) long(window uint64) (symbol, length uint8) {
	for length = quickBits + 1; length <= 16; length++ {
		if code := int(window >> (64 - length)); code < h.end[length] {
			return h.symbols[code+h.offset[length]], length
		}
	}
	return 0, 0
}

// bits is the coded data up to a marker, with zeros behind it for the longest block that could run on.
type bits struct {
	data    []byte
	at, end uint
}

// start takes data up to a marker, and gives what follows if that marks a restart.
func (b *bits) start(data []byte) (rest []byte) {
	for b.data = b.data[:0]; len(data) > 0; {
		var plain []byte
		plain, data, _ = bytes.Cut(data, []byte{0xff})
		b.data = append(b.data, plain...)
		// In the data a 0 follows each 0xff.
		if len(data) == 0 || data[0] != 0 {
			if len(data) > 0 && data[0] >= firstRestart && data[0] <= lastRestart {
				rest = data[1:]
			}
			break
		}
		b.data, data = append(b.data, 0xff), data[1:]
	}
	b.at, b.end, b.data = 0, 8*uint(len(b.data)), append(b.data, make([]byte, 4*64+8)...)
	return rest
}

// read sets a block's coefficients other than zeros. It is flat if it has only the first.
func (b *bits) read(c *component, to *block) (flat, ok bool) {
	at, codes, last := b.at, c.dc, 0
	for k := 0; k < len(to); k, codes = k+1, c.ac {
		window := binary.BigEndian.Uint64(b.data[at/8:]) << (at % 8)
		code := codes.quick[window>>(64-quickBits)]
		if code.length == 0 {
			if code.symbol, code.length = codes.long(window); code.length == 0 {
				return false, false
			}
		}
		// A symbol gives the number of zeros before a value, and the number of its bits.
		zeros, size := int(code.symbol>>4), code.symbol&15
		at, window = at+uint(code.length+size), window<<(code.length&63)
		// A value that begins with a 0 is negative.
		value := int(window>>1>>(63-size)) - (1<<size-1)&^int(int64(window)>>63)
		if k == 0 {
			c.level += value
			value = c.level
		} else if size == 0 && zeros < 15 {
			break
		} else if k += zeros; k >= len(to) {
			return false, false
		}
		to[zigzag[k]%64], last = value*c.steps[k], k
	}
	b.at = at
	return last == 0, at <= b.end
}
