package ocr

import (
	"image"
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/internal/ink"
	"github.com/crossfoot/crossfoot/page"
)

// markBlotted notes the words that a blot, a stamp or a punch hole may hide part of.
func (r *reader) markBlotted() {
	for _, blot := range r.sheet.Blots {
		for _, w := range r.words {
			reach := int(0.7 * w.line.Height)
			box := w.box().Inset(reach / 4)
			box.Min.X, box.Max.X = box.Min.X-reach, box.Max.X+reach
			w.blotted = w.blotted || blot.Box.Overlaps(box) && blot.Within(box) != nil && 8*blot.Within(box).Area > reach*reach
		}
	}
}

// hiddenWords gives an unreadable word for each place where a small blot lies on a
// line of type and in a column, so that the cell under it is not taken for empty.
func (r *reader) hiddenWords() (hidden []page.Word) {
	digit := r.sheet.Digit
	for _, blot := range r.sheet.Blots {
		if float64(blot.Box.Dx()) > 20*digit || float64(blot.Box.Dy()) > 14*digit {
			continue
		}
		column, ok := r.columnThrough(blot.Box)
		if !ok {
			continue
		}
		var seen []image.Rectangle
		for _, w := range r.words {
			place := image.Rect(column.Min.X, w.box().Min.Y, column.Max.X, w.box().Max.Y)
			if !place.Overlaps(blot.Box) || w.line.Kind != ink.Type || w.confidence() < doubtBelow || slices.ContainsFunc(seen, place.Overlaps) {
				continue
			}
			seen = append(seen, place)
			if part := blot.Within(place); part != nil && float64(part.Area) > 0.2*digit*digit && !r.hasWordIn(place) {
				place.Min.X, place.Max.X = part.Box.Min.X, part.Box.Max.X
				hidden = append(hidden, page.Word{
					Box: r.sheet.Points(place.Inset(-int(0.15 * digit))), Size: round(digit / digitShare * r.sheet.Scale),
					Scanned: true, Confidence: leastConfidence, Doubts: []page.Doubt{page.Unreadable},
				})
			}
		}
	}
	return hidden
}

// columnThrough gives the box of the nearest word straight above or below a blot.
func (r *reader) columnThrough(blot image.Rectangle) (nearest image.Rectangle, ok bool) {
	least := 4 * r.sheet.Digit
	for _, w := range r.words {
		box := w.box()
		away := math.Max(float64(box.Min.Y-blot.Max.Y), float64(blot.Min.Y-box.Max.Y))
		if away > -r.sheet.Digit && away < least && 2*(min(box.Max.X, blot.Max.X)-max(box.Min.X, blot.Min.X)) > min(box.Dx(), blot.Dx()) {
			nearest, least, ok = box, away, true
		}
	}
	return nearest, ok
}

func (r *reader) hasWordIn(place image.Rectangle) bool {
	return slices.ContainsFunc(r.words, func(w *word) bool { return w.box().Overlaps(place.Inset(place.Dy() / 4)) })
}
