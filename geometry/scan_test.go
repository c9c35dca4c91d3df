package geometry_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/page"
)

const (
	gridRule  = "\n───────────────────────────"
	glazeGrid = gridRule + "\n│Glaze   │ Fired │ Broken │" + gridRule + "\n│Celadon │ 1,204 │     31 │" + gridRule +
		"\n│Shino   │   866 │     12 │" + gridRule + "\n│Raku    │    95 │     22 │" + gridRule
)

// scannedGrid is [ruled] as a scanner gives it.
func scannedGrid(picture string) []page.Page {
	pages := ruled(picture)
	for i := range pages[0].Words {
		pages[0].Words[i].Scanned, pages[0].Words[i].Confidence = true, 0.9
	}
	return pages
}

func mark(text string, box page.Box) page.Word {
	return page.Word{Text: text, Box: box, Size: size, Scanned: true, Doubts: []page.Doubt{page.DamagedPrint}}
}

func TestBrokenRulesMakeNoSpans(t *testing.T) {
	broken := strings.Replace(glazeGrid, gridRule+"\n│Shino", "\n───    ────────────────────\n│Shino", 1)
	expect(t, scannedGrid(broken), glazesTyped)
}

func TestBrokenRuleUnderTheHeaderIsOne(t *testing.T) {
	doc := expect(t, scannedGrid(`
──────────────────────────────
Cone        8       9      11
────────────────  ────────────
Shino     204     311     120
Raku      866     702     640
Ash        95      61      77
──────────────────────────────`), "\nCone|8|9|11\nShino|204|311|120\nRaku|866|702|640\nAsh|95|61|77")
	same(t, "header rows", []int{doc.Tables[0].HeaderRows}, 1)
}

func TestPieceOfAnUprightIsNoDigit(t *testing.T) {
	pages := scannedGrid(strings.Replace(glazeGrid, "│Shino   │", "│Shino    ", 1))
	x, y := left+9.5*pitch, top+2*leading
	pages[0].Words = append(pages[0].Words, mark("1", page.Box{X0: x - 0.5, Top: y, X1: x + 0.5, Bottom: y + size}))
	expect(t, pages, glazesTyped)
}

func TestUprightThatRunsOnJoinsNoGrids(t *testing.T) {
	expect(t, scannedGrid(glazeGrid+"\n         │\n         │\n         │"+glazeGrid), glazesTyped, glazesTyped)
}

func TestStreaksOverProseMakeNoTable(t *testing.T) {
	pages := scanned(strings.Repeat("\nthe kiln was lit at dawn and left to cool for\n", 4), func(*page.Word) {})
	p := &pages[0]
	for _, at := range []float64{8.5, 19.5, 33.5} {
		p.Rules = append(p.Rules, page.Rule{Box: page.Box{X0: left + at*pitch, X1: left + at*pitch, Bottom: p.Height}})
	}
	for _, line := range []float64{1.3, 5.3} {
		p.Rules = append(p.Rules, page.Rule{Box: page.Box{Top: top + line*leading, X1: p.Width, Bottom: top + line*leading}})
	}
	expect(t, pages)
}

func TestMarksInTheMarginMakeNoColumn(t *testing.T) {
	pages := scanned(glazes+strings.Repeat("\nAsh                712        9", 8), func(*page.Word) {})
	for line, text := range []string{"F", "8", "E-", "5"} {
		y := top + leading*float64(line+1)
		pages[0].Words = append(pages[0].Words, mark(text, page.Box{X0: 5, Top: y, X1: 15, Bottom: y + size}))
	}
	expect(t, pages, glazesTyped+strings.Repeat("\nAsh|712|9", 8))
}

func TestScannedThousandsInFixedPitch(t *testing.T) {
	expect(t, scanned(`
Kiln         Fired     Sold
Top         17 882   13 260
Low         12 054   13 300
Old         15 421   16 530`, func(*page.Word) {}), "\nKiln|Fired|Sold\nTop|17 882|13 260\nLow|12 054|13 300\nOld|15 421|16 530")
}

func TestSignThatTouchesTheFigureBeforeGoesWithItsOwn(t *testing.T) {
	expect(t, scanned(`
Item         2024      2023
Sales   $  41,204$    9,800
Clay        3,110     2,900`, func(*page.Word) {}), "\nItem|2024|2023\nSales|$ 41,204|$ 9,800\nClay|3,110|2,900")
}

func TestScannedGridOfNilWordsIsATable(t *testing.T) {
	nils := strings.NewReplacer("1,204", "   NA", "866", "   ", "95", "NA", "31", "NA", "12", "NA", "22", "  ").Replace(glazeGrid)
	expect(t, scannedGrid(nils), "\nGlaze|Fired|Broken\nCeladon|NA|NA\nShino||NA\nRaku|NA|")
}

func TestManyPagesKeepTheirOrder(t *testing.T) {
	pictures := slices.Repeat([]string{glazes + "\nTotal            2,165       65"}, 40)
	doc := expect(t, book(pictures...), slices.Repeat([]string{glazesTyped + "\nTotal|2,165|65"}, 40)...)
	for i, found := range doc.Tables {
		same(t, "pages", found.Pages, i+1)
	}
}

func TestScannedChartIsNoTable(t *testing.T) {
	const chart = `
Chart 2

          Firings by kiln
300 -     Gas       Wood
200 -     212
100 -     94        130
  0       North     South`
	expect(t, scannedGrid(chart))
}

func TestMarksOnAPhotographAreNoTable(t *testing.T) {
	pages := scannedGrid(gridRule + "\n│Shop    │ News  │ About  │" + gridRule + "\n│r%      │   $36 │     j7 │" + gridRule)
	for i := range pages[0].Words[3:] {
		pages[0].Words[3+i].Doubts = []page.Doubt{page.DamagedPrint}
	}
	expect(t, pages, "\nShop|News|About\nr%|$36|j7")
	pages[0].Drawings = []page.Box{{X0: left, Top: top + leading, X1: left + 100, Bottom: top + 4*leading}}
	expect(t, pages)
}

func TestAShortReceiptAmongMarksIsNotLostInSilence(t *testing.T) {
	for marks := range 7 {
		pages := scanned(`
Qty   Item          Price    Amount
 1    LEMONADE       3,50      3,50
 1    SET LUNCH     15,90     15,90`, func(*page.Word) {})
		for i, text := range []string{"=", "-3", "32", "siäss", "-", "7"}[:marks] {
			x, y := left+pitch*float64(42+i*5%13), top+leading*(0.4+0.7*float64(i))
			pages[0].Words = append(pages[0].Words, mark(text, page.Box{X0: x, Top: y, X1: x + pitch*float64(len(text)), Bottom: y + size}))
		}
		if doc := geometry.Tables(pages, geometry.Options{}); len(doc.Tables) == 0 && len(doc.Pages[0].Flags) == 0 {
			t.Errorf("beside %d marks, the receipt is gone with no flag", marks)
		}
	}
}
