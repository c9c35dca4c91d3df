package geometry_test

import (
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/page"
)

// shade fills the cells of a line that lie between some character positions, with a little white round each.
func shade(p *page.Page, line int, edges ...int) {
	y := top + leading*float64(line) - (leading-size)/2
	for i, end := range edges[1:] {
		cell := page.Box{X0: left + pitch*float64(edges[i]), X1: left + pitch*float64(end), Top: y, Bottom: y + leading}
		p.Fills = append(p.Fills, page.Fill{Box: cell.Grow(-0.5, -0.5), Grey: 0.9})
	}
}

func TestBlankWorksheetThatIsOnlyShadedIsATable(t *testing.T) {
	pages := book(`
 Glaze          Colour        Surface<b>
 Celadon
 Shino
 Raku
 Tenmoku`)
	for line := range 5 {
		shade(&pages[0], line, 0, 15, 29, 44)
	}
	expect(t, pages, "\nGlaze|Colour|Surface\nCeladon||\nShino||\nRaku||\nTenmoku||")
}

func TestStripesPartRowsOfWrappedWords(t *testing.T) {
	pages := book(`
 Step         What is done<b>
 Wedging      The air is pressed out of the clay.
              A slab of plaster is best for it
 Throwing     The lump is centred on the wheel.
              Then its walls are pulled up
 Firing       The heat is raised for a whole day.
              Cones show when to stop`)
	for _, line := range []float64{1, 5} {
		y := top + leading*line - (leading-size)/2
		pages[0].Fills = append(pages[0].Fills, page.Fill{Box: page.Box{X0: left, X1: left + 52*pitch, Top: y, Bottom: y + 2*leading}, Grey: 0.9})
	}
	same(t, "rows", []int{len(only(t, pages).Rows)}, 4)
}

func TestUnruledTableOfTermsIsFound(t *testing.T) {
	expect(t, book(`
Option        Meaning<b>
cone          the heat that the kiln is to reach
soak          minutes to stay at that heat
damper        how far the flue is closed
cool          degrees to lose in an hour`), `
Option|Meaning
cone|the heat that the kiln is to reach
soak|minutes to stay at that heat
damper|how far the flue is closed
cool|degrees to lose in an hour`)
}

func TestFiguresThatWrapInAShortGridAreWhole(t *testing.T) {
	rule := "\n" + strings.Repeat("─", 35)
	expect(t, ruled(rule+`
│Works    │Sales      │Costs      │`+rule+`
│Alder    │ 38,644,222│ 21,480,588│
│Road     │        .64│        .47│`+rule), "\nWorks|Sales|Costs\nAlder/Road|38,644,222.64|21,480,588.47")
}

func TestRowOfDashesIsNoRestOfTheFiguresBesideIt(t *testing.T) {
	rule := "\n" + strings.Repeat("─", 21)
	expect(t, ruled(rule+`
│Kiln    │Made│Sold│`+rule+`
│Wood 1  │2711│1082│
│Wood 2  │   -│   -│
│Wood 3  │1885│1629│
│Wood 4  │2576│1940│`+rule), "\nKiln|Made|Sold\nWood 1|2711|1082\nWood 2|-|-\nWood 3|1885|1629\nWood 4|2576|1940")
}

func TestOnlyFigureOfAColumnStaysInItsRow(t *testing.T) {
	rule := "\n" + strings.Repeat("─", 44)
	expect(t, ruled(rule+`
Date      Details           Out      Balance`+rule+`
01 Jun    Opening                     410.00
28 Jun    Ball clay       11.51       398.49
30 Jun    Closing                     398.49`+rule), `
Date|Details|Out|Balance
01 Jun|Opening||410.00
28 Jun|Ball clay|11.51|398.49
30 Jun|Closing||398.49`)
}
