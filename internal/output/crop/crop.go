// Package crop cuts the surroundings of a cell out of a page's picture, upright,
// for the review station and the report.
package crop

import (
	"image"
	"math"

	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// DPI lowers a resolution where the page would have more than 36 megapixels.
func DPI(p table.Page, wanted float64) float64 {
	return min(wanted, 72*math.Sqrt(36e6/max(p.Width*p.Height, 1)))
}

// Whole is the box of the page itself.
func Whole(p table.Page) page.Box { return page.Box{X1: p.Width, Bottom: p.Height} }

// Around widens a cell's box to take in about two lines above and below it, and a
// column to either side. At the edge of its table t it takes more of the other side.
func Around(p table.Page, t *table.Table, cell page.Box) page.Box {
	sideways := p.Turn%180 != 0
	length, height := cell.Width(), cell.Height()
	if sideways {
		length, height = height, length
	}
	line := min(max(height, 7), 18)
	along, across := max(9*line-length/2, 3*line), 2.2*line
	if sideways {
		along, across = across, along
	}
	box := cell.Grow(along, across)
	for _, region := range t.Regions {
		if region.Page != p.Page || !region.BBox.Contains(cell.MidX(), cell.MidY()) {
			continue
		}
		if room := region.BBox.Union(cell).Grow(line, line); sideways {
			box.Top, box.Bottom = slid(box.Top, box.Bottom, room.Top, room.Bottom)
		} else {
			box.X0, box.X1 = slid(box.X0, box.X1, room.X0, room.X1)
		}
	}
	return box.Intersect(Whole(p)).Round()
}

// slid moves a stretch to lie between two bounds, or round them if it is longer.
func slid(from, to, least, most float64) (newFrom, newTo float64) {
	by := max(least-from, 0) + min(most-to, 0)
	if to-from > most-least {
		by = (least + most - from - to) / 2
	}
	return from + by, to + by
}

// Mark says where inner lies in the upright picture of outer, in shares of the
// picture's width and height.
func Mark(p table.Page, outer, inner page.Box) page.Box {
	if outer.Area() == 0 {
		return page.Box{}
	}
	b := page.Box{
		X0: (inner.X0 - outer.X0) / outer.Width(), X1: (inner.X1 - outer.X0) / outer.Width(),
		Top: (inner.Top - outer.Top) / outer.Height(), Bottom: (inner.Bottom - outer.Top) / outer.Height(),
	}
	for range quarters(p) {
		b = page.Box{X0: 1 - b.Bottom, Top: b.X0, X1: 1 - b.Top, Bottom: b.X1}
	}
	return b
}

// Cut takes a box out of the picture of the page as shown, and turns it as the
// page was turned to be read. It is nil where the box misses the page.
func Cut(picture *image.Gray, p table.Page, box page.Box) *image.Gray {
	if Whole(p).Area() == 0 || box.Area() == 0 {
		return nil
	}
	bounds := picture.Bounds()
	x := func(v float64) int { return int(math.Round(v / p.Width * float64(bounds.Dx()))) }
	y := func(v float64) int { return int(math.Round(v / p.Height * float64(bounds.Dy()))) }
	pixels := image.Rect(x(box.X0), y(box.Top), x(box.X1), y(box.Bottom)).Add(bounds.Min).Intersect(bounds)
	if pixels.Empty() {
		return nil
	}
	part := &image.Gray{Pix: picture.Pix[picture.PixOffset(pixels.Min.X, pixels.Min.Y):], Stride: picture.Stride, Rect: pixels}
	for range quarters(p) {
		part = turnClockwise(part)
	}
	return part
}

func quarters(p table.Page) int { return (p.Turn/90%4 + 4) % 4 }

func turnClockwise(from *image.Gray) *image.Gray {
	width, height := from.Rect.Dx(), from.Rect.Dy()
	to := image.NewGray(image.Rect(0, 0, height, width))
	for y := range height {
		for x, grey := range from.Pix[y*from.Stride:][:width] {
			to.Pix[x*to.Stride+height-1-y] = grey
		}
	}
	return to
}

// PageOf finds a page among a document's. It is zero where there is none.
func PageOf(doc *table.Document, number int) table.Page {
	for _, p := range doc.Pages {
		if p.Page == number {
			return p
		}
	}
	return table.Page{}
}
