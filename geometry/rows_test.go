package geometry_test

import (
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/page"
)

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
		"a row after a paragraph": {rows + "\nThis was bought after the books were\nshut for the year, and so it is not\namong the costs that are shown above.\n\n" + row, leftOut},
		"a row over the header":   {"\n" + row + "\n\n" + rows, leftOut},
		"a number of other shape": {rows + "\n\n\nPrinted on sheet            17", nil},
	} {
		t.Run(name, func(t *testing.T) {
			doc := expect(t, book(c.picture), typed)
			same(t, "doubts", doc.Tables[0].Doubts, c.doubts...)
			same(t, "spots", []int{len(doc.Pages[0].Spots)}, len(c.doubts))
		})
	}
	t.Run("a sum far below is taken, and doubted alone", func(t *testing.T) {
		found := expect(t, book(rows+strings.Repeat("\n", 40)+"Total       2,165.75     21.55"), typed+"\nTotal|2,165.75|21.55").Tables[0]
		same(t, "table's doubts", found.Doubts)
		same(t, "last row's doubts", found.Grid()[3][1].Doubts)
		same(t, "sum's doubts", found.Grid()[4][1].Doubts, page.RowLeftOut)
	})
	t.Run("a sum with no label is taken", func(t *testing.T) { expect(t, book(rows+"\n\n\n            2,165.75"), typed+"\n|2,165.75|") })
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

func TestRowsThatLookLikeHeadingsOrNotesAreKept(t *testing.T) {
	const header, rows = "\nGlaze          North   South    East    West", "\nShino            866      12      40      73\nRaku              95      22      19      58"
	const typedHeader, typedRows = "\nGlaze|North|South|East|West", "\nShino|866|12|40|73\nRaku|95|22|19|58"
	for name, c := range map[string]struct{ picture, want string }{
		"nil marks":      {header + "\nAsh                -       -     n/a       -" + rows, typedHeader + "\nAsh|-|-|n/a|-" + typedRows},
		"a run":          {header + "\nAsh                4       5       6       7" + rows, typedHeader + "\nAsh|4|5|6|7" + typedRows},
		"like years":     {header + "\nAsh             2010    1987    2044    1903" + rows, typedHeader + "\nAsh|2010|1987|2044|1903" + typedRows},
		"like row count": {header + rows + "\nNo. of kilns       4", typedHeader + typedRows + "\nNo. of kilns|4|||"},
		"like a scale":   {"\nScore    Pots\n   50      40\n   40      30\n   30      20\n   20      10", "\nScore|Pots\n50|40\n40|30\n30|20\n20|10"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, book(c.picture), c.want) })
	}
}

func TestFirstRecordIsNoHeader(t *testing.T) {
	const rule = "\n──────────────────────────────"
	found := only(t, ruled(rule+"\n│Celadon │  197 │  35 │  232 │"+rule+"\n│Shino   │   17 │   4 │   21 │"+rule))
	same(t, "header rows", []int{found.HeaderRows}, 0)
}

func TestLikeRowsAreOneTable(t *testing.T) {
	found := only(t, book(strings.Repeat("\nCeladon on red   1,204       31      866", 60)))
	same(t, "rows", []int{len(found.Rows)}, 60)
}
