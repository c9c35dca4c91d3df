package vision

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/vision/ink"
	"github.com/crossfoot/crossfoot/vision/internal/cv"
)

// findings are what a first, rough look at a page shows.
type findings struct {
	size image.Point
	// glyphs are the boxes of the blobs that are about as large as letters.
	glyphs []image.Rectangle
	// sideways says that the lines of type run up or down.
	sideways bool
	// digit is the height of a digit in pixels.
	digit float64
	// blobs counts all that are no specks.
	blobs int
}

func survey(grey *image.Gray) findings {
	size := grey.Rect.Size()
	longer := max(size.X, size.Y)
	f := findings{size: size, digit: max(float64(longer)/110, 8)}
	blobs := ink.Blobs(roughMask(grey))
	var sized []*ink.Blob
	for _, b := range blobs {
		long, short := max(b.Box.Dx(), b.Box.Dy()), min(b.Box.Dx(), b.Box.Dy())
		if long >= 6 && b.Area >= 12 && long <= max(longer/12, 80) && long <= 12*short {
			sized = append(sized, b)
		}
	}
	if len(sized) == 0 {
		return f
	}
	// A blob's shorter side says how large the type is whichever way it runs.
	rough := quantile(sized, 0.6, func(r image.Rectangle) int { return min(r.Dx(), r.Dy()) })
	sized = slices.DeleteFunc(sized, func(b *ink.Blob) bool {
		return float64(max(b.Box.Dx(), b.Box.Dy())) < 0.7*rough || float64(min(b.Box.Dx(), b.Box.Dy())) > 4*rough
	})
	f.blobs, f.sideways = len(sized), runsDown(sized, rough)
	height := image.Rectangle.Dy
	if f.sideways {
		height = image.Rectangle.Dx
	}
	f.digit = max(quantile(sized, 0.8, height), 6)
	if small := smallType(blobs, sized, f.digit, height); small > 0 {
		f.digit = 1.6 * small
	}
	for _, b := range sized {
		if h := float64(height(b.Box)); h > 0.45*f.digit && h < 1.45*f.digit {
			f.glyphs = append(f.glyphs, b.Box)
		}
	}
	return f
}

// roughMask marks what is clearly darker than its surroundings.
func roughMask(grey *image.Gray) *image.Gray {
	const by = 4
	w, h := grey.Rect.Dx(), grey.Rect.Dy()
	window := max(float64(max(w, h))/by/80, 7)
	mask := cv.Resize(cv.Close(cv.Shrink(grey, by), window, window), w, h)
	for i, paper := range mask.Pix {
		mask.Pix[i] = 0
		if v := int(grey.Pix[i]); v*100 < int(paper)*70 && v < int(paper)-20 {
			mask.Pix[i] = 255
		}
	}
	return mask
}

// quantile weighs blobs by their ink, so that a halftone's many dots count for
// little, but only up to a point, so that a headline does too.
func quantile(blobs []*ink.Blob, share float64, measure func(image.Rectangle) int) float64 {
	sorted := slices.Clone(blobs)
	slices.SortFunc(sorted, func(a, b *ink.Blob) int { return cmp.Compare(measure(a.Box), measure(b.Box)) })
	total := 0
	for _, b := range sorted {
		total += min(b.Area, 120)
	}
	seen := 0
	for _, b := range sorted {
		if seen += min(b.Area, 120); float64(seen) >= share*float64(total) {
			return float64(measure(b.Box))
		}
	}
	return 0
}

// runsDown goes by where each glyph's nearest neighbour lies. A glyph with none,
// such as a lone digit, is taken to be taller than it is wide.
func runsDown(blobs []*ink.Blob, rough float64) bool {
	index, down := ink.NewIndex(blobs, int(3*rough)), 0.0
	for _, b := range blobs {
		across, along := index.Gaps(b, int(0.8*rough)+1)
		switch {
		case along < across:
			down++
		case across < along:
			down--
		case b.Box.Dx() > b.Box.Dy():
			down += 0.3
		default:
			down -= 0.3
		}
	}
	return down > 0
}

// smallType gives the height of type that is less than half as large as the page's
// usual, and would be taken for specks, or 0. Its letters stand beside one another,
// and the scraps of broken letters beside whole ones.
func smallType(blobs, sized []*ink.Blob, digit float64, height func(image.Rectangle) int) float64 {
	const fewest = 50
	var small, large []*ink.Blob
	for _, b := range blobs {
		h, w := height(b.Box), height(ink.Transposed(b.Box))
		if h >= 8 && float64(h) < 0.5*digit && w <= h && 3*w >= h && b.Solidity() < 0.75 {
			small = append(small, b)
		}
	}
	if len(small) < fewest {
		return 0
	}
	large = slices.DeleteFunc(slices.Clone(sized), func(b *ink.Blob) bool { return float64(height(b.Box)) < 0.55*digit })
	alike, others := ink.NewIndex(small, int(digit)), ink.NewIndex(large, int(3*digit))
	small = slices.DeleteFunc(slices.Clone(small), func(b *ink.Blob) bool {
		return math.IsInf(math.Min(alike.Gaps(b, height(b.Box)/3)), 1) || others.Any(b.Box.Inset(-int(digit/2)))
	})
	if len(small) < fewest {
		return 0
	}
	return quantile(small, 0.8, height)
}
