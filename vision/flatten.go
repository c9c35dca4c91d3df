package vision

import (
	"image"

	"github.com/crossfoot/crossfoot/vision/ink"
	"github.com/crossfoot/crossfoot/vision/internal/cv"
)

const (
	// coarse is how much smaller the picture is on which fills are sought.
	coarse = 3
	// leastInk is the darkness, of 255, below which nothing is ink. Type that shows
	// through from the back stays under it.
	leastInk = 48
	// faintInk takes its place where nothing shows through.
	faintInk = 26
	// shadingGrain is how far, of 255, the light of an even fill strays.
	shadingGrain = 14
)

// flatten gives the sheet each pixel's darkness against its own background, so that
// uneven light and shading are gone, and lists the shaded rectangles. It blanks what a
// coarse mask marks as outside the page, and returns a coarse picture of the paper's brightness.
func flatten(grey, outside *image.Gray, sheet *ink.Sheet) (paper *image.Gray) {
	digit := sheet.Digit
	small := cv.Shrink(grey, coarse)
	paper = paperOf(small, digit/coarse)
	ground := cv.Close(grey, 1.1*digit, 1.1*digit)
	sheet.Fills = shadedFills(ground, paper, outside, digit)

	// A blot is wider than the window, but is no background.
	floors := cv.New(paper.Rect.Dx(), paper.Rect.Dy())
	for i, v := range paper.Pix {
		floors.Pix[i] = v / 3
	}
	sheet.Dark = cv.Darkness(ground, grey, floors, coarse, shadingGrain)
	// The paper's grain gives every pixel some darkness.
	if grain := min(levelAt(histogram(sheet.Dark.Pix, 13), 0.6), 40); grain > 0 {
		cv.Lower(sheet.Dark, uint8(grain))
	}
	invertDarkFills(sheet, grey, small, paper, outside)
	for _, b := range ink.Blobs(outside) {
		b.Enlarged(coarse).Paint(sheet.Dark, image.Point{}, 2, 0)
	}
	return paper
}

// paperOf estimates the paper's own brightness, which changes slowly.
func paperOf(small *image.Gray, digit float64) *image.Gray {
	const by = 4
	tiny := cv.Shrink(small, by)
	window := 14 * digit / by
	tiny = cv.Close(tiny, window, window)
	floor := uint8(0.7 * float64(levelAt(histogram(tiny.Pix, 1), 0.8)))
	for i, v := range tiny.Pix {
		tiny.Pix[i] = max(v, floor, 1)
	}
	return cv.Resize(tiny, small.Rect.Dx(), small.Rect.Dy())
}

func histogram(values []uint8, step int) *[256]int {
	var counts [256]int
	for i := 0; i < len(values); i += step {
		counts[values[i]]++
	}
	return &counts
}

func levelAt(counts *[256]int, share float64) int {
	total, seen := 0, 0
	for _, n := range counts {
		total += n
	}
	for v, n := range counts {
		if seen += n; float64(seen) >= share*float64(total) {
			return v
		}
	}
	return 255
}

// threshold marks as ink what is a third as dark as the darkest ink near it, so that
// a faded row is found and hairlines hold. On clean paper it takes fainter ink.
func threshold(dark *image.Gray, digit float64, screened bool) (mask *image.Gray, clean bool) {
	mask = cv.Dilate(dark, 1.3*digit, 0.7*digit)
	var paper [256]int
	for i := 0; i < len(mask.Pix); i += 23 {
		if mask.Pix[i] < 2*leastInk {
			paper[dark.Pix[i]]++
		}
	}
	least := leastInk
	if clean = !screened && levelAt(&paper, 0.995) < 11; clean {
		least = faintInk
	}
	return cv.Ink(mask, dark, uint8(least)), clean
}
