package vision

import (
	"image"
	"math"

	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/vision/ink"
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

// lie is how a page lies in its picture, and the sheet that it is to become.
type lie struct {
	leaves []leaf
	// half is half the size of the upright page.
	half point
	// from and to bound the sheet, in straight coordinates. Blank margins are left out.
	from, to point
	// zoom is the sheet's pixels for each of the picture's.
	zoom float64
}

func (f findings) lie(opts Options) lie {
	l := lie{leaves: []leaf{newLeaf(f.size, 0, 0)}, half: point{float64(f.size.X) / 2, float64(f.size.Y) / 2}, zoom: 1}
	if !opts.Upright {
		quarters := opts.Turn & 3
		if f.sideways {
			quarters = (quarters + 1) & 3
		}
		if l.leaves = f.leaves(quarters); quarters%2 == 1 {
			l.half = l.half.swapped()
		}
	}
	l.from, l.to = l.extent(f)
	size := l.to.plus(l.from.times(-1))
	if f.digit < leastDigit-2 {
		l.zoom = max(min(leastDigit/f.digit, 4, math.Sqrt(mostPixels/float64(f.size.X*f.size.Y))), 1)
	} else if f.digit > mostDigit {
		l.zoom = (mostDigit - 3) / f.digit
	}
	l.zoom = min(l.zoom, cv.MaxSide/max(size.x, size.y))
	return l
}

// extent bounds all that is printed, with a margin where the picture has room for one.
func (l lie) extent(f findings) (from, to point) {
	places := []point{}
	for _, p := range f.outline {
		for _, side := range l.leaves {
			if straight := side.straight(p); straight.x >= side.from-f.digit && straight.x < side.to+f.digit {
				places = append(places, straight)
			}
		}
	}
	if len(places) == 0 {
		return l.half.times(-1), l.half
	}
	from, to = bounds(places)
	// Whole pixels from the picture's corner, so that a page that lies straight is only copied.
	whole := func(v, half float64) float64 { return math.Round(min(max(v, -2*half), 2*half)+half) - half }
	from, to = point{whole(from.x, l.half.x), whole(from.y, l.half.y)}, point{whole(to.x, l.half.x), whole(to.y, l.half.y)}
	return from, point{max(to.x, from.x+1), max(to.y, from.y+1)}
}

func (l lie) isStraight() bool {
	return len(l.leaves) == 1 && l.leaves[0].xAxis == point{1, 0} && l.leaves[0].isFlat()
}

// size is the sheet's, in pixels.
func (l lie) size() image.Point {
	return image.Pt(max(int((l.to.x-l.from.x)*l.zoom), 1), max(int((l.to.y-l.from.y)*l.zoom), 1))
}

// straighten resamples the picture.
func (l lie) straighten(grey *image.Gray) *image.Gray {
	size, scale := l.size(), 1.0
	if corner := l.from.plus(l.half); l.isStraight() && l.zoom >= 1 {
		part := image.Rect(int(corner.x), int(corner.y), int(l.to.x+l.half.x), int(l.to.y+l.half.y))
		if grey = cv.Crop(grey, part); l.zoom == 1 {
			return grey
		}
		return cv.Enlarge(grey, size.X, size.Y, l.zoom)
	}
	switch {
	case l.zoom > 1.15:
		grey, scale = cv.Enlarge(grey, int(float64(grey.Rect.Dx())*l.zoom), int(float64(grey.Rect.Dy())*l.zoom), l.zoom), l.zoom
	case l.zoom < 0.55:
		by := min(int(1.1/l.zoom), 16, grey.Rect.Dx(), grey.Rect.Dy())
		grey, scale = cv.Shrink(grey, by), 1/float64(by)
	}
	if l.zoom/scale < 0.8 {
		grey = cv.Blur(grey, 0.4*scale/l.zoom)
	}
	return l.resample(grey, scale, 1)
}

// resample gives the sheet with one pixel for by each way, from the picture at the given scale.
func (l lie) resample(picture *image.Gray, scale float64, by int) *image.Gray {
	size, zoom := l.size().Div(by), l.zoom/float64(by)
	sheet := cv.New(size.X, size.Y)
	column := func(x float64) int { return int(min(max((x-l.from.x)*zoom, 0), float64(sheet.Rect.Dx()))) }
	for _, side := range l.leaves {
		frame := l.frame(side, 1)
		cv.Warp(sheet, picture, column(side.from), column(side.to), func(x, y float64) (float64, float64) {
			x, y = frame.Shown(l.from.x+l.half.x+x/zoom, l.from.y+l.half.y+y/zoom)
			return x * scale, y * scale
		})
	}
	return sheet
}

// frame is the way back from a leaf, given the points in a pixel of the picture.
func (l lie) frame(side leaf, pixel float64) page.Frame {
	// The region is the whole page, and whatever of the sheet lies beyond it.
	from, to := bounds([]point{l.from, l.to, l.half, l.half.times(-1)})
	from.x, to.x = max(from.x, side.from), min(to.x, side.to)
	corner := side.inPicture(l.half.times(-1)).times(pixel)
	frame := page.Frame{
		Region: page.Box{X0: (from.x + l.half.x) * pixel, Top: (from.y + l.half.y) * pixel, X1: (to.x + l.half.x) * pixel, Bottom: (to.y + l.half.y) * pixel},
		Matrix: [6]float64{side.xAxis.x, side.xAxis.y, side.yAxis.x, side.yAxis.y, corner.x, corner.y},
	}
	if side.isFlat() {
		return frame
	}
	const samples = 25
	for j := range samples {
		bend, sway := make([]float64, samples), make([]float64, samples)
		for i := range samples {
			by := side.shift(point{from.x + (to.x-from.x)*float64(i)/(samples-1), from.y + (to.y-from.y)*float64(j)/(samples-1)})
			sway[i], bend[i] = math.Round(by.x*pixel*100)/100+0, math.Round(by.y*pixel*100)/100+0
		}
		if side.bend.values != nil {
			frame.Bend = append(frame.Bend, bend)
		}
		if side.sway.values != nil {
			frame.Sway = append(frame.Sway, sway)
		}
	}
	return frame
}

// frames is nil for a page that was left as it lay.
func (l lie) frames(pixel float64) (frames []page.Frame) {
	if l.isStraight() {
		return nil
	}
	for _, side := range l.leaves {
		frames = append(frames, l.frame(side, pixel))
	}
	return frames
}

// outside marks the surround, and the fold of an open book, on a coarse picture of the sheet.
func (l lie) outside(s surround) *image.Gray {
	mask := cv.New(l.size().X/coarse, l.size().Y/coarse)
	if s.mask != nil {
		mask = cv.Below(cv.Invert(l.resample(s.mask, 1/float64(s.side), coarse)), cv.Filled(1, 1, 128), 1)
	}
	if left := l.leaves[0]; left.gutter > 0 {
		column := func(x float64) int { return int((x - l.from.x) * l.zoom / coarse) }
		ink.Solid(image.Rect(column(left.to-left.gutter/4), 0, column(left.to+left.gutter/4), mask.Rect.Dy())).Paint(mask, image.Point{}, 0, 255)
	}
	return mask
}

// onSheet gives the blobs of a mask, which may be nil, that shows a picture of the given size.
func (l lie) onSheet(mask *image.Gray, size image.Point) (blobs []*ink.Blob) {
	if mask == nil {
		return nil
	}
	for _, b := range ink.Blobs(above(l.resample(cv.Resize(mask, size.X, size.Y), 1, coarse), 128)) {
		blobs = append(blobs, b.Enlarged(coarse))
	}
	return blobs
}
