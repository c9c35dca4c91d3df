package luma

import "encoding/binary"

// block holds the coefficients of 8 by 8 pixels, row by row.
type block [64]int

// zigzag gives the place in a block of each coefficient, in the order in which they are stored.
var zigzag = [64]uint8{
	0, 1, 8, 16, 9, 2, 3, 10, 17, 24, 32, 25, 18, 11, 4, 5, 12, 19, 26, 33, 40, 48, 41, 34, 27, 20, 13, 6, 7, 14, 21, 28,
	35, 42, 49, 56, 57, 50, 43, 36, 29, 22, 15, 23, 30, 37, 44, 51, 58, 59, 52, 45, 38, 31, 39, 46, 53, 60, 61, 54, 47, 55, 62, 63,
}

func grey(value int) byte { return byte(min(max(value+128, 0), 255)) }

// fill paints a flat block.
func (b *block) fill(to []byte, stride int) {
	row := uint64(grey((b[0]+4)>>3)) * 0x0101010101010101
	for y := range 8 {
		binary.LittleEndian.PutUint64(to[y*stride:], row)
	}
}

// draw paints a block by the inverse cosine transform.
func (b *block) draw(to []byte, stride int) {
	const bits = 2 * fraction
	var columns [8][8]int
	for x := range 8 {
		if b[x]|b[8+x]|b[16+x]|b[24+x]|b[32+x]|b[40+x]|b[48+x]|b[56+x] != 0 {
			inverse(&columns[x], b[x], b[8+x], b[16+x], b[24+x], b[32+x], b[40+x], b[48+x], b[56+x])
		}
	}
	var row [8]int
	for y := range 8 {
		inverse(&row, columns[0][y], columns[1][y], columns[2][y], columns[3][y], columns[4][y], columns[5][y], columns[6][y], columns[7][y])
		pixels := (*[8]byte)(to[y*stride:])
		for x, value := range row {
			pixels[x] = grey((value + 1<<(bits-1)) >> bits)
		}
	}
}

// fraction is the number of bits by which inverse scales its result.
const fraction = 12

func inverse(out *[8]int, x0, x1, x2, x3, x4, x5, x6, x7 int) {
	// These are half the cosines of so many sixteenths of π.
	const c1, c2, c3, c4, c5, c6, c7 = 2009, 1892, 1703, 1448, 1138, 784, 400
	sum, difference, high, low := c4*(x0+x4), c4*(x0-x4), c2*x2+c6*x6, c6*x2-c2*x6
	even, odd := sum+high, c1*x1+c3*x3+c5*x5+c7*x7
	out[0], out[7] = even+odd, even-odd
	even, odd = difference+low, c3*x1-c7*x3-c1*x5-c5*x7
	out[1], out[6] = even+odd, even-odd
	even, odd = difference-low, c5*x1-c1*x3+c7*x5+c3*x7
	out[2], out[5] = even+odd, even-odd
	even, odd = sum-high, c7*x1-c5*x3+c3*x5-c1*x7
	out[3], out[4] = even+odd, even-odd
}
