package vision

import (
	"bytes"
	"cmp"
	"image"
	"slices"

	"github.com/crossfoot/crossfoot/vision/ink"
	"github.com/crossfoot/crossfoot/vision/internal/cv"
)

// denseSpecks is the number of specks in a square a digit high that makes a halftone.
// Points, leaders and broken type stay below it.
const denseSpecks = 4

// smoothHalftones turns the dots that stand for shading into an even grey, and
// takes that grey away. The rest of the page stays sharp.
func smoothHalftones(sheet *ink.Sheet) (found bool) {
	dark, digit := sheet.Dark, sheet.Digit
	for _, zone := range grained(dark, digit) {
		if isEvenlyGrained(dark, zone, digit) && descreen(dark, squared(zone, dark.Rect, digit), inner(zone, digit), digit) {
			found = true
			sheet.AddShading(zone)
		}
	}
	for _, zone := range halftones(dark, digit) {
		found = descreen(dark, zone, zone, digit) || found
	}
	return found
}

// grained finds the areas, taller than a line of type, in which no paper shows: shading whose
// dots have run together, or close type.
func grained(dark *image.Gray, digit float64) (zones []*ink.Blob) {
	const by, least = 5, 9
	unit := digit / by
	for _, zone := range ink.Blobs(cv.Open(above(cv.Shrink(dark, by), least), 2.5*unit, 1.2*unit)) {
		if float64(zone.Area) > 8*unit*unit {
			zone.FillHoles(int(2*unit), int(unit))
			zones = append(zones, trimmed(zone).Enlarged(by))
		}
	}
	return zones
}

// isEvenlyGrained tells shading, which is much the same all over once it is blurred, from type,
// and from a blot, which was so before.
func isEvenlyGrained(dark *image.Gray, zone *ink.Blob, digit float64) bool {
	part := inner(zone, digit)
	usual, spread := levelsIn(cv.Blur(cv.Crop(dark, zone.Box), 0.065*digit), zone.Box.Min, part)
	sharp, grain := levelsIn(dark, image.Point{}, part)
	return spread <= usual*3/10+4 && usual < 150 && (sharp < leastInk || 4*grain > sharp)
}

// inner leaves out a zone's rim, which may lie on the paper around the shading.
func inner(zone *ink.Blob, digit float64) *ink.Blob {
	return cmp.Or(zone.Within(zone.Box.Inset(int(0.3*digit))), zone)
}

// levelsIn gives the usual darkness of a zone in a picture whose corner lies at origin, and how
// far it strays. Type covers too little of a shaded zone to move either.
func levelsIn(smooth *image.Gray, origin image.Point, zone *ink.Blob) (usual, spread int) {
	var counts [256]int
	for _, run := range zone.Runs {
		for _, v := range smooth.Pix[smooth.PixOffset(run.X0-origin.X, run.Y-origin.Y):][:run.Length()] {
			counts[v]++
		}
	}
	usual = levelAt(&counts, 0.5)
	return usual, usual - levelAt(&counts, 0.16)
}

// descreen measures the shading in a part of the zone, and reports whether there was any.
func descreen(dark *image.Gray, zone, part *ink.Blob, digit float64) bool {
	if pickOutDots(dark, zone, digit) {
		return true
	}
	smooth := cv.Blur(cv.Crop(dark, zone.Box), 0.065*digit)
	usual, spread := levelsIn(smooth, zone.Box.Min, part)
	// Thin type is full of specks too, but has clean paper between them.
	if spread > usual*9/20+5 {
		return false
	}
	floor, inked := min(usual+spread, 200), min(usual+4*spread+leastInk/2, (usual+2*255)/3)
	darkest := cv.Dilate(smooth, 1.8*digit, digit)
	for _, run := range cmp.Or(zone.Within(shadedPart(smooth, usual, digit).Add(zone.Box.Min)), zone).Runs {
		from := smooth.PixOffset(run.X0-zone.Box.Min.X, run.Y-zone.Box.Min.Y)
		row := dark.Pix[dark.PixOffset(run.X0, run.Y):][:run.Length()]
		clear(row)
		for x := range row {
			if int(darkest.Pix[from+x]) >= inked {
				row[x] = uint8(max(int(smooth.Pix[from+x])-floor, 0) * 255 / (255 - floor))
			}
		}
	}
	return true
}

// shadedPart leaves out the edges of a blurred zone that reach over the shading, into cells whose
// ink must stay sharp.
func shadedPart(smooth *image.Gray, usual int, digit float64) image.Rectangle {
	ends := func(down bool, length, breadth int) (from, to int) {
		isBare := func(across int) bool {
			bare := 0
			for along := 0; along < length; along += 2 {
				if 3*valueAt(smooth, down, along, across) < usual {
					bare += 2
				}
			}
			return 2*bare > length
		}
		from = min(int(1.2*digit), breadth/3)
		for to = breadth - from; to < breadth && !isBare(to); {
			to++
		}
		for from > 0 && !isBare(from-1) {
			from--
		}
		return from, to
	}
	left, right := ends(true, smooth.Rect.Dy(), smooth.Rect.Dx())
	top, bottom := ends(false, smooth.Rect.Dx(), smooth.Rect.Dy())
	return image.Rect(left, top, right, bottom).Inset(-1)
}

// pickOutDots removes, one by one, the dots of a screen so coarse that a blur which hid
// them would hide a thin pen too.
func pickOutDots(dark *image.Gray, zone *ink.Blob, digit float64) bool {
	const solid = 130
	part := cv.Crop(dark, zone.Box)
	var dots []int
	blobs := ink.Blobs(above(part, solid))
	for _, b := range blobs {
		if float64(max(b.Box.Dx(), b.Box.Dy())) <= 0.3*digit {
			dots = append(dots, b.Area)
		}
	}
	slices.Sort(dots)
	if float64(len(dots))*digit*digit < 2.5*float64(zone.Area) || 10*len(dots) < 7*len(blobs) || float64(dots[len(dots)/2]) < 0.007*digit*digit {
		return false
	}
	kept := cv.New(part.Rect.Dx(), part.Rect.Dy())
	for _, b := range blobs {
		// A pen's stroke falls into scraps among the dots.
		if float64(max(b.Box.Dx(), b.Box.Dy())) > 0.45*digit || b.Area > 3*dots[len(dots)/2] {
			b.Paint(kept, image.Point{}, 1, 255)
		}
	}
	for _, run := range zone.Runs {
		keep := kept.Pix[kept.PixOffset(run.X0-zone.Box.Min.X, run.Y-zone.Box.Min.Y):]
		for x := range run.Length() {
			dark.Pix[dark.PixOffset(run.X0+x, run.Y)] &= keep[x]
		}
	}
	return true
}

// halftones finds the areas, taller than a line of type, that are dense with specks.
func halftones(dark *image.Gray, digit float64) []*ink.Blob {
	const by = 2
	specks, count := cv.New(dark.Rect.Dx()/by+1, dark.Rect.Dy()/by+1), 0
	// No stroke of type stands out from a ring around it: it goes on through the ring.
	for at, rest := 0, cv.Specks(dark, 16).Pix; ; at++ {
		skip := bytes.IndexByte(rest[at:], 255)
		if skip < 0 {
			break
		}
		at += skip
		specks.Pix[specks.PixOffset(at%dark.Stride/by, at/dark.Stride/by)] = 255
		count++
	}
	if count < 8*denseSpecks {
		return nil
	}
	unit := digit / by
	var zones []*ink.Blob
	for _, zone := range ink.Blobs(cv.Open(cv.Close(specks, 1.1*unit, 0.6*unit), 1.5*unit, 1.1*unit)) {
		// Type has no specks, and leaves holes in its zone.
		zone.FillHoles(int(6*unit), int(1.3*unit))
		count = 0
		for _, run := range zone.Runs {
			count += bytes.Count(specks.Pix[specks.PixOffset(run.X0, run.Y):][:run.Length()], []byte{255})
		}
		if float64(count)*unit*unit >= denseSpecks*float64(zone.Area) {
			zones = append(zones, squared(zone.Enlarged(by), dark.Rect, digit))
		}
	}
	return zones
}

// squared gives a zone the straight edges that shading has, and a rim: its outermost
// specks lie a little inside.
func squared(zone *ink.Blob, within image.Rectangle, digit float64) *ink.Blob {
	rim := int(0.15 * digit)
	box := zone.Box.Inset(-rim).Intersect(within)
	mask := cv.New(box.Dx(), box.Dy())
	if zone.Paint(mask, box.Min, rim, 255); zone.Solidity() > 0.7 {
		copy(mask.Pix, bytes.Repeat([]byte{255}, len(mask.Pix)))
	}
	wide := ink.Blobs(mask)[0]
	for i, run := range wide.Runs {
		wide.Runs[i] = ink.Run{Y: run.Y + box.Min.Y, X0: run.X0 + box.Min.X, X1: run.X1 + box.Min.X}
	}
	wide.Box = wide.Box.Add(box.Min)
	return wide
}
