package raster

import (
	"image"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/crossfoot/crossfoot/page"
)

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
