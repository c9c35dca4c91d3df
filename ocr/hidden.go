package ocr

import (
	"image"
	"slices"

	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/vision/ink"
)

// hiddenWords gives an unreadable word for each place where a blot or a stamp lies on a
// row of type and in a column, so that the cell under it is not taken for empty.
func (r *reader) hiddenWords() (hidden []page.Word) {
	digit := r.sheet.Digit
	var taken []image.Rectangle
	for _, blot := range r.sheet.Blots {
		columns := r.columnsThrough(blot.Box)
		if len(columns) == 0 {
			continue
		}
		rows := r.rowsThrough(blot.Box)
		if len(rows) == 0 && r.coversARow(blot, columns) {
			// One word is enough to show the row, which may only be a divider.
			rows, columns = []image.Rectangle{blot.Box.Inset(max(blot.Box.Dy()-int(digit), 0) / 2)}, columns[:1]
		}
		for _, row := range rows {
			for _, column := range columns {
				place := image.Rect(column.Min.X, row.Min.Y, column.Max.X, row.Max.Y)
				part := blot.Within(place)
				if part != nil && float64(part.Area) > 0.2*digit*digit && !r.hasWordIn(place) && !slices.ContainsFunc(taken, place.Overlaps) {
					taken = append(taken, place)
					place.Min.X, place.Max.X = part.Box.Min.X, part.Box.Max.X
					hidden = append(hidden, r.unreadable(place))
				}
			}
		}
	}
	return hidden
}

// coversARow is true of a bar, as high as a line or a few, that lies across columns with type
// close above and below it.
func (r *reader) coversARow(bar *ink.Blob, columns []image.Rectangle) bool {
	box, reach := bar.Box, int(2.5*r.sheet.Digit)
	over, under := image.Rect(box.Min.X, box.Min.Y-reach, box.Max.X, box.Min.Y), image.Rect(box.Min.X, box.Max.Y, box.Max.X, box.Max.Y+reach)
	return len(columns) > 1 && bar.Solidity() > 0.8 && float64(box.Dy()) > r.sheet.Digit && box.Dx() > 3*box.Dy() && r.hasLegibleIn(over) && r.hasLegibleIn(under)
}

// columnsThrough gives a word of each column that runs under a blot. Under a large one
// only columns of figures count, which the labels of a chart do not make.
func (r *reader) columnsThrough(blot image.Rectangle) (columns []image.Rectangle) {
	digit := r.sheet.Digit
	small := float64(blot.Dx()) < 20*digit && float64(blot.Dy()) < 6*digit
	near := image.Rect(blot.Min.X, blot.Min.Y-int(4*digit), blot.Max.X, blot.Max.Y+int(4*digit))
	for _, w := range r.words {
		box := w.box()
		shared := box.Intersect(near)
		if 2*shared.Dx() <= min(box.Dx(), blot.Dx()) || w.confidence() < doubtBelow || !small && !w.column.isOfFigures() {
			continue
		}
		if !slices.ContainsFunc(columns, func(c image.Rectangle) bool { return c.Min.X < box.Max.X && box.Min.X < c.Max.X }) {
			columns = append(columns, box)
		}
	}
	return columns
}

// rowsThrough gives a word of each line of type that is level with a blot.
func (r *reader) rowsThrough(blot image.Rectangle) (rows []image.Rectangle) {
	for _, w := range r.words {
		box := w.box()
		level := func(other image.Rectangle) bool { return other.Min.Y < box.Max.Y && box.Min.Y < other.Max.Y }
		if level(blot) && w.line.Kind == ink.Type && w.confidence() >= doubtBelow && !slices.ContainsFunc(rows, level) {
			rows = append(rows, box)
		}
	}
	return rows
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
	return slices.ContainsFunc(r.words, func(w *word) bool { return w.box().Overlaps(place) && wording.Key(w.text()) != "" && w.chance() > 0.8 })
}

func (r *reader) unreadable(place image.Rectangle) page.Word {
	return page.Word{
		Box: r.sheet.Points(place.Inset(-int(0.15 * r.sheet.Digit))), Size: round(r.sheet.Digit / digitShare * r.sheet.Scale),
		Scanned: true, Confidence: leastConfidence, Doubts: []page.Doubt{page.Unreadable},
	}
}

func (r *reader) hasWordIn(place image.Rectangle) bool {
	return slices.ContainsFunc(r.words, func(w *word) bool { return w.box().Overlaps(place.Inset(place.Dy() / 4)) })
}
