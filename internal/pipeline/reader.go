package pipeline

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/page"
)

// File is an input on the local disk. A change after [Identify] is an error.
type File struct {
	Path string
	// Passwords are tried in turn on a locked PDF.
	Passwords []string
	Limits    limit.Limits

	// Name is set for one file of several, to be put in messages.
	Name string
	// Fault says why one file of several cannot be read. It then is one failed page.
	Fault string

	// identified is the file as it was just before it was hashed.
	identified fs.FileInfo
}

// unchanged is what keeps a result from holding the pages of two files, or the hash of another.
func (f File) unchanged() error {
	if f.identified == nil || f.Fault != "" {
		return nil
	}
	now, err := os.Stat(f.Path)
	if err == nil && os.SameFile(f.identified, now) && now.Size() == f.identified.Size() && now.ModTime().Equal(f.identified.ModTime()) {
		return nil
	}
	return fault.New(fault.Damaged, "the file changed while it was being read; try again once it is complete")
}

// Blame names the file in an error, if it is one of several.
func (f File) Blame(err error) error {
	if f.Name == "" {
		return err
	}
	return fmt.Errorf("%s: %w", f.Name, err)
}

// ErrNeedsNative is the answer of a reader that is held to pure Go, where the
// work needs PDFium, OpenCV or Tesseract.
var ErrNeedsNative = errors.New("this needs native code")

// Reader turns files into pages. Its methods are safe for concurrent use.
//
// An error from package fault is final, and so is a crash, a time-out or too much
// memory, which are reported as faults. Any other error may pass.
type Reader interface {
	// Count opens the file and counts its pages.
	Count(ctx context.Context, file File) (int, error)
	// Read reads one page, counted from 1.
	Read(ctx context.Context, file File, number int, opts ReadOptions) (page.Page, error)
	// Render draws one page as a viewer shows it, at about dpi dots an inch. The
	// picture spans exactly the page's width and height.
	Render(ctx context.Context, file File, number int, dpi float64) (*image.Gray, error)
	// Release drops whatever is kept open for the file.
	Release(file File)
}
