package routing

import (
	"errors"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/source/filetype"
	"github.com/crossfoot/crossfoot/internal/source/raster"
)

// open goes by what the file holds, whatever its name.
func (f *openFile) open(pure bool) (document, error) {
	format, err := filetype.OfFile(f.file.Path)
	switch {
	case err != nil:
		return nil, err
	case format == filetype.PDF:
		if f.content, err = load(f.file.Path); err != nil {
			return nil, err
		}
		return openPDF(f.content, f.file, pure)
	case pure:
		return nil, pipeline.ErrNeedsNative
	}
	images, err := raster.OpenImages(f.file.Path, format, f.file.Limits)
	return imageFile{images}, err
}

// lasting reports whether opening the file again would fail in the same way.
func lasting(err error) bool {
	return fault.KindOf(err) != "" || errors.Is(err, pipeline.ErrNeedsNative)
}
