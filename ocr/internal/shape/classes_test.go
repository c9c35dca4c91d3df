package shape

import (
	"image"
	"testing"
)

func TestSortGoesByShapeAndNotByReading(t *testing.T) {
	var examples []Example
	for i := range 40 {
		// Upright and level bars, all read as 1.
		img := image.NewGray(image.Rect(0, 0, Width, Height))
		for k := range 12 {
			at := img.PixOffset(8, 2+k)
			if i%2 == 1 {
				at = img.PixOffset(2+k, 10)
			}
			img.Pix[at] = uint8(200 + (i*k)%50)
		}
		examples = append(examples, Example{Patch: NewPatch(img), Digit: 1, Owner: i})
	}
	sorted := 0
	for _, class := range Sort(examples) {
		for _, member := range class.Members {
			if sorted++; member%2 != class.Members[0]%2 {
				t.Fatalf("a class has both bars: %v", class.Members)
			}
		}
	}
	if sorted != len(examples) {
		t.Errorf("%d of %d are in a class", sorted, len(examples))
	}
}
