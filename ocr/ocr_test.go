package ocr_test

import (
	"context"
	"errors"
	"image"
	"image/draw"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/internal/testkit/scantest"
	"github.com/crossfoot/crossfoot/ocr"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
	"github.com/crossfoot/crossfoot/vision"
)

const harvest = `
Orchard      | Trees | Weight   | Change
North field  | 120   | 3,024.70 | -4.5
River meadow | 8     | 1,459.20 | (12.25)
Old garden   | 35    | 967.15   | 0.75
Hill side    | 1     | 851.68   | -
Lower lane   | 276   | 4,117.53 | 19.0%
Mill yard    | 64    | 2,870.09 | -0.8`

func scanOf(pixels *image.Gray) vision.Scan {
	return vision.Scan{Pixels: pixels, Width: float64(pixels.Rect.Dx()) * 0.24, Height: float64(pixels.Rect.Dy()) * 0.24}
}

func read(t *testing.T, scan vision.Scan) page.Page {
	t.Helper()
	p, err := ocr.Read(t.Context(), scan, ocr.Options{})
	if err != nil {
		t.Fatal(err)
	}
	p.Number = 1
	return p
}

func tableOf(t *testing.T, p page.Page) table.Table {
	t.Helper()
	doc := geometry.Tables([]page.Page{p}, geometry.Options{})
	if len(doc.Tables) != 1 {
		t.Fatalf("%d tables in %+v", len(doc.Tables), p.Words)
	}
	return doc.Tables[0]
}

func cellAt(tab table.Table, row, col int) table.Cell {
	return tab.Cells[slices.IndexFunc(tab.Cells, func(c table.Cell) bool { return c.Row == row && c.Col == col })]
}

func wantRows(t *testing.T, tab table.Table, want [][]string) {
	t.Helper()
	got := make([][]string, len(tab.Rows))
	for _, c := range tab.Cells {
		// Faces differ too much in their dashes for the length to be sure.
		got[c.Row] = append(got[c.Row], strings.ReplaceAll(c.Text, "–", "-"))
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("read %q\nwant %q", got, want)
	}
}

func TestSpoiltPagesReadAsCleanOnes(t *testing.T) {
	for name, spoil := range map[string]func(scantest.Paper) *image.Gray{
		"clean":                   func(p scantest.Paper) *image.Gray { return p.Gray },
		"ruled and skewed":        func(p scantest.Paper) *image.Gray { return scantest.Turn(p.Grid().Gray, -4.8) },
		"on its side":             func(p scantest.Paper) *image.Gray { return scantest.Turn(p.Gray, 91) },
		"on its head":             func(p scantest.Paper) *image.Gray { return scantest.Turn(p.Gray, 182) },
		"on its other side":       func(p scantest.Paper) *image.Gray { return scantest.Turn(p.Grid().Gray, 270) },
		"150 dpi, stated as 300":  func(p scantest.Paper) *image.Gray { return scantest.Resample(p.Gray, 150, 150) },
		"600 dpi, stated as 300":  func(p scantest.Paper) *image.Gray { return scantest.Resample(p.Gray, 600, 600) },
		"dim, with show-through":  func(p scantest.Paper) *image.Gray { return scantest.Age(p.Gray) },
		"curled":                  func(p scantest.Paper) *image.Gray { return scantest.Curl(p.Grid().Gray, 25) },
		"speckled":                func(p scantest.Paper) *image.Gray { return p.Speckle(120).Gray },
		"black edge, punch hole":  edged,
		"white on dark, shaded":   shaded,
		"one faded row":           func(p scantest.Paper) *image.Gray { p.Fill(p.Row(3), 255); p.SetRow(3, 175); return p.Gray },
		"a streak down the sheet": func(p scantest.Paper) *image.Gray { p.Fill(image.Rect(90, 0, 93, p.Rect.Dy()), 60); return p.Gray },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			paper := scantest.Print(harvest)
			wantRows(t, tableOf(t, read(t, scanOf(spoil(paper)))), paper.Rows)
		})
	}
}

func edged(p scantest.Paper) *image.Gray {
	p.Fill(image.Rect(0, 0, 40, p.Rect.Dy()), 0)
	p.Fill(image.Rect(60, 350, 125, 415), 0)
	return scantest.Turn(p.Gray, 1)
}

func shaded(p scantest.Paper) *image.Gray {
	p.Fill(p.Row(0), 40)
	p.SetRow(0, 255)
	for _, row := range []int{2, 4, 6} {
		p.Fill(p.Row(row), 205)
		p.SetRow(row, 0)
	}
	return p.Gray
}

func TestFaxWithUnequalResolutions(t *testing.T) {
	paper := scantest.Print(harvest)
	scan := scanOf(paper.Gray)
	scan.Pixels = scantest.Resample(paper.Gray, 204, 98)
	wantRows(t, tableOf(t, read(t, scan)), paper.Rows)
}

func TestDigitsAloneShowWhichWayIsUp(t *testing.T) {
	paper := scantest.Print(`
		1204 | 35.7 | 861
		2457 | 42.3 | 75
		3712 | 17.4 | 529
		4175 | 53.2 | 347`)
	for _, degrees := range []float64{90, 180, 270} {
		wantRows(t, tableOf(t, read(t, scanOf(scantest.Turn(paper.Gray, degrees)))), paper.Rows)
	}
}

func TestFiguresThatBeginWithTheirPoint(t *testing.T) {
	paper := scantest.Print(`
		Quarter | Gain | Loss
		First   | .22  | -.07
		Second  | .8   | (.15)
		Third   | .419 | 1.06`)
	wantRows(t, tableOf(t, read(t, scanOf(paper.Gray))), paper.Rows)
}

func TestDoubleRuleUnderTotals(t *testing.T) {
	paper := scantest.Print(harvest)
	for col := 1; col < 4; col++ {
		at := paper.Cell(6, col)
		for _, y := range []int{at.Max.Y - 8, at.Max.Y - 1} {
			paper.Fill(image.Rect(at.Min.X+80, y, at.Max.X-10, y+4), 0)
		}
	}
	wantRows(t, tableOf(t, read(t, scanOf(scantest.Resample(paper.Gray, 200, 200)))), paper.Rows)
}

func TestCommaAmongPoints(t *testing.T) {
	paper := scantest.Print(`
		Measure | Trial
		Loss    | 2.977
		Error   | 4.662
		Samples | 10,240
		Drift   | 1.305
		Spread  | 3.018`)
	wantRows(t, tableOf(t, read(t, scanOf(scantest.Resample(paper.Gray, 200, 200)))), paper.Rows)
}

func TestNegative(t *testing.T) {
	paper := scantest.Print(harvest).Grid()
	for i := range paper.Pix {
		paper.Pix[i] ^= 255
	}
	wantRows(t, tableOf(t, read(t, scanOf(paper.Gray))), paper.Rows)
}

func TestDittoMarks(t *testing.T) {
	paper := scantest.Print(`
		Ship    | Tons | Port
		Heron   | 310  | Leith
		Osprey  | "    | Hull
		Curlew  | 275  | "`)
	wantRows(t, tableOf(t, read(t, scanOf(paper.Gray))), paper.Rows)
}

func TestLeadersAreNotText(t *testing.T) {
	paper := scantest.Print(`
		Rent ................... | 1,200 | 1,150
		Wages ................ | 8,431 | 7,902
		Fuel .................... | 356   | 412`)
	tab := tableOf(t, read(t, scanOf(paper.Gray)))
	wantRows(t, tab, [][]string{{"Rent", "1,200", "1,150"}, {"Wages", "8,431", "7,902"}, {"Fuel", "356", "412"}})
}

func TestStreaksMakeNoTableOfProse(t *testing.T) {
	paper := scantest.Print(strings.Repeat("The minutes of the last meeting were read aloud and then agreed | | |\nNobody wished to add anything to them or to take anything away | | |\n", 5))
	for _, x := range []int{420, 700, 1010} {
		paper.Fill(image.Rect(x, 0, x+3, paper.Rect.Dy()), 0)
	}
	paper.Fill(image.Rect(0, 430, paper.Rect.Dx(), 433), 0)
	if p := read(t, scanOf(paper.Gray)); len(p.Rules) > 0 {
		t.Errorf("streaks were taken for the rules %v", p.Rules)
	}
}

func TestHalftoneBehindFigures(t *testing.T) {
	paper := scantest.Print(harvest)
	random := rand.New(rand.NewPCG(5, 6))
	shade := paper.Cell(1, 2).Union(paper.Cell(6, 2))
	for y := shade.Min.Y; y < shade.Max.Y; y++ {
		for x := shade.Min.X; x < shade.Max.X; x++ {
			if random.IntN(4) == 0 {
				paper.Pix[paper.PixOffset(x, y)] = 0
			}
		}
	}
	wantRows(t, tableOf(t, read(t, scanOf(paper.Gray))), paper.Rows)
}

func TestTurnedHeading(t *testing.T) {
	paper := scantest.Print("| | |\n| | |\n| | |\nOrchard | | Weight | Change" + harvest[strings.Index(harvest, "\nNorth"):])
	word := scantest.Print("Standing")
	upward := scantest.Turn(word.Gray, 270)
	at := paper.Cell(3, 1).Max.Sub(image.Pt(90, 260))
	draw.Draw(paper.Gray, image.Rectangle{at, at.Add(image.Pt(70, 260))}, upward, image.Pt(150, upward.Rect.Dy()-410), draw.Src)
	p := read(t, scanOf(paper.Gray))
	if !slices.ContainsFunc(p.Words, func(w page.Word) bool { return w.Text == "Standing" && w.Turn == 90 }) {
		t.Errorf("words %+v", p.Words)
	}
}

func TestBoxesLieOnThePageAsScanned(t *testing.T) {
	paper := scantest.Print(harvest)
	// Turned on its head, the corner of a cell lies as far from the opposite corner of the page.
	cell := paper.Cell(5, 2)
	x, y := 0.24*float64(paper.Rect.Dx()-cell.Max.X+60), 0.24*float64(paper.Rect.Dy()-cell.Max.Y+35)
	if c := cellAt(tableOf(t, read(t, scanOf(scantest.Turn(paper.Gray, 180)))), 5, 2); !c.BBox.Contains(x, y) {
		t.Errorf("the box of %q is %v, and does not hold %.0f,%.0f", c.Text, c.BBox, x, y)
	}
}

func TestBlankPage(t *testing.T) {
	paper := scantest.Print(harvest)
	paper.Fill(paper.Rect, 255)
	if p := read(t, scanOf(scantest.Age(paper.Speckle(30).Gray))); !p.Blank {
		t.Errorf("a page of specks has %+v", p.Words)
	}
}

func TestTinyPictures(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {1, 300}, {300, 1}, {7, 5}, {40000, 3}} {
		if p := read(t, scanOf(image.NewGray(image.Rectangle{Max: size}))); len(p.Words) > 0 {
			t.Errorf("a black picture of %v has %+v", size, p.Words)
		}
	}
}

func TestOtherLanguage(t *testing.T) {
	paper := scantest.Print(`
		Größe       | Stück | Betrag
		Äpfel       | 12    | 1.204,50
		Gebühren    | 7     | 86,25
		Rückstände  | 31    | 2.390,75`)
	p, err := ocr.Read(t.Context(), scanOf(paper.Gray), ocr.Options{Lang: "deu"})
	if err != nil {
		t.Fatal(err)
	}
	wantRows(t, tableOf(t, p), paper.Rows)
}

func TestMissingLanguageNamesItsPackage(t *testing.T) {
	_, err := ocr.Read(t.Context(), scanOf(scantest.Print(harvest).Gray), ocr.Options{Lang: "eng+chi_tra_vert"})
	if err == nil || !strings.Contains(err.Error(), "tesseract-ocr-chi-tra-vert") {
		t.Errorf("got %v", err)
	}
}

func TestCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := ocr.Read(ctx, scanOf(scantest.Print(harvest).Gray), ocr.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAPageDoesNotDependOnThoseBefore(t *testing.T) {
	scan := func() vision.Scan {
		return scanOf(scantest.Age(scantest.Resample(scantest.Print(harvest).Gray, 120, 120)))
	}
	first := read(t, scan())
	read(t, scanOf(scantest.Print("Other | 1\nWords | 2").Gray))
	if again := read(t, scan()); !reflect.DeepEqual(first, again) {
		t.Errorf("first %+v\nthen %+v", first.Words, again.Words)
	}
}
