package vision

import (
	"bytes"
	"image"
	"slices"

	"github.com/crossfoot/crossfoot/vision/ink"
	"github.com/crossfoot/crossfoot/vision/internal/cv"
)

// darkerThan marks where a coarse picture has less than a share of the paper's light, but for some places.
func darkerThan(small, paper, except *image.Gray, share float64) *image.Gray {
	mask, limit := cv.New(small.Rect.Dx(), small.Rect.Dy()), int(share*256)
	out, light, spared := mask.Pix[:len(small.Pix)], paper.Pix[:len(small.Pix)], except.Pix[:len(small.Pix)]
	for i, v := range small.Pix {
		if int(v)<<8 < int(light[i])*limit {
			out[i] = ^spared[i]
		}
	}
	return mask
}

func enlarged(r image.Rectangle) image.Rectangle {
	return image.Rectangle{r.Min.Mul(coarse), r.Max.Mul(coarse)}
}

// shadedFills finds the rectangles whose background is darker than the paper.
func shadedFills(ground, paper, outside *image.Gray, digit float64) []ink.Fill {
	small := cv.Shrink(ground, coarse)
	var fills []ink.Fill
	for _, b := range ink.Blobs(cv.Open(darkerThan(small, paper, outside, 0.95), 2*digit/coarse, digit/coarse)) {
		at := small.PixOffset(b.Runs[len(b.Runs)/2].X0, b.Runs[len(b.Runs)/2].Y) + b.Runs[len(b.Runs)/2].Length()/2
		if grey := float64(small.Pix[at]) / float64(paper.Pix[at]); b.Solidity() > 0.85 && grey > 0.4 {
			fills = append(fills, ink.Fill{Box: enlarged(b.Box), Grey: grey})
		}
	}
	return fills
}

// invertDarkFills rewrites the sheet so that light type on a dark fill becomes ink and
// the fill paper. Black edges and punch holes become paper too.
func invertDarkFills(sheet *ink.Sheet, grey, small, paper, outside *image.Gray) {
	unit := sheet.Digit / coarse
	done := cv.Crop(outside, outside.Rect)
	// Darkest first, so that a header is not taken together with the shading below it.
	for _, share := range []float64{0.4, 0.6, 0.8} {
		mask := darkerThan(small, paper, done, share)
		if len(ink.Blobs(cv.Open(mask, 0.7*unit, 0.45*unit))) == 0 {
			continue
		}
		for _, b := range darkRegions(mask, unit) {
			white := int(paper.GrayAt(b.Runs[0].X0, b.Runs[0].Y).Y)
			fill, lit := fillOf(b, grey, white, share)
			lit = lit && bearsLetters(b, grey, (fill+white)/2, sheet.Digit)
			large := float64(b.Box.Dx()) > 14*unit || float64(b.Box.Dy()) > 4*unit
			if !lit && (!large || fill*5 > white*2) {
				continue
			}
			if !lit {
				// Nothing is so light that it would become ink.
				invert(sheet.Dark, grey, b, 255, 255)
			} else {
				invert(sheet.Dark, grey, b, fill, white)
			}
			b.Paint(done, image.Point{}, 1, 255)
			sheet.AddBlack(b.Enlarged(coarse), float64(fill)/float64(white), lit)
		}
	}
}

// darkRegions finds the dark parts of a mask that are larger than type, with the light type on them.
func darkRegions(mask *image.Gray, unit float64) (regions []*ink.Blob) {
	light := cv.Invert(mask)
	// Paper has room for a spot that no stroke of light type has.
	roomy := cv.Open(light, 0.45*unit, 0.45*unit)
	solid := cv.Crop(mask, mask.Rect)
	for _, b := range ink.Blobs(light) {
		if !slices.ContainsFunc(b.Runs, func(run ink.Run) bool {
			return bytes.IndexByte(roomy.Pix[run.Y*roomy.Stride:][run.X0:run.X1], 255) >= 0
		}) {
			b.Paint(solid, image.Point{}, 0, 255)
		}
	}
	// Light type may reach the edge of its fill, and so the paper.
	bands := cv.Open(cv.Close(mask, 0.9*unit, 0.45*unit), 2.5*unit, 1.35*unit)
	for _, b := range ink.Blobs(bands) {
		b.FillHoles(int(4*unit), int(1.6*unit))
		if b = betweenEdges(b, mask); b != nil && 20*shared(b, roomy) < b.Area {
			b.Paint(solid, image.Point{}, 0, 255)
		}
	}
	fills := cv.Open(solid, 2.5*unit, 1.35*unit)
	for _, bar := range [][2]float64{{0.75, 5}, {14, 0.75}} {
		for _, b := range ink.Blobs(cv.Open(solid, bar[0]*unit, bar[1]*unit)) {
			if 4*shared(b, mask) > 3*b.Area {
				b.Paint(fills, image.Point{}, 0, 255)
			}
		}
	}
	for _, b := range ink.Blobs(fills) {
		regions = append(regions, trimmed(b))
	}
	return regions
}

// trimmed takes off a rectangle the black type that lies against it.
func trimmed(b *ink.Blob) *ink.Blob {
	usual := func(b *ink.Blob) (from, to int) {
		// Long runs count for more, since the type makes many short ones.
		runs := slices.Clone(b.Runs)
		middle := func(end func(ink.Run) int) int {
			slices.SortFunc(runs, func(a, b ink.Run) int { return end(a) - end(b) })
			at := 0
			for seen := runs[0].Length(); 2*seen < b.Area; seen += runs[at].Length() {
				at++
			}
			return end(runs[at])
		}
		return middle(func(r ink.Run) int { return r.X0 }), middle(func(r ink.Run) int { return r.X1 })
	}
	var box image.Rectangle
	box.Min.X, box.Max.X = usual(b)
	box.Min.Y, box.Max.Y = usual(b.Transposed())
	// A pixel more allows for what is left of a skew.
	if core := b.Within(box.Inset(-1)); core != nil && 4*core.Area > 3*b.Area && core.Solidity() > 0.7 {
		return core
	}
	return b
}

// shared counts a blob's pixels that are set in a mask.
func shared(b *ink.Blob, mask *image.Gray) (count int) {
	for _, run := range b.Runs {
		count += bytes.Count(mask.Pix[run.Y*mask.Stride:][run.X0:run.X1], []byte{255})
	}
	return count
}

// bearsLetters tells light type from the light specks of a fill that was badly printed.
func bearsLetters(region *ink.Blob, grey *image.Gray, light int, digit float64) bool {
	var runs []ink.Run
	for _, wide := range region.Enlarged(coarse).Runs {
		for x := wide.X0; x < wide.X1; x++ {
			if int(grey.GrayAt(x, wide.Y).Y) <= light {
				continue
			}
			if n := len(runs) - 1; n >= 0 && runs[n].Y == wide.Y && runs[n].X1 == x {
				runs[n].X1++
			} else {
				runs = append(runs, ink.Run{Y: wide.Y, X0: x, X1: x + 1})
			}
		}
	}
	letters, rest := 0, 0
	for _, b := range ink.Connect(runs) {
		long, short := float64(max(b.Box.Dx(), b.Box.Dy())), float64(min(b.Box.Dx(), b.Box.Dy()))
		if long > 0.45*digit && b.Solidity() > 0.25 && short > 0.22*digit && b.Box.Dy() < coarse*(region.Box.Dy()-1) {
			letters += b.Area
		} else {
			rest += b.Area
		}
	}
	return 3*letters > 2*rest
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
			if fill < white && int(grey.Pix[i]) < fill-white/4 {
				// This is black type on a grey fill, or against it.
				continue
			}
			if inside.Pix[at] == 0 {
				dark.Pix[i] = uint8(min(max(int(grey.Pix[i])-floor, 0)*255/max(white-floor, 1), 255))
			} else if zone.Pix[at] != 0 {
				dark.Pix[i] = 0
			}
		}
	}
}
