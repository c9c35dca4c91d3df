package inputs

import (
	"context"
	"image"

	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
)

// Pictures draws a job's pages for a report. It fetches nothing until it is called.
func (c *Cache) Pictures(r *jobs.Record) export.Pictures {
	return func(ctx context.Context, number int, dpi float64) (*image.Gray, error) {
		src, release, err := c.Borrow(ctx, r)
		if err != nil {
			return nil, err
		}
		defer release()
		file, inFile := src.Locate(number)
		return c.Reader.Render(ctx, file, inFile, dpi)
	}
}
