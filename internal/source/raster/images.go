package raster

import (
	"image/gif"
	"os"

	"github.com/jsummers/gobmp"

	"github.com/crossfoot/crossfoot/internal/source/bitmap"
	"github.com/crossfoot/crossfoot/internal/source/filetype"
	"github.com/crossfoot/crossfoot/internal/source/limit"
)

// Images is a file of pictures. It is safe for concurrent use.
type Images struct {
	path   string
	format filetype.Type
	limits limit.Limits
	count  int
	// directories are the offsets of a TIFF's pages.
	directories []uint64
}

// OpenImages finds the pages of a file of any type but PDF, and decodes none of them.
func OpenImages(path string, format filetype.Type, limits limit.Limits) (*Images, error) {
	f := &Images{path: path, format: format, limits: limits, count: 1}
	switch format {
	case filetype.TIFF:
		var err error
		f.directories, err = tiffPages(path, limits)
		f.count = len(f.directories)
		return f, err
	case filetype.HEIF:
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		head, err := codecOf(format, data, 0).header()
		f.count = head.pages
		return f, err
	}
	return f, nil
}

// Count is the number of pages.
func (f *Images) Count() int { return f.count }

// Page decodes a page, counted from 1.
func (f *Images) Page(number int) (Picture, error) {
	b, l, err := f.decode(number - 1)
	if err != nil {
		return Picture{}, err
	}
	return l.show(b), nil
}

func (f *Images) decode(page int) (b bitmap.Bitmap, l layout, err error) {
	if f.format == filetype.TIFF {
		return tiffCodec(f.path, f.directories[page]).decode(f.limits)
	}
	data, err := os.ReadFile(f.path)
	if err != nil {
		return b, l, err
	}
	if animated(f.format, data) {
		return b, l, undecodable(f.format, errFrames)
	}
	switch f.format {
	case filetype.JPEG:
		b, err = JPEG(data, f.limits)
		return b, jpegLayout(data), err
	case filetype.PNG:
		b, _, err = codecOf(f.format, data, 0).decode(f.limits)
		return b, pngLayout(data), err
	case filetype.JPEG2000:
		if size, plain := jpeg2000Size(data); !plain {
			b, err = drawJPEG2000(data, size, f.limits)
			return b, l, err
		}
	// Leptonica refuses a compressed BMP, and drops a GIF's transparency.
	case filetype.BMP:
		b, err = decodeInGo(f.format, data, f.limits, gobmp.DecodeConfig, gobmp.Decode)
		return b, bmpLayout(data), err
	case filetype.GIF:
		b, err = decodeInGo(f.format, data, f.limits, gif.DecodeConfig, decodeStillGIF)
		return b, l, err
	}
	return codecOf(f.format, data, page).decode(f.limits)
}
