package geometry_test

import (
	"testing"

	"github.com/crossfoot/crossfoot/page"
)

func TestSignsSetApartGoWithTheirFigures(t *testing.T) {
	for name, c := range map[string]struct {
		picture, want string
		doubts        []page.Doubt
	}{
		"at the left of each column": {`
Glaze          North           South
Celadon   -    1,204              31
Shino            866  -           12
Raku      -        5              19`, `
Glaze|North|South
Celadon|- 1,204|31
Shino|866|- 12
Raku|- 5|19`, nil},
		"plus or minus before every figure": {`
Glaze         Change    Fired
Celadon   +    1,204       31
Shino     −      866       12
Raku      +        5       19`, `
Glaze|Change|Fired
Celadon|+ 1,204|31
Shino|− 866|12
Raku|+ 5|19`, nil},
		"after the figures": {`
Glaze       North      South
Celadon     1,204  -      31
Shino         866         12  -
Raku            5  -      19`, `
Glaze|North|South
Celadon|1,204 -|31
Shino|866|12 -
Raku|5 -|19`, nil},
		"a bracket and a debit mark": {`
Glaze          North      South
Celadon   (   1,204)         31
Shino            866         12    DR
Raku      (       5)         19`, `
Glaze|North|South
Celadon|( 1,204)|31
Shino|866|12 DR
Raku|( 5)|19`, nil},
		"as near to one column as to the other": {`
Glaze       North      South
Celadon     1,204        310
Shino         866  -     120
Raku            5        190`, `
Glaze|North|South
Celadon|1,204|310
Shino|866 -|120
Raku|5|190`, []page.Doubt{page.LayoutUnsure}},
		"the same dash in every row": {`
Glaze          North    South
Celadon   -    1,204       31
Shino     -      866       12
Raku      -        5       19`, `
Glaze||North|South
Celadon|-|1,204|31
Shino|-|866|12
Raku|-|5|19`, []page.Doubt{page.LayoutUnsure}},
		"nil dashes under a heading": {`
Glaze     Lost    Fired
Celadon      -    1,204
Shino               866
Raku         -        5`, `
Glaze|Lost|Fired
Celadon|-|1,204
Shino||866
Raku|-|5`, nil},
	} {
		t.Run(name, func(t *testing.T) {
			found := expect(t, book(c.picture), c.want).Tables[0]
			same(t, "doubts of the table", found.Doubts)
			same(t, "doubts of the figure by the sign", found.Grid()[2][len(found.Columns)-2].Doubts, c.doubts...)
		})
	}
}
