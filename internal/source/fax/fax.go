// Package fax decodes CCITT Group 3 and Group 4 data straight to grey pixels.
//
// It works on runs and never on single pixels, takes two-dimensional Group 3, and
// says when data is damaged, which a viewer would draw without a word.
package fax

import (
	"image"
	"math/bits"
)

// Coding says how rows are coded, in the terms of PDF's CCITTFaxDecode.
type Coding struct {
	// K is negative for Group 4, 0 for one-dimensional Group 3, and positive for mixed.
	K int
	// Columns is the length of a coded row, which may differ from the image's width.
	Columns int
	// Aligned rows begin on a byte boundary.
	Aligned bool
	// White and Black are the greys that runs of each colour are drawn in.
	White, Black byte
}

// Decode fills dst. If the data is damaged, the rows that are lost are white.
func Decode(dst *image.Gray, data []byte, c Coding) (damaged bool) {
	d := decoder{Coding: c, bitStream: bitStream{data: data}, tables: runTables()}
	d.marked = c.K >= 0 && d.atEndOfLine()
	width := dst.Rect.Dx()
	white, black := filled(width, c.White), filled(width, c.Black)
	ended := false
	for y := range dst.Rect.Dy() {
		row := dst.Pix[y*dst.Stride:][:width]
		copy(row, white)
		if ended {
			continue
		}
		switch d.nextRow() {
		case rowRead:
			for i := 0; i+1 < len(d.row) && d.row[i] < width; i += 2 {
				copy(row[d.row[i]:min(d.row[i+1], width)], black)
			}
		case pageEnded:
			ended = true
		case rowBroken:
			damaged, ended = true, !d.marked || !d.findEndOfLine()
		}
	}
	return damaged || !ended && d.hasMoreRows()
}

func filled(n int, grey byte) []byte {
	row := make([]byte, n)
	for i := range row {
		row[i] = grey
	}
	return row
}

type decoder struct {
	Coding
	bitStream
	tables *[2][1 << longestCode]runCode
	// marked rows are parted by end-of-line codes, so that an error costs only a few.
	marked bool
	// row and above list where the colour changes, first to black.
	row, above []int
}

type rowOutcome int

const (
	rowRead rowOutcome = iota
	rowBroken
	pageEnded
)

func (d *decoder) nextRow() rowOutcome {
	if d.Aligned && !d.marked {
		d.align()
	}
	marked := d.skipEndOfLine()
	relative := d.K < 0 || d.K > 0 && d.take(1) == 0
	// Two codes in a row end a page in every coding.
	if marked && d.atEndOfLine() && d.at > firstRowWithin {
		return pageEnded
	}
	for d.K >= 0 && d.skipEndOfLine() {
		relative = d.K > 0 && d.take(1) == 0
	}
	d.row, d.above = d.above[:0], append(d.row, d.Columns, d.Columns, d.Columns)
	from := d.at
	if (relative && d.relativeRow() || !relative && d.plainRow()) && d.left() >= 0 {
		return rowRead
	}
	// The search for the next row must not start within its end-of-line code.
	d.row, d.at = d.row[:0], from
	return rowBroken
}

// firstRowWithin is the length of an end-of-line code with its fill and its tag.
// Some fax machines send several before the first row.
const firstRowWithin = 17

// hasMoreRows is true where an error made rows of nothing, or the stated height is too small.
func (d *decoder) hasMoreRows() bool {
	const slack = 64
	if d.Aligned && !d.marked {
		d.align()
	}
	if d.skipEndOfLine() && d.K > 0 {
		d.take(1)
	}
	return d.left() > slack && d.zeros() < endOfLineZeros
}

func (d *decoder) plainRow() bool {
	for x := 0; x < d.Columns; {
		run, ok := d.run(len(d.row) & 1)
		if x += run; !ok || x > d.Columns {
			return false
		}
		d.row = append(d.row, x)
	}
	return true
}

// relativeRow reads a row that is coded against the one above. The names are those of
// T.4: a0 is how far the row is known, and b1 the next change above to the other colour.
func (d *decoder) relativeRow() bool {
	b1 := 0
	for a0 := -1; a0 < d.Columns; {
		colour := len(d.row) & 1
		b1 = max(b1-2, 0)&^1 | colour
		for d.above[b1] <= a0 {
			b1 += 2
		}
		switch zeros := bits.LeadingZeros64(d.peek()); zeros {
		case 0, 1, 4, 5:
			a1 := d.above[b1] + d.shift(zeros)
			if a1 < max(a0, 0) || a1 > d.Columns {
				return false
			}
			a0, d.row = a1, append(d.row, a1)
		case 2: // Horizontal mode.
			d.take(3)
			first, ok := d.run(colour)
			second, alsoOK := d.run(colour ^ 1)
			a1 := max(a0, 0) + first
			if a0 = a1 + second; !ok || !alsoOK || a0 > d.Columns {
				return false
			}
			d.row = append(d.row, a1, a0)
		case 3: // Pass mode.
			d.take(4)
			if a0 = d.above[min(b1+1, len(d.above)-1)]; a0 == d.Columns {
				d.row = append(d.row, a0)
			}
		default:
			return false
		}
	}
	return true
}

// shift reads a code of the vertical mode: 1, 01x, 00001x or 000001x, where x is 1 for rightwards.
func (d *decoder) shift(zeros int) int {
	if zeros == 0 {
		d.at++
		return 0
	}
	return max(zeros-2, 1) * (d.take(zeros+2)&1*2 - 1)
}

func (d *decoder) run(colour int) (length int, ok bool) {
	for {
		code := d.tables[colour][d.peek()>>(64-longestCode)]
		d.at += int(code.bits)
		if length += int(code.run); code.run < makeUp {
			return length, code.bits > 0
		}
	}
}
