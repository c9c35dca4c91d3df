package routing

import (
	"cmp"
	"slices"

	"github.com/crossfoot/crossfoot/page"
)

// wordIndex finds the words that lie where a word of another reading does.
type wordIndex struct {
	words []page.Word
	// order lists the words from the top down.
	order   []int
	tallest float64
}

func indexWords(words []page.Word) wordIndex {
	x := wordIndex{words: words, order: make([]int, len(words))}
	for i, w := range words {
		x.order[i], x.tallest = i, max(x.tallest, w.Box.Height())
	}
	slices.SortStableFunc(x.order, func(a, b int) int { return cmp.Compare(words[a].Box.Top, words[b].Box.Top) })
	return x
}

// at gives the places of the words, from left to right, that share most of their
// own box or of b.
func (x wordIndex) at(b page.Box) (found []int) {
	first, _ := slices.BinarySearchFunc(x.order, b.Top-x.tallest, func(i int, top float64) int { return cmp.Compare(x.words[i].Box.Top, top) })
	for _, i := range x.order[first:] {
		box := x.words[i].Box
		if box.Top > b.Bottom {
			break
		}
		if shared := box.Intersect(b); 2*shared.Width() > min(box.Width(), b.Width()) && 2*shared.Height() > min(box.Height(), b.Height()) {
			found = append(found, i)
		}
	}
	slices.SortStableFunc(found, func(a, b int) int { return cmp.Compare(x.words[a].Box.X0, x.words[b].Box.X0) })
	return found
}

// twin gives the one word that covers just what b does.
func (x wordIndex) twin(b page.Box) (page.Word, bool) {
	found := x.at(b)
	if len(found) != 1 {
		return page.Word{}, false
	}
	w := x.words[found[0]]
	return w, w.Box.Union(b).Width()-w.Box.Intersect(b).Width() < 0.45*b.Height()
}
