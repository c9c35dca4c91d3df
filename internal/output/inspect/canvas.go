package inspect

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/crossfoot/crossfoot/page"
)

// canvas is a picture that is drawn on in points of the page as shown.
type canvas struct {
	*image.RGBA
	scaleX, scaleY float64
}

func newCanvas(picture *image.Gray, width, height float64) canvas {
	out := image.NewRGBA(picture.Rect)
	draw.Draw(out, out.Rect, picture, picture.Rect.Min, draw.Src)
	// A paler page lets the marks stand out.
	draw.Draw(out, out.Rect, image.NewUniform(color.NRGBA{255, 255, 255, 60}), image.Point{}, draw.Over)
	return canvas{out, float64(out.Rect.Dx()) / width, float64(out.Rect.Dy()) / height}
}

func (c canvas) point(x, y float64) image.Point {
	clamp := func(v float64, most int) int { return int(math.Round(min(max(v, -1), float64(most)))) }
	return image.Pt(clamp(x*c.scaleX, c.Rect.Dx()), clamp(y*c.scaleY, c.Rect.Dy()))
}

func (c canvas) tint(b page.Box, ink color.RGBA) {
	area := image.Rectangle{c.point(b.X0, b.Top), c.point(b.X1, b.Bottom)}
	draw.Draw(c, area, image.NewUniform(color.NRGBA{ink.R, ink.G, ink.B, 60}), image.Point{}, draw.Over)
}

// label writes a text over the top left corner of a box.
func (c canvas) label(b page.Box, text string, ink color.RGBA) {
	at := c.point(b.X0, b.Top)
	pen := font.Drawer{Dst: c, Src: image.NewUniform(ink), Face: basicfont.Face7x13, Dot: fixed.P(at.X, at.Y-2)}
	pen.DrawString(text)
}

func (c canvas) line(from, to image.Point, ink color.RGBA) {
	span := to.Sub(from)
	steps := max(span.X, -span.X, span.Y, -span.Y, 1)
	for i := range steps + 1 {
		at := from.Add(span.Mul(i).Div(steps))
		c.SetRGBA(at.X, at.Y, ink)
	}
}

// outline draws a box of p's own frame, which slants on a skewed scan.
func (c canvas) outline(p *page.Page, b page.Box, ink color.RGBA) {
	var corners [4]image.Point
	for i, at := range [4][2]float64{{b.X0, b.Top}, {b.X1, b.Top}, {b.X1, b.Bottom}, {b.X0, b.Bottom}} {
		shown := p.Shown(page.Box{X0: at[0], Top: at[1], X1: at[0], Bottom: at[1]})
		corners[i] = c.point(shown.X0, shown.Top)
	}
	for i, corner := range corners {
		c.line(corner, corners[(i+1)%4], ink)
	}
}
