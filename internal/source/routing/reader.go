package routing

import (
	"context"
	"image"
	"runtime/debug"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/page"
)

// Reader is the pipeline.Reader that works in this process.
type Reader struct {
	files openFiles
}

// New makes a reader.
func New() *Reader { return &Reader{} }

// NewPure makes a reader that answers pipeline.ErrNeedsNative rather than run
// native code.
func NewPure() *Reader { return &Reader{files: openFiles{pure: true}} }

// document is an open file of either kind. Page numbers are within its count.
type document interface {
	count() int
	read(ctx context.Context, number int, opts pipeline.ReadOptions) (page.Page, error)
	render(number int, dpi float64) (*image.Gray, error)
}

// Count opens the file and counts its pages.
func (r *Reader) Count(ctx context.Context, file pipeline.File) (int, error) {
	return use(ctx, r, file, 1, func(doc document) (int, error) { return doc.count(), nil })
}

// Read reads one page, counted from 1.
func (r *Reader) Read(ctx context.Context, file pipeline.File, number int, opts pipeline.ReadOptions) (page.Page, error) {
	return use(ctx, r, file, number, func(doc document) (page.Page, error) { return doc.read(ctx, number, opts) })
}

// Render draws one page as a viewer shows it.
func (r *Reader) Render(ctx context.Context, file pipeline.File, number int, dpi float64) (*image.Gray, error) {
	return use(ctx, r, file, number, func(doc document) (*image.Gray, error) { return doc.render(number, dpi) })
}

// Release closes the file once the calls that use it have ended.
func (r *Reader) Release(file pipeline.File) { r.files.release(file.Path) }

// use runs work on the open file, and turns a panic into a fault of the page.
func use[T any](ctx context.Context, r *Reader, file pipeline.File, number int, work func(document) (T, error)) (value T, err error) {
	if err := ctx.Err(); err != nil {
		return value, err
	}
	// A mapped file that is cut while we read it would otherwise end the process.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer catch(&err)
	open, err := r.files.take(file)
	if err != nil {
		return value, err
	}
	defer r.files.give(open)
	if count := open.doc.count(); count == 0 {
		return value, fault.New(fault.Empty, "the file has no pages; save it again")
	} else if number < 1 || number > count {
		return value, fault.New(fault.BadOption, "there is no page %d: the last page is %d", number, count)
	}
	return work(open.doc)
}

func catch(err *error) {
	if cause := recover(); cause != nil {
		*err = fault.New(fault.Damaged, "it breaks the reader (%v); save or scan it again", cause)
	}
}
