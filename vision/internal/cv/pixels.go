package cv

// #include "pixels.h"
import "C"

import (
	"image"
	"math"
)

func pix(img *image.Gray) *C.uint8_t { return (*C.uint8_t)(&img.Pix[0]) }
func wide(img *image.Gray) C.long    { return C.long(img.Rect.Dx()) }
func high(img *image.Gray) C.long    { return C.long(img.Rect.Dy()) }

// Dilate takes the greatest value in a window of about w by h.
func Dilate(src *image.Gray, w, h float64) *image.Gray { return extreme(like(src), src, w, h, 0) }

// Open removes light things that a window of about w by h does not fit into.
func Open(src *image.Gray, w, h float64) *image.Gray {
	dst := extreme(like(src), src, w, h, 255)
	return extreme(dst, dst, w, h, 0)
}

// Close removes dark things that a window of about w by h does not fit into.
func Close(src *image.Gray, w, h float64) *image.Gray {
	dst := extreme(like(src), src, w, h, 0)
	return extreme(dst, dst, w, h, 255)
}

// extreme takes the greatest value in a window, or the least if flip is 255. Unlike OpenCV's, it
// costs much the same for any window, and works in place.
func extreme(dst, src *image.Gray, w, h float64, flip uint8) *image.Gray {
	// An even window would shift the picture.
	across, down := min(max(int(w), 0), 2*src.Rect.Dx())|1, min(max(int(h), 0), 2*src.Rect.Dy())|1
	scratch := New(src.Rect.Dx()+across, 2*down+3)
	C.crossfoot_extreme(pix(dst), pix(src), pix(scratch), wide(src), high(src), C.long(across), C.long(down), C.uint8_t(flip))
	return dst
}

// MeanOfRows makes each row the mean of by rows, of which there may be up to 256.
func MeanOfRows(src *image.Gray, by int) *image.Gray {
	w, rows := src.Rect.Dx(), src.Rect.Dy()/by
	dst, sums := New(w, rows), make([]C.uint16_t, w)
	C.crossfoot_mean_of_rows(pix(dst), pix(src), &sums[0], C.long(w), C.long(rows), C.long(by))
	return dst
}

// Tiles sums up a picture in squares of By pixels a side.
type Tiles struct {
	Least, Most, Mean *image.Gray
	By                int
}

// Tile takes squares of up to 16 pixels a side, and smaller ones if the picture is smaller.
func Tile(src *image.Gray, by int) Tiles {
	by = min(by, 16, src.Rect.Dx(), src.Rect.Dy())
	w, h := src.Rect.Dx()/by, src.Rect.Dy()/by
	t, scratch := Tiles{New(w, h), New(w, h), New(w, h), by}, make([]C.uint16_t, 4*w*by)
	C.crossfoot_tiles(pix(t.Least), pix(t.Most), pix(t.Mean), pix(src), &scratch[0], wide(src), C.long(w), C.long(h), C.long(by))
	return t
}

// Below marks the pixels that are less than the limit of their tile, of by pixels a side.
func Below(src, limits *image.Gray, by int) *image.Gray {
	dst := like(src)
	C.crossfoot_below(pix(dst), pix(src), pix(limits), pix(New(src.Rect.Dx(), 1)), wide(src), high(src), wide(limits), high(limits), C.long(by))
	return dst
}

// Darkness overwrites ground with the share of its light that grey lacks. No ground counts as
// darker than the floor of its tile, which is a third of the paper's light. Shading is grainier
// than paper, so where the ground is shaded a lack of up to grain is overlooked.
func Darkness(ground, grey, floors *image.Gray, by int, grain uint8) *image.Gray {
	C.crossfoot_darkness(pix(ground), pix(grey), pix(floors), pix(New(grey.Rect.Dx(), 1)), wide(grey), high(grey), wide(floors), high(floors), C.long(by), C.uint8_t(grain))
	return ground
}

// Lower stretches the values from by to 255 over the whole range, in place.
func Lower(img *image.Gray, by uint8) {
	C.crossfoot_lower(pix(img), C.long(len(img.Pix)), C.uint8_t(by))
}

// Ink overwrites darkest with a mask of where dark is a third of it. Darkest must reach
// least, and dark two thirds of that.
func Ink(darkest, dark *image.Gray, least uint8) *image.Gray {
	C.crossfoot_ink(pix(darkest), pix(dark), C.long(len(dark.Pix)), C.uint8_t(least))
	return darkest
}

// Cores overwrites peak with a mask of where even reaches least, half of peak and a quarter of dark.
func Cores(peak, even, dark *image.Gray, least uint8) *image.Gray {
	C.crossfoot_cores(pix(peak), pix(even), pix(dark), C.long(len(dark.Pix)), C.uint8_t(least))
	return peak
}

// Specks marks the pixels that are clearly darker, or lighter, than all of a ring two pixels away.
func Specks(src *image.Gray, clearly uint8) *image.Gray {
	dst := like(src)
	C.crossfoot_specks(pix(dst), pix(src), wide(src), high(src), C.uint8_t(clearly))
	return dst
}

// Enlarge makes a picture of w by h that shows src zoom times as large, by cubic interpolation.
func Enlarge(src *image.Gray, w, h int, zoom float64) *image.Gray {
	dst := New(w, h)
	across, down, scratch := cubicTaps(dst.Rect.Dx(), zoom), cubicTaps(dst.Rect.Dy(), zoom), make([]C.int16_t, 4*dst.Rect.Dx())
	C.crossfoot_enlarge(pix(dst), wide(dst), high(dst), pix(src), wide(src), high(src), &across[0], &down[0], &scratch[0])
	return dst
}

func cubicTaps(n int, zoom float64) []C.int32_t {
	const sharpness = -0.75
	outer := func(t float64) C.int32_t { return C.int32_t(math.Round(64 * sharpness * t * (1 - t) * (1 - t))) }
	taps := make([]C.int32_t, 0, 5*n)
	for i := range n {
		at := (float64(i)+0.5)/zoom - 0.5
		first := math.Floor(at)
		t := at - first
		a, b, d := outer(t), C.int32_t(math.Round(64*(((sharpness+2)*t-sharpness-3)*t*t+1))), outer(1-t)
		taps = append(taps, C.int32_t(first)-1, a, b, 64-a-b-d, d)
	}
	return taps
}

// Warp fills the columns from..to of dst with the pixels of src that locate names. It asks
// only about every 32nd pixel each way, and interpolates the rest.
func Warp(dst, src *image.Gray, from, to int, locate func(x, y float64) (float64, float64)) {
	const cell, far = C.CROSSFOOT_CELL, 1e6
	if from >= to {
		return
	}
	var corners []C.int32_t
	for y := 0; y < dst.Rect.Dy()+cell; y += cell {
		for x := from; x < to+cell; x += cell {
			// Pixels have their centres at a half.
			sx, sy := locate(float64(x)+0.5, float64(y)+0.5)
			for _, v := range [2]float64{sx, sy} {
				corners = append(corners, C.int32_t(math.Round(min(max(v-0.5, -far), far)*C.CROSSFOOT_ONE)))
			}
		}
	}
	C.crossfoot_warp((*C.uint8_t)(&dst.Pix[from]), wide(dst), C.long(to-from), high(dst), pix(src), wide(src), high(src), &corners[0])
}
