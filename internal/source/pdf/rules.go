package pdf

import (
	"cmp"
	"slices"

	"github.com/crossfoot/crossfoot/page"
)

// Lengths in points.
const (
	// thickestRule is less than the height of any row of text.
	thickestRule = 3.5
	// shortestRule is more than a dot or the corner of a frame.
	shortestRule = 2
	// longestDash and widestDotGap bound the pattern of a dotted or dashed rule.
	longestDash, widestDotGap = 6, 3.1
	// seam is how exactly the pieces of one shape fit together.
	seam = 0.05
)

// stroke is a rule before it is known whether anyone can see it.
type stroke struct {
	box   page.Box
	ink   colour
	order int32
	// dotted says that it was put together from dots or dashes, and mixed from strips of several colours.
	dotted, mixed bool
	cover         cover
	// images are the strips of one that is a picture.
	images []Image
	// after counts the runs of text shown before it.
	after int32
	// markup is true of a line that a person has drawn on the page.
	markup bool
}

func isThin(b page.Box) bool { return min(b.Width(), b.Height()) <= thickestRule }

// addRule joins a dot or a dash to the one before it, and so a strip of a shading or an image.
func (in *interpreter) addRule(s stroke) {
	if s.box, s.order = s.box.Intersect(in.clip), in.order; !meets(s.box) {
		return
	}
	if s.markup = in.markup; s.markup {
		in.alterImages(s.box)
	}
	s.after = in.runs
	last := &stroke{}
	if n := len(in.strokes); n > 0 && in.strokes[n-1].order == s.order {
		last = &in.strokes[n-1]
	}
	switch {
	case last.box == page.Box{}, last.markup != s.markup:
	case last.ink == s.ink && last.takesDash(s.box):
		last.box, last.dotted = last.box.Union(s.box), true
		last.cover = sheer
		return
	case last.takesStrip(s.box):
		last.mixed, last.cover, last.images = last.mixed || s.ink != last.ink, min(last.cover, s.cover), append(last.images, s.images...)
		if last.box = last.box.Union(s.box); s.ink.grey() < last.ink.grey() {
			last.ink = s.ink
		}
		return
	}
	in.strokes = append(in.strokes, s)
	in.countShapes()
}

func (s *stroke) takesDash(dash page.Box) bool {
	if max(dash.Width(), dash.Height()) > longestDash || !s.dotted && max(s.box.Width(), s.box.Height()) > longestDash {
		return false
	}
	both, shared := s.box.Union(dash), s.box.Intersect(dash)
	return isThin(both) && (both.Height()-shared.Height() < seam && shared.Width() > -widestDotGap ||
		both.Width()-shared.Width() < seam && shared.Height() > -widestDotGap)
}

// takesStrip is true of a strip that lies along the whole length of s.
func (s *stroke) takesStrip(strip page.Box) bool {
	both, shared := s.box.Union(strip), s.box.Intersect(strip)
	if strip.Width() >= strip.Height() {
		return both.Width()-shared.Width() < seam && shared.Height() > -seam
	}
	return both.Height()-shared.Height() < seam && shared.Width() > -seam
}

// settleStrips turns the rules that strips have made thick into the fills or images that they are.
func (in *interpreter) settleStrips() {
	c, before := in.content, len(in.areas)
	in.strokes = slices.DeleteFunc(in.strokes, func(s stroke) bool {
		switch b := s.box; {
		case isThin(b):
			return false
		case s.markup:
		case len(s.images) > 0:
			c.Images = append(c.Images, s.images...)
			c.Page.Drawings = append(c.Page.Drawings, b.Round())
		default:
			c.Page.Fills = append(c.Page.Fills, page.Fill{Box: b.Round(), Grey: hundredths(s.ink.grey())})
		}
		in.areas = append(in.areas, area{box: s.box, order: s.order, after: s.after, ink: s.ink, flat: s.cover == opaque && !s.mixed, cover: s.cover})
		return true
	})
	if len(in.areas) > before {
		slices.SortStableFunc(in.areas, func(a, b area) int { return cmp.Compare(a.order, b.order) })
	}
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
		if l.sight(page.Box{X0: b.X0 + side*dx, Top: b.Top + side*dy, X1: b.X1 + side*dx, Bottom: b.Bottom + side*dy}, s.ink, s.order) <= unsure {
			return false
		}
	}
	return true
}
