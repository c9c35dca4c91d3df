package ink

import (
	"image"
	"math"
)

// LongestRun is the most pixels in a row within r that are darker than a level.
func (s *Sheet) LongestRun(r image.Rectangle, level uint8) int {
	r, longest := r.Intersect(s.Dark.Rect), 0
	for y := r.Min.Y; y < r.Max.Y; y++ {
		run := 0
		for _, v := range s.Dark.Pix[s.Dark.PixOffset(r.Min.X, y):][:r.Dx()] {
			if run++; v <= level {
				run = 0
			}
			longest = max(longest, run)
		}
	}
	return longest
}

// CentreOfInk gives the centre of gravity of a strip's columns from..to.
func (s *Strip) CentreOfInk(from, to int) (x, y float64) {
	from, to = max(from, 0), min(to, s.Dark.Rect.Dx())
	var sum, sumX, sumY int
	for row := range s.Dark.Rect.Dy() {
		for col := from; col < to; col++ {
			v := int(s.Dark.Pix[row*s.Dark.Stride+col])
			sum, sumX, sumY = sum+v, sumX+v*col, sumY+v*row
		}
	}
	if sum == 0 {
		return float64(from+to) / 2, s.Baseline - s.Height/2
	}
	return float64(sumX)/float64(sum) + 0.5, float64(sumY)/float64(sum) + 0.5
}

// Valley finds the column with the least ink between two, near the given share of the way.
func (s *Strip) Valley(left, right, share float64) int {
	expected := left + share*(right-left)
	best, least := int(expected), math.Inf(1)
	for col := max(int(left)+1, 0); col < min(int(right)+1, s.Dark.Rect.Dx()); col++ {
		sum := 0
		for row := range s.Dark.Rect.Dy() {
			sum += int(s.Dark.Pix[row*s.Dark.Stride+col])
		}
		if cost := float64(sum)/float64(max(s.Peak, 1)) + 1.2*math.Abs(float64(col)+0.5-expected); cost < least {
			best, least = col, cost
		}
	}
	return best
}

// Stroke is the mean thickness of the strokes in columns from..to, in digit heights:
// their ink over half the length of their edges, which blur does not change.
func (s *Strip) Stroke(from, to int) float64 {
	var sum, edges float64
	for row := 1; row < s.Dark.Rect.Dy(); row++ {
		for i := row*s.Dark.Stride + max(from, 1); i < row*s.Dark.Stride+min(to, s.Dark.Rect.Dx()); i++ {
			v := float64(s.Dark.Pix[i])
			dx, dy := v-float64(s.Dark.Pix[i-1]), v-float64(s.Dark.Pix[i-s.Dark.Stride])
			sum, edges = sum+v, edges+math.Sqrt(dx*dx+dy*dy)
		}
	}
	return 2 * sum / max(edges, 1) / s.Height
}

// BlobsFrom finds what is at least so dark within r, whether it counts as ink or not.
func (s *Sheet) BlobsFrom(level uint8, r image.Rectangle) []*Blob {
	var runs []Run
	r = r.Intersect(s.Dark.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := s.Dark.Pix[y*s.Dark.Stride:]
		for x := r.Min.X; x < r.Max.X; x++ {
			from := x
			for x < r.Max.X && row[x] >= level {
				x++
			}
			if x > from {
				runs = append(runs, Run{y, from, x})
			}
		}
	}
	return Connect(runs)
}
