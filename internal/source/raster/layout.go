package raster

import (
	"bytes"
	"encoding/binary"
	"iter"

	"github.com/crossfoot/crossfoot/internal/source/bitmap"
)

const cmPerInch = 2.54

// layout is what a file says of how to show its pixels.
type layout struct {
	dpiX, dpiY  float64
	orientation Orientation
}

func (l layout) show(b bitmap.Bitmap) Picture {
	// Some writers put 1 or an aspect ratio where the resolution belongs.
	if usable := min(l.dpiX, l.dpiY) >= 20 && max(l.dpiX, l.dpiY) <= 20_000; !usable {
		l.dpiX, l.dpiY = assumedDPI, assumedDPI
	}
	size := b.Pixels.Rect.Size()
	p := Picture{
		Bitmap: l.orientation.Apply(b),
		Width:  float64(size.X) * pointsPerInch / l.dpiX,
		Height: float64(size.Y) * pointsPerInch / l.dpiY,
	}
	if swap, _, _ := l.orientation.steps(); swap {
		p.Width, p.Height = p.Height, p.Width
	}
	return p
}

// perMetre rounds, since dots per metre cannot hold a whole dpi exactly.
func perMetre(dots uint32) float64 { return float64(pixels(float64(dots) * cmPerInch / 100)) }

func bmpLayout(data []byte) layout {
	const headerLength, resolution, oldestHeader = 14, 38, 12
	if len(data) < resolution+8 || data[headerLength] == oldestHeader {
		return layout{}
	}
	return layout{dpiX: perMetre(binary.LittleEndian.Uint32(data[resolution:])), dpiY: perMetre(binary.LittleEndian.Uint32(data[resolution+4:]))}
}

func pngChunks(data []byte) iter.Seq2[string, []byte] {
	const signature = 8
	return func(yield func(string, []byte) bool) {
		for rest := data[min(signature, len(data)):]; len(rest) >= 12; {
			length := int(binary.BigEndian.Uint32(rest))
			if length > len(rest)-12 || !yield(string(rest[4:8]), rest[8:8+length]) {
				return
			}
			rest = rest[12+length:]
		}
	}
}

func pngLayout(data []byte) layout {
	var l layout
	for kind, body := range pngChunks(data) {
		switch kind {
		case "pHYs":
			if len(body) == 9 && body[8] == 1 {
				l.dpiX, l.dpiY = perMetre(binary.BigEndian.Uint32(body)), perMetre(binary.BigEndian.Uint32(body[4:]))
			}
		case "eXIf":
			l.orientation = exifLayout(body).orientation
		}
	}
	return l
}

func jpegLayout(data []byte) layout {
	const app0, app1 = 0xe0, 0xe1
	var l layout
	for kind, body := range segments(data) {
		if jfif, ok := bytes.CutPrefix(body, []byte("JFIF\x00")); ok && kind == app0 && len(jfif) >= 7 {
			perInch := map[byte]float64{1: 1, 2: cmPerInch}[jfif[2]]
			l.dpiX = perInch * float64(binary.BigEndian.Uint16(jfif[3:]))
			l.dpiY = perInch * float64(binary.BigEndian.Uint16(jfif[5:]))
		}
		if exif, ok := bytes.CutPrefix(body, []byte("Exif\x00\x00")); ok && kind == app1 {
			stated := exifLayout(exif)
			if l.orientation = stated.orientation; l.dpiX == 0 {
				l = stated
			}
		}
	}
	return l
}

// exifLayout reads the first directory of EXIF data. That is a TIFF without pixels, which libtiff refuses.
func exifLayout(exif []byte) (l layout) {
	const orientation, xResolution, yResolution, unit, centimetre, entrySize = 274, 282, 283, 296, 3, 12
	var order binary.ByteOrder = binary.BigEndian
	if bytes.HasPrefix(exif, []byte("II")) {
		order = binary.LittleEndian
	}
	// What lies outside the data reads as zeros.
	from := func(at uint32) []byte {
		var field [entrySize]byte
		copy(field[:], exif[min(int(at), len(exif)):])
		return field[:]
	}
	ratio := func(entry []byte) float64 {
		terms := from(order.Uint32(entry[8:]))
		return float64(order.Uint32(terms)) / float64(max(order.Uint32(terms[4:]), 1))
	}
	directory, perInch := order.Uint32(from(4)), 1.0
	for i := range uint32(order.Uint16(from(directory))) {
		switch entry := from(directory + 2 + i*entrySize); order.Uint16(entry) {
		case orientation:
			l.orientation = Orientation(order.Uint16(entry[8:]))
		case xResolution:
			l.dpiX = ratio(entry)
		case yResolution:
			l.dpiY = ratio(entry)
		case unit:
			if order.Uint16(entry[8:]) == centimetre {
				perInch = cmPerInch
			}
		}
	}
	l.dpiX, l.dpiY = l.dpiX*perInch, l.dpiY*perInch
	return l
}
