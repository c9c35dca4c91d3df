package layout

import (
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/geometry/internal/odds"
	"github.com/crossfoot/crossfoot/page"
)

func TestOnlyACloseCallHasARunnerUp(t *testing.T) {
	p := Page{Page: &page.Page{Width: 595, Height: 842}}
	for r, row := range []string{"Kiln Fired Broken", "North 204 310", "South 866 120", "East 395 220", "West 417 108"} {
		for c, text := range strings.Fields(row) {
			x, y := 120+70*float64(c), 80+14*float64(r)
			p.Words = append(p.Words, &page.Word{Text: text, Size: 10, Box: page.Box{X0: x - 6*float64(len(text)), Top: y, X1: x, Bottom: y + 10}})
		}
	}
	for gutter, rivals := range map[float64]int{closeCall / 2: 1, sure: 0} {
		grids, _ := Find(p, nil, Options{Judge: func(q odds.Question, e *odds.Evidence, _ func() (a, b []*page.Word)) float64 {
			switch q {
			case odds.Gutter:
				return gutter
			case odds.Table, odds.Whole:
				return sure
			}
			return odds.Shipped()[q].Odds(e.Values)
		}})
		if len(grids) != 1 || len(grids[0].Edges) != 4 || len(grids[0].Rivals) != rivals || rivals > 0 && len(grids[0].Rivals[0].Edges) != 3 {
			t.Errorf("with odds of %v: %+v", gutter, grids)
		}
	}
}
