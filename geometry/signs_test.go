package geometry_test

import (
	"strings"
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
			same(t, "doubts", expect(t, book(c.picture), c.want).Tables[0].Doubts, c.doubts...)
		})
	}
}

func TestRowThatReadsLikeOtherTextIsARow(t *testing.T) {
	const rows = `
Item                          Cost
Clay                      1,204.00
Glaze                       866.50
Fuel                         95.25
`
	const typed = "\nItem|Cost\nClay|1,204.00\nGlaze|866.50\nFuel|95.25\n"
	for name, last := range map[string]string{
		"a caption":                 "Table 4                      12.00",
		"a field":                   "Fee: late                    12.00",
		"a total after blank lines": "\n\n\nTotal                     2,165.75",
		"a line of prose":           "Hire of a van for a day   2,165.75",
		"with no gutter":            "Hire of a van for two day 2,165.75",
	} {
		t.Run(name, func(t *testing.T) {
			at := strings.LastIndex(last, " ")
			expect(t, book(rows+last), typed+strings.TrimSpace(last[:at])+"|"+last[at+1:])
		})
	}
}

func TestFiguresOutsideATableAreDoubted(t *testing.T) {
	const rows = `
Item            Cost       Tax
Clay        1,204.00     12.00
Glaze         866.50      8.60
Fuel           95.25      0.95
`
	const typed = "\nItem|Cost|Tax\nClay|1,204.00|12.00\nGlaze|866.50|8.60\nFuel|95.25|0.95"
	const row = "Sand           14.00      0.14"
	leftOut := []page.Doubt{page.RowLeftOut}
	for name, c := range map[string]struct {
		picture string
		doubts  []page.Doubt
	}{
		"a row after a sentence":  {rows + "\nThis was bought after the books were shut.\n\n" + row, leftOut},
		"a row far below":         {rows + strings.Repeat("\n", 12) + row, leftOut},
		"a row over the header":   {"\n" + row + "\n\n" + rows, leftOut},
		"a sum with no label":     {rows + "\n\n\n            2,165.75", leftOut},
		"a number of other shape": {rows + "\n\n\nPrinted on sheet            17", nil},
	} {
		t.Run(name, func(t *testing.T) {
			same(t, "doubts", expect(t, book(c.picture), typed).Tables[0].Doubts, c.doubts...)
		})
	}
	t.Run("unread text where the next row would be", func(t *testing.T) {
		pages := book(rows)
		pages[0].Prose = []page.Box{{X0: left, Top: top + 4*leading, X1: 400, Bottom: top + 6*leading}}
		same(t, "doubts", expect(t, pages, typed).Tables[0].Doubts, page.RowLeftOut)
	})
}

func TestFiguresOnTheLastLineOfTwoLineEntries(t *testing.T) {
	expect(t, book(`
Date     Type   Details           Out       In
03 May   DD     Kiln Hire Co
                Unit 4         210.00
         CR     Fenn Gallery
                Two bowls               480.00
09 May   DD     Clay Works
                Order 77        64.10`), `
Date|Type|Details|Out|In
03 May|DD|Kiln Hire Co/Unit 4|210.00|
|CR|Fenn Gallery/Two bowls||480.00
09 May|DD|Clay Works/Order 77|64.10|`)
}
