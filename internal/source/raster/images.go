package raster

import (
	"bytes"
	"encoding/binary"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/source/limit"
)

const (
	pngMagic  = "\x89PNG\r\n\x1a\n"
	jpegMagic = "\xff\xd8\xff"
	cmPerInch = 2.54
)

// Images is a PNG, JPEG or TIFF file. It is safe for concurrent use.
type Images struct {
	data   []byte
	limits limit.Limits
	// pages is empty unless the file is a TIFF.
	pages []directory
}

// IsImage reports whether data begins like a file that [OpenImages] takes.
func IsImage(data []byte) bool {
	return bytes.HasPrefix(data, []byte(pngMagic)) || bytes.HasPrefix(data, []byte(jpegMagic)) || tiffOrder(data) != nil
}

// OpenImages finds the pages of an image file, and decodes none of them. It calls shed
// after each, for a mapped file to hand back what was touched.
func OpenImages(data []byte, limits limit.Limits, shed func()) (*Images, error) {
	file := &Images{data: data, limits: limits}
	var err error
	if tiffOrder(data) != nil {
		file.pages, err = tiffPages(data, limits, shed)
	}
	return file, err
}

// Count is the number of pages.
func (f *Images) Count() int { return max(len(f.pages), 1) }

// Page decodes a page, counted from 1.
func (f *Images) Page(number int) (Picture, error) {
	switch {
	case len(f.pages) > 0:
		return tiffPicture(f.pages[number-1], f.limits)
	case bytes.HasPrefix(f.data, []byte(pngMagic)):
		pixels, err := decodePNG(f.data, f.limits)
		if err != nil {
			return Picture{}, err
		}
		return pngLayout(f.data).show(pixels), nil
	}
	pixels, damaged, err := JPEG(f.data, f.limits)
	if err != nil {
		return Picture{}, err
	}
	picture := jpegLayout(f.data).show(pixels)
	picture.Damaged = damaged
	return picture, nil
}

func undecodable(format string, cause error) error {
	return fault.New(fault.Damaged, "the %s image cannot be decoded (%v); save or scan it again", format, cause)
}

func pngLayout(data []byte) layout {
	var l layout
	for rest := data[len(pngMagic):]; len(rest) >= 12; {
		length := int(binary.BigEndian.Uint32(rest))
		if length > len(rest)-12 {
			break
		}
		switch body := rest[8 : 8+length]; string(rest[4:8]) {
		case "pHYs":
			// The unit is the metre, which cannot hold a whole dpi exactly.
			if length == 9 && body[8] == 1 {
				l.dpiX = float64(pixels(float64(binary.BigEndian.Uint32(body)) * cmPerInch / 100))
				l.dpiY = float64(pixels(float64(binary.BigEndian.Uint32(body[4:])) * cmPerInch / 100))
			}
		case "eXIf":
			l.orientation = exifLayout(body).orientation
		}
		rest = rest[12+length:]
	}
	return l
}

func jpegLayout(data []byte) layout {
	const app0, app1, startOfScan = 0xe0, 0xe1, 0xda
	var l layout
	for rest := data[2:]; len(rest) >= 4 && rest[0] == 0xff && rest[1] != startOfScan; {
		if rest[1] == 0xff {
			rest = rest[1:]
			continue
		}
		length := int(binary.BigEndian.Uint16(rest[2:]))
		if length < 2 || length > len(rest)-2 {
			break
		}
		body := rest[4 : 2+length]
		if jfif, ok := bytes.CutPrefix(body, []byte("JFIF\x00")); ok && rest[1] == app0 && len(jfif) >= 7 {
			perInch := map[byte]float64{1: 1, 2: cmPerInch}[jfif[2]]
			l.dpiX = perInch * float64(binary.BigEndian.Uint16(jfif[3:]))
			l.dpiY = perInch * float64(binary.BigEndian.Uint16(jfif[5:]))
		}
		if exif, ok := bytes.CutPrefix(body, []byte("Exif\x00\x00")); ok && rest[1] == app1 {
			stated := exifLayout(exif)
			if l.orientation = stated.orientation; l.dpiX == 0 {
				l = stated
			}
		}
		rest = rest[2+length:]
	}
	return l
}

// exifLayout reads EXIF data, which is a TIFF file without pixels.
func exifLayout(exif []byte) layout {
	order := tiffOrder(exif)
	if order == nil {
		return layout{}
	}
	dir, ok := directoryAt(exif, order, int(order.Uint32(exif[4:])))
	if !ok {
		return layout{}
	}
	return dir.layout()
}
