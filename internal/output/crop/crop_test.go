package crop

import (
	"image"
	"image/color"
	"testing"

	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

func TestTheMarkLiesOnTheCellHoweverThePageIsTurned(t *testing.T) {
	cell := page.Box{X0: 10, Top: 20, X1: 40, Bottom: 30}
	picture := image.NewGray(image.Rect(0, 0, 400, 600))
	picture.SetGray(50, 50, color.Gray{Y: 255})
	for _, turn := range []int{0, 90, 180, 270} {
		p := table.Page{Width: 200, Height: 300, Turn: turn}
		around := Around(p, &table.Table{}, cell)
		part, mark := Cut(picture, p, around), Mark(p, around, cell)
		size, lit := part.Rect.Size(), 0
		for dy := -1; dy <= 1; dy++ {
			for dx := -1; dx <= 1; dx++ {
				lit += int(part.GrayAt(part.Rect.Min.X+int(mark.MidX()*float64(size.X))+dx, part.Rect.Min.Y+int(mark.MidY()*float64(size.Y))+dy).Y)
			}
		}
		if lit != 255 || size.X < size.Y {
			t.Errorf("turned by %d, the crop is %v and its mark %v", turn, size, mark)
		}
	}
}

func TestACropAtTheEdgeOfATableShowsTheTable(t *testing.T) {
	p := table.Page{Page: 1, Width: 600, Height: 800}
	wide := &table.Table{Regions: []table.Region{{Page: 1, BBox: page.Box{X0: 50, Top: 100, X1: 400, Bottom: 300}}}}
	got := Around(p, wide, page.Box{X0: 360, Top: 200, X1: 400, Bottom: 210})
	if want := (page.Box{X0: 230, Top: 178, X1: 410, Bottom: 232}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTurningIsClockwise(t *testing.T) {
	p := table.Page{Width: 2, Height: 2, Turn: 90}
	picture := &image.Gray{Pix: []byte("abcd"), Stride: 2, Rect: image.Rect(0, 0, 2, 2)}
	if got := string(Cut(picture, p, Whole(p)).Pix); got != "cadb" {
		t.Errorf("got %s", got)
	}
	if Cut(picture, p, page.Box{X0: 5, Top: 5, X1: 9, Bottom: 9}) != nil {
		t.Error("a box beside the page has a picture")
	}
}
