package page

import "math"

// Shape is the mean picture of digits that look alike on a scanned page: 16 by 20 bytes, row
// by row, with 255 for ink.
type Shape []byte

// Distance runs from 0 for the same picture to 2 for its negative.
func (s Shape) Distance(other Shape) float64 {
	if len(s) != len(other) {
		return 2
	}
	var a, b, aa, bb, ab int64
	for i := range s {
		x, y := int64(s[i]), int64(other[i])
		a, b, aa, bb, ab = a+x, b+y, aa+x*x, bb+y*y, ab+x*y
	}
	n := int64(len(s))
	return 1 - float64(n*ab-a*b)/max(math.Sqrt(float64(n*aa-a*a)*float64(n*bb-b*b)), 1)
}
