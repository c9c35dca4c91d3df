package raster

// Leptonica loads both libraries anyway. They are several times as quick as Go's
// decoders, and never hold a colour page in more than its greys.

// #cgo LDFLAGS: -ljpeg -lpng
// #include "codec.h"
import "C"

import (
	"errors"
	"image"
	"unsafe"

	"github.com/crossfoot/crossfoot/internal/source/limit"
)

// JPEG gives the lightness of a JPEG as it is stored. A damaged one has lost or garbled parts.
func JPEG(data []byte, limits limit.Limits) (pixels *image.Gray, damaged bool, err error) {
	pixels, damaged, err = decode("JPEG", limits, func(to *C.uchar) C.decoding { return C.crossfoot_jpeg(first(data), C.size_t(len(data)), to) })
	return pixels, damaged || err == nil && hasSeam(pixels), err
}

func decodePNG(data []byte, limits limit.Limits) (*image.Gray, error) {
	pixels, _, err := decode("PNG", limits, func(to *C.uchar) C.decoding { return C.crossfoot_png(first(data), C.size_t(len(data)), to) })
	return pixels, err
}

func first(data []byte) *C.uchar { return (*C.uchar)(unsafe.SliceData(data)) }

// decode runs a codec twice: for the size, and then for the pixels.
func decode(format string, limits limit.Limits, codec func(*C.uchar) C.decoding) (*image.Gray, bool, error) {
	out := codec(nil)
	w, h, channels := int(out.width), int(out.height), int(out.channels)
	if err := limits.CheckPixels(w, h); err != nil {
		return nil, false, err
	}
	var samples []byte
	if out.error[0] == 0 {
		samples = make([]byte, w*h*channels)
		out = codec(first(samples))
	}
	if out.error[0] != 0 {
		return nil, false, undecodable(format, errors.New(C.GoString(&out.error[0])))
	}
	return packed(flatten(samples, channels), w, w, h), out.damaged != 0, nil
}

// flatten leaves one grey for each pixel, as it looks on white paper.
func flatten(samples []byte, channels int) []byte {
	if channels == 1 {
		return samples
	}
	greys := make([]byte, len(samples)/channels)
	for i := range greys {
		if p := samples[i*channels:]; channels == 2 {
			greys[i] = 255 - byte(int(255-p[0])*int(p[1])/255)
		} else {
			greys[i] = byte(luma(p[0], p[1], p[2]) * int(p[3]) / 255)
		}
	}
	return greys
}
