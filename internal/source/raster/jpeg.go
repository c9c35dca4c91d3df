package raster

import (
	"bytes"
	"encoding/binary"
	"iter"
	"slices"

	"github.com/crossfoot/crossfoot/internal/source/bitmap"
	"github.com/crossfoot/crossfoot/internal/source/filetype"
	"github.com/crossfoot/crossfoot/internal/source/limit"
)

// JPEG decodes a JPEG as it is stored.
func JPEG(data []byte, limits limit.Limits) (bitmap.Bitmap, error) {
	b, _, err := codecOf(filetype.JPEG, withHeight(data), 0).decode(limits)
	b.Damaged = b.Damaged || err == nil && hasSeam(b.Pixels)
	return b, err
}

// segments yields the marker and the body of each segment before the first scan.
func segments(data []byte) iter.Seq2[byte, []byte] {
	const startOfScan = 0xda
	return func(yield func(byte, []byte) bool) {
		for rest := data[min(2, len(data)):]; len(rest) >= 4 && rest[0] == 0xff && rest[1] != startOfScan; {
			if rest[1] == 0xff {
				rest = rest[1:]
				continue
			}
			length := int(binary.BigEndian.Uint16(rest[2:]))
			if length < 2 || length > len(rest)-2 || !yield(rest[1], rest[4:2+length]) {
				return
			}
			rest = rest[2+length:]
		}
	}
}

// withHeight mends the file of a sheet feeder, which learns the height when the sheet has gone
// through and states it in a DNL segment at the end. libjpeg goes by the header alone.
func withHeight(data []byte) []byte {
	const marker, reach = "\xff\xdc\x00\x04", 64
	tail := data[max(len(data)-reach, 0):]
	_, height, found := bytes.Cut(tail, []byte(marker))
	if !found || len(height) < 2 {
		return data
	}
	data = slices.Clone(data)
	for kind, body := range segments(data) {
		if isFrame := kind >= 0xc0 && kind <= 0xc2; isFrame && len(body) >= 3 {
			copy(body[1:3], height)
		}
	}
	return data
}
