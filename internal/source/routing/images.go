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

// imageFile is a file of pictures, of which every page is a scan.
type imageFile struct{ images *raster.Images }

func (f imageFile) count() int { return f.images.Count() }

func (f imageFile) read(ctx context.Context, number int, opts pipeline.ReadOptions) (page.Page, error) {
	if opts.OCR == pipeline.OCRNever {
		return page.Page{}, scanWithoutOCR()
	}
	picture, err := f.images.Page(number)
	if err != nil {
		return page.Page{}, err
	}
	return readScan(ctx, picture, opts)
}

func (f imageFile) render(number int, dpi float64) (*image.Gray, error) {
	picture, err := f.images.Page(number)
	if err != nil {
		return nil, err
	}
	return picture.At(dpi), nil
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
	return vision.Scan{Pixels: picture.Pixels, Colour: picture.Colour, Width: picture.Width, Height: picture.Height}
}

func scanWithoutOCR() error {
	return fault.New(fault.Unsupported, "the page is a scan and --ocr is never; use --ocr auto")
}
