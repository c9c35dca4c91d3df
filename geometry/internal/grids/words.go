package grids

import (
	"slices"

	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/page"
)

// Bound is the least box that holds the words.
func Bound(words []*packed.Word) page.Box {
	var box page.Box
	for i := range words {
		box = box.Union(words[i].Box)
	}
	return box
}

// Em is the median type size of the words, and 10 points where there are none.
func Em(words []*packed.Word) float64 {
	sizes := make([]float64, 0, 32)
	for i := range words {
		size := words[i].Size
		if size <= 0 {
			size = words[i].Box.Height()
		}
		if size > 0 {
			sizes = append(sizes, size)
		}
	}
	if len(sizes) == 0 {
		return 10
	}
	return Median(sizes)
}

// Median sorts the values and gives the middle one, or zero of none.
func Median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[len(values)/2]
}

// Inside reports whether the word's centre lies in the box.
func Inside(w *packed.Word, box page.Box) bool { return box.Contains(w.Box.MidX(), w.Box.MidY()) }

// mostly reports whether over half of the words' characters are in words that have a trait.
func mostly(words []*packed.Word, has func(*packed.Word) bool) bool {
	balance := 0
	for i := range words {
		if has(words[i]) {
			balance += len(words[i].Text)
		} else {
			balance -= len(words[i].Text)
		}
	}
	return balance > 0
}
