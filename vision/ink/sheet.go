package ink

import (
	"image"

	"github.com/crossfoot/crossfoot/page"
)

// Sheet is a straightened page.
type Sheet struct {
	// Dark is 0 for paper and 255 for black, with the rules taken out.
	Dark *image.Gray
	// Mask is 255 where Dark counts as ink.
	Mask *image.Gray
	// Clean says that the paper has no grain, stains or show-through to speak of, so that
	// even faint darkness is print.
	Clean bool
	// Digit is the usual height of a digit.
	Digit float64

	Rules    []image.Rectangle
	Fills    []Fill
	Drawings []image.Rectangle
	// Streaks were lifted out like rules, but are not part of the print.
	Streaks []image.Rectangle
	// Blots are ink too large for type, which may hide some.
	Blots []*Blob
	// Blacks are the dark fills, which were turned into paper.
	Blacks []*Blob
	// Pieces go down the page.
	Pieces []*Piece

	// Scale is the points in a pixel, and Origin the top left pixel's place in points.
	Scale  float64
	Origin [2]float64
	// Size is the upright page's width and height in points.
	Size [2]float64
	// Frames has none for a page that was left as it lay, and two for an open book.
	Frames []page.Frame

	// pitch is the step from one digit to the next on a page that spaces them out, or 0.
	pitch float64
	// peak is the usual darkness of a glyph's darkest pixel.
	peak float64
}

// Fill is a shaded rectangle.
type Fill struct {
	Box  image.Rectangle
	Grey float64
}

// Points converts a box of pixels.
func (s *Sheet) Points(r image.Rectangle) page.Box {
	return page.Box{
		X0: s.Origin[0] + float64(r.Min.X)*s.Scale, Top: s.Origin[1] + float64(r.Min.Y)*s.Scale,
		X1: s.Origin[0] + float64(r.Max.X)*s.Scale, Bottom: s.Origin[1] + float64(r.Max.Y)*s.Scale,
	}.Round()
}

// PageRules gives the rules in points.
func (s *Sheet) PageRules() []page.Rule {
	var rules []page.Rule
	for _, r := range s.Rules {
		rules = append(rules, page.Rule{Box: s.Points(s.thinned(r))})
	}
	return rules
}

// thinned makes a rule that wanders as thin as any other.
func (s *Sheet) thinned(r image.Rectangle) image.Rectangle {
	thin := int(0.15*s.Digit) + 1
	if r.Dx() > r.Dy() {
		return grown(r, 0, -float64(max(r.Dy()-thin, 0))/2)
	}
	return grown(r, -float64(max(r.Dx()-thin, 0))/2, 0)
}

// cut gives the darkness within r of the given blobs and of the faint ink around
// them, without the ink of any other blob.
func (s *Sheet) cut(blobs []*Blob, r image.Rectangle) *image.Gray {
	out := image.NewGray(image.Rect(0, 0, r.Dx(), r.Dy()))
	own := image.NewGray(out.Rect)
	for _, b := range blobs {
		b.Paint(own, r.Min, 0, 1)
	}
	inner := Bounds(blobs).Inset(-2).Intersect(r).Intersect(s.Dark.Rect)
	var foreign Blob
	for y := inner.Min.Y; y < inner.Max.Y; y++ {
		from, to := s.Dark.PixOffset(inner.Min.X, y), out.PixOffset(inner.Min.X-r.Min.X, y-r.Min.Y)
		copy(out.Pix[to:to+inner.Dx()], s.Dark.Pix[from:])
		for x := range inner.Dx() {
			if s.Mask.Pix[from+x] != 0 && own.Pix[to+x] == 0 {
				foreign.Runs = append(foreign.Runs, Run{y, inner.Min.X + x, inner.Min.X + x + 1})
			}
		}
	}
	if len(foreign.Runs) == 0 {
		return out
	}
	gone := image.NewGray(out.Rect)
	foreign.Paint(gone, r.Min, 2, 1)
	for i, v := range gone.Pix {
		if v != 0 && own.Pix[i] == 0 {
			out.Pix[i] = 0
		}
	}
	return out
}

// Darkest is the darkness of the darkest pixel of the blobs.
func (s *Sheet) Darkest(blobs ...*Blob) uint8 {
	var most uint8
	for _, b := range blobs {
		for _, run := range b.Runs {
			for _, v := range s.Dark.Pix[s.Dark.PixOffset(run.X0, run.Y):][:run.Length()] {
				most = max(most, v)
			}
		}
	}
	return most
}
