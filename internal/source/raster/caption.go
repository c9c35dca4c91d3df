package raster

import (
	"image"
	"image/color"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/crossfoot/crossfoot/page"
)

// Paint gives a lightness to the points of a box that a shape covers.
func (p Picture) Paint(box page.Box, grey float64, covers func(x, y float64) bool) {
	shade := color.Gray{Y: uint8(255 * grey)}
	fill := func(img draw.Image) {
		across, down := p.Width/float64(img.Bounds().Dx()), p.Height/float64(img.Bounds().Dy())
		for y := int(box.Top / down); y <= int(box.Bottom/down); y++ {
			for x := int(box.X0 / across); x <= int(box.X1/across); x++ {
				if covers((float64(x)+0.5)*across, (float64(y)+0.5)*down) {
					img.Set(x, y, shade)
				}
			}
		}
	}
	if fill(p.Pixels); p.Colour != nil {
		fill(p.Colour)
	}
}

// Type sets level lines of text where the picture is blank. PDFium leaves out a text box
// with no appearance, and a field with an empty one, which other viewers draw.
func (p Picture) Type(lines []page.Word) error {
	scale := float64(p.Pixels.Rect.Dy()) / p.Height
	for _, line := range lines {
		if line.Turn != 0 || !p.IsBlank(line.Box) {
			continue
		}
		typeface, err := opentype.Parse(goregular.TTF)
		if err != nil {
			return err
		}
		face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 0.9 * line.Box.Height() * scale, DPI: pointsPerInch})
		if err != nil {
			return err
		}
		pen := font.Drawer{Dst: p.Pixels, Src: image.Black, Face: face, Dot: fixed.P(int(line.Box.X0*scale), int((line.Box.Bottom-line.Box.Height()/5)*scale))}
		pen.DrawString(line.Text)
	}
	return nil
}
