package raster

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	xdraw "golang.org/x/image/draw"
)

const (
	pointsPerInch = 72
	// assumedDPI stands in where a file states no resolution: most scans have it.
	assumedDPI = 300
)

// Picture is a page as a viewer shows it.
type Picture struct {
	Pixels *image.Gray
	// Width and Height are in points.
	Width, Height float64
	// Damaged says that some lines of pixels could not be decoded.
	Damaged bool
}

// Orientation is the turn or flip that shows stored pixels, in EXIF's numbers.
type Orientation int

// OrientationOf gives the orientation that first swaps rows and columns, then
// mirrors left and right, then top and bottom, each only if asked.
func OrientationOf(swap, flipX, flipY bool) Orientation {
	for o := Orientation(2); o <= 8; o++ {
		if s, x, y := o.steps(); s == swap && x == flipX && y == flipY {
			return o
		}
	}
	return 1
}

func (o Orientation) steps() (swap, flipX, flipY bool) {
	return o >= 5 && o <= 8, o == 2 || o == 3 || o == 6 || o == 7, o == 3 || o == 4 || o == 7 || o == 8
}

// Apply gives the pixels as shown. It may return src itself.
func (o Orientation) Apply(src *image.Gray) *image.Gray {
	swap, flipX, flipY := o.steps()
	if !swap && !flipX && !flipY {
		return src
	}
	w, h, stepX, stepY := src.Rect.Dx(), src.Rect.Dy(), 1, src.Stride
	if swap {
		w, h, stepX, stepY = h, w, stepY, stepX
	}
	start := 0
	if flipX {
		start, stepX = start+(w-1)*stepX, -stepX
	}
	if flipY {
		start, stepY = start+(h-1)*stepY, -stepY
	}
	dst := image.NewGray(image.Rect(0, 0, w, h))
	// A turn reads down the columns, so it goes by bands that stay in the cache.
	band := w
	if swap {
		band = 64
	}
	for left := 0; left < w; left += band {
		for y := range h {
			row, at := dst.Pix[y*w+left:y*w+min(left+band, w)], start+y*stepY+left*stepX
			for x := range row {
				row[x] = src.Pix[at]
				at += stepX
			}
		}
	}
	return dst
}

// layout is what a file says of how to show its pixels.
type layout struct {
	dpiX, dpiY  float64
	orientation Orientation
}

func (l layout) show(img *image.Gray) Picture {
	// Some writers put 1 or an aspect ratio where the resolution belongs.
	if min(l.dpiX, l.dpiY) < 20 || max(l.dpiX, l.dpiY) > 20_000 {
		l.dpiX, l.dpiY = assumedDPI, assumedDPI
	}
	size := img.Bounds().Size()
	p := Picture{
		Pixels: l.orientation.Apply(img),
		Width:  float64(size.X) * pointsPerInch / l.dpiX,
		Height: float64(size.Y) * pointsPerInch / l.dpiY,
	}
	if swap, _, _ := l.orientation.steps(); swap {
		p.Width, p.Height = p.Height, p.Width
	}
	return p
}

// toGray puts what is transparent on white paper. Its rows have no padding.
func toGray(img image.Image) *image.Gray {
	w, h := img.Bounds().Dx(), img.Bounds().Dy()
	switch img := img.(type) {
	case *image.Gray:
		return packed(img.Pix, img.Stride, w, h)
	case *image.YCbCr:
		return packed(img.Y, img.YStride, w, h)
	case *image.Paletted:
		return fromPalette(img)
	}
	out := image.NewGray(image.Rect(0, 0, w, h))
	line := image.NewRGBA(image.Rect(0, 0, w, 1))
	for y := range h {
		draw.Draw(line, line.Rect, img, img.Bounds().Min.Add(image.Pt(0, y)), draw.Src)
		for x := range w {
			c := line.Pix[4*x : 4*x+4]
			out.Pix[y*w+x] = onWhite(color.RGBA{c[0], c[1], c[2], c[3]})
		}
	}
	return out
}

func onWhite(c color.RGBA) uint8 { return uint8(min(luma(c.R, c.G, c.B)+255-int(c.A), 255)) }

func luma(r, g, b uint8) int { return (19595*int(r) + 38470*int(g) + 7471*int(b) + 1<<15) >> 16 }

func fromPalette(img *image.Paletted) *image.Gray {
	var greys [256]uint8
	for i, c := range img.Palette[:min(len(img.Palette), 256)] {
		r, g, b, a := c.RGBA()
		greys[i] = onWhite(color.RGBA{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), uint8(a >> 8)})
	}
	out := packed(img.Pix, img.Stride, img.Rect.Dx(), img.Rect.Dy())
	for i, index := range out.Pix {
		out.Pix[i] = greys[index]
	}
	return out
}

// packed closes up the padding between rows, in place.
func packed(pix []uint8, stride, w, h int) *image.Gray {
	for y := 1; y < h && stride != w; y++ {
		copy(pix[y*w:(y+1)*w], pix[y*stride:])
	}
	return &image.Gray{Pix: pix[:w*h], Stride: w, Rect: image.Rect(0, 0, w, h)}
}

// At resamples the picture for people to look at, with square pixels. The dpi is
// only a wish: the file's own may be false, so the longer side is kept between
// what a small and a large sheet would have, and pixels are never made up.
func (p Picture) At(dpi float64) *image.Gray {
	longer := max(p.Width, p.Height)
	inches := min(max(longer/pointsPerInch, 11), 24)
	own := max(float64(p.Pixels.Rect.Dx())/p.Width, float64(p.Pixels.Rect.Dy())/p.Height)
	scale := min(inches*dpi/longer, own)
	size := image.Rect(0, 0, pixels(p.Width*scale), pixels(p.Height*scale))
	if size == p.Pixels.Rect {
		return p.Pixels
	}
	// Scaling has a fast path into RGBA only.
	out := image.NewRGBA(size)
	xdraw.BiLinear.Scale(out, size, p.Pixels, p.Pixels.Rect, draw.Src, nil)
	return toGray(out)
}

func pixels(length float64) int { return max(int(math.Round(length)), 1) }
