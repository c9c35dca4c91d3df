package geometry_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

const firings = `
Kiln     Mon     Tue     Wed     Thu     Fri
North     15      20      49      12      11
South     17      16      33      10      30
East      18      18      25      13      24
West      21      14      71      19      16
Yard      12      27      20      31      25`

const firingsTyped = "\nKiln|Mon|Tue|Wed|Thu|Fri\nNorth|15|20|49|12|11\nSouth|17|16|33|10|30\nEast|18|18|25|13|24\nWest|21|14|71|19|16\nYard|12|27|20|31|25"

func TestWrittenFiguresKeepToTheirRuledRow(t *testing.T) {
	pages := scannedGrid(glazeGrid)
	for i := range pages[0].Words {
		switch w := &pages[0].Words[i]; w.Text {
		case "866":
			w.Box.Top, w.Box.Bottom = w.Box.Top-4, w.Box.Bottom-4
		case "12":
			w.Box.Top, w.Box.Bottom = w.Box.Top+4, w.Box.Bottom+4
		}
	}
	found := expect(t, pages, glazesTyped).Tables[0]
	same(t, "doubts", slices.Concat(found.Grid()[2][1].Doubts, found.Grid()[2][2].Doubts))
}

func TestSparseUnsureColumnAtTheEdgeIsKept(t *testing.T) {
	pages := scanned(`
Kiln     Mon     Tue     Wed     Thu        Odds
North     15      20      49      12      0.0048
South     17      16      33      10
East      18      18      25      13      0.5909
West      21      14      71      19
Yard      12      27      20      31      0.0033`, func(w *page.Word) {
		if w.Box.X0 > left+40*pitch {
			w.Doubts = []page.Doubt{page.PointUnsure}
		}
	})
	pages[0].Width = left + 49*pitch
	found := only(t, pages)
	same(t, "last cell", []string{found.Grid()[5][5].Text}, "0.0033")
}

// blackened puts unread words in the place of the figures of some columns.
func blackened(t *testing.T, cols ...int) (unread int) {
	found := only(t, scanned(firings, func(w *page.Word) {
		if slices.Contains(cols, int((w.Box.X0-left)/pitch)/8) && w.Box.Top > top {
			w.Text, w.Doubts = "", []page.Doubt{page.Unreadable}
		}
	}))
	return len(slices.DeleteFunc(found.Cells, func(c table.Cell) bool { return !slices.Contains(c.Doubts, page.Unreadable) }))
}

func TestBlackDividersAreDoubtedOnceEach(t *testing.T) {
	same(t, "unreadable cells of one bar, and of two", []int{blackened(t, 2), blackened(t, 2, 4)}, 5, 2)
}

func TestStrokesAtTheEdgeMakeNoColumn(t *testing.T) {
	pages := scanned(firings, func(*page.Word) {})
	for row := 1; row < 5; row++ {
		y := top + leading*float64(row)
		pages[0].Words = append(pages[0].Words, page.Word{Text: "1", Size: size, Scanned: true, Confidence: 0.95, Box: page.Box{X0: 410, Top: y, X1: 412, Bottom: y + size}})
	}
	expect(t, pages, firingsTyped)
}

func TestScannedDigitsThatAGapPartsAreOneDoubtedFigure(t *testing.T) {
	pages := scanned(strings.Replace(firings, "      33", "     3 3", 1), func(w *page.Word) {
		if w.Text == "3" && w.Box.X0 < left+25*pitch {
			w.Box.X0, w.Box.X1 = w.Box.X0+pitch/2, w.Box.X1+pitch/2
		}
	})
	found := expect(t, pages, firingsTyped).Tables[0]
	same(t, "doubts", found.Grid()[2][3].Doubts, page.LayoutUnsure)
}

func TestAScrapInACellLeavesItsFigureWholeAndDoubted(t *testing.T) {
	pages := scanned(firings, func(*page.Word) {})
	x, y := left+23*pitch, top+2*leading
	pages[0].Words = append(pages[0].Words, mark("F", page.Box{X0: x, Top: y, X1: x + pitch, Bottom: y + size}))
	found := expect(t, pages, firingsTyped).Tables[0]
	same(t, "doubts", found.Grid()[2][3].Doubts, page.StrayText)
}
