package pdf

import (
	"slices"
	"strings"
	"unicode"
)

// This file looks again at the glyphs whose middle lies outside their clip.

// markShownElsewhere finds those that another clip lets through. Flattened transparency
// and banded printing show a line once in each strip or tile that it touches.
func (in *interpreter) markShownElsewhere(sights []sight) {
	// slack is in points. The copies may reach one place by different steps.
	const slack = 0.1
	type place struct {
		text        string
		start, base int
	}
	cut := map[place][]int{}
	for i, seen := range sights {
		if g := &in.glyphs[i]; seen == clippedAway && !g.Space {
			at := place{g.Text, int(g.start), int(g.base)}
			cut[at] = append(cut[at], i)
		}
	}
	for i := 0; i < len(sights) && len(cut) > 0; i++ {
		g := &in.glyphs[i]
		for start := int(g.start - slack); start <= int(g.start+slack) && sights[i] == visible; start++ {
			for base := int(g.base - slack); base <= int(g.base+slack); base++ {
				at := place{g.Text, start, base}
				for _, k := range cut[at] {
					sights[k] = elsewhere
				}
				delete(cut, at)
			}
		}
	}
}

// restoreCut brings back what shows above or below the middle of a line: a point that lies in
// another strip than its digits, and the tops or feet of a figure that its cell is too low for.
func (in *interpreter) restoreCut(l *layers, sights []sight) {
	// tallestCell is in units of the type size. A line that a page's edge cuts goes on overleaf.
	const tallestCell = 8
	for from, to := 0, 0; from < len(sights); from = to {
		for to < len(sights) && in.glyphs[to].run == in.glyphs[from].run {
			to++
		}
		run, seen := in.glyphs[from:to], sights[from:to]
		if !slices.Contains(seen, clippedAway) {
			continue
		}
		s, inStrips := &in.styles[run[0].style], slices.Contains(seen, elsewhere)
		stump := !inStrips && s.clip.Height() < tallestCell*s.size && isFigure(run)
		for i := range run {
			g := &run[i]
			switch {
			case seen[i] != clippedAway || g.Space:
			case inStrips && !strings.ContainsFunc(g.Text, isAlphanumeric) && (s.shows(g, 0.05) || s.shows(g, 0.65)):
				seen[i] = in.sightWithinClip(l, g, s)
			case stump && (s.shows(g, coreTop) || s.shows(g, coreFoot)):
				seen[i] = in.sightWithinClip(l, g, s)
				g.clipped = true
			}
		}
	}
}

// shows reports whether the clip lets a glyph through at a height above its baseline, in units of the type size.
func (s *style) shows(g *glyph, height float64) bool {
	level := g.base - height*s.size
	b := s.box(g.start, g.end, level, level)
	return s.clip.Contains(b.MidX(), b.MidY()) && s.outline.contains(point{b.MidX(), b.MidY()})
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isFigure(run []glyph) bool {
	return slices.ContainsFunc(run, func(g glyph) bool { return isDigit(&g) }) &&
		!slices.ContainsFunc(run, func(g glyph) bool { return strings.ContainsFunc(g.Text, unicode.IsLetter) })
}
