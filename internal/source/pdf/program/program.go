// Package program reads what an embedded font program says about its own glyphs:
// their names, the characters it maps to them, and their rough shapes. It knows
// TrueType, CFF (bare or in OpenType) and Type 1.
//
// Programs in PDFs are subsets that often lack tables which font libraries insist
// on, so nothing here is required, and what is broken is merely unknown.
package program

import "bytes"

// Program is a parsed font program, for one goroutine at a time. The zero Program knows nothing.
// Glyph 0 stands for none.
type Program struct {
	// Encoding is the built-in encoding, as glyph names by code.
	Encoding map[byte]string

	names  []string
	byName map[string]int
	byCID  map[int]int
	// The character maps of TrueType: Unicode, Windows symbol and Macintosh.
	unicode, symbol, mac block
	byGlyph              map[int]rune
	outline              func(glyph int, p *pen) Shape
	shapes               map[int]Shape
	pen                  pen
}

// Parse tells the kind of program from its first bytes.
func Parse(data []byte) *Program {
	p := &Program{}
	switch {
	case len(data) < 12:
	case data[0] == 0x80 || bytes.HasPrefix(bytes.TrimSpace(data), []byte("%!")):
		p.readType1(data)
	case data[0] == 1:
		p.readCFF(data)
	default:
		p.readTrueType(data)
	}
	return p
}

// HasOutlines is false of a font that is not embedded.
func (p *Program) HasOutlines() bool { return p.outline != nil }

// Name is the name of a glyph, or "".
func (p *Program) Name(glyph int) string {
	if glyph > 0 && glyph < len(p.names) {
		return p.names[glyph]
	}
	return ""
}

// ByName finds a glyph by its name.
func (p *Program) ByName(name string) int {
	if p.byName == nil {
		p.byName = make(map[string]int, len(p.names))
		for glyph, name := range p.names {
			p.byName[name] = glyph
		}
		delete(p.byName, "")
	}
	return p.byName[name]
}

// ByCID finds the glyph of a character id.
func (p *Program) ByCID(cid int) int {
	if p.byCID != nil {
		return p.byCID[cid]
	}
	return cid
}

// Shape measures a glyph, once.
func (p *Program) Shape(glyph int) Shape {
	if p.outline == nil || glyph <= 0 {
		return Shape{}
	}
	shape, known := p.shapes[glyph]
	if !known {
		if p.shapes == nil {
			p.shapes = map[int]Shape{}
		}
		shape = p.outline(glyph, p.pen.wiped(false))
		p.shapes[glyph] = shape
	}
	return shape
}

func (p *Program) encode(code int, name string) {
	if p.Encoding == nil {
		p.Encoding = map[byte]string{}
	}
	p.Encoding[byte(code)] = name
}

// block is big-endian data that reads as zeros out of bounds.
type block []byte

func (b block) u8(at int) int {
	if at < 0 || at >= len(b) {
		return 0
	}
	return int(b[at])
}

func (b block) u16(at int) int { return b.u8(at)<<8 | b.u8(at+1) }
func (b block) i16(at int) int { return int(int16(b.u16(at))) }
func (b block) u32(at int) int { return b.u16(at)<<16 | b.u16(at+2) }

func (b block) from(at int) block { return b.part(at, len(b)) }

func (b block) part(from, to int) block {
	if to = min(to, len(b)); from < 0 || from > to {
		return nil
	}
	return b[from:to]
}
