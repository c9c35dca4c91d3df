package layout

import (
	"testing"

	"github.com/crossfoot/crossfoot/geometry/internal/odds"
)

func TestOnlyACloseCallHasARunnerUp(t *testing.T) {
	const picture = `
Glaze         Fired   Broken
Celadon         204      310
Shino           866      120
Raku            395      220`
	for gutter, rivals := range map[float64]int{closeCall / 2: 1, sure: 0} {
		grids, _ := Find(typedPage(picture), nil, but(odds.Gutter, gutter))
		if len(grids) != 1 || len(grids[0].Edges) != 4 || len(grids[0].Rivals) != rivals || rivals > 0 && len(grids[0].Rivals[0].Edges) != 3 {
			t.Errorf("with odds of %v: %+v", gutter, grids)
		}
	}
}
