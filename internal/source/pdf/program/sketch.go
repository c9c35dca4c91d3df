package program

import (
	"image"
	"image/draw"
	"math"

	"golang.org/x/image/vector"
)

// The size of a sketch, in pixels.
const (
	SketchWidth  = 12
	SketchHeight = 16
)

// Sketch is a glyph stretched to fill a small picture, row by row from its foot, and last the
// ratio of its width to its height. Curves are drawn through their control points.
type Sketch [SketchWidth*SketchHeight + 1]byte

// Sketch is not ok for a glyph that is blank, unknown or put together from others.
func (p *Program) Sketch(glyph int) (s Sketch, ok bool) {
	pen, box, ok := p.trace(glyph)
	if !ok {
		return s, false
	}
	width, height := box.Right-box.Left, box.Top-box.Bottom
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

// Stop tells a full stop from a comma by its outline. It is 0 for a glyph that is plainly neither.
func (p *Program) Stop(glyph int) byte {
	_, box, ok := p.trace(glyph)
	height := box.Top - box.Bottom
	switch slim, sunk := height/(box.Right-box.Left), -box.Bottom/height; {
	case !ok:
	case slim > 0.75 && slim < 1.3 && math.Abs(sunk) < 0.2:
		return '.'
	case slim > 1.35 && sunk > 0.35 && sunk < 0.8:
		return ','
	}
	return 0
}

func (p *Program) trace(glyph int) (_ *pen, box Shape, ok bool) {
	pen := p.pen.wiped(true)
	if p.outline == nil || glyph <= 0 || !p.outline(glyph, pen).Known || len(pen.points) == 0 {
		return nil, box, false
	}
	box = pen.shape(1)
	width, height := box.Right-box.Left, box.Top-box.Bottom
	return pen, box, width > 0 && height > 0 && width+height < 1e9
}
