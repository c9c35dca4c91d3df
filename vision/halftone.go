package vision

import (
	"bytes"
	"image"
	"image/color"

	"github.com/crossfoot/crossfoot/internal/ink"
	"github.com/crossfoot/crossfoot/vision/internal/cv"
)

// denseSpecks is the number of specks in a square a digit high that makes a halftone.
// Points, leaders and broken type stay below it.
const denseSpecks = 2.5

// smoothHalftones turns the dots that stand for shading into an even grey, and
// takes that grey away. The rest of the page stays sharp.
func smoothHalftones(dark *image.Gray, digit float64) {
	for _, zone := range halftones(dark, digit) {
		smooth := cv.Blur(cv.Crop(dark, zone.Box), 0.06*digit)
		var counts [256]int
		for _, run := range zone.Runs {
			for _, v := range smooth.Pix[smooth.PixOffset(run.X0-zone.Box.Min.X, run.Y-zone.Box.Min.Y):][:run.Length()] {
				counts[v]++
			}
		}
		// Type covers too little of the zone to move these two levels.
		usual := levelAt(&counts, 0.5)
		spread := usual - levelAt(&counts, 0.16)
		floor, inked := min(usual+spread, 200), min(usual+4*spread+leastInk, 235)
		darkest := cv.Dilate(smooth, 1.6*digit, 0.6*digit)
		for _, run := range zone.Runs {
			from := smooth.PixOffset(run.X0-zone.Box.Min.X, run.Y-zone.Box.Min.Y)
			row := dark.Pix[dark.PixOffset(run.X0, run.Y):][:run.Length()]
			clear(row)
			for x := range row {
				if int(darkest.Pix[from+x]) >= inked {
					row[x] = uint8(max(int(smooth.Pix[from+x])-floor, 0) * 255 / (255 - floor))
				}
			}
		}
	}
}

// halftones finds the areas, taller than a line of type, that ink covers closely
// and mostly as specks.
func halftones(dark *image.Gray, digit float64) []*ink.Blob {
	const by = 2
	covered := cv.New(dark.Rect.Dx()/by, dark.Rect.Dy()/by)
	specks := cv.New(dark.Rect.Dx()/by+1, dark.Rect.Dy()/by+1)
	for _, b := range ink.Blobs(threshold(dark, digit)) {
		// Rules would tie a shaded cell to the type of its neighbours.
		if long := float64(max(b.Box.Dx(), b.Box.Dy())); long > 8*digit {
			continue
		} else if long < 0.3*digit {
			specks.Pix[specks.PixOffset(b.Box.Min.X/by, b.Box.Min.Y/by)] = 1
		}
		for _, run := range b.Runs {
			for x := run.X0 / by; x <= (run.X1-1)/by; x++ {
				covered.SetGray(x, run.Y/by, color.Gray{Y: 255})
			}
		}
	}
	unit := digit / by
	var zones []*ink.Blob
	for _, zone := range ink.Blobs(cv.Open(cv.Close(covered, 0.5*unit, 0.35*unit), 1.5*unit, 1.45*unit)) {
		zone.FillGaps(int(unit))
		count := 0
		for _, run := range zone.Runs {
			count += bytes.Count(specks.Pix[specks.PixOffset(run.X0, run.Y):][:run.Length()], []byte{1})
		}
		if float64(count)*unit*unit >= denseSpecks*float64(zone.Area) {
			zones = append(zones, zone.Enlarged(by))
		}
	}
	return zones
}
