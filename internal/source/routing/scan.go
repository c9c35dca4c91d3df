package routing

import (
	"context"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/vision"
)

// Scan gives the pixels that a page would be read from, for training.
func (r *Reader) Scan(ctx context.Context, file pipeline.File, number int) (vision.Scan, error) {
	return use(ctx, r, file, number, func(doc document) (vision.Scan, error) {
		if images, ok := doc.(imageFile); ok {
			picture, err := images.images.Page(number)
			return scanOf(picture), err
		}
		f := doc.(*pdfFile)
		parsed, content, err := f.content(number)
		if err != nil {
			return vision.Scan{}, err
		}
		picture, err := newVisit(f, parsed.doc, number, content, pipeline.ReadOptions{}).picture()
		return scanOf(picture), err
	})
}
