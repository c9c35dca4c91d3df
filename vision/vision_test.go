package vision_test

import (
	"image"
	"math"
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
