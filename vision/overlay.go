package vision

import (
	"image"
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/vision/ink"
	"github.com/crossfoot/crossfoot/vision/internal/cv"
)

// leastTint is how far, of 255, an ink's colour must lie from the paper's to be told from black.
const leastTint = 36

// tint is a colour less its brightness: how much redder and how much bluer it is than green.
type tint struct{ red, blue float64 }

func (t tint) dot(u tint) float64 { return t.red*u.red + t.blue*u.blue }

// palette is a page's colours beside its grey picture, which may be finer.
type palette struct {
	colour *image.RGBA
	grey   *image.Gray
	// paper is the paper's tint for each unit of brightness, and white its brightness.
	paper tint
	white float64
}

// at gives a coloured pixel's tint beyond the paper's, and its brightness.
func (p palette) at(x, y int) (tint, float64) {
	c := p.colour.Pix[y*p.colour.Stride+4*x:][:3]
	light := float64(77*int(c[0])+150*int(c[1])+29*int(c[2])) / 256
	return tint{float64(int(c[0])-int(c[1])) - p.paper.red*light, float64(int(c[2])-int(c[1])) - p.paper.blue*light}, light
}

func newPalette(colour *image.RGBA, grey *image.Gray) palette {
	p := palette{colour: colour, grey: grey}
	var reds, blues, lights [256]int
	for i := 0; i < colour.Rect.Dx()*colour.Rect.Dy(); i += 211 {
		t, light := p.at(i%colour.Rect.Dx(), i/colour.Rect.Dx())
		reds[int(t.red/2)+128]++
		blues[int(t.blue/2)+128]++
		lights[int(light)]++
	}
	p.white = float64(max(levelAt(&lights, 0.7), 1))
	p.paper = tint{float64(2*levelAt(&reds, 0.5)-256) / p.white, float64(2*levelAt(&blues, 0.5)-256) / p.white}
	return p
}

// liftOverlays takes the stamps, watermarks and pen strokes of another colour off the black type
// that they cross. Coloured ink that crosses none is content: a red figure, a form filled in
// blue. It gives a mask of what it lifted, as coarse as the colours, or nil.
func liftOverlays(grey *image.Gray, colour *image.RGBA, digit float64) (cleared, lifted *image.Gray) {
	if colour == nil || colour.Rect.Empty() {
		return grey, nil
	}
	p := newPalette(colour, grey)
	unit := digit * float64(colour.Rect.Dx()) / float64(grey.Rect.Dx())
	for _, area := range p.tintedAreas(unit) {
		o, ok := p.overlayIn(area, unit)
		if !ok {
			continue
		}
		if lifted == nil {
			// The caller's pixels are not ours to change.
			p.grey, lifted = cv.Crop(grey, grey.Rect), cv.New(colour.Rect.Dx(), colour.Rect.Dy())
		}
		p.lift(o)
		for _, b := range o.strokes {
			b.Paint(lifted, image.Point{}.Sub(area.Min), 0, 255)
		}
	}
	return p.grey, lifted
}

// tintedAreas bounds each patch of coloured ink that is taller than a line of type.
func (p palette) tintedAreas(unit float64) (areas []image.Rectangle) {
	by := max(int(unit/5), 1)
	tinted := cv.New(p.colour.Rect.Dx()/by, p.colour.Rect.Dy()/by)
	for y := range tinted.Rect.Dy() {
		for x := range tinted.Rect.Dx() {
			if t, light := p.at(x*by, y*by); t.dot(t) > leastTint*leastTint && light < 0.88*p.white {
				tinted.Pix[y*tinted.Stride+x] = 255
			}
		}
	}
	step := unit / float64(by)
	for _, b := range ink.Blobs(cv.Dilate(tinted, step, step)) {
		// The desk around a photographed page reaches the picture's edge.
		if float64(min(b.Box.Dx(), b.Box.Dy())) < 2.8*step || !b.Box.In(tinted.Rect.Inset(1)) {
			continue
		}
		area := image.Rectangle{b.Box.Min.Mul(by), b.Box.Max.Mul(by)}
		if !slices.ContainsFunc(areas, area.In) {
			areas = append(areas, area)
		}
	}
	return areas
}

// overlay is ink of one colour within an area of the coloured picture.
type overlay struct {
	area image.Rectangle
	// cover is how much of each pixel the ink covers, of 255.
	cover *image.Gray
	// depth is the brightness that the ink takes from the paper.
	depth float64
	// strokes are in the area's own coordinates.
	strokes []*ink.Blob
}

// overlayIn is ok if the area's coloured ink is strokes, not a fill, and crosses black type.
func (p palette) overlayIn(area image.Rectangle, unit float64) (o overlay, ok bool) {
	hue, depth := p.inkIn(area)
	if hue.dot(hue) < leastTint*leastTint {
		return o, false
	}
	o = overlay{area: area, cover: cv.New(area.Dx(), area.Dy()), depth: depth}
	black := cv.New(area.Dx(), area.Dy())
	for i := range o.cover.Pix {
		t, light := p.at(area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx())
		share := min(max(t.dot(hue)/hue.dot(hue), 0), 1)
		o.cover.Pix[i], black.Pix[i] = uint8(255*share), uint8(min(max(p.white-light-share*depth, 0)*255/p.white, 255))
	}
	covered := above(o.cover, 100)
	o.strokes = ink.Blobs(covered)
	fills := 0
	for _, b := range ink.Blobs(cv.Open(cv.Close(covered, 0.3*unit, 0.3*unit), 1.2*unit, 1.2*unit)) {
		fills += b.Area
	}
	tall := slices.ContainsFunc(o.strokes, func(b *ink.Blob) bool { return float64(min(b.Box.Dx(), b.Box.Dy())) > 1.8*unit })
	return o, tall && 4*fills <= shared(ink.Solid(covered.Rect), covered) && glyphsCrossed(black, covered, unit) >= 3
}

func above(img *image.Gray, level uint8) *image.Gray {
	return cv.Invert(cv.Below(img, cv.Filled(1, 1, level), 1))
}

// inkIn gives the tint of an area's coloured ink where it is fullest, and the brightness that it takes.
func (p palette) inkIn(area image.Rectangle) (hue tint, depth float64) {
	type sample struct {
		tint
		light float64
	}
	var samples []sample
	for i := 0; i < area.Dx()*area.Dy(); i += 1 + area.Dx()*area.Dy()/20000 {
		if t, light := p.at(area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx()); t.dot(t) > leastTint*leastTint {
			samples = append(samples, sample{t, light})
		}
	}
	slices.SortStableFunc(samples, func(a, b sample) int { return int(math.Round(b.dot(b.tint)) - math.Round(a.dot(a.tint))) })
	samples = samples[:(len(samples)+3)/4]
	var lights [256]int
	for _, s := range samples {
		n := float64(len(samples))
		hue = tint{hue.red + s.red/n, hue.blue + s.blue/n}
		lights[int(s.light)]++
	}
	// The darker samples have type under them.
	return hue, p.white - float64(levelAt(&lights, 0.6))
}

// glyphsCrossed counts the black blobs as large as type that coloured strokes touch. Rules are longer.
func glyphsCrossed(black, covered *image.Gray, unit float64) (count int) {
	near := cv.Dilate(covered, 3, 3)
	for _, b := range ink.Blobs(above(black, 110)) {
		w, h := float64(b.Box.Dx())/unit, float64(b.Box.Dy())/unit
		if touched := shared(b, near); h > 0.6 && h < 1.4 && w > 0.3 && w < 2.5 && touched > 0 && 3*touched < 2*b.Area {
			count++
		}
	}
	return count
}

// lift gives the grey picture back the light that an overlay took.
func (p palette) lift(o overlay) {
	// Type under the ink keeps only a part of its darkness, which must still exceed the grain.
	const opacity, grain = 0.75, 5
	across, down := float64(p.grey.Rect.Dx())/float64(p.colour.Rect.Dx()), float64(p.grey.Rect.Dy())/float64(p.colour.Rect.Dy())
	part := image.Rect(int(float64(o.area.Min.X)*across), int(float64(o.area.Min.Y)*down), int(float64(o.area.Max.X)*across), int(float64(o.area.Max.Y)*down))
	if part = part.Intersect(p.grey.Rect); part.Empty() {
		return
	}
	cover := cv.Resize(o.cover, part.Dx(), part.Dy())
	for i, v := range cover.Pix {
		if v < 16 {
			continue
		}
		pixel, share := &p.grey.Pix[p.grey.PixOffset(part.Min.X+i%part.Dx(), part.Min.Y+i/part.Dx())], float64(v)/255
		// Colour is stored more coarsely than brightness, so a thin stroke is deeper than it seems.
		left := max(p.white-float64(*pixel)-min(1.15*share, 1)*o.depth-grain*share, 0) / (1 - share*opacity)
		*pixel = uint8(max(p.white-left, 0))
	}
}
