package ocr

import (
	"image"
	"math"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/ink"
	"github.com/crossfoot/crossfoot/page"
)

// markBlotted notes the words that a streak, a blot, a stamp or a punch hole may hide part of.
func (r *reader) markBlotted() {
	for _, streak := range r.sheet.Streaks {
		for _, w := range r.words {
			w.blotted = w.blotted || streak.Overlaps(w.box().Inset(2)) && !isWordy(w.text())
		}
	}
	for _, blot := range r.sheet.Blots {
		for _, w := range r.words {
			reach := int(0.7 * w.line.Height)
			box := w.box().Inset(reach / 4)
			box.Min.X, box.Max.X = box.Min.X-reach, box.Max.X+reach
			w.blotted = w.blotted || blot.Box.Overlaps(box) && blot.Within(box) != nil && 8*blot.Within(box).Area > reach*reach
		}
	}
}

// markOvergrown notes the figures in which a digit has grown together with other ink.
// Where many have tall digits, that is the page's face.
func (r *reader) markOvergrown() {
	var tall []*word
	figures := 0
	for _, w := range r.words {
		l := w.line
		if l.Kind != ink.Type || !isFigureLike(w.text()) || strings.ContainsAny(w.text(), "()[]$/†*^") {
			continue
		}
		figures++
		if slices.ContainsFunc(l.Blobs, func(b *ink.Blob) bool { return b.Box.In(w.ink) && float64(b.Box.Dy()) > 1.33*l.Height }) {
			tall = append(tall, w)
		}
	}
	for _, w := range tall {
		w.blotted = w.blotted || 8*len(tall) < figures+8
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
				hidden = append(hidden, r.unreadable(place))
			}
		}
	}
	return hidden
}

// blackCells gives an unreadable word for each cell, in a row of figures, whose shading
// the scanner has made black together with whatever was printed on it.
func (r *reader) blackCells() (hidden []page.Word) {
	digit := r.sheet.Digit
	for _, black := range r.sheet.Blacks {
		if !black.Box.In(r.sheet.Mask.Rect.Inset(3)) || !r.touchesRule(black.Box) {
			continue
		}
		var seen []image.Rectangle
		for _, w := range r.words {
			box := w.box()
			if !box.Overlaps(black.Box.Inset(-int(12*digit))) || !isFigureLike(w.text()) || w.chance() < doubtBelow || black.Within(box) != nil {
				continue
			}
			for _, run := range black.Runs {
				place := image.Rect(run.X0, box.Min.Y, run.X1, box.Max.Y)
				if run.Y != (box.Min.Y+box.Max.Y)/2 || float64(run.Length()) < 2.5*digit || float64(run.Length()) > 25*digit || slices.ContainsFunc(seen, place.Overlaps) {
					continue
				}
				seen = append(seen, place)
				if around := image.Rect(run.X0, box.Min.Y-int(1.2*digit), run.X1, box.Max.Y+int(1.2*digit)); !r.hasLegibleIn(around) {
					middle := (run.X0 + run.X1) / 2
					hidden = append(hidden, r.unreadable(image.Rect(middle-int(digit), box.Min.Y, middle+int(digit), box.Max.Y)))
				}
			}
		}
	}
	return hidden
}

// touchesRule tells a cell from the bar of a chart, which at most stands on an axis.
func (r *reader) touchesRule(box image.Rectangle) bool {
	return slices.ContainsFunc(r.sheet.Rules, func(rule image.Rectangle) bool {
		return rule.Dx() > rule.Dy() && rule.Overlaps(box.Inset(-int(0.4*r.sheet.Digit))) && rule.Min.Y < box.Max.Y-int(r.sheet.Digit)
	})
}

func (r *reader) hasLegibleIn(place image.Rectangle) bool {
	return slices.ContainsFunc(r.words, func(w *word) bool { return w.box().Overlaps(place) && lettersOf(w.text()) != "" && w.chance() > 0.8 })
}

func (r *reader) unreadable(place image.Rectangle) page.Word {
	return page.Word{
		Box: r.sheet.Points(place.Inset(-int(0.15 * r.sheet.Digit))), Size: round(r.sheet.Digit / digitShare * r.sheet.Scale),
		Scanned: true, Confidence: leastConfidence, Doubts: []page.Doubt{page.Unreadable},
	}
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
