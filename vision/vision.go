package vision

import (
	"errors"
	"image"
	"math"

	"github.com/crossfoot/crossfoot/vision/ink"
	"github.com/crossfoot/crossfoot/vision/internal/cv"
)

// Scan is a page as a viewer shows it.
type Scan struct {
	Pixels *image.Gray
	// Colour shows the same page at any resolution, or is nil for a grey one. Its alpha is not used.
	Colour *image.RGBA
	// Width and Height are the page's size in points. Pixels need not be square.
	Width, Height float64
}

// Options steer [Clean].
type Options struct {
	// Upright leaves the page as it lies: it was drawn, not scanned.
	Upright bool
	// Turn adds quarter turns clockwise to those that make the lines run across.
	Turn int
}

// Clean prepares a scan for package ocr. The sheet is of use to that package only.
func Clean(scan Scan, opts Options) (*ink.Sheet, error) {
	grey, err := squarePixels(scan)
	if err != nil {
		return nil, err
	}
	grey, found := develop(grey)
	grey, overlays := liftOverlays(grey, scan.Colour, found.digit)
	found = found.lookCloser(opts)
	lie, pixel := found.lie(opts), scan.Width/float64(grey.Rect.Dx())
	corner := lie.from.plus(lie.half).times(pixel)
	sheet := &ink.Sheet{
		Digit: found.digit * lie.zoom, Scale: pixel / lie.zoom, Origin: [2]float64{corner.x, corner.y},
		Size: [2]float64{2 * lie.half.x * pixel, 2 * lie.half.y * pixel}, Frames: lie.frames(pixel),
	}
	grey = lie.straighten(grey)
	paper := flatten(grey, lie.outside(found.surround), sheet)
	sheet.Blots = append(sheet.Blots, lie.onSheet(overlays, found.size)...)
	screened := smoothHalftones(sheet)
	sheet.Rules = liftRules(sheet.Dark, sheet.Digit)
	sheet.RuleBlacks()
	sheet.Mask, sheet.Clean = threshold(sheet.Dark, sheet.Digit, screened)
	blobs := ink.Blobs(sheet.Mask)
	changed := liftFaintRules(sheet, blobs)
	if evenShadedCells(sheet, grey, paper) {
		sheet.Mask, _ = threshold(sheet.Dark, sheet.Digit, screened)
		changed = true
	}
	if changed {
		blobs = ink.Blobs(sheet.Mask)
	}
	sheet.Group(blobs)
	return sheet, nil
}

// squarePixels stretches the coarser direction of a fax, and packs the rows.
func squarePixels(scan Scan) (*image.Gray, error) {
	if scan.Pixels == nil || scan.Pixels.Rect.Empty() || !(scan.Width > 0 && scan.Height > 0) {
		return nil, errors.New("the scan has no pixels or no size")
	}
	grey, size := scan.Pixels, scan.Pixels.Rect.Size()
	if grey.Stride != size.X || grey.Rect.Min != (image.Point{}) {
		grey = cv.Crop(grey, grey.Rect)
	}
	across, down := float64(size.X)/scan.Width, float64(size.Y)/scan.Height
	// No fax is more than four times as fine one way as the other.
	density := min(max(across, down), 4*min(across, down), 0.9*cv.MaxSide/max(scan.Width, scan.Height))
	w, h := math.Round(scan.Width*density), math.Round(scan.Height*density)
	if math.Abs(w-float64(size.X))+math.Abs(h-float64(size.Y)) <= 3 {
		return grey, nil
	}
	return cv.Resize(grey, int(w), int(h)), nil
}
