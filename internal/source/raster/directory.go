package raster

import (
	"encoding/binary"
	"fmt"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/source/limit"
)

// The TIFF 6.0 tags that we read ourselves.
const (
	tagSubfileType    = 254
	tagWidth          = 256
	tagHeight         = 257
	tagCompression    = 259
	tagPhotometric    = 262
	tagFillOrder      = 266
	tagStripOffsets   = 273
	tagOrientation    = 274
	tagRowsPerStrip   = 278
	tagStripLengths   = 279
	tagXResolution    = 282
	tagYResolution    = 283
	tagT4Options      = 292
	tagResolutionUnit = 296
)

const entrySize = 12

// directory is a TIFF image file directory whose entries lie within the file.
type directory struct {
	file    []byte
	order   binary.ByteOrder
	offset  int
	entries []byte
}

// tiffOrder is nil for anything but a TIFF header.
func tiffOrder(data []byte) binary.ByteOrder {
	if len(data) < 8 {
		return nil
	}
	switch string(data[:4]) {
	case "II*\x00":
		return binary.LittleEndian
	case "MM\x00*":
		return binary.BigEndian
	}
	return nil
}

// tiffPages walks the chain of directories, leaving out thumbnails and masks.
func tiffPages(data []byte, limits limit.Limits, shed func()) ([]directory, error) {
	const reducedOrMask = 1 | 4
	order, most := tiffOrder(data), limits.OrDefault().Pages
	var pages []directory
	seen := map[int]bool{}
	for offset := int(order.Uint32(data[4:])); offset != 0; {
		dir, ok := directoryAt(data, order, offset)
		// To deliver the pages so far would be to lose the rest in silence.
		if !ok || seen[offset] {
			return nil, fault.New(fault.Damaged, "the TIFF's list of pages is cut short or loops after %d pages; copy or scan it again", len(pages))
		}
		if len(pages) == 0 || dir.number(tagSubfileType, 0)&reducedOrMask == 0 {
			pages = append(pages, dir)
		}
		if len(pages) > most {
			return nil, limit.Exceeded(fmt.Sprintf("it has at least %d pages", len(pages)), most, "--max-pages")
		}
		seen[offset] = true
		offset = int(order.Uint32(data[offset+2+len(dir.entries):]))
		shed()
	}
	if len(pages) == 0 {
		return nil, fault.New(fault.Damaged, "the TIFF has no pages; copy or scan it again")
	}
	return pages, nil
}

func directoryAt(data []byte, order binary.ByteOrder, offset int) (directory, bool) {
	if offset < 8 || offset+2 > len(data) {
		return directory{}, false
	}
	end := offset + 2 + entrySize*int(order.Uint16(data[offset:]))
	if end+4 > len(data) {
		return directory{}, false
	}
	return directory{data, order, offset, data[offset+2 : end]}, true
}

// field gives a tag's values as bytes, with the size of one: 2 for SHORT, 4 for
// LONG and 8 for RATIONAL.
func (d directory) field(tag uint16) (values []byte, size int) {
	sizes := [...]int{3: 2, 4: 4, 5: 8}
	for entry := d.entries; len(entry) > 0; entry = entry[entrySize:] {
		kind := int(d.order.Uint16(entry[2:]))
		if d.order.Uint16(entry) != tag || kind >= len(sizes) || sizes[kind] == 0 {
			continue
		}
		length, at := sizes[kind]*int(d.order.Uint32(entry[4:])), int(d.order.Uint32(entry[8:]))
		if length <= 4 {
			return entry[8 : 8+length], sizes[kind]
		}
		if at+length <= len(d.file) {
			return d.file[at : at+length], sizes[kind]
		}
	}
	return nil, 0
}

func (d directory) numbers(tag uint16) []int {
	var out []int
	for values, size := d.field(tag); len(values) > 0; values = values[size:] {
		out = append(out, d.integer(values, size))
	}
	return out
}

func (d directory) number(tag uint16, absent int) int {
	if values, size := d.field(tag); len(values) > 0 {
		return d.integer(values, size)
	}
	return absent
}

func (d directory) integer(value []byte, size int) int {
	if size == 2 {
		return int(d.order.Uint16(value))
	}
	return int(d.order.Uint32(value))
}

func (d directory) ratio(tag uint16) float64 {
	values, size := d.field(tag)
	if size != 8 || len(values) == 0 || d.order.Uint32(values[4:]) == 0 {
		return 0
	}
	return float64(d.order.Uint32(values)) / float64(d.order.Uint32(values[4:]))
}

func (d directory) layout() layout {
	const inch, centimetre = 2, 3
	perInch := 1.0
	if d.number(tagResolutionUnit, inch) == centimetre {
		perInch = cmPerInch
	}
	return layout{
		dpiX:        d.ratio(tagXResolution) * perInch,
		dpiY:        d.ratio(tagYResolution) * perInch,
		orientation: Orientation(d.number(tagOrientation, 1)),
	}
}
