package geometry_test

import (
	"slices"
	"testing"

	"github.com/crossfoot/crossfoot/page"
)

// writtenBy numbers the runs of a page in the order of the cells that some lines and character positions start.
func writtenBy(p *page.Page, cell func(line, at int) int) {
	place := func(w page.Word) int {
		line := int((w.Box.Top - top) / leading)
		return 100*cell(line, int((w.Box.X0-left)/pitch)) + line
	}
	var places []int
	for _, w := range p.Words {
		places = append(places, place(w))
	}
	slices.Sort(places)
	places = slices.Compact(places)
	for i, w := range p.Words {
		p.Words[i].Run = 1 + slices.Index(places, place(w))
	}
}

func TestOrderOfWritingPartsRowsThatLookAlike(t *testing.T) {
	for want, rowOf := range map[int][]int{4: {0, 1, 1, 2, 2, 3, 3}, 5: {0, 1, 1, 2, 3, 4, 4}} {
		pages := book(`
Kiln             Keeper           Fuel<b>
North Yard       Ash Lane         Town gas
Lower Shed       Bell Works
South Yard       Clay Pits        Hard coal
Upper Shed       Dale Potters
East Yard        Elm Court        Soft coal
Inner Shed       Fern House`)
		writtenBy(&pages[0], func(line, at int) int { return 3*rowOf[line] + at/17 })
		same(t, "rows", []int{len(only(t, pages).Rows)}, want)
	}
}

func TestDigitsThatOverflowTheirBoxStayWithTheirFigure(t *testing.T) {
	const across = "\n──────────────────────────────"
	pages := ruled(across + "\n│Kiln      │Lit│Fuel         │" + across + `
│North     │197│Gas          │
│          │9  │             │` + across + `
│South     │198│Wood         │
│          │4  │             │` + across + `
│Yard      │199│Coal         │
│          │2  │             │` + across)
	writtenBy(&pages[0], func(line, at int) int { return 3*((line+1)/2) + min(at/11, 1) + min(at/15, 1) })
	doc := expect(t, pages, "\nKiln|Lit|Fuel\nNorth|1979|Gas\nSouth|1984|Wood\nYard|1992|Coal")
	same(t, "doubts", doc.Tables[0].Grid()[1][1].Doubts, page.LayoutUnsure)
}

func TestPlacesThatOverflowAnUnruledCellStayWithTheirFigure(t *testing.T) {
	pages := book(`
Glaze        Loss      Fired<b>
Celadon     0.052         38
                6
Shino       0.105         37
                3
Raku        0.184         35
                2`)
	writtenBy(&pages[0], func(line, at int) int { return 3*((line+1)/2) + at/11 })
	expect(t, pages, "\nGlaze|Loss|Fired\nCeladon|0.0526|38\nShino|0.1053|37\nRaku|0.1842|35")
}

func TestRowsTypedIntoOneBoxAreNoOverflow(t *testing.T) {
	const across = "\n──────────────────────────────"
	pages := ruled(across + "\n│Kiln      │Lit│Fuel         │" + across + `
│North     │197│Gas          │
│Annex     │9  │Wood         │` + across + `
│South     │198│Wood         │` + across + `
│Yard      │199│Coal         │` + across)
	writtenBy(&pages[0], func(line, at int) int { return 3*[]int{0, 1, 1, 2, 3}[line] + min(at/11, 1) + min(at/15, 1) })
	expect(t, pages, "\nKiln|Lit|Fuel\nNorth|197|Gas\nAnnex|9|Wood\nSouth|198|Wood\nYard|199|Coal")
}

func TestParagraphsWrittenBoxByBoxAreOneCell(t *testing.T) {
	pages := ruled(across + "\n│Aim        │Means             │Result          │" + across + `
│Less waste │Weigh the clay.   │Fewer offcuts.  │
│           │                  │                │
│           │Save the slip.    │Cleaner drains. │` + across + `
│Less fuel  │Pack the kiln.    │Fewer firings.  │
│           │                  │                │
│           │Seal the door.    │Even heat.      │` + across)
	writtenBy(&pages[0], func(line, at int) int { return 3*((line+2)/3) + min(at/12, 1) + min(at/31, 1) })
	expect(t, pages, `
Aim|Means|Result
Less waste|Weigh the clay./Save the slip.|Fewer offcuts./Cleaner drains.
Less fuel|Pack the kiln./Seal the door.|Fewer firings./Even heat.`)
}
