package shape_test

import (
	"image"
	"math"
	"testing"

	"github.com/crossfoot/crossfoot/ocr/internal/shape"
)

// bar stands in for a digit: an upright stroke at x, as dark as given.
func bar(x int, darkness uint8) *shape.Patch {
	img := image.NewGray(image.Rect(0, 0, shape.Width, shape.Height))
	for y := range shape.Height {
		img.Pix[y*shape.Width+x] = darkness
	}
	return shape.NewPatch(img)
}

func TestADigitIsJudgedByOtherWordsOnly(t *testing.T) {
	var examples []shape.Example
	for owner := range 4 {
		examples = append(examples, shape.Example{Patch: bar(3, 255), Digit: 1, Owner: owner}, shape.Example{Patch: bar(9, 255), Digit: 7, Owner: owner},
			shape.Example{Patch: bar(3, 255), Digit: 4, Owner: 0})
	}
	far := shape.Learn(examples).Distances(bar(3, 90), 0)
	if far[1] > 0.01 || far[7] < 1 || !math.IsNaN(far[4]) || !math.IsNaN(far[0]) {
		t.Errorf("distances %v", far)
	}
}
