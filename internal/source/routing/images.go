package routing

import (
	"context"
	"image"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/source/raster"
	"github.com/crossfoot/crossfoot/ocr"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/vision"
)

// imageFile is a PNG, JPEG or TIFF file, of which every page is a scan.
type imageFile struct {
	images *raster.Images
	pure   bool
}

func openImages(c *content, file pipeline.File, pure bool) (document, error) {
	images, err := raster.OpenImages(c.bytes, file.Limits, c.shed)
	return &imageFile{images, pure}, err
}

func (f *imageFile) count() int { return f.images.Count() }

func (f *imageFile) close() {}

func (f *imageFile) read(ctx context.Context, number int, opts pipeline.ReadOptions) (page.Page, error) {
	if opts.OCR == pipeline.OCRNever {
		return page.Page{}, scanWithoutOCR()
	}
	picture, err := f.picture(number)
	if err != nil {
		return page.Page{}, err
	}
	return readScan(ctx, picture, opts)
}

func (f *imageFile) render(number int, dpi float64) (*image.Gray, error) {
	picture, err := f.picture(number)
	if err != nil {
		return nil, err
	}
	return picture.At(dpi), nil
}

func (f *imageFile) picture(number int) (raster.Picture, error) {
	if f.pure {
		return raster.Picture{}, pipeline.ErrNeedsNative
	}
	return f.images.Page(number)
}

func readScan(ctx context.Context, picture raster.Picture, opts pipeline.ReadOptions) (page.Page, error) {
	p, err := ocr.Read(ctx, scanOf(picture), ocr.Options{Lang: opts.Lang, Area: opts.Area})
	p.Source = page.SourceOCR
	if picture.Damaged {
		p.Doubts = append(p.Doubts, page.DamagedPage)
	}
	return p, err
}

func scanOf(picture raster.Picture) vision.Scan {
	return vision.Scan{Pixels: picture.Pixels, Width: picture.Width, Height: picture.Height}
}

func scanWithoutOCR() error {
	return fault.New(fault.Unsupported, "the page is a scan and --ocr is never; use --ocr auto")
}
