// Package luma decodes the lightness of a JPEG, and passes over its colour. It is for a quick look
// at a picture in pure Go, at which image/jpeg would spend most of the time of a page of text.
//
// It takes the usual kind of file only: sequential, with Huffman codes, in grey or YCbCr, in one scan.
// The terms are those of ITU-T T.81.
package luma

import (
	"bytes"
	"encoding/binary"
	"image"
	"slices"
)

// The markers that matter, each after a byte of 0xff.
const (
	baselineFrame, extendedFrame = 0xc0, 0xc1
	huffmanTables                = 0xc4
	firstRestart, lastRestart    = 0xd0, 0xd7
	startOfScan                  = 0xda
	quantisationTables           = 0xdb
	restartInterval              = 0xdd
	adobe                        = 0xee
)

type component struct {
	id byte
	// across and down count its blocks in a unit of the scan.
	across, down int
	steps        *[64]int
	dc, ac       *huffman
	level        int
}

type decoder struct {
	width, height int
	components    []component
	// steps holds the quantisation tables, in zigzag order, and codes those for DC and then those for AC.
	steps    [4][64]int
	codes    [8]*huffman
	interval int
	isRGB    bool
}

// Decode is not ok for a file of another kind, a damaged one, or one of more than so many pixels.
func Decode(data []byte, mostPixels int) (_ *image.Gray, ok bool) {
	var d decoder
	for data, ok = bytes.CutPrefix(data, []byte{0xff, 0xd8}); ok && len(data) >= 4 && data[0] == 0xff; {
		marker, end := data[1], 2+int(binary.BigEndian.Uint16(data[2:]))
		if end < 4 || end > len(data) {
			break
		}
		if ok, data = d.segment(marker, data[4:end]), data[end:]; ok && marker == startOfScan {
			// No block takes less than two bits.
			if pixels := d.width * d.height; pixels > min(mostPixels, 4*64*len(data)) {
				break
			}
			return d.scan(data)
		}
	}
	return nil, false
}

func (d *decoder) segment(marker byte, body []byte) (ok bool) {
	switch marker {
	case baselineFrame, extendedFrame:
		return d.readFrame(body)
	case startOfScan:
		return d.readScanHeader(body)
	case huffmanTables:
		for ok = true; ok && len(body) > 0; {
			if ok = body[0]&^0x13 == 0; ok {
				d.codes[body[0]>>2|body[0]&3], body, ok = newHuffman(body[1:])
			}
		}
		return ok
	case quantisationTables:
		for ; len(body) > 64 && int(body[0]) < len(d.steps); body = body[65:] {
			for i, step := range body[1:65] {
				d.steps[body[0]][i] = int(step)
			}
		}
		return len(body) == 0
	case restartInterval:
		if ok = len(body) == 2; ok {
			d.interval = int(binary.BigEndian.Uint16(body))
		}
		return ok
	case adobe:
		// Its twelfth byte is 0 where colours are stored as they are.
		d.isRGB = bytes.HasPrefix(body, []byte("Adobe")) && len(body) >= 12 && body[11] == 0
	}
	// The others from here on are comments, and data of applications.
	return marker >= 0xe0
}

func (d *decoder) readFrame(body []byte) bool {
	if len(body) < 6 || body[0] != 8 || body[5] != 1 && body[5] != 3 || len(body) != 6+3*int(body[5]) || d.components != nil {
		return false
	}
	d.height, d.width = int(binary.BigEndian.Uint16(body[1:])), int(binary.BigEndian.Uint16(body[3:]))
	for c := range slices.Chunk(body[6:], 3) {
		d.components = append(d.components, component{id: c[0], across: int(c[1] >> 4), down: int(c[1] & 15), steps: &d.steps[c[2]&3]})
	}
	y := &d.components[0]
	if len(d.components) == 1 {
		y.across, y.down = 1, 1
	}
	return min(d.width, d.height) > 0 && max(y.across, y.down) <= 4 && !slices.ContainsFunc(d.components, func(c component) bool {
		return min(c.across, c.down) < 1 || c.across > y.across || c.down > y.down
	})
}

func (d *decoder) readScanHeader(body []byte) bool {
	n := len(d.components)
	if n == 0 || len(body) != 4+2*n || n > 1 && (d.isRGB || d.components[0].id == 'R') {
		return false
	}
	for i := range d.components {
		c, id, tables := &d.components[i], body[1+2*i], body[2+2*i]
		if c.dc, c.ac = d.codes[tables>>4&3], d.codes[4|tables&3]; id != c.id || c.dc == nil || c.ac == nil {
			return false
		}
	}
	return true
}

func (d *decoder) scan(data []byte) (*image.Gray, bool) {
	wide, high := 8*d.components[0].across, 8*d.components[0].down
	columns, rows := (d.width+wide-1)/wide, (d.height+high-1)/high
	out := image.NewGray(image.Rect(0, 0, columns*wide, rows*high))
	var from bits
	for unit := range columns * rows {
		if unit == 0 || d.interval > 0 && unit%d.interval == 0 {
			data = from.start(data)
			for i := range d.components {
				d.components[i].level = 0
			}
		}
		if !d.readUnit(&from, out.Pix[out.PixOffset(unit%columns*wide, unit/columns*high):], out.Stride) {
			return nil, false
		}
	}
	out.Rect.Max = image.Pt(d.width, d.height)
	return out, true
}

func (d *decoder) readUnit(from *bits, to []byte, stride int) bool {
	var b block
	for i := range d.components {
		c := &d.components[i]
		for y := range c.down {
			for x := range c.across {
				flat, ok := from.read(c, &b)
				switch {
				case !ok:
					return false
				case i > 0:
				case flat:
					b.fill(to[8*(y*stride+x):], stride)
				default:
					b.draw(to[8*(y*stride+x):], stride)
					b = block{}
				}
			}
		}
	}
	return true
}
