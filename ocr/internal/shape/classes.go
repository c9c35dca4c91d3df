package shape

import (
	"image"
	"math"
	"slices"
)

// Class is digits that look alike, whatever they were read as.
type Class struct {
	Mean Patch
	// Members index the examples that were sorted.
	Members []int
}

// Sort parts a page's digits into classes by their shape. Their readings only say where to begin.
func Sort(examples []Example) []Class {
	const rounds = 4
	means, classes := seeds(examples), []Class(nil)
	for range rounds {
		classes = make([]Class, len(means))
		for i, e := range examples {
			likeness := correlations(e.Patch, means)
			nearest := &classes[slices.Index(likeness, slices.Max(likeness))]
			nearest.Members = append(nearest.Members, i)
		}
		classes, means = slices.DeleteFunc(classes, func(c Class) bool { return len(c.Members) == 0 }), means[:0]
		for i := range classes {
			classes[i].Mean = meanOf(examples, classes[i].Members)
			means = append(means, classes[i].Mean)
		}
	}
	return classes
}

// seeds picks a few examples of each digit, each the one that brings the rest nearest to a seed.
// So a second face, or another digit that is misread as this one, gets a class of its own.
func seeds(examples []Example) (chosen []Patch) {
	const most, membersEach = 4, 8
	for _, patches := range Learn(examples).patches {
		likeness := make([][]int32, len(patches))
		for i := range patches {
			likeness[i] = correlations(&patches[i], patches)
		}
		best := make([]int32, len(patches))
		for range min(most, (len(patches)+membersEach-1)/membersEach) {
			gains := make([]int64, len(patches))
			for i, row := range likeness {
				for k, v := range row {
					gains[i] += int64(max(v-best[k], 0))
				}
			}
			seed := slices.Index(gains, slices.Max(gains))
			for k, v := range likeness[seed] {
				best[k] = max(best[k], v)
			}
			chosen = append(chosen, patches[seed])
		}
	}
	return chosen
}

func meanOf(examples []Example, members []int) Patch {
	var sums [Width * Height]float64
	for _, member := range members {
		for i, v := range examples[member].Patch {
			sums[i] += float64(v)
		}
	}
	return normalised(&sums)
}

// Picture draws the patch with 0 for its lightest and 255 for its darkest.
func (p *Patch) Picture() *image.Gray {
	img, least, most := image.NewGray(image.Rect(0, 0, Width, Height)), float64(slices.Min(p[:])), float64(slices.Max(p[:]))
	for i, v := range p {
		img.Pix[i] = uint8(math.Round(255 * (float64(v) - least) / max(most-least, 1)))
	}
	return img
}
