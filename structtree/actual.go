package structtree

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/source/pdf"
	"github.com/crossfoot/crossfoot/page"
)

// respell puts an element's ActualText in place of its words, if some of them could
// not be mapped. What is plainly printed stays as it is.
func respell(words []ownedWord) []ownedWord {
	boxes := map[*actualText]page.Box{}
	for _, w := range words {
		if w.actual != nil && slices.Contains(w.Doubts, page.UnmappedFont) {
			boxes[w.actual] = page.Box{}
		}
	}
	if len(boxes) == 0 {
		return words
	}
	for _, w := range words {
		if box, ok := boxes[w.actual]; ok {
			boxes[w.actual] = box.Union(w.Box)
		}
	}
	var out []ownedWord
	done := map[*actualText]bool{}
	for _, w := range words {
		switch box, ok := boxes[w.actual]; {
		case done[w.actual]:
		case !ok || w.Turn != 0 || box.Height() > 1.5*w.Size:
			// Nothing says where the lines of a longer text break.
			out = append(out, w)
		default:
			w.Doubts, done[w.actual] = nil, true
			out = append(out, spread(w, box)...)
		}
	}
	return out
}

// pictured gives words for the pictures in cells that state their text.
func (x *index) pictured(content *pdf.Content, words []ownedWord) (out []ownedWord) {
	if len(content.Figures) == 0 {
		return nil
	}
	done := map[*actualText]bool{nil: true}
	for _, w := range words {
		done[w.actual] = true
	}
	for _, mark := range slices.SortedFunc(maps.Keys(content.Figures), func(a, b pdf.Mark) int {
		return cmp.Or(cmp.Compare(a.Stream, b.Stream), cmp.Compare(a.MCID, b.MCID))
	}) {
		if o, box := x.ownerOf(mark), content.Figures[mark]; o.cell != nil && !done[o.actual] {
			done[o.actual] = true
			out = append(out, spread(ownedWord{&page.Word{}, o}, box)...)
		}
	}
	return out
}

// spread lays the stated text evenly across a box, in words that are otherwise like w.
func spread(w ownedWord, box page.Box) (words []ownedWord) {
	fields := strings.Fields(w.actual.text)
	x, pitch := box.X0, box.Width()/float64(utf8.RuneCountInString(strings.Join(fields, " ")))
	for i, field := range fields {
		width := pitch * float64(utf8.RuneCountInString(field))
		w.Word = new(*w.Word)
		w.Text, w.Spaced = field, i+1 < len(fields)
		w.Box = page.Box{X0: x, Top: box.Top, X1: x + width, Bottom: box.Bottom}.Round()
		words, x = append(words, w), x+width+pitch
	}
	return words
}
