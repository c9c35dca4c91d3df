package geometry_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/page"
)

func TestLedgerRulesCutNoAmount(t *testing.T) {
	expect(t, ruled(`
──────────────────────────────
│Item         │    Amount    │
──────────────────────────────
│Kilns        │225,│108.│ 43 │
│Wheels       │ 17,│700.│ 00 │
│Clay         │  5,│680.│ 25 │
│Glaze        │  1,│800.│ 60 │
──────────────────────────────`), "\nItem|Amount\nKilns|225,108.43\nWheels|17,700.00\nClay|5,680.25\nGlaze|1,800.60")
}

func TestFigureThatWrapsInItsCellIsOne(t *testing.T) {
	const rule = "\n──────────────────────────────"
	expect(t, ruled(rule+"\n│Item  │     Cost │    Value │"+rule+"\n│Kilns │15,745,738│18,366,816│\n│      │       .21│       .03│"+rule+"\n│Clay  │ 62,543.15│ 21,077.82│"+rule),
		"\nItem|Cost|Value\nKilns|15,745,738.21|18,366,816.03\nClay|62,543.15|21,077.82")
}

func TestTightTotalsKeepToTheirColumns(t *testing.T) {
	expect(t, scanned(`
Kiln     Mon Tue Wed   All
North     85  67  49   201
South     87  61  79   227
East      88  78  70   236
West      94  84  71   249
Total    354 290 269   913`, func(*page.Word) {}), "\nKiln|Mon|Tue|Wed|All\nNorth|85|67|49|201\nSouth|87|61|79|227\nEast|88|78|70|236\nWest|94|84|71|249\nTotal|354|290|269|913")
}

func TestSlantedHeadings(t *testing.T) {
	pages := book("\n\n\n" + glazes[strings.Index(glazes, "\nCeladon"):])
	for text, at := range map[string]float64{"Glaze": 1, "Fired": 19, "Broken": 29} {
		x, y, side := left+at*pitch, top+3*leading-4, 0.7*(pitch*float64(len(text))+size)
		pages[0].Words = append(pages[0].Words, page.Word{Text: text, Size: size, Turn: 45, Box: page.Box{X0: x, Top: y - side, X1: x + side, Bottom: y}})
	}
	expect(t, pages, glazesTyped)
}

func TestHoleAmongScannedCountsIsDoubted(t *testing.T) {
	found := only(t, scanned(`
Kiln     Mon   Tue   Wed   Thu   Fri
North      5     0    49     2    11
South     17     6           0    30
East       8    18     0     3    24
West       0     4    71     9    16
Yard      12     7    20     1     5`, func(*page.Word) {}))
	same(t, "doubts of the hole", found.Grid()[2][3].Doubts, page.BreaksPattern)
	same(t, "doubts beside it", slices.Concat(found.Grid()[2][2].Doubts, found.Doubts))
}

func TestEveryWordIsInACellOrSetAside(t *testing.T) {
	for _, layout := range layouts {
		p := ruled(layout.picture)[0]
		doc, asides := geometry.Tables([]page.Page{p}, geometry.Options{NoStitch: true}), geometry.SetAside(p, geometry.Options{})
		var boxes []page.Box
		for _, a := range asides {
			boxes = append(boxes, a.Box)
		}
		for _, found := range doc.Tables {
			for _, c := range found.Cells {
				boxes = append(boxes, c.BBox)
			}
		}
		for _, w := range p.Words {
			if !slices.ContainsFunc(boxes, func(b page.Box) bool { return b.Intersect(w.Box).Area() > 0 }) {
				t.Errorf("%s: %q is nowhere", layout.name, w.Text)
			}
		}
	}
}

func TestScannedCountsAndUnitsUnderTwoHeadings(t *testing.T) {
	expect(t, scanned(`
Item         Count Unit      Amount
Wire             3 rolls       4.10
Ball clay       12 sacks      30.00
Beads          140 bags       11.40
Cobalt           1 tin        31.75`, func(*page.Word) {}), "\nItem|Count|Unit|Amount\nWire|3|rolls|4.10\nBall clay|12|sacks|30.00\nBeads|140|bags|11.40\nCobalt|1|tin|31.75")
}

func TestDigitsInBoxesAreOneAmount(t *testing.T) {
	const rule = "\n────────────────────────────"
	expect(t, ruled(rule+"\n│Item     │     Amount     │"+rule+`
│Kilns    │ 4 │ 1 │ 0 │ 8  │`+rule+`
│Wheels   │   │ 7 │ 2 │ 5  │`+rule+`
│Clay     │   │   │ 6 │ 0  │`+rule+`
│Glaze    │ 1 │ 9 │ 3 │ 3  │`+rule+`
│Stilts   │ 2 │ 0 │ 0 │ 4  │`+rule), "\nItem|Amount\nKilns|4108\nWheels|725\nClay|60\nGlaze|1933\nStilts|2004")
}

func TestScoresInBoxesStayApart(t *testing.T) {
	const rule = "\n────────────────────────────"
	expect(t, ruled(rule+"\n│Kiln     │ A │ B │ C │ D  │"+rule+`
│North    │ 4 │ 1 │ 0 │ 8  │`+rule+`
│South    │   │ 7 │ 2 │ 5  │`+rule+`
│East     │ 3 │ 3 │ 6 │ 0  │`+rule+`
│West     │ 1 │ 9 │ 3 │ 3  │`+rule), "\nKiln|A|B|C|D\nNorth|4|1|0|8\nSouth||7|2|5\nEast|3|3|6|0\nWest|1|9|3|3")
}

func TestLedgerRuleBetweenBareThousands(t *testing.T) {
	expect(t, ruled(`
─────────────────────────
│Item         │ Amount  │
─────────────────────────
│Kilns        │ 225│ 108│
│Wheels       │  17│ 070│
│Clay         │    │ 680│
│Glaze        │   1│ 800│
─────────────────────────`), "\nItem|Amount\nKilns|225 108\nWheels|17 070\nClay|680\nGlaze|1 800")
}

func TestDashBeforeNoughtIsNoSign(t *testing.T) {
	found := expect(t, book(`
Kiln      Cracked          Warped
North        0      -         0      -
South        0      -         0      -
East         0      -         0      -
West         0      -         0      -`), "\nKiln|Cracked||Warped|\nNorth|0|-|0|-\nSouth|0|-|0|-\nEast|0|-|0|-\nWest|0|-|0|-").Tables[0]
	same(t, "doubts", slices.Concat(found.Doubts, found.Grid()[1][3].Doubts))
}

func TestDigitsThatFillHeadedBoxesAsAmountsDoAreDoubted(t *testing.T) {
	const rule = "\n────────────────────────────"
	found := only(t, ruled(rule+"\n│Item     │ M │ C │ X │ I  │"+rule+`
│Kilns    │ 4 │ 1 │ 0 │ 8  │`+rule+`
│Wheels   │   │ 7 │ 2 │ 5  │`+rule+`
│Clay     │   │   │ 6 │ 0  │`+rule+`
│Glaze    │ 1 │ 9 │ 3 │ 3  │`+rule))
	same(t, "doubts of a digit", found.Grid()[2][3].Doubts, page.LayoutUnsure)
	same(t, "doubts of its label", found.Grid()[2][0].Doubts)
}
