package export

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"html/template"
	"image"
	"image/color"
	"image/png"
	"maps"
	"slices"

	"github.com/crossfoot/crossfoot/internal/output/crop"
	"github.com/crossfoot/crossfoot/table"
)

const (
	// mostCrops keeps a report small enough to send by mail, at about 10 kB a crop.
	mostCrops = 1000
	cropDPI   = 200
	// cropGreys is enough for print, at a fraction of the size of 256.
	cropGreys = 16
)

// exhibit is a cell that the report shows beside its place on the page.
type exhibit struct {
	*table.Cell
	in               *table.Table
	ID, Column, Note string
	// Picture holds the crop, and Mark the position of the cell in it.
	Picture template.URL
	Mark    template.CSS
}

func flaggedFirst(a, b *exhibit) int { return min(len(b.Flags), 1) - min(len(a.Flags), 1) }

// addCrops draws each page once, and counts the exhibits left without a crop. A
// page that cannot be drawn is no reason to withhold the tables.
func addCrops(ctx context.Context, doc *table.Document, exhibits []*exhibit, pictures Pictures) (uncropped int) {
	if pictures == nil {
		return len(exhibits)
	}
	slices.SortStableFunc(exhibits, flaggedFirst)
	byPage := map[int][]*exhibit{}
	for _, e := range exhibits[:min(len(exhibits), mostCrops)] {
		byPage[e.Page] = append(byPage[e.Page], e)
	}
	uncropped = len(exhibits)
	for _, number := range slices.Sorted(maps.Keys(byPage)) {
		p := crop.PageOf(doc, number)
		picture, err := pictures(ctx, number, crop.DPI(p, cropDPI))
		if err != nil {
			continue
		}
		for _, e := range byPage[number] {
			if e.cropFrom(picture, p) {
				uncropped--
			}
		}
	}
	return uncropped
}

func (e *exhibit) cropFrom(picture *image.Gray, p table.Page) bool {
	around := crop.Around(p, e.in, e.BBox)
	part := crop.Cut(picture, p, around)
	var data bytes.Buffer
	if part == nil || png.Encode(&data, fewGreys(part)) != nil {
		return false
	}
	mark := crop.Mark(p, around, e.BBox)
	e.Picture = template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(data.Bytes()))
	e.Mark = template.CSS(fmt.Sprintf("left:%.1f%%;top:%.1f%%;width:%.1f%%;height:%.1f%%",
		100*mark.X0, 100*mark.Top, 100*mark.Width(), 100*mark.Height()))
	return true
}

func fewGreys(from *image.Gray) *image.Paletted {
	palette := make(color.Palette, cropGreys)
	for i := range palette {
		palette[i] = color.Gray{Y: uint8(i * 255 / (cropGreys - 1))}
	}
	to := image.NewPaletted(from.Rect, palette)
	for y := range from.Rect.Dy() {
		for x, grey := range from.Pix[y*from.Stride:][:from.Rect.Dx()] {
			to.Pix[y*to.Stride+x] = grey / (256 / cropGreys)
		}
	}
	return to
}
