package vision_test

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/testkit/scantest"
	"github.com/crossfoot/crossfoot/vision"
	"github.com/crossfoot/crossfoot/vision/ink"
)

const stock = `
Part        | Bin | Count
Hinge pins  | 14  | 1,250
Door bolts  | 7   | 385
Wall hooks  | 22  | 4,016
Roof nails  | 31  | 972`

func clean(t *testing.T, pixels *image.Gray) *ink.Sheet {
	t.Helper()
	sheet, err := vision.Clean(vision.Scan{Pixels: pixels, Width: float64(pixels.Rect.Dx()), Height: float64(pixels.Rect.Dy())}, vision.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return sheet
}

func TestStraightPageIsLeftStraight(t *testing.T) {
	if sheet := clean(t, scantest.Print(stock).Gray); sheet.Frames != nil {
		t.Errorf("it was moved by %+v", sheet.Frames)
	}
}

func TestSkewIsMeasured(t *testing.T) {
	for _, degrees := range []float64{-5, -0.6, 2.5} {
		m := clean(t, scantest.Turn(scantest.Print(stock).Gray, degrees)).Frames[0].Matrix
		if got := math.Atan2(m[1], m[0]) * 180 / math.Pi; math.Abs(got-degrees) > 0.15 {
			t.Errorf("a skew of %v degrees was taken for %.2f", degrees, got)
		}
	}
}

func TestGridIsLiftedAndEachCellIsAPiece(t *testing.T) {
	paper := scantest.Print(stock).Grid()
	// The second upright is worn through in one place.
	worn := paper.Cell(2, 1).Min.Add(image.Pt(0, 20))
	paper.Fill(image.Rectangle{worn, worn.Add(image.Pt(3, 25))}, 255)
	sheet := clean(t, scantest.Turn(paper.Gray, 1.5))
	across := 0
	for _, rule := range sheet.PageRules() {
		if rule.Horizontal() {
			across++
		}
	}
	if down := len(sheet.Rules) - across; across != 6 || down != 4 || len(sheet.Pieces) != 15 {
		t.Errorf("%d rules across, %d down and %d pieces; want 6, 4 and 15", across, down, len(sheet.Pieces))
	}
}

func TestScanWithoutPixels(t *testing.T) {
	if _, err := vision.Clean(vision.Scan{Width: 10, Height: 10}, vision.Options{}); err == nil {
		t.Error("no error")
	}
}

func BenchmarkClean(b *testing.B) {
	pixels := scantest.Turn(scantest.Age(scantest.Print(strings.Repeat(ledger, 4)).Grid().Gray), 1)
	scan := vision.Scan{Pixels: pixels, Width: float64(pixels.Rect.Dx()), Height: float64(pixels.Rect.Dy())}
	b.SetBytes(int64(len(pixels.Pix)))
	for b.Loop() {
		if _, err := vision.Clean(scan, vision.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

func TestOddPicturesAreCleaned(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 150 {
		w, h := 1+random.IntN(1<<random.IntN(10)), 1+random.IntN(1<<random.IntN(10))
		colour := image.NewRGBA(image.Rect(0, 0, w, h))
		draw.Draw(colour, colour.Rect, image.White, image.Point{}, draw.Src)
		for range random.IntN(400) {
			at, side := image.Pt(random.IntN(w), random.IntN(h)), func() int { return 1 + random.IntN(1<<random.IntN(8)) }
			paint := color.RGBA{uint8(random.IntN(2) * 220), 0, uint8(random.IntN(2) * 160), 255}
			draw.Draw(colour, image.Rectangle{at, at.Add(image.Pt(side(), side()))}, image.NewUniform(paint), image.Point{}, draw.Src)
		}
		grey := image.NewGray(colour.Rect)
		draw.Draw(grey, grey.Rect, colour, image.Point{}, draw.Src)
		sheet, err := vision.Clean(vision.Scan{Pixels: grey, Colour: colour, Width: float64(w), Height: float64(h)}, vision.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, p := range sheet.Pieces {
			if strip := sheet.Strip(p, 0); !p.Box.In(sheet.Dark.Rect) || len(strip.Blobs) == 0 {
				t.Fatalf("a picture of %d by %d has a piece at %v with no ink", w, h, p.Box)
			}
		}
	}
}
