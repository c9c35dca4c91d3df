package raster

import (
	"image"
	"image/draw"
	"math"
	"unsafe"

	xdraw "golang.org/x/image/draw"

	"github.com/crossfoot/crossfoot/internal/source/bitmap"
)

const (
	pointsPerInch = 72
	// assumedDPI stands in where a file states no resolution: most scans have it.
	assumedDPI = 300
)

// Picture is a page as a viewer shows it.
type Picture struct {
	bitmap.Bitmap
	// Width and Height are in points.
	Width, Height float64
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

// Apply gives the pixels as shown. They may be those that it was given.
func (o Orientation) Apply(b bitmap.Bitmap) bitmap.Bitmap {
	if swap, flipX, flipY := o.steps(); !swap && !flipX && !flipY {
		return b
	}
	greys, rect := turn(o, b.Pixels.Pix, b.Pixels.Rect)
	b.Pixels = &image.Gray{Pix: greys, Stride: rect.Dx(), Rect: rect}
	if b.Colour != nil {
		pix := b.Colour.Pix
		colours, rect := turn(o, unsafe.Slice((*[4]byte)(pix), len(pix)/4), b.Colour.Rect)
		b.Colour = &image.RGBA{Pix: unsafe.Slice(&colours[0][0], len(pix)), Stride: 4 * rect.Dx(), Rect: rect}
	}
	return b
}

func turn[Pixel byte | [4]byte](o Orientation, src []Pixel, rect image.Rectangle) ([]Pixel, image.Rectangle) {
	swap, flipX, flipY := o.steps()
	w, h, stepX, stepY := rect.Dx(), rect.Dy(), 1, rect.Dx()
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
	dst := make([]Pixel, w*h)
	// A turn reads down the columns, so it goes by bands that stay in the cache.
	band := w
	if swap {
		band = 64
	}
	for left := 0; left < w; left += band {
		for y := range h {
			row, at := dst[y*w+left:y*w+min(left+band, w)], start+y*stepY+left*stepX
			for x := range row {
				row[x] = src[at]
				at += stepX
			}
		}
	}
	return dst, image.Rect(0, 0, w, h)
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
	return bitmap.FromSamples(out.Pix, size.Dx(), size.Dy(), 4).Pixels
}

func pixels(length float64) int { return max(int(math.Round(length)), 1) }
