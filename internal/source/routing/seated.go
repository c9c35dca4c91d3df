package routing

import (
	"cmp"
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/page"
)

// isSeated is true where much of the type stands in rows and columns, upright or on its
// side. The labels and the hatching of a chart do not. It reorders and turns the glyphs.
func isSeated(glyphs []page.Box) bool {
	const fewestGlyphs, fewestPhrases, leastShare = 24, 4, 0.45
	// pageOfPrint is more glyphs than a chart has, and lineOfProse more than its labels have.
	const pageOfPrint, lineOfProse = 2500, 40
	if len(glyphs) < fewestGlyphs || len(glyphs) > pageOfPrint {
		return len(glyphs) > pageOfPrint
	}
	for range 2 {
		phrases, seated, seatedGlyphs, prose := phrasesOf(glyphs), 0, 0, 0
		for _, p := range phrases {
			if slices.ContainsFunc(phrases, p.sharesRow) && slices.ContainsFunc(phrases, p.sharesColumn) {
				seated, seatedGlyphs = seated+1, seatedGlyphs+p.glyphs
			} else if p.glyphs >= lineOfProse {
				prose += p.glyphs
			}
		}
		if seated >= fewestPhrases && float64(seatedGlyphs) >= leastShare*float64(len(glyphs)-prose) {
			return true
		}
		for i, g := range glyphs {
			glyphs[i] = page.Box{X0: g.Top, Top: g.X0, X1: g.Bottom, Bottom: g.X1}
		}
	}
	return false
}

// phrase is a run of glyphs no more than a space apart.
type phrase struct {
	box, last page.Box
	// size is the height of the tallest glyph.
	size float64
	// repeats counts the glyphs of the very size of the one before, which hatching is made of.
	glyphs, repeats int
}

func phrasesOf(glyphs []page.Box) (phrases []phrase) {
	slices.SortFunc(glyphs, func(a, b page.Box) int { return cmp.Compare(a.X0, b.X0) })
	for _, g := range glyphs {
		i := slices.IndexFunc(phrases, func(p phrase) bool {
			return g.X0-p.box.X1 < 1.2*p.size && math.Abs(g.MidY()-p.last.MidY()) < 0.45*max(p.size, g.Height())
		})
		if i < 0 {
			phrases = append(phrases, phrase{box: g, last: g, size: g.Height(), glyphs: 1})
			continue
		}
		p := &phrases[i]
		if math.Abs(g.Width()-p.last.Width())+math.Abs(g.Height()-p.last.Height()) < 0.01 {
			p.repeats++
		}
		p.box, p.last, p.size, p.glyphs = p.box.Union(g), g, max(p.size, g.Height()), p.glyphs+1
	}
	// A lone glyph that is not as slim as a digit is a marker, or a letter of type that runs the other way.
	return slices.DeleteFunc(phrases, func(p phrase) bool {
		return p.glyphs == 1 && p.box.Width() > 0.8*p.size || p.glyphs > 2 && 3*p.repeats > 2*p.glyphs
	})
}

// sharesRow allows for a skew of three degrees.
func (p phrase) sharesRow(other phrase) bool {
	gap := -p.box.Intersect(other.box).Width()
	return p.isLike(other) && gap > 0 && math.Abs(p.box.MidY()-other.box.MidY()) < p.size/3+0.05*gap
}

func (p phrase) sharesColumn(other phrase) bool {
	pitch := math.Abs(p.box.MidY() - other.box.MidY())
	aligned := min(math.Abs(p.box.X0-other.box.X0), math.Abs(p.box.X1-other.box.X1), math.Abs(p.box.MidX()-other.box.MidX())) < p.size
	return p.isLike(other) && aligned && pitch > 1.15*p.size && pitch < 5*p.size
}

func (p phrase) isLike(other phrase) bool {
	return min(p.size, other.size) > 0.65*max(p.size, other.size)
}
