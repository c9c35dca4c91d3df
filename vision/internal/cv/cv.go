// Package cv runs OpenCV, and a few loops of our own in C, on Go's grey images, without copying them.
//
// An exception in OpenCV ends the process, so every function here takes only what
// OpenCV accepts: images that are not empty and have no padding, and sizes of at
// least one.
package cv

import (
	"bytes"
	"image"
	"runtime"
	"sync"

	"gocv.io/x/gocv"
)

// #cgo !customenv pkg-config: opencv4
// void crossfoot_one_thread(void);
import "C"

// MaxSide is the longest side of a picture that is worked on.
const MaxSide = 32000

// Pages are read side by side, so OpenCV's own threads would only cost time.
var oneThread = sync.OnceFunc(func() { C.crossfoot_one_thread() })

// New makes a black image.
func New(w, h int) *image.Gray { return image.NewGray(image.Rect(0, 0, max(w, 1), max(h, 1))) }

// Filled makes an image of one value.
func Filled(w, h int, value uint8) *image.Gray {
	w, h = max(w, 1), max(h, 1)
	return &image.Gray{Pix: bytes.Repeat([]byte{value}, w*h), Stride: w, Rect: image.Rect(0, 0, w, h)}
}

func view(rows, cols int, kind gocv.MatType, data []byte) gocv.Mat {
	mat, err := gocv.NewMatFromBytes(rows, cols, kind, data)
	if err != nil {
		panic(err) // Only for no data, which New rules out.
	}
	return mat
}

// into has op write to dst's own pixels, which OpenCV does when the size fits.
func into(dst, src *image.Gray, op func(src gocv.Mat, dst *gocv.Mat)) *image.Gray {
	oneThread()
	in := view(src.Rect.Dy(), src.Rect.Dx(), gocv.MatTypeCV8U, src.Pix)
	defer in.Close()
	out := view(dst.Rect.Dy(), dst.Rect.Dx(), gocv.MatTypeCV8U, dst.Pix)
	defer out.Close()
	op(in, &out)
	runtime.KeepAlive(src)
	return dst
}

func like(src *image.Gray) *image.Gray { return New(src.Rect.Dx(), src.Rect.Dy()) }

// Resize averages when it shrinks and interpolates when it enlarges.
func Resize(src *image.Gray, w, h int) *image.Gray {
	dst, how := New(w, h), gocv.InterpolationLinear
	if w < src.Rect.Dx() && h < src.Rect.Dy() {
		how = gocv.InterpolationArea
	}
	return into(dst, src, func(in gocv.Mat, out *gocv.Mat) { gocv.Resize(in, out, dst.Rect.Size(), 0, 0, how) })
}

// Shrink makes each pixel the mean of a square of by pixels a side, up to 16.
func Shrink(src *image.Gray, by int) *image.Gray {
	w, h := src.Rect.Dx()/by, src.Rect.Dy()/by
	if w == 0 || h == 0 {
		return Resize(src, w, h)
	}
	if by > 2 {
		return Tile(src, by).Mean
	}
	// An exact half takes OpenCV's fast path.
	return into(New(w, h), src, func(in gocv.Mat, out *gocv.Mat) {
		whole := in.Region(image.Rect(0, 0, w*by, h*by))
		defer whole.Close()
		gocv.Resize(whole, out, image.Pt(w, h), 0, 0, gocv.InterpolationArea)
	})
}

// Crop copies a part of an image.
func Crop(src *image.Gray, part image.Rectangle) *image.Gray {
	dst := New(part.Dx(), part.Dy())
	for y := range part.Dy() {
		copy(dst.Pix[y*dst.Stride:][:part.Dx()], src.Pix[src.PixOffset(part.Min.X, part.Min.Y+y):])
	}
	return dst
}

// Blur is Gaussian.
func Blur(src *image.Gray, sigma float64) *image.Gray {
	return into(like(src), src, func(in gocv.Mat, out *gocv.Mat) {
		gocv.GaussianBlur(in, out, image.Point{}, max(sigma, 0.1), 0, gocv.BorderReplicate)
	})
}

// Transpose swaps rows and columns.
func Transpose(src *image.Gray) *image.Gray {
	return into(New(src.Rect.Dy(), src.Rect.Dx()), src, func(in gocv.Mat, out *gocv.Mat) { gocv.Transpose(in, out) })
}

// Invert makes a negative.
func Invert(src *image.Gray) *image.Gray {
	return into(like(src), src, func(in gocv.Mat, out *gocv.Mat) { gocv.BitwiseNot(in, out) })
}
