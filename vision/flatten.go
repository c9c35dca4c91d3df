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
)

// flatten gives the sheet each pixel's darkness against its own background, so that
// uneven light and shading are gone, and lists the shaded rectangles.
func flatten(grey *image.Gray, sheet *ink.Sheet) {
	digit := sheet.Digit
	small := cv.Shrink(grey, coarse)
	paper := paperOf(small, digit/coarse)
	ground := cv.Close(grey, 1.1*digit, 1.1*digit)
	sheet.Fills = shadedFills(ground, paper, digit)

	var scale [256]int32
	for v := range scale {
		scale[v] = int32(255<<16) / int32(max(v, 1))
	}
	dark, w := ground, grey.Rect.Dx()
	for y := range grey.Rect.Dy() {
		papers := paper.Pix[min(y/coarse, paper.Rect.Dy()-1)*paper.Stride:][:paper.Stride]
		source, row := grey.Pix[y*w:][:w], dark.Pix[y*w:][:w]
		for x, back := range row {
			// A blot is wider than the window, but is no background.
			back = max(back, papers[min(x/coarse, len(papers)-1)]/3)
			row[x] = uint8(int32(back-source[x]) * scale[back] >> 16)
		}
	}
	dropGrain(dark)
	sheet.Dark = dark
	invertDarkFills(sheet, grey, small, paper)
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

// dropGrain takes off the darkness that the paper's grain gives every pixel.
func dropGrain(dark *image.Gray) {
	grain := min(levelAt(histogram(dark.Pix, 13), 0.6), 40)
	if grain == 0 {
		return
	}
	var less [256]uint8
	for v := grain; v < 256; v++ {
		less[v] = uint8((v - grain) * 255 / (255 - grain))
	}
	for i, v := range dark.Pix {
		dark.Pix[i] = less[v]
	}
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
	for i := 0; i < len(mask.Pix); i += 7 {
		if mask.Pix[i] < 2*leastInk {
			paper[dark.Pix[i]]++
		}
	}
	least := leastInk
	if clean = !screened && levelAt(&paper, 0.995) < 11; clean {
		least = faintInk
	}
	var levels [256]uint8
	for darkest := least; darkest < 256; darkest++ {
		levels[darkest] = uint8(max(least*2/3, (darkest*34+99)/100))
	}
	for i, darkest := range mask.Pix {
		if mask.Pix[i] = 0; int(darkest) >= least && dark.Pix[i] >= levels[darkest] {
			mask.Pix[i] = 255
		}
	}
	return mask, clean
}
