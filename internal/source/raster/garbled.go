package raster

import (
	"image"
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/page"
)

// JPEG and JBIG2 have no checksum, and a decoder that meets a wrong byte often goes on to
// the end without a word. This file knows such damage by what it leaves in the pixels.

// hasSeam is true of a JPEG whose lightness jumps at some block and stays so. The jump runs
// along the top of that block's row to the right, and along its foot to the left.
func hasSeam(img *image.Gray) bool {
	const block = 8
	columns := img.Rect.Dx() / block
	if columns < 32 {
		return false
	}
	var borders [][]border
	for y := block; y+block/2 <= img.Rect.Dy(); y += block {
		foot := make([]border, columns)
		for i := range foot {
			foot[i] = borderAt(img.Pix[(y-block/2)*img.Stride+i*block+block/2:], img.Stride)
		}
		// Where colour is coded at half the resolution, a row of blocks is twice as high.
		for _, top := range borders[max(len(borders)-2, 0):] {
			if isStaircase(top, foot, darker) || isStaircase(top, foot, lighter) {
				return true
			}
		}
		borders = append(borders, foot)
	}
	return false
}

// border is how the grey changes from one block to that below.
type border uint8

const (
	level border = iota
	darker
	lighter
	// inked borders tell nothing.
	inked
)

// borderAt looks at a column of eight pixels, four on each side, which is more than a rule is thick.
func borderAt(pixels []byte, stride int) border {
	const leastJump = 6
	at := func(i int) int { return int(pixels[i*stride]) }
	jump, unrest := at(4)-at(3), 0
	for _, i := range [...]int{0, 1, 2, 4, 5, 6} {
		unrest = max(unrest, at(i+1)-at(i), at(i)-at(i+1))
	}
	switch {
	case 2*unrest >= max(jump, -jump, leastJump):
		return inked
	case jump <= -leastJump:
		return darker
	case jump >= leastJump:
		return lighter
	}
	return level
}

// isStaircase asks for a jump in foot up to some column, in top from there on, and little else.
func isStaircase(top, foot []border, jump border) bool {
	// Jumps that fit are counted for each part, and borders that do not for both.
	left, right, misfits := 0, 0, 0
	for i := range top {
		right += count(top[i] == jump)
		misfits += count(top[i] == level) + count(foot[i] == jump)
	}
	for i := range top {
		left, right = left+count(foot[i] == jump), right-count(top[i] == jump)
		misfits += count(top[i] == jump) + count(foot[i] == level) - count(top[i] == level) - count(foot[i] == jump)
		if fits := left + right; min(left, right) >= 4 && 3*fits >= len(top) && 5*misfits <= fits {
			return true
		}
	}
	return false
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// edge is how many pixels along an image's border may be mixed with its ground.
const edge = 2

// within gives the pixels in a box of points, less a margin.
func (p Picture) within(box page.Box, margin int) *image.Gray {
	x, y := float64(p.Pixels.Rect.Dx())/p.Width, float64(p.Pixels.Rect.Dy())/p.Height
	r := image.Rect(int(math.Ceil(box.X0*x)), int(math.Ceil(box.Top*y)), int(box.X1*x), int(box.Bottom*y))
	return p.Pixels.SubImage(r.Inset(margin)).(*image.Gray)
}

// IsFlat is true of a box that has one grey throughout.
func (p Picture) IsFlat(box page.Box) bool { return !hasContrast(p.within(box, edge), 1) }

// IsBlank is true of a box with too little contrast for print.
func (p Picture) IsBlank(box page.Box) bool {
	const faintestPrint = 16
	return !hasContrast(p.within(box, 0), faintestPrint)
}

// hasContrast is true where the greys span so much, and of no pixels at all.
func hasContrast(img *image.Gray, least byte) bool {
	if img.Rect.Empty() {
		return true
	}
	darkest, lightest := img.Pix[0], img.Pix[0]
	for y := 0; y < img.Rect.Dy() && lightest-darkest < least; y++ {
		row := img.Pix[y*img.Stride:][:img.Rect.Dx()]
		darkest, lightest = min(darkest, slices.Min(row)), max(lightest, slices.Max(row))
	}
	return lightest-darkest >= least
}

// WipeStatic whitens the bands of random dots that cross a box from edge to edge, either
// way, and says whether there were any. To read them would take minutes.
func (p Picture) WipeStatic(box page.Box) bool {
	img := p.within(box, edge)
	w, h := img.Rect.Dx(), img.Rect.Dy()
	return wipeStatic(img.Pix, h, w, img.Stride, 1) || wipeStatic(img.Pix, w, h, 1, img.Stride)
}

func wipeStatic(pixels []byte, lines, length, lineStep, step int) bool {
	const shortest, fewestLines = 800, 24
	var noisy []int
	for line := 0; line < lines && length >= shortest; line++ {
		if isStatic(pixels[line*lineStep:], length, step) {
			noisy = append(noisy, line)
		}
	}
	if len(noisy) < fewestLines {
		return false
	}
	for _, line := range noisy {
		for i := range length {
			pixels[line*lineStep+i*step] = 255
		}
	}
	return true
}

// isStatic is true of a line that flickers all along, margins included.
func isStatic(line []byte, length, step int) bool {
	const stretches = 16
	size := length / stretches
	for stretch := range stretches {
		changes := 0
		for i := stretch*size + 1; i < (stretch+1)*size; i++ {
			changes += int((line[i*step] ^ line[(i-1)*step]) >> 7)
		}
		if 8*changes < size {
			return false
		}
	}
	return true
}
