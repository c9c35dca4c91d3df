package routing

import (
	"slices"
	"testing"

	"github.com/crossfoot/crossfoot/page"
)

// lettering gives the glyphs of a word in small type.
func lettering(x, y float64, letters int) (glyphs []page.Box) {
	for i := range letters {
		glyphs = append(glyphs, page.Box{X0: x + 4*float64(i), X1: x + 4*float64(i) + 3, Top: y, Bottom: y + 5})
	}
	return glyphs
}

func TestTwoScalesOfAChartAreNoTable(t *testing.T) {
	for apart, want := range map[float64]bool{20: false, 60: true} {
		glyphs := append(lettering(150, 0, 25), lettering(250, 200, 25)...)
		for row := range 7 {
			glyphs = append(append(glyphs, lettering(0, 20+25*float64(row), 3)...), lettering(apart, 20+25*float64(row), 3)...)
		}
		if got := isSeated(glyphs, nil); got != want {
			t.Errorf("two columns that are %v points apart: got %v", apart, got)
		}
	}
}

func TestAHeaderAndOneRowMayBeATable(t *testing.T) {
	header := append(lettering(0, 0, 14), lettering(70, 0, 14)...)
	if isSeated(slices.Concat(header, lettering(0, 9, 25)), nil) {
		t.Error("a line in two parts above a whole one is taken for a table")
	}
	if !isSeated(slices.Concat(header, lettering(10, 9, 3), lettering(100, 9, 4)), nil) {
		t.Error("two lines in two parts are dismissed")
	}
}
