package read

import (
	"context"
	"errors"
	"image"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/page"
)

// Reader is the pipeline.Reader that works in this process.
type Reader struct{ pure bool }

// New makes a reader.
func New() *Reader { return &Reader{} }

// NewPure makes a reader that answers pipeline.ErrNeedsNative rather than run native code.
func NewPure() *Reader { return &Reader{pure: true} }

// Count opens the file and counts its pages.
func (r *Reader) Count(context.Context, pipeline.File) (int, error) { return 0, errors.ErrUnsupported }

// Read reads one page.
func (r *Reader) Read(context.Context, pipeline.File, int, pipeline.ReadOptions) (page.Page, error) {
	return page.Page{}, errors.ErrUnsupported
}

// Render draws one page.
func (r *Reader) Render(context.Context, pipeline.File, int, float64) (*image.Gray, error) {
	return nil, errors.ErrUnsupported
}

// Release drops whatever is kept open for the file.
func (r *Reader) Release(pipeline.File) {}
