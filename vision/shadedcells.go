package vision

import (
	"image"

	"github.com/crossfoot/crossfoot/vision/ink"
	"github.com/crossfoot/crossfoot/vision/internal/cv"
)

// evenShadedCells measures each ruled cell in which no paper shows against its own
// shading. Such a cell may be too small for flatten's window, or dithered too coarsely
// to pass for a halftone.
func evenShadedCells(sheet *ink.Sheet, grey, paper *image.Gray) (changed bool) {
	for _, cell := range sheet.Cells() {
		// A scanner's sharpening draws a light line along the rules.
		inner := cell.Inset(min(int(0.25*sheet.Digit), min(cell.Dx(), cell.Dy())/3))
		if float64(min(inner.Dx(), inner.Dy())) > 4*sheet.Digit || inner.Empty() {
			continue
		}
		white := int(paper.GrayAt(inner.Min.X/coarse, inner.Min.Y/coarse).Y)
		if darkest, ok := blankShading(grey, inner, white); ok {
			clearLighter(sheet.Dark, grey, cell, darkest)
			changed = true
			continue
		}
		if showsPaper(grey, inner, white, sheet.Digit) || sheet.IsBlack(inner) {
			continue
		}
		changed = evenCell(sheet, cv.Crop(grey, inner), cell, grey) || changed
	}
	return changed
}

func clearLighter(dark, grey *image.Gray, cell image.Rectangle, level int) {
	for y := cell.Min.Y; y < cell.Max.Y; y++ {
		for i := y*grey.Stride + cell.Min.X; i < y*grey.Stride+cell.Max.X; i++ {
			if int(grey.Pix[i]) > level {
				dark.Pix[i] = 0
			}
		}
	}
}

// blankShading is ok for a greyed cell with nothing in it darker than its grey, and gives
// a level below that grey.
func blankShading(grey *image.Gray, cell image.Rectangle, white int) (darkest int, ok bool) {
	var counts [256]int
	for y := cell.Min.Y; y < cell.Max.Y; y += 2 {
		for x := cell.Min.X; x < cell.Max.X; x += 2 {
			counts[grey.Pix[y*grey.Stride+x]]++
		}
	}
	usual := levelAt(&counts, 0.4)
	return usual * 2 / 3, 100*usual < 88*white && 2*usual > white && 7*(usual-levelAt(&counts, 0.01)) < white
}

// showsPaper reports whether a fair share of a cell's small tiles are bare.
func showsPaper(grey *image.Gray, cell image.Rectangle, white int, digit float64) bool {
	side := max(min(int(0.3*digit), cell.Dx(), cell.Dy()), 1)
	across, down, bare := cell.Dx()/side, cell.Dy()/side, 0
	for tile := range across * down {
		// The tiles are spread from edge to edge, where type leaves most room.
		x := cell.Min.X + tile%across*(cell.Dx()-side)/max(across-1, 1)
		y := cell.Min.Y + tile/across*(cell.Dy()-side)/max(down-1, 1)
		sum := 0
		for row := range side {
			for _, v := range grey.Pix[(y+row)*grey.Stride+x:][:side] {
				sum += int(v)
			}
		}
		if 100*sum > 90*white*side*side {
			if bare++; 12*bare > across*down {
				return true
			}
		}
	}
	return false
}

// evenCell keeps only the darkness that stands out from the shading in the middle of a cell.
func evenCell(sheet *ink.Sheet, middle *image.Gray, cell image.Rectangle, grey *image.Gray) bool {
	counts := histogram(middle.Pix, 1)
	ground := levelAt(counts, 0.6)
	if levelAt(counts, 0.9)-levelAt(counts, 0.35) > 90 {
		// These are dots, or type that fills the cell. Most dots are gone by now.
		left := cv.Crop(sheet.Dark, cell)
		return !showsPaper(cv.Invert(left), left.Rect.Inset(3), 255, sheet.Digit) && descreen(sheet.Dark, ink.Solid(cell), ink.Solid(cell), sheet.Digit)
	}
	floor := ground - max(min(levelAt(counts, 0.9)-ground, ground-levelAt(counts, 0.3))*2, 8)
	for y := cell.Min.Y; y < cell.Max.Y; y++ {
		for i := y*grey.Stride + cell.Min.X; i < y*grey.Stride+cell.Max.X; i++ {
			sheet.Dark.Pix[i] = min(sheet.Dark.Pix[i], uint8(max(floor-int(grey.Pix[i]), 0)*255/max(floor, 1)))
		}
	}
	return true
}
