package ocr

import (
	"image"

	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/vision"
	"github.com/crossfoot/crossfoot/vision/ink"
)

// Crop is a piece of ink as the recogniser sees it.
type Crop struct {
	Picture *image.Gray
	// Box is its place on the page as shown.
	Box page.Box
}

// Crops gives the upright pieces of a scan, for training.
func Crops(scan vision.Scan) (crops []Crop, err error) {
	tried, err := upright(scan, Options{})
	if err != nil {
		return nil, err
	}
	sheet := tried.sheet
	p := outline(sheet)
	for _, piece := range sheet.Pieces {
		if piece.Kind == ink.Type {
			crops = append(crops, Crop{shownWhole(sheet.Strip(piece, 0)), p.Shown(sheet.Points(piece.Box))})
		}
	}
	return crops, nil
}
