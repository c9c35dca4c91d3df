package layout

import (
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/geometry/internal/odds"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/page"
)

// typedPage sets a picture in 10-point type of fixed pitch.
func typedPage(picture string) Page {
	p := Page{Page: &page.Page{Width: 500, Height: 400}}
	for n, line := range strings.Split(picture, "\n") {
		at, y := 0, 40+15*float64(n)
		for text := range strings.SplitSeq(line, " ") {
			if x := 50 + 6*float64(at); text != "" {
				p.Words = append(p.Words, &packed.Word{Text: text, Size: 10, Box: page.Box{X0: x, Top: y, X1: x + 6*float64(len(text)), Bottom: y + 10}})
			}
			at += len(text) + 1
		}
	}
	return p
}

// but answers one question with fixed odds, and the others as the shipped models do.
func but(question odds.Question, answer float64) Options {
	return Options{Judge: func(q odds.Question, e *odds.Evidence, _ func() (a, b []*packed.Word)) float64 {
		if q == question {
			return answer
		}
		return odds.Shipped()[q].Odds(e.Values)
	}}
}

const (
	oneColumn = `
Glaze         Fired
Celadon       1,204
Shino           866
Raku             95
Ash             712`
	twoColumns = `
Glaze         Fired   Broken
Celadon       1,204       31
Shino           866       12
Raku             95       22`
)

func TestUnlikelyTableOfManyFiguresIsDeliveredInDoubt(t *testing.T) {
	grids, _ := Find(typedPage(oneColumn+strings.Repeat(oneColumn[strings.Index(oneColumn, "\nCeladon"):], 4)), nil, but(odds.Table, -1))
	if len(grids) != 1 || !slices.Equal(grids[0].Doubts, []page.Doubt{page.LayoutUnsure}) {
		t.Fatalf("grids: %+v", grids)
	}
}

func TestWordsThatAreNoTableAreSetAsideAsSuch(t *testing.T) {
	opts := but(odds.Table, -4)
	opts.Account = true
	grids, asides := Find(typedPage(oneColumn), nil, opts)
	if len(grids) != 0 || len(asides) != 1 || asides[0].Reason != NoTable || asides[0].Chance != 0.98 {
		t.Fatalf("grids %+v, asides %+v", grids, asides)
	}
}

func TestCloseCallOfNumberedRowsUnderAHeaderIsDelivered(t *testing.T) {
	const numbered = `
Cone      Use
04        Bisque
06        Low glazes
6         Stoneware
10        Porcelain`
	if grids, _ := Find(typedPage(numbered), nil, but(odds.Table, 0.1)); len(grids) != 1 {
		t.Fatalf("%d grids", len(grids))
	}
}

func TestWordsThatWereNearlyATableAreFlagged(t *testing.T) {
	const words = `
Glaze         Colour
Celadon       Green
Shino         White
Raku          Copper
Tenmoku       Black`
	grids, asides := Find(typedPage(words), nil, but(odds.Table, -0.5))
	if len(grids) != 0 || len(asides) != 1 || asides[0].Reason != LeftOut {
		t.Fatalf("grids %+v, asides %+v", grids, asides)
	}
}

func TestTwoRowsOfFiguresThatAreLikelyATableAreDelivered(t *testing.T) {
	if grids, _ := Find(typedPage(twoColumns[:strings.LastIndex(twoColumns, "\n")]), nil, but(odds.Table, 0.5)); len(grids) != 1 {
		t.Fatalf("%d grids", len(grids))
	}
}

func TestTablesThatGrewTogetherAreOfferedApart(t *testing.T) {
	const below = `


Kiln number   Hours of firing   Fuel   Cone
Wood                       31    4.5     10
Gas                        12    1.2      9
Electric                    9    0.4      6`
	// Every line is taken, and those after a blank least surely.
	opts := Options{Judge: func(q odds.Question, e *odds.Evidence, _ func() (a, b []*packed.Word)) float64 {
		answer := odds.Shipped()[q].Odds(e.Values)
		if q == odds.Member {
			return max(answer, 2)
		}
		return answer
	}}
	if grids, _ := Find(typedPage(twoColumns+below), nil, opts); len(grids) != 2 {
		t.Fatalf("%d grids", len(grids))
	}
}

func TestNoModelSetsAFullGridOfAmountsAside(t *testing.T) {
	if grids, _ := Find(typedPage(twoColumns), nil, but(odds.Table, -20)); len(grids) != 1 {
		t.Fatalf("%d grids", len(grids))
	}
}

func TestNoModelMakesOneRowOfStackedAmounts(t *testing.T) {
	if grids, _ := Find(typedPage(twoColumns), nil, but(odds.Break, -20)); len(grids) != 1 || len(grids[0].Ruled) != 4 {
		t.Fatalf("grids: %+v", grids)
	}
}

func TestCloseGutterDoubtsOnlyFiguresThatMayBeOne(t *testing.T) {
	for picture, mayBeOne := range map[string]bool{twoColumns: false, `
Glaze         Lot  Jar
Celadon       204  310
Shino         866  120
Raku           95  225`: true} {
		grids, _ := Find(typedPage(picture), nil, but(odds.Gutter, 0.5))
		if len(grids) != 1 || len(grids[0].Doubts) > 0 {
			t.Fatalf("grids: %+v", grids)
		}
		for _, c := range grids[0].Cells {
			if doubted := mayBeOne && c.Row > 0 && c.Col > 0; doubted != slices.Contains(c.Doubts, page.LayoutUnsure) {
				t.Errorf("%q has doubts %q", c.Text, c.Doubts)
			}
		}
	}
}

func TestPiecesOfOneFigure(t *testing.T) {
	for _, c := range []struct {
		start, rest string
		wraps, cut  bool
	}{
		{"15,745,73", "8.21", true, false},
		{"-", "1,204", true, false},
		{"225,", "108.", true, true},
		{"108.", "43", true, true},
		{"17", ",294", true, true},
		{"866", "702", false, false},
		{"4.10", "6.25", false, false},
	} {
		if c.cut != figure.Tied(c.start, c.rest) || !c.cut && c.wraps != JoinsUp(c.start, c.rest) {
			t.Errorf("%q and %q: pieces %v, joins up %v", c.start, c.rest, figure.Tied(c.start, c.rest), JoinsUp(c.start, c.rest))
		}
	}
}

func TestNoModelMakesOneColumnOfTwoOfAmounts(t *testing.T) {
	grid := Within(typedPage("Glaze      Each    Tax\nCeladon    4.10   0.82\nShino      6.25   1.25\nRaku      12.00   2.40"), page.Box{X1: 500, Bottom: 400}, nil, but(odds.Gutter, -20))
	if !slices.ContainsFunc(grid.Cells, func(c Cell) bool { return c.Text == "0.82" }) {
		t.Fatalf("cells: %+v", grid.Cells)
	}
}
