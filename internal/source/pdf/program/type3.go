package program

import (
	"image"

	"github.com/crossfoot/crossfoot/internal/source/fax"
	"github.com/crossfoot/crossfoot/internal/source/pdf/lex"
)

// FromProcedures makes a program of a Type 3 font, for its sketches alone. Only glyphs that are
// filled paths or a bitmap, plain or coded as a fax, have one. upwards is 1, or -1 where the font's y runs down.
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

// stencil reads an inline image, with 1 for ink. It is nil for one of a kind that is not known.
func (t *tracer) stencil() *image.Gray {
	// Fewer rows than the coarsest tell little of a shape.
	const largest, coarsest = 512, 8
	var size image.Point
	inkBit, filter, coding := byte(0), "", fax.Coding{Columns: 1728, White: 1}
	for token := t.Next(); !token.Is(lex.Keyword, "ID"); token = t.Next() {
		switch name := string(token.Bytes); {
		case token.Kind == lex.End:
			return nil
		case name == "F", name == "Filter":
			filter = "/" + string(t.Next().Bytes)
		case name == "W", name == "Width":
			size.X = int(t.Next().Num)
		case name == "H", name == "Height":
			size.Y = int(t.Next().Num)
		case name == "K":
			coding.K = int(t.Next().Num)
		case name == "Columns":
			coding.Columns = int(t.Next().Num)
		case name == "BlackIs1" && t.Next().Is(lex.Keyword, "true"):
			coding.White, coding.Black = 0, 1
		case token.Kind == lex.ArrayOpen:
			inkBit = byte(t.Next().Num)
		}
	}
	if size.X < 1 || size.Y < coarsest || max(size.X, size.Y) > largest {
		return nil
	}
	out, data, stride := image.NewGray(image.Rectangle{Max: size}), block(t.Data).from(t.Pos+1), (size.X+7)/8
	switch {
	case filter == "" && len(data) >= stride*size.Y:
		for i := range out.Pix {
			x, y := i%size.X, i/size.X
			out.Pix[i] = data[y*stride+x/8]>>(7-x%8)&1 ^ inkBit ^ 1
		}
		return out
	case (filter == "/CCF" || filter == "/CCITTFaxDecode") && coding.Columns == size.X:
		coding.White, coding.Black = coding.White^inkBit^1, coding.Black^inkBit^1
		if !fax.Decode(out, data, coding) {
			return out
		}
	}
	return nil
}

// bitmap traces each run of ink in an inline stencil as a rectangle.
func (t *tracer) bitmap() bool {
	stencil := t.stencil()
	if stencil == nil {
		return false
	}
	width, height := stencil.Rect.Dx(), stencil.Rect.Dy()
	corner := func(x, y int) point { return t.at(float64(x)/float64(width), 1-float64(y)/float64(height)) }
	for y := range height {
		for from, x := 0, 0; x <= width; x++ {
			if x < width && stencil.Pix[y*width+x] == 1 {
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
