package ocr

import (
	"cmp"
	"image"
	"slices"

	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/vision/ink"
)

// fadedBelow is the darkness, of 255, under which print loses its fine strokes.
const fadedBelow = 32

// fadedWords gives an unreadable word for each gap in a column of figures that has the traces of one:
// strokes too pale for ink, or the specks that a black-and-white scan makes of those.
func (r *reader) fadedWords() (faded []page.Word) {
	boxes := make([]*ink.Blob, len(r.words))
	for i, w := range r.words {
		boxes[i] = &ink.Blob{Box: w.box()}
	}
	taken := ink.NewIndex(boxes, int(4*r.sheet.Digit))
	var found []image.Rectangle
	for _, gap := range r.gapsInColumns(taken) {
		if box, ok := r.traceIn(gap, taken); ok && !slices.ContainsFunc(found, box.Overlaps) {
			found, faded = append(found, box), append(faded, r.unreadable(box))
		}
	}
	return faded
}

// gapsInColumns gives the places without a word that lie in a line of type, and in line with two figures near it.
func (r *reader) gapsInColumns(taken ink.Index) (gaps []image.Rectangle) {
	var lines, figures []image.Rectangle
	for _, w := range r.words {
		if w.line.Kind != ink.Type || w.line.Quarters != 0 {
			continue
		}
		if lines = append(lines, w.beside(0, 0, -1, 1, 0)); isFigureLike(w.text()) {
			figures = append(figures, w.box())
		}
	}
	slices.SortFunc(lines, func(a, b image.Rectangle) int { return cmp.Compare(a.Max.Y, b.Max.Y) })
	last := image.Rectangle{}
	for _, line := range lines {
		if float64(line.Max.Y-last.Max.Y) < r.sheet.Digit/2 {
			continue
		}
		last = line
		var places []image.Rectangle
		for _, figure := range figures {
			place := image.Rect(figure.Min.X, line.Min.Y, figure.Max.X, line.Max.Y)
			if float64(max(figure.Min.Y-line.Max.Y, line.Min.Y-figure.Max.Y)) < 10*r.sheet.Digit && !taken.Any(place) {
				places = append(places, place)
			}
		}
		gaps = append(gaps, shared(places)...)
	}
	return gaps
}

// shared joins the places of a line that overlap, and leaves out those that are alone.
func shared(places []image.Rectangle) (joined []image.Rectangle) {
	slices.SortFunc(places, func(a, b image.Rectangle) int { return cmp.Compare(a.Min.X, b.Min.X) })
	for len(places) > 0 {
		all, n := places[0], 1
		for ; n < len(places) && places[n].Overlaps(all); n++ {
			all = all.Union(places[n])
		}
		if places = places[n:]; n > 1 {
			joined = append(joined, all)
		}
	}
	return joined
}

// traceIn asks for marks that reach as far as a digit does and lie closer than dust, on paper that is otherwise bare.
func (r *reader) traceIn(gap image.Rectangle, taken ink.Index) (box image.Rectangle, ok bool) {
	const level, fewestSpecks = 9, 3
	digit := r.sheet.Digit
	if r.sheet.LongestRun(gap, level) == 0 {
		return box, false
	}
	inside, around, marks, stroke := 0, 0, 0, false
	for _, b := range r.sheet.BlobsFrom(level, gap.Inset(-int(1.5*digit))) {
		switch {
		case taken.Any(b.Box.Inset(-2)):
		case b.Box.In(gap.Inset(-int(0.45 * digit))):
			box, inside, marks, stroke = box.Union(b.Box), inside+b.Area, marks+1, stroke || float64(b.Box.Dy()) > digit/2
		case !r.isOnAnyRule(b.Box):
			around += b.Area
		}
	}
	w, h := float64(box.Dx()), float64(box.Dy())
	shaped := w > 0.35*digit && h > 0.55*digit && h < 1.5*digit && float64(inside) > 0.11*w*h
	return box, shaped && (stroke || marks >= fewestSpecks) && 4*around <= inside && !r.isOnAnyRule(box)
}

func (r *reader) isOnAnyRule(place image.Rectangle) bool {
	return slices.ContainsFunc(r.sheet.Rules, place.Inset(-2).Overlaps)
}
