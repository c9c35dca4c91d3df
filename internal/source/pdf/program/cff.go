package program

import (
	"strconv"
	"strings"
)

// index is a CFF INDEX: a counted list of byte strings.
type index block

func (x index) count() int { return block(x).u16(0) }

func (x index) offset(i int) int {
	size, offset := min(block(x).u8(2), 4), 0
	for k := range size {
		offset = offset<<8 | block(x).u8(3+i*size+k)
	}
	return 2 + (x.count()+1)*size + offset
}

func (x index) at(i int) block {
	if i < 0 || i >= x.count() {
		return nil
	}
	return block(x).part(x.offset(i), x.offset(i+1))
}

// following is the INDEX that comes next in the file.
func (x index) following() index {
	if x.count() == 0 {
		return index(block(x).from(2))
	}
	return index(block(x).from(x.offset(x.count())))
}

// Operators of a CFF DICT. Two-byte ones are 1200 plus their second byte.
const (
	opCharset     = 15
	opEncoding    = 16
	opCharStrings = 17
	opPrivate     = 18
	opSubrs       = 19
	opFontMatrix  = 1207
	opROS         = 1230
	opFDArray     = 1236
	opFDSelect    = 1237
)

type dict map[int][]float64

func (d dict) int(op, i int) int {
	if i >= len(d[op]) {
		return 0
	}
	return int(max(-1, min(d[op][i], 1<<30)))
}

func readDict(b block) dict {
	d := dict{}
	var operands []float64
	for at := 0; at < len(b); {
		var value float64
		var size int
		switch c := b.u8(at); {
		case c == 12:
			d[1200+b.u8(at+1)], operands, at = operands, nil, at+2
			continue
		case c < 28:
			d[c], operands, at = operands, nil, at+1
			continue
		case c == 29:
			value, size = float64(int32(b.u32(at+1))), 5
		case c == 30:
			value, size = readReal(b.from(at))
		default:
			value, size = readNumber(b, at)
		}
		operands, at = append(operands, value), at+size
	}
	return d
}

func readReal(b block) (value float64, size int) {
	var text strings.Builder
	for n := 2; n < 2*len(b); n++ {
		digit := b[n/2] >> (4 - 4*(n%2)) & 15
		if digit == 15 {
			value, _ = strconv.ParseFloat(text.String(), 64)
			return value, n/2 + 1
		}
		text.WriteString([]string{"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", ".", "e", "e-", "", "-"}[digit])
	}
	return 0, len(b)
}

// readNumber reads the forms that DICTs and charstrings share.
func readNumber(b block, at int) (value float64, size int) {
	switch c := b.u8(at); {
	case c == 28:
		return float64(b.i16(at + 1)), 3
	case c <= 246:
		return float64(c - 139), 1
	case c <= 250:
		return float64((c-247)*256 + b.u8(at+1) + 108), 2
	case c <= 254:
		return float64(-(c-251)*256 - b.u8(at+1) - 108), 2
	}
	return float64(int32(b.u32(at+1))) / 65536, 5
}

func (p *Program) readCFF(data block) {
	tops := index(data.from(data.u8(2))).following()
	top, names := readDict(tops.at(0)), tops.following()
	if top.int(opCharStrings, 0) <= 0 {
		return
	}
	charStrings := index(data.from(top.int(opCharStrings, 0)))
	ids := readCharset(data, top.int(opCharset, 0), min(charStrings.count(), len(data)))
	fonts, selector := []dict{top}, block(nil)
	if _, keyedByCID := top[opROS]; keyedByCID {
		p.byCID = make(map[int]int, len(ids))
		for glyph, cid := range ids {
			p.byCID[cid] = glyph
		}
		array := index(data.from(top.int(opFDArray, 0)))
		fonts, selector = nil, data.from(top.int(opFDSelect, 0))
		for i := range min(array.count(), 256) {
			fonts = append(fonts, readDict(array.at(i).part(0, 1024)))
		}
	} else {
		for _, id := range ids {
			p.names = append(p.names, stringOf(id, names))
		}
		p.readEncoding(data, top.int(opEncoding, 0), names)
	}
	locals := make([]index, len(fonts))
	for i, font := range fonts {
		size, at := font.int(opPrivate, 0), font.int(opPrivate, 1)
		if offset := readDict(data.part(at, at+min(size, 1024))).int(opSubrs, 0); offset > 0 {
			locals[i] = index(data.from(at + offset))
		}
	}
	stack := make([]float64, 0, 48)
	p.outline = func(glyph int, pen *pen) Shape {
		which := fontOf(selector, glyph)
		if which >= len(fonts) {
			return Shape{}
		}
		m := machine{pen: pen, local: locals[which], global: names.following(), stack: stack, budget: 20_000}
		return m.shape(charStrings.at(glyph), emScale(top, fonts[which]))
	}
}

// emScale is the size of a glyph unit. Of two font matrices, one is the identity.
func emScale(dicts ...dict) float64 {
	for _, d := range dicts {
		if m := d[opFontMatrix]; len(m) == 6 && m[3] > 0 && m[3] < 0.1 {
			return m[3]
		}
	}
	return 0.001
}

// readCharset gives each glyph's string id or character id.
func readCharset(data block, at, count int) []int {
	ids := make([]int, 1, count+1)
	for format, next := data.u8(at), at+1; len(ids) < count; {
		first, more := data.u16(next), 0
		switch {
		case at == 0:
			first, more = 1, count
		case at <= 2 || format > 2:
			return nil
		case format == 1:
			more = data.u8(next + 2)
		case format == 2:
			more = data.u16(next + 2)
		}
		for i := range min(more+1, count-len(ids)) {
			ids = append(ids, first+i)
		}
		next += 2 + format
	}
	return ids
}

func (p *Program) readEncoding(data block, at int, names index) {
	if at <= 1 {
		return
	}
	format, count, glyph := data.u8(at), data.u8(at+1), 1
	for at += 2; count > 0; count-- {
		for i := range 1 + data.u8(at+1)*(format&1) {
			p.encode(data.u8(at)+i, p.Name(glyph))
			glyph++
		}
		at += 1 + format&1
	}
	for i := range data.u8(at) * (format >> 7) {
		p.encode(data.u8(at+1+3*i), stringOf(data.u16(at+2+3*i), names))
	}
}

func fontOf(selector block, glyph int) int {
	if selector.u8(0) == 0 {
		return selector.u8(1 + glyph)
	}
	for i := range selector.u16(1) {
		if glyph < selector.u16(6+3*i) {
			return selector.u8(5 + 3*i)
		}
	}
	return 0
}
