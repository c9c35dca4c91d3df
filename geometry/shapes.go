package geometry

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/page"
)

// shapesOf gives the page's class of each character of a cell of one line, or nil if none is known.
func shapesOf(text string, words []*packed.Word) []int {
	if !slices.ContainsFunc(words, func(w *packed.Word) bool { return len(w.Shapes()) > 0 }) || strings.Contains(text, "\n") {
		return nil
	}
	chars, at := []rune(text), 0
	shapes := make([]int, len(chars))
	for _, w := range slices.SortedStableFunc(slices.Values(words), func(a, b *packed.Word) int { return cmp.Compare(a.Box.X0, b.Box.X0) }) {
		own := []rune(w.Text)
		for k, char := range own {
			if !unicode.IsDigit(char) {
				continue
			}
			next := slices.IndexFunc(chars[at:], unicode.IsDigit)
			if at += next + 1; next < 0 || chars[at-1] != char {
				return nil
			}
			if len(w.Shapes()) == len(own) {
				shapes[at-1] = w.Shapes()[k]
			}
		}
	}
	return shapes
}

// typeface holds the shapes of a document so far.
type typeface []page.Shape

// number gives the document's number for each shape of a page. One that is nearer to a known
// shape than to any other of its own page is that shape again.
func (t *typeface) number(shapes []page.Shape) []int {
	// A volume's later pages are held against the last few hundred shapes only.
	const remembered, furthest = 600, 0.04
	first, known := max(len(*t)-remembered, 0), len(*t)
	numbers := make([]int, len(shapes))
	for i, shape := range shapes {
		least := furthest
		for k, other := range shapes {
			if k != i {
				least = min(least, shape.Distance(other))
			}
		}
		for k := first; k < known; k++ {
			if distance := shape.Distance((*t)[k]); distance < least {
				least, numbers[i] = distance, k+1
			}
		}
		if numbers[i] == 0 {
			*t = append(*t, shape)
			numbers[i] = len(*t)
		}
	}
	return numbers
}

// numberShapes replaces each page's own numbers for its shapes with the document's.
func numberShapes(doc packed.Document, rivals []Rival, pages []packed.Page) {
	var face typeface
	numbers := map[int][]int{}
	for i := range pages {
		numbers[pages[i].Number] = face.number(pages[i].Shapes)
	}
	renumber := func(shapes []int, onPage int) {
		for k, shape := range shapes {
			if shapes[k] = 0; shape > 0 && shape <= len(numbers[onPage]) {
				shapes[k] = numbers[onPage][shape-1]
			}
		}
	}
	for c := range doc.All {
		renumber(c.Shapes, int(c.Page))
	}
	for _, rival := range rivals {
		for _, c := range rival.Table.Cells {
			if c.Shapes != nil {
				renumber(*c.Shapes, c.Page)
			}
		}
	}
}
