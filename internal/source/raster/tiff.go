package raster

import (
	"bytes"
	"errors"
	"image"
	"math/bits"
	"slices"

	"github.com/hhrutter/tiff"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/source/fax"
	"github.com/crossfoot/crossfoot/internal/source/limit"
)

func tiffPicture(dir directory, limits limit.Limits) (Picture, error) {
	w, h := dir.number(tagWidth, 0), dir.number(tagHeight, 0)
	if w == 0 || h == 0 {
		return Picture{}, undecodable("TIFF", errors.New("it has no size"))
	}
	if err := limits.CheckPixels(w, h); err != nil {
		return Picture{}, err
	}
	if coding, ok := faxCoding(dir); ok {
		return faxPicture(dir, coding, w, h)
	}
	img, err := tiff.DecodeAt(bytes.NewReader(dir.file), int64(dir.offset))
	if _, ok := errors.AsType[tiff.UnsupportedError](err); ok {
		return Picture{}, fault.New(fault.Unsupported, "this kind of TIFF cannot be read (%v); save it with LZW compression, or as PNG", err)
	}
	if err != nil {
		return Picture{}, undecodable("TIFF", err)
	}
	return dir.layout().show(toGray(img)), nil
}

// faxCoding is ok for strips in one of the CCITT codings.
func faxCoding(dir directory) (coding fax.Coding, ok bool) {
	const huffman, group3, group4, twoDimensional, blackIsZero = 2, 3, 4, 1, 1
	coding = fax.Coding{Columns: dir.number(tagWidth, 0), White: 255}
	if dir.number(tagPhotometric, 0) == blackIsZero {
		coding.White, coding.Black = 0, 255
	}
	switch dir.number(tagCompression, 1) {
	case huffman:
		coding.Aligned = true
	case group3:
		coding.K = dir.number(tagT4Options, 0) & twoDimensional
	case group4:
		coding.K = -1
	default:
		return coding, false
	}
	return coding, dir.number(tagStripOffsets, 0) != 0 && dir.number(tagPhotometric, 0) <= blackIsZero
}

func faxPicture(dir directory, coding fax.Coding, w, h int) (Picture, error) {
	const lowBitFirst = 2
	offsets, lengths := dir.numbers(tagStripOffsets), dir.numbers(tagStripLengths)
	rows := min(dir.number(tagRowsPerStrip, h), h)
	if rows == 0 || len(offsets) != (h+rows-1)/rows || len(lengths) != len(offsets) {
		return Picture{}, undecodable("TIFF", errors.New("its strips do not make up the page"))
	}
	pixels, damaged, total := image.NewGray(image.Rect(0, 0, w, h)), false, 0
	for i, offset := range offsets {
		if total += lengths[i]; offset+lengths[i] > len(dir.file) || total > len(dir.file) {
			return Picture{}, undecodable("TIFF", errors.New("it is cut short"))
		}
		strip := dir.file[offset : offset+lengths[i]]
		if dir.number(tagFillOrder, 1) == lowBitFirst {
			strip = slices.Clone(strip)
			for j, b := range strip {
				strip[j] = bits.Reverse8(b)
			}
		}
		band := pixels.SubImage(image.Rect(0, i*rows, w, (i+1)*rows)).(*image.Gray)
		damaged = fax.Decode(band, strip, coding) || damaged
	}
	picture := dir.layout().show(pixels)
	picture.Damaged = damaged
	return picture, nil
}
