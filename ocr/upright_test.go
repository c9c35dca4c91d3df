package ocr_test

import (
	"fmt"
	"image"
	"image/draw"
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/testkit/scantest"
)

func TestAFormOnItsSideIsReadTheWayThatItWasFilledIn(t *testing.T) {
	var rows []string
	for row := range 12 {
		rows = append(rows, fmt.Sprintf("%d | %d | %d | %d | %d", 2+row%4, 2+(row+1)%4, 4+row%2, 7-row%3, 3+row%3))
	}
	body := scantest.Print(strings.Join(rows, "\n"))
	headings := scantest.Turn(scantest.Print(strings.Repeat("Commissioner of Mines\nMember of the Board\n", 10)).Gray, 270)
	form := scantest.Paper{Gray: image.NewGray(image.Rect(0, 0, body.Rect.Dx(), headings.Rect.Dy()+body.Rect.Dy()))}
	form.Fill(form.Rect, 255)
	draw.Draw(form.Gray, headings.Rect, headings, image.Point{}, draw.Src)
	draw.Draw(form.Gray, body.Rect.Add(image.Pt(0, headings.Rect.Dy())), body.Gray, image.Point{}, draw.Src)

	for _, degrees := range []float64{90, 270} {
		digits := 0
		for _, w := range read(t, scanOf(scantest.Turn(form.Gray, degrees))).Words {
			if len(w.Text) == 1 && strings.Contains("234567", w.Text) && w.Turn == 0 && len(w.Doubts) == 0 {
				digits++
			}
		}
		if digits != 60 {
			t.Errorf("turned by %g degrees, %d of 60 digits are read", degrees, digits)
		}
	}
}

func TestFiguresThatReadEitherWayUpAreRightOrDoubted(t *testing.T) {
	paper := scantest.Print("60 | 868 | 900\n89 | 606 | 66\n908 | 80 | 998")
	for _, w := range read(t, scanOf(scantest.Turn(paper.Gray, 180))).Words {
		if !slices.Contains(slices.Concat(paper.Rows...), w.Text) && len(w.Doubts) == 0 {
			t.Errorf("%s is read with no doubt", w.Text)
		}
	}
}
