package cv_test

import (
	"bytes"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crossfoot/crossfoot/vision/internal/cv"
)

func plainly(src *image.Gray, w, h int, pick func([]uint8) uint8) *image.Gray {
	dst := image.NewGray(src.Rect)
	for i := range dst.Pix {
		x, y := i%src.Stride, i/src.Stride
		window := image.Rect(x-w/2, y-h/2, x+w/2+1, y+h/2+1).Intersect(src.Rect)
		dst.Pix[i] = pick(cv.Crop(src, window).Pix)
	}
	return dst
}

func TestWindowsGiveWhatAPlainLoopDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		src, w, h := cv.New(1+random.IntN(70), 1+random.IntN(30)), random.IntN(20)|1, random.IntN(20)|1
		for i := range src.Pix {
			src.Pix[i] = uint8(random.IntN(256))
		}
		most, least := plainly(src, w, h, slices.Max), plainly(src, w, h, slices.Min)
		for name, pair := range map[string][2]*image.Gray{
			"Dilate": {cv.Dilate(src, float64(w), float64(h)), most},
			"Open":   {cv.Open(src, float64(w), float64(h)), plainly(least, w, h, slices.Max)},
			"Close":  {cv.Close(src, float64(w), float64(h)), plainly(most, w, h, slices.Min)},
		} {
			if !bytes.Equal(pair[0].Pix, pair[1].Pix) {
				t.Errorf("%s differs for a window of %d by %d in %v", name, w, h, src.Rect.Max)
			}
		}
	}
}
