package geometry_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/reconcile"
	"github.com/crossfoot/crossfoot/table"
)

// odd is a damaged page with what no careful reader delivers: empty and blank words, whole
// lines of them, and boxes that have no size, are inside out or come twice.
func odd(random *rand.Rand) page.Page {
	p := damaged(random)
	odds := 1 + random.IntN(10)
	blanks := []string{"", "", " ", "\u00a0", "\t\n", "\u200b", "\xff", "(", "-"}
	for i := range len(p.Words) {
		switch w := &p.Words[i]; random.IntN(7 * odds) {
		case 0:
			w.Text = blanks[random.IntN(len(blanks))]
		case 1:
			w.Box.X1 = w.Box.X0
		case 2:
			w.Box.Bottom, w.Size = w.Box.Top, 0
		case 3:
			w.Box = page.Box{}
		case 4:
			w.Box.X0, w.Box.X1 = w.Box.X1, w.Box.X0
		case 5:
			p.Words = append(p.Words, *w, *w)
		case 6:
			p.Rules = append(p.Rules, page.Rule{Box: page.Box{X0: w.Box.X0, X1: w.Box.X0, Top: w.Box.Top, Bottom: w.Box.Top}})
			p.Fills, p.Drawings = append(p.Fills, page.Fill{}), append(p.Drawings, w.Box)
		}
	}
	for range random.IntN(3) {
		line, text := random.IntN(12)-2, blanks[random.IntN(len(blanks))]
		p.Words = slices.DeleteFunc(p.Words, func(w page.Word) bool { return w.Box.Top == top+leading*float64(line) })
		for _, w := range set("a b c d e f g h i j", 0, line, page.Word{Size: size, Spaced: true}) {
			w.Text = text
			p.Words = append(p.Words, w)
		}
	}
	if random.IntN(20) == 0 {
		p.Width, p.Height = 0, 0
	}
	return p
}

func TestOddPagesAreSearchedAndChecked(t *testing.T) {
	for seed := range uint64(800) {
		random := rand.New(rand.NewPCG(seed, 6))
		pages := []page.Page{odd(random), odd(random)}
		pages[1].Number = 2
		doc := geometry.Tables(pages, geometry.Options{})
		reconcile.Document(&doc, reconcile.Options{})
		for _, p := range doc.Pages {
			if p.Outcome == table.PageFailed {
				t.Fatalf("seed %d: %s", seed, p.Error)
			}
		}
		for i := range doc.Tables {
			if err := tiling(&doc.Tables[i]); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
		}
	}
}
