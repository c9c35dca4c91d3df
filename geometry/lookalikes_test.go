package geometry_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/page"
)

func TestLookalikesAreNoTables(t *testing.T) {
	for name, picture := range map[string]string{
		"index": `
Ash glazes, 204           Kiln shelves, 31
Ball clay, 17             Lustre, 140
Bisque firing, 88         Majolica, 52
Celadon, 61               Oxides, 19
Cones, 12                 Raku, 230
Feldspar, 45              Slips, 77`,
		"contents with front matter": `
       Foreword                    v
       Thanks                     ix
1.1    Clays and bodies           12
1.2    Throwing                   27
1.3    Glazes                     42
1.4    Firing                     58`,
		"contents that go on from the page before": `
4     Glazes                          112<b>
   4.1   Ash . . . . . . . . . . . .  112
   4.2   Celadon . . . . . . . . . .  115
      4.2.1  Iron . . . . . . . . . . 115
      4.2.2  Reduction . . . . . . .  119
   4.3   Shino . . . . . . . . . . .  120
5     Firing                          131<b>
   5.1   Cones . . . . . . . . . . .  131
   5.2   Cooling . . . . . . . . . .  140`,
		"index with leaders": `
ash . . . . . . . . 14, 204    kiln . . . . . . . .  31
ball clay . . . . . . .  17    lustre . . . .  96, 140
bisque . . . .  12, 30, 88     majolica . . . . . .  52
celadon . . . . . . . .  61    oxides . . . . .  19, 23
cones . . . . . . .  12, 75    raku . . . . . . . . 230
feldspar . . . . . . .   45    slips . . . . . . .   77`,
		"numbered headings": `
3      Glazes<h>

3.1    Ash glazes<b>

3.1.1  Washing the ash<b>

3.1.2  Sieving<b>`,
		"program with numbered lines": `
211   fire(kiln) {
212     load(kiln, shelves);
213     while (cone < 9) {
214       heat(kiln, 60);
215     }
216     cool(kiln);
217   }`,
		"members of a type": `
struct kiln {
    int       cone;       // the last to bend
    double    heat;       // in degrees
    shelf     top;        // nearest the flue
    int       loads;      // so far this year
};`,
		"scale that falls through nought": `
 2

 1

 0

-1

-2
    0.5       1       1.5       2`,
		"cards": `
Wedge               Throw               Fire<b>
Press the air out   Centre the lump on  Stack the kiln and
of the clay before  the wheel and pull  raise the heat over
it is used          the walls up        a whole day`,
		"equations": `
W    =    (a + 2b) / c       (1)
S    =    W − 3d + e         (2)
T    =    S / (W + 4f)       (3)`,
	} {
		t.Run(name, func(t *testing.T) { expect(t, book(picture)) })
	}
}

func TestWordsOfAPictureThatHardlyLineUpAreNoTable(t *testing.T) {
	pages := book(`
The kiln is set from this window.

  File   Edit   View   Help
  Start      07:30      Hold
  Cone     9        Fan on
     Ramp       60    Lights
  Apply          Cancel`)
	for i := range pages[0].Words {
		pages[0].Words[i].Scanned = pages[0].Words[i].Box.Top > top
	}
	expect(t, pages)
}

func TestFiguresOnStackedBarsAreNoTable(t *testing.T) {
	pages := book(`
Celadon      4,492      4,162      4,881

Shino        4,655      4,267      4,234

Raku         4,266      4,613      4,564

Tenmoku      4,399      4,385      4,854`)
	if doc := geometry.Tables(pages, geometry.Options{}); len(doc.Tables) != 1 {
		t.Fatalf("%d tables without the bars", len(doc.Tables))
	}
	for row := range 4 {
		y, x := top+2*leading*float64(row), left+10*pitch
		for part := range 3 {
			end := x + 10*pitch + 3*float64(row)
			pages[0].Fills = append(pages[0].Fills, page.Fill{Box: page.Box{X0: x, X1: end, Top: y - 3, Bottom: y + size + 3}, Grey: 0.3 + 0.2*float64(part)})
			x = end
		}
	}
	expect(t, pages)
}

func TestBoxesOfAFlowChartAreNoTable(t *testing.T) {
	pages := book(`
  Dig clay          Wedge it          Throw pots


  Dry slowly        Fire once         Glaze them


  Fire again        Let cool          Sell them`)
	rule := func(x0, y0, x1, y1 float64) {
		pages[0].Rules = append(pages[0].Rules, page.Rule{Box: page.Box{X0: x0, Top: y0, X1: x1, Bottom: y1}})
	}
	for at := range 9 {
		x, y := left+18*pitch*float64(at%3), top-size+3*leading*float64(at/3)
		right, foot := x+14*pitch, y+3*size
		rule(x, y, right, y)
		rule(x, foot, right, foot)
		rule(x, y, x, foot)
		if rule(right, y, right, foot); at%3 < 2 {
			rule(right, (y+foot)/2, x+18*pitch, (y+foot)/2)
		}
	}
	expect(t, pages)
}

func TestTableOfEvenStepsIsNoChart(t *testing.T) {
	expect(t, book(`
Depth   Sand   Silt<b>
   30   41.2   12.0
   20   38.5   14.1
   10   30.9   19.6
    0   22.4   25.3`), "\nDepth|Sand|Silt\n30|41.2|12.0\n20|38.5|14.1\n10|30.9|19.6\n0|22.4|25.3")
}

func TestWrappedTextBetweenRulesIsOneRow(t *testing.T) {
	rule := "\n" + strings.Repeat("─", 56)
	row := "\nWedging     Press the air out of the clay, as the" + "\nby hand     potters do, on a slab that is made of" + "\n            Paris plaster" + rule
	found := only(t, ruled(rule+"\nStep        What is done<b>"+rule+strings.Repeat(row, 4)))
	same(t, "rows", []int{len(found.Rows)}, 5)
}

func TestFiguresReadAsOneBlotDoubtEachOfTheirRows(t *testing.T) {
	pages := scanned(`
Glaze       May    June
Celadon     204     311
Shino       866
Raku        120
Ash          95      61
Tenmoku      77      40`, func(*page.Word) {})
	pages[0].Words = append(pages[0].Words, mark("8", page.Box{X0: left + 21*pitch, X1: left + 23*pitch, Top: top + 2*leading, Bottom: top + 3*leading + size}))
	found := only(t, pages)
	grid := found.Grid()
	for _, row := range grid[2:4] {
		if !slices.Contains(row[2].Doubts, page.LayoutUnsure) {
			t.Errorf("%s: doubts %q", row[0].Text, row[2].Doubts)
		}
	}
	same(t, "doubts of the row under it", grid[4][2].Doubts)
}

func TestScanWithManyCrowdedCellsIsInDoubt(t *testing.T) {
	rule := "\n" + strings.Repeat("─", 34)
	picture := rule + "\n│Glaze  │  Made │           Sold │" + rule
	for n := range 9 {
		sold := []string{"1.50 2,117.75", "3,204.50 4.25", "311.50 14.25"}[n%3]
		picture += fmt.Sprintf("\n│Shino  │  4.2%d │%15s │", n, sold) + rule
	}
	same(t, "doubts", only(t, scannedGrid(picture)).Doubts, page.LayoutUnsure)
}

func TestAScannedLedgerWithShadedRowsIsNoChart(t *testing.T) {
	pages := scanned(`
Date        Details            Paid out    Paid in     Balance
            Brought forward                           4,120.55
04 MAY 22   Kiln repair          310.20               3,810.35
            Clay                  95.00               3,715.35
09 MAY 22   Market stall                    640.15    4,355.50
            Glazes                71.45               4,284.05
17 MAY 22   Gallery                         215.00    4,499.05
            Rent                 880.00               3,619.05
23 MAY 22   Firing for others                60.80    3,679.85
            Carried forward                           3,679.85`, func(*page.Word) {})
	// A scanner breaks pale shading into patches of every size.
	for i, w := range pages[0].Words {
		if w.Text[0] == '3' || w.Text[0] == '4' {
			patch := page.Box{X0: w.Box.X0 - 24 - float64(i%7), X1: w.Box.X0 - 12, Top: w.Box.Top, Bottom: w.Box.Bottom}
			pages[0].Fills = append(pages[0].Fills, page.Fill{Box: patch, Grey: 0.9})
		}
	}
	found := only(t, pages)
	same(t, "size", []int{len(found.Rows), len(found.Columns)}, 10, 5)
	same(t, "doubts of a date", found.Grid()[2][0].Doubts)
}
