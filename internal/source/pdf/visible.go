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
	// The core of a glyph, which it cannot be read without, lies between these shares of the type size above the baseline.
	coreTop, coreFoot = 0.5, 0.15
)

// area is paint that may hide what is under it, or be the ground for what is over it.
type area struct {
	box   page.Box
	order int32
	ink   colour
	// region is the part of the box that is painted.
	region *region
	// flat says that ink is the colour of all that part.
	flat  bool
	cover cover
	// after is set for strips laid side by side. They take no turn in the order, and lie over so many runs of text.
	after int32
	// alphaAt is set for an image with a mask.
	alphaAt func(point) cover
	// evenGrey is set for a small image, which may be all of one colour.
	evenGrey func() (float64, bool)
}

// cover says whether paint hides what lies under it.
type cover uint8

const (
	sheer cover = iota
	// unknown is what only drawing the page would tell.
	unknown
	opaque
)

func (a *area) coverAt(p point) cover {
	switch {
	case a.cover == sheer || !a.box.Contains(p.x, p.y) || !a.region.contains(p):
		return sheer
	case a.alphaAt != nil:
		return a.alphaAt(p)
	}
	return a.cover
}

// spots are the points by which a box is judged.
func spots(b page.Box) [5]point {
	return [5]point{{b.MidX(), b.MidY()}, {b.X0, b.Top}, {b.X1, b.Top}, {b.X0, b.Bottom}, {b.X1, b.Bottom}}
}

func (a *area) fills(box page.Box) bool {
	for _, p := range spots(box) {
		if a.coverAt(p) != opaque {
			return false
		}
	}
	return true
}

// mayMatch is true of a ground that is perhaps of the colour of the ink on it.
func (a *area) mayMatch(ink colour) bool {
	if a.evenGrey != nil && ink != patterned {
		grey, even := a.evenGrey()
		return even && math.Abs(grey-ink.grey()) < 0.03
	}
	return ink.rough && ink != patterned && a.cover == opaque && a.ink == ink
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
	areas, strips []area
	scale         float64
	bands         [bandCount][]int32
}

func newLayers(areas []area, paper page.Box) *layers {
	l := &layers{areas: areas, scale: bandCount / max(paper.Height(), 1)}
	for i, a := range areas {
		if a.after > 0 && len(l.strips) < deepestLook {
			l.strips = append(l.strips, a)
		}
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
	// overlaid is what has opaque paint over its middle, and unsure what only drawing the page would tell of.
	overlaid
	unsure
	// unpainted is what has no ink, ink of the colour of its ground, or no size to speak of.
	unpainted
	covered
	clippedAway
	// elsewhere is what is clipped away, but has a copy in the same place that is not.
	elsewhere
)

func (l *layers) bandAt(y float64) []int32 {
	band := l.bands[l.band(y)]
	return band[max(len(band)-deepestLook, 0):]
}

func (l *layers) sight(box page.Box, ink colour, order int32) sight {
	middle, seen := point{box.MidX(), box.MidY()}, visible
	band := l.bandAt(middle.y)
	for _, i := range slices.Backward(band) {
		switch a := &l.areas[i]; {
		case !a.box.Contains(middle.x, middle.y):
		case a.order <= order && a.flat && a.ink.same(ink) && a.fills(box):
			return unpainted
		case a.order <= order && a.cover == sheer && a.ink == white && ink == white:
		case a.order <= order && a.mayMatch(ink):
			return unsure
		case a.order <= order:
			return seen
		case a.fills(box):
			return covered
		case a.coverAt(middle) == opaque:
			seen = max(seen, overlaid)
		case a.coverAt(middle) == unknown:
			seen = unsure
		}
	}
	if len(band) < deepestLook && ink.same(white) {
		return unpainted
	}
	return seen
}

// spotsCovered counts those of a box that any later paint hides, since several patches may share the work.
func (l *layers) spotsCovered(box page.Box, order int32) (count int) {
	for _, p := range spots(box) {
		if slices.ContainsFunc(l.bandAt(p.y), func(i int32) bool { return l.areas[i].order > order && l.areas[i].coverAt(p) == opaque }) {
			count++
		}
	}
	return count
}

// underStrips says whether strips that were laid after a run of text hide a box.
func (l *layers) underStrips(box page.Box, run int32) (c cover) {
	for i := range l.strips {
		if a := &l.strips[i]; a.after >= run && holds(a.box, box) {
			c = max(c, a.cover)
		}
	}
	return c
}

// paintedAfter is true where any paint falls on a point later.
func (l *layers) paintedAfter(p point, order int32) bool {
	return slices.ContainsFunc(l.bandAt(p.y), func(i int32) bool { return l.areas[i].order > order && l.areas[i].box.Contains(p.x, p.y) })
}

// sightOf gives neither overlaid nor unsure: it marks such a glyph, or notes its place.
func (in *interpreter) sightOf(l *layers, g *glyph, s *style) sight {
	if !s.shows(g, (coreTop+coreFoot)/2) {
		return clippedAway
	}
	return in.sightWithinClip(l, g, s)
}

func (in *interpreter) sightWithinClip(l *layers, g *glyph, s *style) sight {
	inset := (g.end - g.start) / 4
	core := s.box(g.start+inset, g.end-inset, g.base-coreTop*s.size, g.base-coreFoot*s.size)
	middle, strips := point{core.MidX(), core.MidY()}, l.underStrips(core, g.run)
	switch {
	case s.window && l.paintedAfter(middle, s.order):
		return visible
	case s.invisible || s.window || s.size < smallestType:
		return unpainted
	case strips == opaque:
		return covered
	}
	ink, order := s.ink, s.order
	if s.solid && isBlock(g) {
		// A block lies on its own paint, which neither covers it nor counts as a ground of its colour.
		if order++; !ink.same(white) {
			ink = patterned
		}
	}
	switch seen := l.sight(core, ink, order); {
	case seen > unsure:
		return seen
	case seen == overlaid:
		count := l.spotsCovered(core, order)
		if count == len(spots(core)) {
			return covered
		}
		g.clipped = count >= 3
	// A renderer may lack the font for other scripts.
	case (seen == unsure || s.masked || strips == unknown) && !g.Space && len(g.Text) == 1:
		in.content.Unsure = append(in.content.Unsure, s.box(g.start, g.end, g.base-ascent*s.size, g.base+descent*s.size))
	}
	return visible
}

// sortOut parts the glyphs that can be seen from those that are unpainted or covered. Those
// clipped away are in neither. A word that has lost glyphs to a clip or a cover is marked.
func (in *interpreter) sortOut(l *layers) (seen, hidden []glyph) {
	sights := make([]sight, len(in.glyphs))
	for i := range in.glyphs {
		sights[i] = in.sightOf(l, &in.glyphs[i], &in.styles[in.glyphs[i].style])
	}
	in.markErased(sights)
	if slices.Contains(sights, clippedAway) {
		in.markShownElsewhere(sights)
		in.restoreCut(l, sights)
	}
	seen = in.glyphs[:0]
	// lost is the glyph before, if that was cut off, and last is its place in seen if it was not.
	lost, last, spaced := glyph{}, -1, false
	for i, g := range in.glyphs {
		s, sight := &in.styles[g.style], sights[i]
		switch {
		case sight == visible && !g.Space:
			g.clipped = g.clipped || lost.Glyph != nil && goesOn(&lost, &g, s, spaced)
			seen, lost, last = append(seen, g), glyph{}, len(seen)
		case sight == visible:
			seen = append(seen, g)
		case g.Space:
		case sight == unpainted || sight == elsewhere:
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
