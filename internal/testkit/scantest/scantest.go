// Package scantest prints small tables on made-up paper and spoils them as scanners
// do, so that a test shows the page it is about. Only tests import it.
package scantest

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"strings"

	xdraw "golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/f64"
	"golang.org/x/image/math/fixed"
)

// The layout, in pixels at 300 dots an inch.
const (
	margin    = 150
	stubWidth = 400
	colWidth  = 300
	rowHeight = 70
	padding   = 25
)

// Paper is a table in 10-point type at 300 dots an inch.
type Paper struct {
	*image.Gray
	Rows [][]string
}

// Print sets a row a line, with | between the cells. The first column is set left,
// and the others right.
func Print(table string) Paper {
	var p Paper
	for line := range strings.Lines(strings.TrimSpace(table)) {
		cells := strings.Split(line, "|")
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		p.Rows = append(p.Rows, cells)
	}
	p.Gray = image.NewGray(image.Rectangle{Max: p.Cell(len(p.Rows)-1, len(p.Rows[0])-1).Max.Add(image.Pt(margin, margin))})
	p.Fill(p.Rect, 255)
	for row := range p.Rows {
		p.SetRow(row, 0)
	}
	return p
}

// Cell is the place of a cell.
func (p Paper) Cell(row, col int) image.Rectangle {
	left := margin
	if col > 0 {
		left += stubWidth + (col-1)*colWidth
	}
	return image.Rect(left, margin+row*rowHeight, margin+stubWidth+col*colWidth, margin+(row+1)*rowHeight)
}

// Row is the place of a row.
func (p Paper) Row(row int) image.Rectangle {
	return p.Cell(row, 0).Union(p.Cell(row, len(p.Rows[0])-1))
}

// Fill paints a rectangle.
func (p Paper) Fill(r image.Rectangle, grey uint8) {
	draw.Draw(p.Gray, r, image.NewUniform(color.Gray{Y: grey}), image.Point{}, draw.Src)
}

// SetRow prints a row again, in ink of the given grey.
func (p Paper) SetRow(row int, grey uint8) {
	// The font is compiled in, and cannot fail to load.
	outlines, _ := opentype.Parse(goregular.TTF)
	face, _ := opentype.NewFace(outlines, &opentype.FaceOptions{Size: 10, DPI: 300})
	pen := font.Drawer{Dst: p.Gray, Src: image.NewUniform(color.Gray{Y: grey}), Face: face}
	for col, text := range p.Rows[row] {
		cell := p.Cell(row, col)
		pen.Dot = fixed.P(cell.Min.X+padding, cell.Max.Y-20)
		if col > 0 {
			pen.Dot.X = fixed.I(cell.Max.X-padding) - pen.MeasureString(text)
		}
		pen.DrawString(text)
	}
}

// Grid draws a rule round every cell.
func (p Paper) Grid() Paper {
	for row := range p.Rows {
		for col := range p.Rows[row] {
			c := p.Cell(row, col)
			p.Fill(image.Rect(c.Min.X, c.Min.Y, c.Max.X+3, c.Min.Y+3), 0)
			p.Fill(image.Rect(c.Min.X, c.Max.Y, c.Max.X+3, c.Max.Y+3), 0)
			p.Fill(image.Rect(c.Min.X, c.Min.Y, c.Min.X+3, c.Max.Y), 0)
			p.Fill(image.Rect(c.Max.X, c.Min.Y, c.Max.X+3, c.Max.Y), 0)
		}
	}
	return p
}

// Turn turns a picture clockwise about its centre. At a quarter turn or three, give or
// take a skew, its sides are swapped.
func Turn(src *image.Gray, degrees float64) *image.Gray {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	size := src.Rect.Size()
	if math.Abs(sin) > math.Abs(cos) {
		size = image.Pt(size.Y, size.X)
	}
	x, y := float64(src.Rect.Dx())/2, float64(src.Rect.Dy())/2
	return transform(src, size, f64.Aff3{cos, -sin, float64(size.X)/2 - x*cos + y*sin, sin, cos, float64(size.Y)/2 - x*sin - y*cos})
}

// Resample scans a picture again at other resolutions across and down.
func Resample(src *image.Gray, across, down float64) *image.Gray {
	size := image.Pt(int(float64(src.Rect.Dx())*across/300), int(float64(src.Rect.Dy())*down/300))
	return transform(src, size, f64.Aff3{across / 300, 0, 0, 0, down / 300, 0})
}

func transform(src *image.Gray, size image.Point, m f64.Aff3) *image.Gray {
	// Only RGBA has a fast path.
	wide := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(wide, wide.Rect, image.White, image.Point{}, draw.Src)
	xdraw.BiLinear.Transform(wide, m, src, src.Rect, draw.Src, nil)
	out := image.NewGray(wide.Rect)
	for i := range out.Pix {
		out.Pix[i] = wide.Pix[4*i]
	}
	return out
}

// Curl lowers the left of a page by so many pixels, as at the spine of a book.
func Curl(src *image.Gray, depth float64) *image.Gray {
	out, w, h := image.NewGray(src.Rect), src.Rect.Dx(), src.Rect.Dy()
	for x := range w {
		drop := int(depth * math.Pow(1-float64(x)/float64(w), 3))
		for y := range h {
			out.Pix[y*w+x] = src.Pix[max(y-drop, 0)*w+x]
		}
	}
	return out
}

// Age dims the light towards the right, lets the back show through, and adds grain.
func Age(src *image.Gray) *image.Gray {
	out, w, h := image.NewGray(src.Rect), src.Rect.Dx(), src.Rect.Dy()
	random := rand.New(rand.NewPCG(1, 2))
	for i, v := range src.Pix {
		x, y := i%w, i/w
		back := float64(src.Pix[(y+rowHeight/2)%h*w+w-1-x]) / 255
		light := (200 - 60*float64(x)/float64(w)) * (0.9 + 0.1*back)
		out.Pix[i] = uint8(30 + light*float64(v)/255 + 8*random.Float64())
	}
	return out
}

// Speckle scatters specks of up to three pixels a side.
func (p Paper) Speckle(count int) Paper {
	random := rand.New(rand.NewPCG(3, 4))
	for range count {
		at, side := image.Pt(random.IntN(p.Rect.Dx()), random.IntN(p.Rect.Dy())), 1+random.IntN(3)
		p.Fill(image.Rectangle{at, at.Add(image.Pt(side, side))}, 0)
	}
	return p
}
