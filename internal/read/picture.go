package read

import (
	"math"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pdf"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/raster"
)

const (
	// printDPI is enough to read type of 6 points.
	printDPI = 300
	// edgeSlack is how far, in points, a scan's edge may lie from the page's.
	edgeSlack = 1
)

// picture gives the page's pixels: the scanner's own where the page is one plain
// image, and otherwise as PDFium draws them.
func (s *sheet) picture() (raster.Picture, error) {
	if s.file.pure {
		return raster.Picture{}, pipeline.ErrNeedsNative
	}
	if orientation, ok := soleImage(s.content); ok {
		pixels, damaged, err := s.doc.Gray(s.content.Images[0], raster.JPEG)
		if err == nil {
			return raster.Picture{Pixels: orientation.Apply(pixels), Width: s.content.Page.Width, Height: s.content.Page.Height, Damaged: damaged}, nil
		}
		if kind := fault.KindOf(err); kind != "" {
			return raster.Picture{}, err
		}
	}
	return s.drawn(resolution(s.content))
}

func (s *sheet) drawn(dpi float64) (raster.Picture, error) {
	return withPDFium(s.file, func(doc *raster.PDF) (raster.Picture, error) { return doc.Render(s.number, dpi) })
}

// soleImage reports whether the page is one image from edge to edge and nothing
// else, and how that is turned.
func soleImage(content *pdf.Content) (raster.Orientation, bool) {
	p := &content.Page
	if len(content.Images) != 1 || len(p.Words)+len(p.Rules)+len(p.Fills) > 0 {
		return 0, false
	}
	box, m := content.Images[0].Box, content.Images[0].Matrix
	if max(math.Abs(box.X0), math.Abs(box.Top), math.Abs(box.X1-p.Width), math.Abs(box.Bottom-p.Height)) > edgeSlack {
		return 0, false
	}
	// An image's first row lies at the top of the unit square, where y is 1.
	switch {
	case math.Abs(m[1])+math.Abs(m[2]) < edgeSlack && math.Abs(math.Abs(m[0])-p.Width)+math.Abs(math.Abs(m[3])-p.Height) < 4*edgeSlack:
		return raster.OrientationOf(false, m[0] < 0, m[3] > 0), true
	case math.Abs(m[0])+math.Abs(m[3]) < edgeSlack && math.Abs(math.Abs(m[2])-p.Width)+math.Abs(math.Abs(m[1])-p.Height) < 4*edgeSlack:
		return raster.OrientationOf(true, m[2] > 0, m[1] < 0), true
	}
	return 0, false
}

// resolution is that of the finest large image, since a page's stated size may be
// false, and printDPI where the page has type of its own.
func resolution(content *pdf.Content) float64 {
	const largeShare, finest = 0.02, 6000
	bounds := boundsOf(content)
	dpi := 0.0
	for _, img := range content.Images {
		if m := img.Matrix; img.Box.Area() >= largeShare*bounds.Area() {
			dpi = max(dpi, 72*float64(img.Width)/math.Hypot(m[0], m[1]), 72*float64(img.Height)/math.Hypot(m[2], m[3]))
		}
	}
	if dpi == 0 || len(content.Page.Words) > stampWords || isOutlined(content) {
		return printDPI
	}
	// One fine logo must not blow up the whole page.
	return min(dpi, max(printDPI, 72*finest/max(bounds.Width(), bounds.Height())))
}
