package routing

import (
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/source/pdf"
	"github.com/crossfoot/crossfoot/internal/source/raster"
	"github.com/crossfoot/crossfoot/page"
)

const (
	// printDPI is enough to read type of 6 points.
	printDPI = 300
	// glanceDPI is enough to see where there is type.
	glanceDPI = 150
	// edgeSlack is how far, in points, a scan's edge may lie from the page's.
	edgeSlack = 1
)

// picture gives the page's pixels: the scanner's own where the page is one plain
// image, and otherwise as PDFium draws them.
func (s *visit) picture() (raster.Picture, error) {
	if s.isLoneImage() && !s.content.Images[0].IsMasked() {
		if picture, ok, err := s.stored(s.content.Images[0], boundsOf(s.content)); ok || err != nil {
			return picture, err
		}
	}
	return s.drawn(resolution(s.content))
}

func (s *visit) isLoneImage() bool {
	p := &s.content.Page
	return len(s.content.Images) == 1 && len(p.Words)+len(p.Rules)+len(p.Fills) == 0
}

// showsLoneImage is true where nothing but the page's one image can have made the print in its place.
func (s *visit) showsLoneImage(picture raster.Picture) bool {
	return s.isLoneImage() && !s.content.Images[0].Altered && !s.content.HasFields && !picture.IsFlat(s.content.Images[0].Box)
}

// stored is ok for an image that fills the box from edge to edge, and that we can decode.
func (s *visit) stored(img pdf.Image, box page.Box) (picture raster.Picture, ok bool, err error) {
	if s.file.pure {
		return picture, false, pipeline.ErrNeedsNative
	}
	orientation, ok := orientationIn(box, img)
	if !ok || img.Altered {
		return picture, false, nil
	}
	pixels, err := s.doc.Decode(img, raster.JPEG)
	switch {
	case fault.KindOf(err) != "" && !img.IsMasked():
		return picture, false, err
	case err != nil:
		return picture, false, nil
	}
	return raster.Picture{Bitmap: orientation.Apply(pixels), Width: box.Width(), Height: box.Height()}, true, nil
}

// drawn looks into the images itself, because PDFium draws a broken one as far as it goes and says nothing.
func (s *visit) drawn(dpi float64) (raster.Picture, error) {
	if s.file.pure {
		return raster.Picture{}, pipeline.ErrNeedsNative
	}
	if picture, ok := s.drawings[dpi]; ok {
		return picture, nil
	}
	damaged := false
	for _, img := range s.content.Images {
		broken, err := s.doc.IsDamaged(img, raster.JPEG)
		if damaged = damaged || broken; err != nil {
			return raster.Picture{}, err
		}
	}
	picture, err := withPDFium(s.file, func(doc *raster.PDF) (raster.Picture, error) {
		picture, err := doc.Render(raster.Page{
			Number: s.number, Width: s.content.Page.Width, Height: s.content.Page.Height,
			InColour: slices.ContainsFunc(s.content.Images, pdf.Image.MayBeInColour), Fields: s.content.HasFields,
		}, dpi)
		// A lost layer of JBIG2 takes some cells with it, and leaves a page that looks sound.
		damaged = damaged || err == nil && slices.ContainsFunc(s.content.Images, isJBIG2) && !s.showsLoneImage(picture) && doc.LosesImage(s.number)
		return picture, err
	})
	if err != nil {
		return picture, err
	}
	for _, img := range s.content.Images {
		damaged = isGarbled(img, picture) || damaged
	}
	paintBlots(picture, s.content)
	picture.Damaged = damaged
	s.drawings[dpi] = picture
	return picture, nil
}

func paintBlots(picture raster.Picture, content *pdf.Content) {
	for _, blot := range content.Blots {
		picture.Paint(blot.Box, blot.Grey, blot.Covers)
	}
}

func isJBIG2(img pdf.Image) bool {
	filter, _ := img.Coding()
	return filter == "JBIG2Decode"
}

// isGarbled judges an image that only PDFium decodes by how it came out. It wipes what is mere noise.
func isGarbled(img pdf.Image, picture raster.Picture) bool {
	// mostForBlank is the most bytes that a picture of nothing takes.
	const mostForBlank = 4096
	switch filter, length := img.Coding(); filter {
	case "JBIG2Decode":
		return picture.WipeStatic(img.Box) || length > mostForBlank && picture.IsFlat(img.Box)
	case "JPXDecode":
		return length > mostForBlank && picture.IsFlat(img.Box)
	}
	return false
}

// orientationIn says how an image is turned, if it fills the box and no more.
func orientationIn(box page.Box, img pdf.Image) (raster.Orientation, bool) {
	shown, m := img.Box, img.Matrix
	if max(math.Abs(shown.X0-box.X0), math.Abs(shown.Top-box.Top), math.Abs(shown.X1-box.X1), math.Abs(shown.Bottom-box.Bottom)) > edgeSlack {
		return 0, false
	}
	// An image's first row lies at the top of the unit square, where y is 1.
	switch {
	case math.Abs(m[1])+math.Abs(m[2]) < edgeSlack && math.Abs(math.Abs(m[0])-box.Width())+math.Abs(math.Abs(m[3])-box.Height()) < 4*edgeSlack:
		return raster.OrientationOf(false, m[0] < 0, m[3] > 0), true
	case math.Abs(m[0])+math.Abs(m[3]) < edgeSlack && math.Abs(math.Abs(m[2])-box.Width())+math.Abs(math.Abs(m[1])-box.Height()) < 4*edgeSlack:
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
		if img.Box.Area() >= largeShare*bounds.Area() {
			dpi = max(dpi, img.DPI())
		}
	}
	if dpi == 0 || len(content.Page.Words) > stampWords || isOutlined(content) {
		return printDPI
	}
	// One fine logo must not blow up the whole page.
	return min(dpi, max(printDPI, 72*finest/max(bounds.Width(), bounds.Height())))
}
