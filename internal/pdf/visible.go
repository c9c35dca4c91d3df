package pdf

import (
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

// hide reports whether ink in a box is painted over, or has the colour of its ground.
func (l *layers) hide(box page.Box, ink colour, order int32) bool {
	x, y := box.MidX(), box.MidY()
	band := l.bands[l.band(y)]
	for _, i := range slices.Backward(band[max(len(band)-deepestLook, 0):]) {
		switch a := &l.areas[i]; {
		case !a.box.Contains(x, y):
		case a.order <= order:
			return a.flat && a.ink.same(ink) && holds(a.box, box)
		case a.covers && holds(a.box, box):
			return true
		}
	}
	return len(band) <= deepestLook && ink.same(white)
}

// sortOut parts the glyphs that can be seen from those that are invisible or covered.
// Those outside the clip or the page are in neither.
func (in *interpreter) sortOut(l *layers) (seen, hidden []glyph) {
	seen = in.glyphs[:0]
	// cut is the last glyph that was lost, while no blank has come since.
	var cut glyph
	for _, g := range in.glyphs {
		s := &in.styles[g.style]
		// The core of a glyph is the part that it cannot be read without.
		inset := (g.end - g.start) / 4
		core := s.box(g.start+inset, g.end-inset, g.base-0.5*s.size, g.base-0.15*s.size)
		switch inside := s.clip.Contains(core.MidX(), core.MidY()); {
		case g.Space && inside:
			if cut = (glyph{}); len(hidden) > 0 && hidden[len(hidden)-1].run == g.run || s.invisible {
				hidden = append(hidden, g)
			}
			if !s.invisible {
				seen = append(seen, g)
			}
			continue
		case g.Space:
			cut = glyph{}
			continue
		case !inside:
		case s.invisible || s.size < smallestType || l.hide(core, s.ink, s.order):
			hidden = append(hidden, g)
			if s.invisible || s.ink.same(white) {
				continue
			}
		default:
			g.clipped = cut.Glyph != nil && cut.run == g.run && adjoins(&cut, &g, s)
			seen, cut = append(seen, g), glyph{}
			continue
		}
		if n := len(seen); n > 0 && !seen[n-1].Space && seen[n-1].run == g.run && adjoins(&seen[n-1], &g, s) {
			seen[n-1].clipped = true
		}
		cut = g
	}
	return seen, hidden
}

func adjoins(a, b *glyph, s *style) bool {
	return max(b.start-a.end, a.end-b.start) < wordGap*s.em
}

func visibleRules(strokes []stroke, l *layers) []page.Rule {
	rules := make([]page.Rule, 0, len(strokes))
	for _, s := range strokes {
		if max(s.box.Width(), s.box.Height()) >= shortestRule && !l.hideRule(s) {
			rules = append(rules, page.Rule{Box: s.box.Round()})
		}
	}
	return rules
}

// hideRule keeps a rule on the edge of a fill: it is either half seen, or where the fill ends.
func (l *layers) hideRule(s stroke) bool {
	const beside = 1
	dx, dy := 0.0, s.box.Height()/2+beside
	if s.box.Width() < s.box.Height() {
		dx, dy = s.box.Width()/2+beside, 0
	}
	for _, side := range [3]float64{0, -1, 1} {
		b := s.box
		if !l.hide(page.Box{X0: b.X0 + side*dx, Top: b.Top + side*dy, X1: b.X1 + side*dx, Bottom: b.Bottom + side*dy}, s.ink, s.order) {
			return false
		}
	}
	return true
}

// foldOverprint drops a glyph that is struck again in nearly the same place, as is
// done for bold type and for shadows, and marks the first as doubled.
func foldOverprint(glyphs []glyph) []glyph {
	// cell is the side in points of the squares that glyphs are filed under, twice the most that a copy is shifted.
	const cell, longestChain = 3.0, 32
	size := 64
	for size < 2*len(glyphs) {
		size *= 2
	}
	heads, next := make([]int32, size), make([]int32, len(glyphs)+1)
	slot := func(x, y float64) *int32 { return &heads[(int(x*(1/cell))+int(y*(1/cell))*211)&(size-1)] }
	kept := glyphs[:0]
	twin := func(g *glyph, reach float64) *glyph {
		var last *int32
		for _, corner := range [4]point{{-reach, -reach}, {reach, -reach}, {-reach, reach}, {reach, reach}} {
			head := slot(g.start+corner.x, g.base+corner.y)
			for i, n := *head, 0; head != last && i != 0 && n < longestChain; i, n = next[i], n+1 {
				k := &kept[i-1]
				if max(k.start-g.start, g.start-k.start, k.base-g.base, g.base-k.base, k.end-g.end, g.end-k.end) <= reach && k.Text == g.Text {
					return k
				}
			}
			last = head
		}
		return nil
	}
	for i := range glyphs {
		g := glyphs[i]
		if !g.Space {
			if first := twin(&g, min(0.3*(g.end-g.start), cell/2)); first != nil {
				// A copy in the very same place adds no weight, and may bring what a clip cut off.
				first.doubled = first.doubled || first.start != g.start || first.base != g.base
				first.clipped = first.clipped && g.clipped
				continue
			}
			head := slot(g.start, g.base)
			next[len(kept)+1], *head = *head, int32(len(kept)+1)
		}
		kept = append(kept, g)
	}
	return kept
}
