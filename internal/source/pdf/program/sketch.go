package program

import (
	"image"
	"image/draw"

	"golang.org/x/image/vector"

	"github.com/crossfoot/crossfoot/internal/source/pdf/lex"
)

// The size of a sketch, in pixels.
const SketchWidth, SketchHeight = 12, 16

// Sketch is a glyph stretched to fill a small picture, row by row from its foot, and last the
// ratio of its width to its height. Curves are drawn through their control points.
type Sketch [SketchWidth*SketchHeight + 1]byte

// Sketch is not ok for a glyph that is blank, unknown or put together from others.
func (p *Program) Sketch(glyph int) (s Sketch, ok bool) {
	if p.outline == nil || glyph <= 0 {
		return s, false
	}
	pen := pen{keeps: true}
	if shape := p.outline(glyph, &pen); !shape.Known || len(pen.points) == 0 {
		return s, false
	}
	box := pen.shape(1)
	width, height := box.Right-box.Left, box.Top-box.Bottom
	if proper := width > 0 && height > 0 && width+height < 1e9; !proper {
		return s, false
	}
	r := vector.NewRasterizer(SketchWidth, SketchHeight)
	r.DrawOp = draw.Src
	for _, c := range pen.contours {
		for i := 0; i < c.count && c.area != 0; i++ {
			to := pen.points[c.start+i]
			if x, y := float32((to.x-box.Left)/width*SketchWidth), float32((to.y-box.Bottom)/height*SketchHeight); i == 0 {
				r.MoveTo(x, y)
			} else {
				r.LineTo(x, y)
			}
		}
		r.ClosePath()
	}
	r.Draw(&image.Alpha{Pix: s[:], Stride: SketchWidth, Rect: r.Bounds()}, r.Bounds(), image.Opaque, image.Point{})
	s[len(s)-1] = byte(200 * min(width/height, 1.25))
	return s, true
}

// FromProcedures makes a program of a Type 3 font, for its sketches alone. Only glyphs that are
// filled paths have one. upwards is 1, or -1 where the font's y runs down.
func FromProcedures(procedure func(glyph int) []byte, upwards float64) *Program {
	return &Program{outline: func(glyph int, p *pen) Shape {
		if !p.keeps {
			return Shape{}
		}
		s := lex.Scanner{Data: procedure(glyph)}
		var numbers []float64
		for t := s.Next(); t.Kind != lex.End; t = s.Next() {
			if t.Kind == lex.Number {
				numbers = append(numbers, t.Num)
				continue
			}
			switch op := string(t.Bytes); op {
			case "m", "l", "c", "v", "y":
				for ; len(numbers) >= 2; numbers = numbers[2:] {
					if to := (point{numbers[0], numbers[1] * upwards}); op == "m" {
						p.move(to)
					} else {
						p.line(to)
					}
				}
			case "d0", "d1", "h", "f", "q", "Q":
			default:
				return Shape{}
			}
			numbers = numbers[:0]
		}
		return Shape{Known: true}
	}}
}
