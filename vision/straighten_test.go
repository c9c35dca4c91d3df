package vision_test

import (
	"image"
	"image/draw"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/testkit/scantest"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/vision/ink"
)

// ledger is 12 rows of 4 cells.
var ledger = strings.Repeat(`
Hinges  | 1,250 | 3,846 | 7,035
Bolts   | 4,385 | 2,907 | 6,438
Hooks   | 4,016 | 5,523 | 9,062`, 4)

// photograph shows a picture from below and to one side, lying on a dark cloth.
func photograph(src *image.Gray) (photo *image.Gray, where func(x, y float64) (float64, float64)) {
	const border = 200
	photo = image.NewGray(image.Rectangle{Max: src.Rect.Max.Add(image.Pt(2*border, 2*border))})
	cx, cy := float64(src.Rect.Dx())/2, float64(src.Rect.Dy())/2
	where = func(x, y float64) (float64, float64) {
		x, y = x-border-cx, y-border-cy
		depth := 1 - 0.06*y/cy + 0.04*x/cx
		return cx + x*depth, cy + y*depth
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range photo.Pix {
		x, y := where(float64(i%photo.Stride), float64(i/photo.Stride))
		if photo.Pix[i] = uint8(30 + random.IntN(60)); x >= 0 && y >= 0 && image.Pt(int(x), int(y)).In(src.Rect) {
			photo.Pix[i] = src.GrayAt(int(x), int(y)).Y
		}
	}
	return photo, where
}

// wantRows checks that the pieces make so many level rows of so many each.
func wantRows(t *testing.T, sheet *ink.Sheet, pieces []*ink.Piece, rows, columns int) {
	t.Helper()
	if len(pieces) != rows*columns {
		t.Fatalf("%d pieces; want %d", len(pieces), rows*columns)
	}
	for row := range slices.Chunk(pieces, columns) {
		for _, p := range row {
			if math.Abs(p.Baseline-row[0].Baseline) > 0.2*sheet.Digit {
				t.Fatalf("the piece at %v is not level with that at %v", p.Box, row[0].Box)
			}
		}
	}
}

func TestPhotographIsFlattenedAndMapsBack(t *testing.T) {
	paper := scantest.Print(ledger).Grid()
	photo, where := photograph(paper.Gray)
	sheet := clean(t, photo)
	wantRows(t, sheet, sheet.Pieces, 12, 4)
	shown := page.Page{Frames: sheet.Frames}
	for row, pieces := range slices.Collect(slices.Chunk(sheet.Pieces, 4)) {
		slices.SortFunc(pieces, func(a, b *ink.Piece) int { return a.Box.Min.X - b.Box.Min.X })
		for col, p := range pieces {
			box := shown.Shown(sheet.Points(p.Box))
			if x, y := where(box.MidX(), box.MidY()); !image.Pt(int(x), int(y)).In(paper.Cell(row, col).Inset(20)) {
				t.Errorf("the piece of row %d, column %d maps back to %.0f, %.0f", row, col, x, y)
			}
		}
	}
}

func TestCurlAtTheGutterIsUndone(t *testing.T) {
	sheet := clean(t, scantest.Curl(scantest.Print(ledger).Grid().Gray, 90))
	wantRows(t, sheet, sheet.Pieces, 12, 4)
}

func TestEachPageOfAnOpenBookHasItsOwnSkew(t *testing.T) {
	one := scantest.Print(ledger).Gray
	book := image.NewGray(image.Rect(0, 0, 2*one.Rect.Dx(), one.Rect.Dy()))
	draw.Draw(book, one.Rect, scantest.Turn(one, -2), image.Point{}, draw.Src)
	draw.Draw(book, one.Rect.Add(image.Pt(one.Rect.Dx(), 0)), scantest.Turn(one, 1.5), image.Point{}, draw.Src)
	sheet := clean(t, book)
	if len(sheet.Frames) != 2 {
		t.Fatalf("%d frames; want 2", len(sheet.Frames))
	}
	for _, frame := range sheet.Frames {
		wantRows(t, sheet, slices.DeleteFunc(slices.Clone(sheet.Pieces), func(p *ink.Piece) bool {
			box := sheet.Points(p.Box)
			return !frame.Region.Contains(box.MidX(), box.MidY())
		}), 12, 4)
	}
}

func TestSmallPaleTypeAtTheEdgeIsNoCloth(t *testing.T) {
	paper := scantest.Print(ledger)
	for row := 1; row < len(paper.Rows); row++ {
		paper.Fill(paper.Row(row), 255)
		paper.SetRow(row, 110)
	}
	small := scantest.Resample(paper.Gray, 66, 66)
	tight, _ := small.SubImage(image.Rect(36, 30, small.Rect.Dx(), small.Rect.Dy())).(*image.Gray)
	sheet := clean(t, tight)
	wantRows(t, sheet, sheet.Pieces, 12, 4)
}

func TestLightTypeOnABandAtTheEdgeIsNoCloth(t *testing.T) {
	paper := scantest.Print(ledger)
	paper.Fill(image.Rect(0, 0, paper.Rect.Dx(), paper.Row(0).Max.Y), 20)
	paper.SetRow(0, 255)
	sheet := clean(t, paper.Gray)
	wantRows(t, sheet, sheet.Pieces, 12, 4)
}

func TestStemsAndDashesLeaveThePageUpright(t *testing.T) {
	for name, bar := range map[string]image.Point{"stems of faint print": {4, 22}, "dashes of typed rules": {22, 4}} {
		paper := scantest.Print(ledger + strings.Repeat("\n | | |", 16))
		for row := 12; row < len(paper.Rows); row++ {
			for at := paper.Row(row).Min; at.X < paper.Row(row).Max.X; at.X += bar.X + 8 {
				paper.Fill(image.Rectangle{at, at.Add(bar)}, 0)
			}
		}
		if sheet := clean(t, paper.Gray); sheet.Size[0] > sheet.Size[1] {
			t.Errorf("the %s turned the page", name)
		}
	}
}
