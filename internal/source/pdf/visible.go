package pdf

import (
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/page"
)

const (
	// bandCount is how many bands across the page the painted areas are filed under.
	bandCount = 64
	// deepestLook bounds the areas that one glyph is held against. Past it, the glyph is kept.
	deepestLook = 2000
	// smallestType is the size in points under which nobody can read print.
	smallestType = 0.9
)

// area is paint that may hide what is under it, or be the ground for what is over it.
type area struct {
	box   page.Box
	order int32
	ink   colour
	// flat says that ink is the colour of the whole box, and covers that nothing shows through.
	flat, covers bool
}

func (in *interpreter) addArea(a area) {
	if !meets(a.box) || in.switchedOff() {
		return
	}
	in.order++
	a.order = in.order
	in.areas = append(in.areas, a)
	in.countShapes()
}

// layers finds the areas at a point.
type layers struct {
	areas []area
	scale float64
	bands [bandCount][]int32
}

func newLayers(areas []area, sheet page.Box) *layers {
	l := &layers{areas: areas, scale: bandCount / max(sheet.Height(), 1)}
	for i, a := range areas {
		for band := l.band(a.box.Top); band <= l.band(a.box.Bottom); band++ {
			l.bands[band] = append(l.bands[band], int32(i))
		}
	}
	return l
}

func (l *layers) band(y float64) int { return min(max(int(y*l.scale), 0), bandCount-1) }

// sight is how well something can be seen.
type sight uint8

const (
	visible sight = iota
	// unpainted is what has no ink, ink of the colour of its ground, or no size to speak of.
	unpainted
	covered
	clippedAway
)

func (l *layers) sight(box page.Box, ink colour, order int32) sight {
	x, y := box.MidX(), box.MidY()
	band := l.bands[l.band(y)]
	for _, i := range slices.Backward(band[max(len(band)-deepestLook, 0):]) {
		switch a := &l.areas[i]; {
		case !a.box.Contains(x, y):
		case a.order <= order && a.flat && a.ink.same(ink) && holds(a.box, box):
			return unpainted
		case a.order <= order:
			return visible
		case a.covers && holds(a.box, box):
			return covered
		}
	}
	if len(band) <= deepestLook && ink.same(white) {
		return unpainted
	}
	return visible
}

func (l *layers) sightOf(g *glyph, s *style) sight {
	// The core of a glyph is the part that it cannot be read without.
	inset := (g.end - g.start) / 4
	core := s.box(g.start+inset, g.end-inset, g.base-0.5*s.size, g.base-0.15*s.size)
	switch {
	case !s.clip.Contains(core.MidX(), core.MidY()):
		return clippedAway
	case s.invisible || s.size < smallestType:
		return unpainted
	}
	return l.sight(core, s.ink, s.order)
}

// sortOut parts the glyphs that can be seen from those that are unpainted or covered. Those
// clipped away are in neither. A word that has lost glyphs to a clip or a cover is marked.
func (in *interpreter) sortOut(l *layers) (seen, hidden []glyph) {
	seen = in.glyphs[:0]
	// lost is the glyph before, if that was cut off, and last is its place in seen if it was not.
	lost, last, spaced := glyph{}, -1, false
	for _, g := range in.glyphs {
		s := &in.styles[g.style]
		sight := l.sightOf(&g, s)
		switch {
		case sight == visible && !g.Space:
			g.clipped = lost.Glyph != nil && goesOn(&lost, &g, s, spaced)
			seen, lost, last = append(seen, g), glyph{}, len(seen)
		case sight == visible:
			seen = append(seen, g)
		case g.Space:
		case sight == unpainted:
			// Blank padding, such as a white bracket, takes nothing from its neighbour.
			lost, last = glyph{}, -1
		default:
			if last >= 0 && goesOn(&seen[last], &g, s, spaced) {
				seen[last].clipped = true
			}
			lost, last = g, -1
		}
		if spaced = g.Space; sight == unpainted || sight == covered {
			hidden = append(hidden, g)
		}
	}
	return seen, hidden
}

// goesOn is true where b continues the word of a, or a figure whose thousands are set apart.
func goesOn(a, b *glyph, s *style, spaced bool) bool {
	gap := math.Abs(b.start - a.end)
	if math.Abs(a.base-b.base) > baseSlack*s.size {
		return false
	}
	if spaced {
		return a.run == b.run && isDigit(a) && isDigit(b) && gap < 0.65*s.em
	}
	return gap < wordGap*s.em && (a.run == b.run || a.style == b.style)
}
