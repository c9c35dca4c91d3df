package program

import "github.com/crossfoot/crossfoot/internal/source/pdf/lex"

// FromProcedures makes a program of a Type 3 font, for its sketches alone. Only glyphs that are
// filled paths or an uncompressed bitmap have one. upwards is 1, or -1 where the font's y runs down.
func FromProcedures(procedure func(glyph int) []byte, upwards float64) *Program {
	return &Program{outline: func(glyph int, p *pen) Shape {
		if !p.keeps {
			return Shape{}
		}
		t := tracer{Scanner: lex.Scanner{Data: procedure(glyph)}, pen: p, scale: point{1, upwards}}
		return Shape{Known: t.run()}
	}}
}

// tracer runs the procedure of one glyph.
type tracer struct {
	lex.Scanner
	pen           *pen
	scale, origin point
}

func (t *tracer) at(x, y float64) point {
	return point{t.origin.x + x*t.scale.x, t.origin.y + y*t.scale.y}
}

func (t *tracer) run() bool {
	var n []float64
	for token := t.Next(); token.Kind != lex.End; token = t.Next() {
		if token.Kind == lex.Number {
			n = append(n, token.Num)
			continue
		}
		switch op := string(token.Bytes); op {
		case "m", "l", "c", "v", "y":
			for ; len(n) >= 2; n = n[2:] {
				if op == "m" {
					t.pen.move(t.at(n[0], n[1]))
				} else {
					t.pen.line(t.at(n[0], n[1]))
				}
			}
		case "cm":
			if len(n) != 6 || n[1] != 0 || n[2] != 0 || len(t.pen.points) > 0 {
				return false
			}
			t.origin, t.scale = t.at(n[4], n[5]), point{n[0] * t.scale.x, n[3] * t.scale.y}
		case "BI":
			return t.bitmap()
		case "d0", "d1", "h", "f", "q", "Q":
		default:
			return false
		}
		n = n[:0]
	}
	return true
}

// bitmap traces each run of ink in an inline stencil as a rectangle.
func (t *tracer) bitmap() bool {
	// Fewer rows than the coarsest tell little of a shape.
	const largest, coarsest = 512, 8
	width, height, ink := 0, 0, byte(0)
	for token := t.Next(); !token.Is(lex.Keyword, "ID"); token = t.Next() {
		switch name := string(token.Bytes); {
		case token.Kind == lex.End, name == "F", name == "Filter":
			return false
		case name == "W", name == "Width":
			width = int(t.Next().Num)
		case name == "H", name == "Height":
			height = int(t.Next().Num)
		case token.Kind == lex.ArrayOpen:
			ink = byte(t.Next().Num)
		}
	}
	rows, stride := block(t.Data).from(t.Pos+1), (width+7)/8
	if width < 1 || height < coarsest || max(width, height) > largest || len(rows) < stride*height {
		return false
	}
	corner := func(x, y int) point { return t.at(float64(x)/float64(width), 1-float64(y)/float64(height)) }
	for y := range height {
		for from, x := 0, 0; x <= width; x++ {
			if x < width && rows[y*stride+x/8]>>(7-x%8)&1 == ink {
				continue
			}
			if x > from {
				t.pen.move(corner(from, y))
				t.pen.line(corner(x, y))
				t.pen.line(corner(x, y+1))
				t.pen.line(corner(from, y+1))
			}
			from = x + 1
		}
	}
	return true
}
