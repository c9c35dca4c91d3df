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

	tiles cv.Tiles
	// mask is what is clearly ink.
	mask *image.Gray

	// The rest is known only after [findings.lookCloser].
	surround surround
	outline  []point
	// rules are points along the long, thin lines.
	rules [][]point
}

// lookCloser sets the surround aside, and traces the rules.
func (f findings) lookCloser(opts Options) findings {
	f.surround, f.outline = f.findSurround()
	before := len(f.glyphs)
	if f.glyphs = slices.DeleteFunc(f.glyphs, f.surround.holds); 4*len(f.glyphs) < 3*before {
		// A cloth's weave had a say in the size of the type.
		f = f.measured(slices.DeleteFunc(ink.Blobs(f.mask), func(b *ink.Blob) bool { return f.surround.holds(b.Box) }))
	}
	if opts.Upright {
		return f
	}
	for _, rule := range slices.Concat(traceRules(f.mask, false, f.digit), traceRules(f.mask, true, f.digit)) {
		f.rules = append(f.rules, slices.DeleteFunc(rule, func(p point) bool { return f.surround.holds(image.Rect(int(p.x), int(p.y), int(p.x), int(p.y))) }))
	}
	return f
}

func survey(grey *image.Gray) findings {
	size := grey.Rect.Size()
	longer := max(size.X, size.Y)
	f := findings{size: size, digit: max(float64(longer)/110, 8)}
	f.tiles = cv.Tile(grey, min(max(longer/600, 3), 10))
	f.mask = roughMask(grey, f.tiles)
	return f.measured(ink.Blobs(f.mask))
}

// measured finds the size and the direction of the type among some blobs.
func (f findings) measured(blobs []*ink.Blob) findings {
	longer := max(f.size.X, f.size.Y)
	f.glyphs = nil
	// A small picture has small type, and few specks.
	least := min(max(longer/200, 4), 6)
	var sized []*ink.Blob
	for _, b := range blobs {
		long, short := max(b.Box.Dx(), b.Box.Dy()), min(b.Box.Dx(), b.Box.Dy())
		if long >= least && 3*b.Area >= least*least && long <= max(longer/12, 80) && long <= 12*short {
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
	if lying, ok := stemsLie(sized, longer); ok {
		f.sideways = lying
	}
	height := image.Rectangle.Dy
	if f.sideways {
		height = image.Rectangle.Dx
	}
	f.digit = max(quantile(sized, 0.8, height), 5)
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

// roughMask marks what is clearly darker than its surroundings, which on a pale page takes less.
func roughMask(grey *image.Gray, tiles cv.Tiles) *image.Gray {
	window := max(float64(max(grey.Rect.Dx(), grey.Rect.Dy()))/80, 28) / float64(tiles.By)
	limits := cv.Close(tiles.Mean, window, window)
	depths := histogram(cv.Darkness(cv.Crop(limits, limits.Rect), tiles.Least, cv.Filled(1, 1, 40), 1, 0).Pix, 1)
	clear(depths[:40])
	depth := min(max(levelAt(depths, 0.75)*55/100, 36), 77)
	for i, paper := range limits.Pix {
		limits.Pix[i] = uint8(max(int(paper)-max(int(paper)*depth/255, 20), 0))
	}
	return cv.Below(grey, limits, tiles.By)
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

// runsDown goes by words, so that a few long headings on their side do not outvote a table's
// figures. A word is glyphs that are each other's nearest neighbours, or that have run
// together. A glyph with no neighbour, such as a lone digit, is taken to be taller than it is wide.
func runsDown(blobs []*ink.Blob, rough float64) bool {
	down := 0.0
	for _, word := range ink.Words(blobs, rough) {
		box := ink.Bounds(word)
		long, short := float64(max(box.Dx(), box.Dy())), float64(min(box.Dx(), box.Dy()))
		vote := -0.5
		switch {
		case short > 4*rough:
			vote = 0
		case len(word) > 1 && long < 1.45*short || len(word) == 1 && long < 1.1*short:
			// Two digits are about as wide as they are high, so the glyphs' own shape must tell.
			for _, b := range word {
				down += 0.5 * float64(cmp.Compare(b.Box.Dx(), b.Box.Dy())) / float64(len(word))
			}
			vote = 0
		case len(word) > 1 || ink.IsWord(word[0], rough):
			vote = min(long/short, 3) / 2
		}
		down += vote * float64(cmp.Compare(box.Dy(), box.Dx()))
	}
	return down > 0
}

// stemsLie is ok for print so faint that its letters have fallen apart into stems, which make
// no words but all run one way. On a coarse picture such bars are words of tiny type.
func stemsLie(blobs []*ink.Blob, longer int) (lying, ok bool) {
	const coarsest = 2000
	if longer < coarsest {
		return false, false
	}
	var across, down int
	index := ink.NewIndex(blobs, longer/40)
	for _, b := range blobs {
		w, h := b.Box.Dx(), b.Box.Dy()
		if max(w, h) > longer/80 || 2*max(w, h) <= 5*min(w, h) {
			continue
		}
		// Stems stand side by side, and the dashes of a typed rule end to end.
		switch beside, below := index.Gaps(b, max(w, h)/2); {
		case h > w && beside < below && 4*len(b.Runs) < 5*h:
			down++
		case w > h && below < beside && 4*len(b.Transposed().Runs) < 5*w:
			across++
		}
	}
	return across > down, 4*max(across, down) > len(blobs) && max(across, down) > 10*min(across, down)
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
