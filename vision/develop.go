package vision

import (
	"image"
	"slices"

	"github.com/crossfoot/crossfoot/vision/internal/cv"
)

// develop surveys a page. A negative, or a page printed in separate dots, is first
// made into ordinary print.
func develop(grey *image.Gray) (*image.Gray, findings) {
	if isNegative(grey) {
		grey = cv.Invert(grey)
	}
	found := survey(grey)
	// Type that is tiny for its page may be only the scraps of dot-matrix letters.
	if longer := max(grey.Rect.Dx(), grey.Rect.Dy()); found.digit < 14 && found.digit < float64(longer)/130 || len(found.glyphs) == 0 {
		closed := cv.Blur(cv.Open(grey, 5, 5), 0.8)
		if joined := survey(closed); joined.isRegular() && (joined.digit > 1.7*found.digit || len(found.glyphs) == 0) {
			return closed, joined
		}
	}
	return grey, found
}

// isNegative looks at the middle of the picture, since a small sheet may have a
// wide black border.
func isNegative(grey *image.Gray) bool {
	var counts [256]int
	w, h := grey.Rect.Dx(), grey.Rect.Dy()
	for y := h / 8; y < h-h/8; y += 3 {
		for x := w / 8; x < w-w/8; x += 3 {
			counts[grey.Pix[y*w+x]]++
		}
	}
	ground := levelAt(&counts, 0.8)
	return ground < 110 && levelAt(&counts, 0.998)-ground > max(ground-levelAt(&counts, 0.002), 60)
}

// isRegular is true of single letters, and not of words or lines that have run together.
func (f findings) isRegular() bool {
	letters := slices.DeleteFunc(slices.Clone(f.glyphs), func(r image.Rectangle) bool {
		long := float64(max(r.Dx(), r.Dy()))
		return long < 0.7*f.digit || long > 1.25*f.digit
	})
	return len(letters) >= 30 && 3*len(letters) > 2*f.blobs
}
