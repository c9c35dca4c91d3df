package routing

import (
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
