package program

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/crossfoot/crossfoot/internal/source/pdf/lex"
)

// The keys of the format's two layers of encryption.
const privateKey, charstringKey = 55665, 4330

func (p *Program) readType1(data []byte) {
	plain, private, _ := bytes.Cut(withoutSegmentHeaders(data), []byte("eexec"))
	// The encoding is lines of "dup 65 /A put".
	s := after(plain, "/Encoding")
	var code, name lex.Token
	for t := s.Next(); t.Kind != lex.End && !t.Is(lex.Keyword, "def"); t = s.Next() {
		if t.Is(lex.Keyword, "put") && code.Kind == lex.Number && name.Kind == lex.Name {
			p.encode(int(code.Num), string(name.Bytes))
		}
		code, name = name, t
	}
	s = after(plain, "/FontMatrix")
	s.Next()
	if scale := s.Next().Num; scale > 0 {
		p.readPrivate(decrypt(unhexed(bytes.TrimLeft(private, " \t\r\n")), privateKey, 4), scale)
	}
}

func after(data []byte, key string) lex.Scanner {
	_, rest, _ := bytes.Cut(data, []byte(key))
	return lex.Scanner{Data: rest}
}

// withoutSegmentHeaders unwraps a PFB file, which some producers embed as it is.
func withoutSegmentHeaders(data []byte) (out []byte) {
	if data[0] != 0x80 {
		return data
	}
	for len(data) > 6 && data[0] == 0x80 {
		end := min(6+int(binary.LittleEndian.Uint32(data[2:])), len(data))
		out, data = append(out, data[6:end]...), data[end:]
	}
	return out
}

// unhexed tells the two forms of the private part apart as the format does, by its first four bytes.
func unhexed(data []byte) []byte {
	if len(data) < 4 || len(bytes.Trim(data[:4], "0123456789abcdefABCDEF")) > 0 {
		return data
	}
	s := lex.Scanner{Data: slices.Concat([]byte("<"), data)}
	return s.Next().Bytes
}

// decrypt leaves out so many random bytes at the start. Fewer than none means that data is plain.
func decrypt(data []byte, key uint16, random int) []byte {
	if random < 0 {
		return data
	}
	out := make([]byte, len(data))
	for i, c := range data {
		out[i], key = c^byte(key>>8), (uint16(c)+key)*52845+22719
	}
	return out[min(random, len(out)):]
}

// readPrivate collects the subroutines, "dup 5 23 RD ...", and the glyphs, "/A 23 RD ...".
func (p *Program) readPrivate(data []byte, scale float64) {
	s, random := lex.Scanner{Data: data}, 4
	glyphs, names, subroutines := []block{nil}, []string{""}, map[int]block{}
	var key, size lex.Token
	for t := s.Next(); t.Kind != lex.End; key, size, t = size, t, s.Next() {
		if size.Is(lex.Name, "lenIV") {
			random = int(t.Num)
		}
		if size.Kind != lex.Number || size.Num < 0 || !t.Is(lex.Keyword, "RD") && !t.Is(lex.Keyword, "-|") {
			continue
		}
		code := block(data).part(s.Pos+1, s.Pos+1+int(size.Num))
		if s.Pos = min(s.Pos+1+len(code), len(data)); key.Kind == lex.Name {
			glyphs, names = append(glyphs, code), append(names, string(key.Bytes))
		} else {
			subroutines[int(key.Num)] = decrypt(code, charstringKey, random)
		}
	}
	if len(glyphs) == 1 {
		return
	}
	p.names, p.outline = names, func(glyph int, pen *pen) Shape {
		m := type1Machine{machine: machine{pen: pen, budget: 20_000}, subroutines: subroutines}
		if glyph < len(glyphs) {
			m.run(decrypt(glyphs[glyph], charstringKey, random), 0)
		}
		if m.failed || !m.ended {
			return Shape{}
		}
		return pen.shape(scale)
	}
}

// type1Machine runs a Type 1 charstring, whose lines and curves are those of Type 2.
type type1Machine struct {
	machine
	subroutines map[int]block
	// flexing is true while moves stand for the points of a shallow curve.
	flexing bool
	// result is what an outside subroutine hands back.
	result float64
}

func (m *type1Machine) run(code block, depth int) {
	for at := 0; at < len(code) && !m.ended && !m.failed; {
		m.budget--
		m.failed = m.budget < 0 || depth > 10
		switch op, last := code.u8(at), len(m.stack)-1; {
		case op == 255:
			m.stack, at = append(m.stack, float64(int32(code.u32(at+1)))), at+5
		case op >= 32:
			value, size := readNumber(code, at)
			m.stack, at = append(m.stack, value), at+size
		case op == 10 && last >= 0: // callsubr
			called := m.subroutines[int(m.stack[last])]
			m.stack, at = m.stack[:last], at+1
			m.run(called, depth+1)
		case op == 11: // return
			return
		case op == 12:
			m.escape(code.u8(at + 1))
			at += 2
		default:
			m.operate(op, m.stack)
			m.stack, at = m.stack[:0], at+1
		}
	}
}

func (m *type1Machine) operate(op int, a []float64) {
	switch {
	case op == 1 || op == 3 || op == 9: // stems, closepath
	case op == 13 && len(a) == 2: // hsbw
		m.here = point{a[0], 0}
	case op == 14:
		m.ended = true
	case m.flexing && op == 21:
		m.steps(a...)
	case m.flexing && len(a) == 1:
		m.along(op == 22, a[0])
	default:
		m.draw(op, a)
	}
}

func (m *type1Machine) escape(op int) {
	switch n := len(m.stack); {
	case op == 12 && n >= 2 && m.stack[n-1] != 0: // div
		m.stack = append(m.stack[:n-2], m.stack[n-2]/m.stack[n-1])
	case op == 16 && n >= 2 && m.stack[n-1] <= 3: // callothersubr, for flex and hints
		m.flexing = m.stack[n-1] == 1 || m.stack[n-1] == 2
		m.result, m.stack = m.stack[0], m.stack[:0]
	case op == 17: // pop
		m.stack = append(m.stack, m.result)
	case op <= 2 || op == 33: // hints, setcurrentpoint
		m.stack = m.stack[:0]
	default: // an accented letter, or multiple masters
		m.failed = true
	}
}
