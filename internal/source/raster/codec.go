package raster

// #cgo LDFLAGS: -ljpeg -lpng -ltiff -lleptonica -ldl
// #include <stdlib.h>
// #include "codec.h"
import "C"

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	"io"
	"unsafe"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/source/bitmap"
	"github.com/crossfoot/crossfoot/internal/source/filetype"
	"github.com/crossfoot/crossfoot/internal/source/limit"
)

// codec is a call of one of the C libraries. Given no room for pixels, it reads the header alone.
type codec struct {
	format filetype.Type
	call   func(pixels []byte) C.decoding
}

// header is what a codec tells without decoding.
type header struct {
	pages         int
	next          uint64
	reduced, mask bool
}

// codecOf takes a file in memory, of any format but TIFF. Its pages count from 0.
func codecOf(format filetype.Type, data []byte, page int) codec {
	from, size := first(data), C.size_t(len(data))
	return codec{format, func(pixels []byte) C.decoding {
		switch format {
		case filetype.JPEG:
			return C.crossfoot_jpeg(from, size, first(pixels))
		case filetype.PNG:
			return C.crossfoot_png(from, size, first(pixels))
		case filetype.HEIF:
			return C.crossfoot_heif(from, size, C.int(page), first(pixels))
		}
		return C.crossfoot_leptonica(from, size, first(pixels))
	}}
}

// tiffCodec reads the directory at an offset, or with 0 the first.
func tiffCodec(path string, offset uint64) codec {
	return codec{filetype.TIFF, func(pixels []byte) C.decoding {
		name := C.CString(path)
		defer C.free(unsafe.Pointer(name))
		return C.crossfoot_tiff(name, C.uint64_t(offset), first(pixels), C.size_t(len(pixels)))
	}}
}

func first(data []byte) *C.uchar { return (*C.uchar)(unsafe.SliceData(data)) }

func (c codec) run(pixels []byte) (C.decoding, error) {
	out := c.call(pixels)
	switch {
	case out.error[0] != 0:
		return out, undecodable(c.format, errors.New(C.GoString(&out.error[0])))
	case out.width < 1 || out.height < 1:
		return out, undecodable(c.format, errors.New("it has no size"))
	}
	return out, nil
}

func (c codec) header() (header, error) {
	const reduced, mask = 1, 4
	out, err := c.run(nil)
	return header{int(out.pages), uint64(out.next), out.subfile&reduced != 0, out.subfile&mask != 0}, err
}

func (c codec) decode(limits limit.Limits) (bitmap.Bitmap, layout, error) {
	out, err := c.run(nil)
	if err := cmp.Or(limits.CheckPixels(int(out.width), int(out.height)), err); err != nil {
		return bitmap.Bitmap{}, layout{}, err
	}
	samples := make([]byte, int(out.width)*int(out.height)*int(out.channels))
	if out, err = c.run(samples); err != nil {
		return bitmap.Bitmap{}, layout{}, err
	}
	if out.inks != 0 {
		bitmap.FromInks(samples)
	}
	b := bitmap.FromSamples(samples, int(out.width), int(out.height), int(out.channels))
	b.Damaged = out.damaged != 0
	return b, layout{float64(out.dpi_x), float64(out.dpi_y), Orientation(out.orientation)}, nil
}

// decodeInGo takes the two functions of a decoder that is written in Go.
func decodeInGo(
	format filetype.Type, data []byte, limits limit.Limits, measure func(io.Reader) (image.Config, error), decode func(io.Reader) (image.Image, error),
) (bitmap.Bitmap, error) {
	size, err := measure(bytes.NewReader(data))
	if err != nil {
		return bitmap.Bitmap{}, undecodable(format, err)
	}
	if err := limits.CheckPixels(size.Width, size.Height); err != nil {
		return bitmap.Bitmap{}, err
	}
	img, err := decode(bytes.NewReader(data))
	if err != nil {
		return bitmap.Bitmap{}, undecodable(format, err)
	}
	return bitmap.FromImage(img), nil
}

func undecodable(format filetype.Type, cause error) error {
	return fault.New(fault.Damaged, "the %s image cannot be decoded (%v); save or scan it again", format, cause)
}
