package vision

import (
	"bytes"
	"image"
	"slices"

	"github.com/crossfoot/crossfoot/vision/ink"
	"github.com/crossfoot/crossfoot/vision/internal/cv"
)

// darkerThan marks where a coarse picture has less than a share of the paper's light.
func darkerThan(small, paper *image.Gray, share float64) *image.Gray {
	mask, limit := cv.New(small.Rect.Dx(), small.Rect.Dy()), int(share*256)
	for i, v := range small.Pix {
		if int(v)<<8 < int(paper.Pix[i])*limit {
			mask.Pix[i] = 255
		}
	}
	return mask
}

func enlarged(r image.Rectangle) image.Rectangle {
	return image.Rectangle{r.Min.Mul(coarse), r.Max.Mul(coarse)}
}

// shadedFills finds the rectangles whose background is darker than the paper.
func shadedFills(ground, paper *image.Gray, digit float64) []ink.Fill {
	small := cv.Shrink(ground, coarse)
	var fills []ink.Fill
	for _, b := range ink.Blobs(cv.Open(darkerThan(small, paper, 0.95), 2*digit/coarse, digit/coarse)) {
		at := small.PixOffset(b.Runs[len(b.Runs)/2].X0, b.Runs[len(b.Runs)/2].Y) + b.Runs[len(b.Runs)/2].Length()/2
		if grey := float64(small.Pix[at]) / float64(paper.Pix[at]); b.Solidity() > 0.85 && grey > 0.4 {
			fills = append(fills, ink.Fill{Box: enlarged(b.Box), Grey: grey})
		}
	}
	return fills
}

// invertDarkFills rewrites the sheet so that light type on a dark fill becomes ink and
// the fill paper. Black edges and punch holes become paper too.
func invertDarkFills(sheet *ink.Sheet, grey, small, paper *image.Gray) {
	unit := sheet.Digit / coarse
	done := cv.New(small.Rect.Dx(), small.Rect.Dy())
	// Darkest first, so that a header is not taken together with the shading below it.
	for _, share := range []float64{0.4, 0.6, 0.8} {
		mask := darkerThan(small, paper, share)
		for i, v := range done.Pix {
			mask.Pix[i] &^= v
		}
		if len(ink.Blobs(cv.Open(mask, 1.5*unit, 0.3*unit))) == 0 {
			continue
		}
		for _, b := range ink.Blobs(cv.Open(cv.Close(mask, 0.9*unit, 0.45*unit), 2.5*unit, 1.35*unit)) {
			// Bold type leaves holes in its fill.
			b.FillHoles(int(4*unit), int(1.6*unit))
			if b = betweenEdges(b, mask); b == nil {
				continue
			}
			white := int(paper.GrayAt(b.Runs[0].X0, b.Runs[0].Y).Y)
			fill, lit := fillOf(b, grey, white, share)
			large := float64(b.Box.Dx()) > 14*unit || float64(b.Box.Dy()) > 4*unit
			if !lit && (!large || fill*5 > white*2) {
				continue
			}
			invert(sheet.Dark, grey, b, fill, white)
			b.Paint(done, image.Point{}, 1, 255)
			sheet.Blacks = append(sheet.Blacks, b.Enlarged(coarse))
			if lit && b.Solidity() > 0.8 {
				sheet.Fills = append(sheet.Fills, ink.Fill{Box: enlarged(b.Box), Grey: float64(fill) / float64(white)})
			} else if !lit {
				sheet.Blots = append(sheet.Blots, sheet.Blacks[len(sheet.Blacks)-1])
			}
		}
	}
}

// betweenEdges keeps the part of a region that has a solidly dark row above it and
// below it. What sticks out is black type that lies close to the fill.
func betweenEdges(region *ink.Blob, mask *image.Gray) *ink.Blob {
	spans := make([][2]int, region.Box.Dx())
	for _, run := range region.Runs {
		if 4*bytes.Count(mask.Pix[mask.PixOffset(run.X0, run.Y):][:run.Length()], []byte{255}) < 3*run.Length() {
			continue
		}
		for x := run.X0; x < run.X1; x++ {
			span := &spans[x-region.Box.Min.X]
			if span[1] == 0 {
				span[0] = run.Y
			}
			span[1] = run.Y + 1
		}
	}
	var columns []ink.Run
	for _, run := range region.Transposed().Runs {
		span := spans[run.Y-region.Box.Min.X]
		if run.X0, run.X1 = max(run.X0, span[0]), min(run.X1, span[1]); run.X0 < run.X1 {
			columns = append(columns, run)
		}
	}
	parts := ink.Connect(columns)
	if len(parts) == 0 {
		return nil
	}
	return slices.MaxFunc(parts, func(a, b *ink.Blob) int { return a.Area - b.Area }).Transposed()
}

// fillOf gives a region's usual grey, and whether it bears lighter type.
func fillOf(region *ink.Blob, grey *image.Gray, white int, share float64) (fill int, lit bool) {
	var counts [256]int
	total := 0
	for _, run := range region.Runs {
		if run.Y == region.Box.Min.Y || run.Y == region.Box.Max.Y-1 {
			continue
		}
		for x := (run.X0 + 1) * coarse; x < (run.X1-1)*coarse; x++ {
			counts[grey.GrayAt(x, run.Y*coarse+1).Y]++
			total++
		}
	}
	fill = levelAt(&counts, 0.45)
	lighter, darker, even := 0, 0, 0
	for v, n := range counts {
		switch {
		case v > (fill+white)/2:
			lighter += n
		case v < fill-white/5:
			darker += n
		case v < fill+white/10 && v > fill-white/10:
			even += n
		}
	}
	// Dense black type also makes a dark region, but not an even one.
	if even*100 < total*55 || float64(fill) > share*float64(white) {
		return 255, false
	}
	return fill, lighter > 3*darker && lighter*150 > total
}

func invert(dark, grey *image.Gray, region *ink.Blob, fill, white int) {
	area := region.Box.Inset(-2)
	zone := cv.New(area.Dx(), area.Dy())
	// The rim is neither fill nor paper, and would look like a frame of ink.
	region.Paint(zone, area.Min, 1, 1)
	inside := cv.New(area.Dx(), area.Dy())
	for i := range inside.Pix {
		inside.Pix[i] = 255
	}
	region.Paint(inside, area.Min, 0, 0)
	inside = cv.Dilate(inside, 3, 3)
	pixels := enlarged(area).Intersect(dark.Rect)
	floor := fill + (white-fill)/8
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		for x := pixels.Min.X; x < pixels.Max.X; x++ {
			at, i := zone.PixOffset(x/coarse-area.Min.X, y/coarse-area.Min.Y), dark.PixOffset(x, y)
			if inside.Pix[at] == 0 {
				dark.Pix[i] = uint8(min(max(int(grey.Pix[i])-floor, 0)*255/max(white-floor, 1), 255))
			} else if zone.Pix[at] != 0 {
				dark.Pix[i] = 0
			}
		}
	}
}
