package shelf

import (
	"context"
	"image"

	"github.com/crossfoot/crossfoot/internal/export"
	"github.com/crossfoot/crossfoot/internal/queue"
)

// Pictures draws a job's pages for a report. It fetches nothing until it is called.
func (s *Shelf) Pictures(r *queue.Record) export.Pictures {
	return func(ctx context.Context, number int, dpi float64) (*image.Gray, error) {
		src, release, err := s.Borrow(ctx, r)
		if err != nil {
			return nil, err
		}
		defer release()
		file, inFile := src.Locate(number)
		return s.Reader.Render(ctx, file, inFile, dpi)
	}
}
