package program

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"golang.org/x/image/font/gofont/goregular"
)

const type1 = "%!PS-AdobeFont-1.0\n/Encoding 256 array dup 0 /minus put dup 49 /one put readonly def currentfile eexec"

// smallCFF has three glyphs: the missing one, a bar named "hyphen" and a ring named "zero".
func smallCFF() []byte {
	index := func(items ...[]byte) []byte {
		out, at := []byte{0, byte(len(items)), 1, 1}, 1
		for _, item := range items {
			at += len(item)
			out = append(out, byte(at))
		}
		return append(out, slices.Concat(items...)...)
	}
	operands := func(op byte, numbers ...int) (out []byte) {
		for _, n := range numbers {
			out = append(out, 28, byte(n>>8), byte(n))
		}
		return append(out, op)
	}
	const moveTo, linesAcross, linesUp, end = 21, 6, 7, 14
	bar := slices.Concat(operands(moveTo, 50, 250), operands(linesAcross, 400, 60, -400), []byte{end})
	ring := slices.Concat(operands(moveTo, 0, 0), operands(linesAcross, 500, 700, -500), operands(moveTo, 100, -600), operands(linesUp, 500, 300, -500), []byte{end})
	head := func(at int) []byte {
		top := slices.Concat(operands(opCharset, at), operands(opCharStrings, at+5))
		return slices.Concat([]byte{1, 0, 4, 1}, index([]byte("X")), index(top), []byte{0, 0, 0, 0})
	}
	return slices.Concat(head(len(head(0))), []byte{0, 0, 14, 0, 17}, index([]byte{end}, bar, ring))
}

func TestTrueType(t *testing.T) {
	p := Parse(goregular.TTF)
	for r, holes := range map[rune]int{'1': 0, '6': 1, '8': 2} {
		glyph := p.ByRune(r)
		if shape := p.Shape(glyph); shape.Holes != holes || shape.Top < 0.6 || p.Rune(glyph) != r {
			t.Errorf("%c: got %+v and %c", r, shape, p.Rune(glyph))
		}
	}
	if shape := p.Shape(p.ByRune(' ')); !shape.Blank() {
		t.Errorf("space: got %+v", shape)
	}
}

func TestCFF(t *testing.T) {
	p := Parse(smallCFF())
	if bar := p.Shape(p.ByName("hyphen")); bar.Contours != 1 || math.Abs(bar.Right-0.45)+math.Abs(bar.Top-0.31) > 1e-9 {
		t.Errorf("hyphen: got %+v", bar)
	}
	if ring := p.Shape(2); ring.Holes != 1 || p.Name(2) != "zero" {
		t.Errorf("%s: got %+v", p.Name(2), ring)
	}
}

func TestType1Encoding(t *testing.T) {
	if got := Parse([]byte(type1)).Encoding; len(got) != 2 || got[0] != "minus" || got['1'] != "one" {
		t.Errorf("got %v", got)
	}
}

// smallType1 has a ring named "zero", whose hole is drawn by a subroutine.
func smallType1(inHex bool) []byte {
	encrypted := func(key uint16, plain []byte) (out []byte) {
		for _, c := range append([]byte("rand"), plain...) {
			c ^= byte(key >> 8)
			out, key = append(out, c), (uint16(c)+key)*52845+22719
		}
		return out
	}
	const zero, sideBearing, moveTo, lineAcross, lineUp, call, back, end = 139, 13, 21, 6, 7, 10, 11, 14
	hole := encrypted(charstringKey, []byte{zero + 10, zero - 60, moveTo, zero + 50, lineUp, zero + 30, lineAcross, zero - 50, lineUp, back})
	ring := encrypted(charstringKey, []byte{
		zero + 5, zero + 60, sideBearing, zero, zero, moveTo, zero + 50, lineAcross, zero + 70, lineUp, zero - 50, lineAcross, zero, call, end,
	})
	private := encrypted(privateKey, fmt.Appendf(nil, "/Subrs 1 array dup 0 %d RD %s NP /CharStrings 1 dict dup begin /zero %d RD %s ND end", len(hole), hole, len(ring), ring))
	if inHex {
		private = fmt.Appendf(nil, "%x", private)
	}
	return append([]byte("%!PS-AdobeFont-1.0\n/FontMatrix[0.01 0 0 0.01 0 0]def currentfile eexec\n"), private...)
}

func TestType1Outlines(t *testing.T) {
	for _, inHex := range []bool{false, true} {
		p := Parse(smallType1(inHex))
		if ring := p.Shape(p.ByName("zero")); ring.Holes != 1 || math.Abs(ring.Left-0.05)+math.Abs(ring.Top-0.7) > 1e-9 {
			t.Errorf("in hexadecimal %v: got %+v", inHex, ring)
		}
	}
}

func FuzzProgram(f *testing.F) {
	f.Add(smallCFF())
	f.Add([]byte(type1))
	f.Add(smallType1(false))
	f.Add(goregular.TTF[:16<<10])
	f.Fuzz(func(t *testing.T, data []byte) {
		p := Parse(data)
		for _, glyph := range []int{1, 2, 20, p.ByRune('8'), p.ByCode('8'), p.ByName("zero"), p.ByCID(3)} {
			p.Rune(glyph)
			p.Name(glyph)
			if s := p.Shape(glyph); s.Holes > max(s.Contours, 0) || s.Inked() && s.Left > s.Right {
				t.Fatalf("glyph %d: %+v", glyph, s)
			}
		}
	})
}
