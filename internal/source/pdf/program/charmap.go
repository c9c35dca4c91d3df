package program

import (
	"iter"
	"sort"
)

func (p *Program) readCharacterMaps(cmap block) {
	for i := range min(cmap.u16(2), 32) {
		platform, encoding, table := cmap.u16(4+8*i), cmap.u16(6+8*i), cmap.from(cmap.u32(8+8*i))
		switch {
		case platform == 3 && encoding == 0:
			p.symbol = table
		case platform == 1 && encoding == 0:
			p.mac = table
		case platform == 3 && encoding == 1, platform == 0 && encoding < 5 && p.unicode == nil:
			p.unicode = table
		}
	}
}

// ByRune finds a glyph through the Unicode character map.
func (p *Program) ByRune(r rune) int { return lookUp(p.unicode, int(r)) }

// ByCode finds a glyph through the maps that take a one-byte code as it is.
func (p *Program) ByCode(code byte) int {
	for _, high := range []int{0xf000, 0, 0xf100, 0xf200} {
		if glyph := lookUp(p.symbol, high|int(code)); glyph != 0 {
			return glyph
		}
	}
	return lookUp(p.mac, int(code))
}

// Rune is the first character that the Unicode character map sends to a glyph, or 0.
// CJK radicals come before the ideographs that they share glyphs with, and are passed over.
func (p *Program) Rune(glyph int) rune {
	if p.byGlyph == nil && p.unicode != nil {
		p.byGlyph = map[int]rune{}
		for r := range candidates(p.unicode) {
			if g := p.ByRune(r); g != 0 && r >= ' ' && (r < 0x2e80 || r > 0x2fdf) && p.byGlyph[g] == 0 {
				p.byGlyph[g] = r
			}
		}
	}
	return p.byGlyph[glyph]
}

// Code is the first one-byte code that is sent to a glyph.
func (p *Program) Code(glyph int) (code byte, ok bool) {
	for c := 0; c < 256 && glyph != 0; c++ {
		if p.ByCode(byte(c)) == glyph {
			return byte(c), true
		}
	}
	return 0, false
}

// candidates yields, in order, the characters of the basic plane that a map may hold.
func candidates(table block) iter.Seq[rune] {
	return func(yield func(rune) bool) {
		size, r := table.u16(6), 0
		for at := 0; at == 0 || at < size && table.u16(0) == 4; at += 2 {
			last := 0xfffc
			if table.u16(0) == 4 {
				r, last = max(r, table.u16(16+size+at)), min(table.u16(14+at), last)
			}
			for ; r <= last; r++ {
				if !yield(rune(r)) {
					return
				}
			}
		}
	}
}

func lookUp(table block, code int) int {
	switch table.u16(0) {
	case 0:
		if code < 256 {
			return table.u8(6 + code)
		}
	case 4:
		size := table.u16(6)
		at := 2 * sort.Search(size/2, func(i int) bool { return table.u16(14+2*i) >= code })
		start, delta, offset := table.u16(16+size+at), table.u16(16+2*size+at), table.u16(16+3*size+at)
		if at >= size || code < start {
			return 0
		}
		if offset != 0 {
			if code = table.u16(16 + 3*size + at + offset + 2*(code-start)); code == 0 {
				return 0
			}
		}
		return (code + delta) & 0xffff
	case 6:
		if i := code - table.u16(6); i >= 0 && i < table.u16(8) {
			return table.u16(10 + 2*i)
		}
	case 12:
		count := min(table.u32(12), len(table)/12)
		i := sort.Search(count, func(i int) bool { return table.u32(20+12*i) >= code })
		if start := table.u32(16 + 12*i); i < count && code >= start {
			return table.u32(24+12*i) + code - start
		}
	}
	return 0
}
