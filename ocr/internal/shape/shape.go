// Package shape reads a digit by the other digits of its page.
//
// A page repeats ten shapes, in whatever face it is set in. Those of the figures
// that were read with confidence are kept as examples, and any digit can then be
// compared with them. What is learnt holds for one page only, so that results do
// not depend on the order in which pages are read.
package shape

import (
	"image"
	"math"
	"slices"
)

/*
#if defined(__x86_64__)
__attribute__((target_clones("avx2", "default")))
#endif
static void correlate(const short *patch, const short *examples, int count, int *out) {
	for (int e = 0; e < count; e++, examples += 320) {
		int sum = 0;
		for (int i = 0; i < 320; i++) sum += patch[i] * examples[i];
		out[e] = sum;
	}
}
#cgo CFLAGS: -O3
*/
import "C"

// A patch is Width by Height pixels, with a digit of Digit pixels at its centre.
const (
	Width  = 16
	Height = 20
	Digit  = 15
)

const (
	// unit is the length of a patch taken as a vector.
	unit = 1 << 14
	// kept bounds the examples of one digit, and with them the time for a comparison.
	kept = 80
	// votes is how many of a digit's nearest examples count.
	votes = 3
)

// Patch is the picture of a digit, less its mean and scaled to unit length.
type Patch [Width * Height]int16

// NewPatch takes a picture of Width by Height.
func NewPatch(img *image.Gray) *Patch {
	var values [Width * Height]float64
	for i, v := range img.Pix {
		values[i] = float64(v)
	}
	return new(normalised(&values))
}

func normalised(values *[Width * Height]float64) (p Patch) {
	sum, squares := 0.0, 0.0
	for _, v := range values {
		sum, squares = sum+v, squares+v*v
	}
	mean := sum / float64(len(p))
	gain := unit / math.Sqrt(max(squares-sum*mean, 1))
	for i, v := range values {
		p[i] = int16((v - mean) * gain)
	}
	return p
}

// correlations says how like each of the others a patch is, with unit squared for the same.
func correlations(p *Patch, others []Patch) []int32 {
	sums := make([]int32, len(others))
	C.correlate((*C.short)(&p[0]), (*C.short)(&others[0][0]), C.int(len(others)), (*C.int)(&sums[0]))
	return sums
}

// Example is a patch known to show a digit. Owner tells the word that it is from.
type Example struct {
	Patch *Patch
	Digit int
	Owner int
}

// Library holds a page's examples.
type Library struct {
	patches [10][]Patch
	owners  [10][]int
}

// Learn keeps an even sample of each digit's examples.
func Learn(examples []Example) *Library {
	var l Library
	var total, seen [10]int
	for _, e := range examples {
		total[e.Digit]++
	}
	for _, e := range examples {
		if seen[e.Digit]++; len(l.patches[e.Digit])*total[e.Digit] < seen[e.Digit]*kept {
			l.patches[e.Digit] = append(l.patches[e.Digit], *e.Patch)
			l.owners[e.Digit] = append(l.owners[e.Digit], e.Owner)
		}
	}
	return &l
}

// Distances says how unlike each digit the patch is, from 0 to 2, going by the
// examples of other words. It is NaN for a digit with too few.
func (l *Library) Distances(p *Patch, owner int) (distances [10]float64) {
	for digit, patches := range l.patches {
		distances[digit] = math.NaN()
		if len(patches) < votes {
			continue
		}
		// The best are in rising order.
		best, others := [votes]int32{math.MinInt32, math.MinInt32, math.MinInt32}, 0
		for i, sum := range correlations(p, patches) {
			if l.owners[digit][i] == owner {
				continue
			}
			if others++; sum > best[0] {
				best[0] = sum
				slices.Sort(best[:])
			}
		}
		if others < votes {
			continue
		}
		distances[digit] = 1
		for _, sum := range best {
			distances[digit] -= float64(sum) / (unit * unit * votes)
		}
	}
	return distances
}
