package vision

import (
	"image"
	"math"

	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/vision/internal/cv"
)

const (
	// Below leastDigit pixels, blobs touch and points vanish. Above mostDigit,
	// pixels cost time and add nothing.
	leastDigit = 19
	mostDigit  = 25
	// mostPixels bounds the memory that enlarging a page may take.
	mostPixels = 40e6
)

// lie is how a page lies in its picture. Level coordinates are pixels from the
// picture's centre, along and across the lines of type.
type lie struct {
	size     image.Point
	quarters int
	// skew is in radians, and shear is what x gains along the columns for each y.
	skew, shear float64
	curl        curl
	// zoom is the straightened page's pixels for each of the picture's.
	zoom float64
}

func (f findings) lie(opts Options) lie {
	l := lie{size: f.size, zoom: 1}
	if !opts.Upright {
		if l.quarters = opts.Turn & 3; f.sideways {
			l.quarters = (l.quarters + 1) & 3
		}
		l.skew = findSkew(l.level(f.glyphs), f.digit)
		l.curl = findCurl(l.level(f.glyphs), f.digit, l.half())
		l.shear = findShear(l.level(f.glyphs), f.digit)
	}
	if f.digit < leastDigit-2 {
		l.zoom = max(min(leastDigit/f.digit, 3, math.Sqrt(mostPixels/float64(f.size.X*f.size.Y))), 1)
	} else if f.digit > mostDigit {
		l.zoom = (mostDigit - 3) / f.digit
	}
	reach := l.reach()
	l.zoom = min(l.zoom, cv.MaxSide/2/max(reach.x, reach.y))
	return l
}

type point struct{ x, y float64 }

// glyph is a glyph's box in level coordinates.
type glyph struct{ left, right, bottom float64 }

func (g glyph) x() float64 { return (g.left + g.right) / 2 }

// half is half the size of the upright page.
func (l lie) half() point {
	if l.quarters%2 == 1 {
		return point{float64(l.size.Y) / 2, float64(l.size.X) / 2}
	}
	return point{float64(l.size.X) / 2, float64(l.size.Y) / 2}
}

// reach is half the size of a canvas that loses no corner of the picture.
func (l lie) reach() point {
	half, slant := l.half(), math.Abs(math.Sin(l.skew))
	return point{half.x + half.y*slant, half.y + half.x*slant}
}

// axes gives the level x and y axes as steps in the picture.
func (l lie) axes() (x, y point) {
	sin, cos := math.Sincos(l.skew)
	x, y = point{cos, sin}, point{-sin + l.shear*cos, cos + l.shear*sin}
	for range l.quarters {
		x, y = point{x.y, -x.x}, point{y.y, -y.x}
	}
	return x, y
}

// level maps boxes before the shear is known, while the axes are at right angles.
func (l lie) level(boxes []image.Rectangle) []glyph {
	xAxis, yAxis := l.axes()
	glyphs := make([]glyph, len(boxes))
	for i, box := range boxes {
		cx, cy := float64(box.Min.X+box.Max.X-l.size.X)/2, float64(box.Min.Y+box.Max.Y-l.size.Y)/2
		w, h := float64(box.Dx()), float64(box.Dy())
		if l.quarters%2 == 1 {
			w, h = h, w
		}
		x := cx*xAxis.x + cy*xAxis.y
		glyphs[i] = glyph{x - w/2, x + w/2, cx*yAxis.x + cy*yAxis.y + h/2}
	}
	return glyphs
}

func (l lie) straight() bool {
	return l.quarters == 0 && l.skew == 0 && l.shear == 0 && l.curl == curl{}
}

// straighten resamples the picture.
func (l lie) straighten(grey *image.Gray) *image.Gray {
	if l.zoom < 0.8 {
		grey = cv.Blur(grey, 0.4/l.zoom)
	}
	if l.straight() && l.zoom == 1 {
		return grey
	}
	reach, half := l.reach(), l.half()
	w, h := int(2*reach.x*l.zoom), int(2*reach.y*l.zoom)
	xAxis, yAxis := l.axes()
	// Each column's place in the picture at level y = 0, and its step for each y.
	starts, steps := make([][2]float32, max(w, 1)), make([][2]float32, max(w, 1))
	for i := range starts {
		x := (float64(i)+0.5)/l.zoom - reach.x
		lift := l.curl.at(x/half.x, 0)
		stretch := 1 + (l.curl.at(x/half.x, 1)-lift)/half.y
		starts[i] = [2]float32{
			float32(x*xAxis.x + lift*yAxis.x + float64(l.size.X-1)/2), float32(x*xAxis.y + lift*yAxis.y + float64(l.size.Y-1)/2),
		}
		steps[i] = [2]float32{float32(stretch * yAxis.x), float32(stretch * yAxis.y)}
	}
	return cv.Remap(grey, w, h, l.zoom > 1.15, func(row int, xs, ys []float32) {
		y := float32((float64(row)+0.5)/l.zoom - reach.y)
		for i := range xs {
			xs[i], ys[i] = starts[i][0]+y*steps[i][0], starts[i][1]+y*steps[i][1]
		}
	})
}

// inPoints describes the straightened picture, given the points in a pixel of the
// original: its scale, its corner, the upright page, and the way back.
func (l lie) inPoints(pixel float64) (scale float64, origin [2]float64, size [2]float64, frame *page.Frame) {
	reach, half := l.reach(), l.half()
	origin = [2]float64{(half.x - reach.x) * pixel, (half.y - reach.y) * pixel}
	size = [2]float64{2 * half.x * pixel, 2 * half.y * pixel}
	if l.straight() {
		return pixel / l.zoom, origin, size, nil
	}
	x, y := l.axes()
	frame = &page.Frame{
		Region: page.Box{X0: origin[0], Top: origin[1], X1: size[0] - origin[0], Bottom: size[1] - origin[1]},
		Matrix: [6]float64{
			x.x, x.y, y.x, y.y,
			(float64(l.size.X)/2 - half.x*x.x - half.y*y.x) * pixel,
			(float64(l.size.Y)/2 - half.x*x.y - half.y*y.y) * pixel,
		},
	}
	if l.curl != (curl{}) {
		const samples = 17
		for _, v := range []float64{-reach.y / half.y, reach.y / half.y} {
			row := make([]float64, samples)
			for i := range row {
				row[i] = l.curl.at((2*float64(i)/(samples-1)-1)*reach.x/half.x, v) * pixel
			}
			frame.Bend = append(frame.Bend, row)
		}
	}
	return pixel / l.zoom, origin, size, frame
}
