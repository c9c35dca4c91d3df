package grids

import (
	"cmp"
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/layout"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/page"
)

// PagesPerCore is the fewest pages, or tables, that are worth a core of their own.
const PagesPerCore = 8

// Leaf is a page and the parts of tables on it.
type Leaf struct {
	*page.Page
	// Words stand in for Page.Words, in order from the top. They are shared, and never changed.
	Words   []*packed.Word
	Options layout.Options
	// Lexicon reads labels, with a profile's wordings.
	Lexicon lexicon.Lexicon
	// Parts are in reading order.
	Parts []*Part
	// Asides account for the words that the last search left out of all parts.
	Asides []layout.Aside
	// Folio and Folios are the numbers of a printed "page 3 of 5".
	Folio, Folios int

	lines []Line
	fresh bool
}

// Lines is the upright text outside the parts, from the top of the page down.
// Only the first call after a change writes to the leaf.
func (l *Leaf) Lines() []Line {
	if !l.fresh {
		l.lines, l.fresh = Lines(l.loose()), true
	}
	return l.lines
}

// OuterLines is at least the first and the last n of [Leaf.Lines], at less cost.
func (l *Leaf) OuterLines(n int) []Line {
	if l.fresh || len(l.Parts) > 0 || len(l.Words) == 0 {
		return l.Lines()
	}
	reach := func(from, step int) int {
		at := from
		for lines := 0; at >= 0 && at < len(l.Words) && lines <= n; at += step {
			if w := l.Words[at]; math.Abs(w.Box.Top-l.Words[from].Box.Top) > 0.8*w.Box.Height() {
				from, lines = at, lines+1
			}
		}
		return at
	}
	head, foot := reach(0, 1), reach(len(l.Words)-1, -1)
	if head >= foot {
		return l.Lines()
	}
	outer := &Leaf{Words: slices.Concat(l.Words[:head], l.Words[foot+1:])}
	return outer.Lines()
}

// loose lists the upright words that lie in no part.
func (l *Leaf) loose() []*packed.Word {
	words := make([]*packed.Word, 0, len(l.Words))
	for i := range l.Words {
		w := l.Words[i]
		if w.Turn == 0 && w.Text != "" && !slices.ContainsFunc(l.Parts, func(p *Part) bool { return Inside(w, p.Box) }) {
			words = append(words, w)
		}
	}
	return words
}

// Changed must be called after a part was added, removed or resized.
func (l *Leaf) Changed() { l.fresh = false }

// Replace puts one part in the place of another.
func (l *Leaf) Replace(old, part *Part) {
	l.Parts[slices.Index(l.Parts, old)] = part
	l.Changed()
}

// Add puts parts among the others in reading order: from the top, and from the
// left where two lie side by side.
func (l *Leaf) Add(parts ...*Part) {
	l.Parts = append(l.Parts, parts...)
	slices.SortStableFunc(l.Parts, func(a, b *Part) int { return cmp.Compare(a.Box.Top, b.Box.Top) })
	for from := 0; from < len(l.Parts); {
		to := from + 1
		for to < len(l.Parts) && l.Parts[to].Box.Top < l.Parts[from].Box.MidY() {
			to++
		}
		slices.SortStableFunc(l.Parts[from:to], func(a, b *Part) int {
			if a.Box.Intersect(b.Box).Width() > 0 {
				return 0
			}
			return cmp.Compare(a.Box.X0, b.Box.X0)
		})
		from = to
	}
	l.Changed()
}

// Above lists the lines between a part and the part over it, from the top.
func (p *Part) Above() []Line {
	top := 0.0
	for _, other := range p.Leaf.Parts {
		if other != p && other.Box.MidY() < p.Box.Top && other.Box.Intersect(p.Box).Width() > 0 {
			top = max(top, other.Box.Bottom)
		}
	}
	return p.Leaf.Between(top, p.Box.Top)
}

// Below lists the lines between a part and the part under it, from the top.
func (p *Part) Below() []Line {
	bottom := max(p.Leaf.Height, p.Box.Bottom)
	for _, other := range p.Leaf.Parts {
		if other != p && other.Box.MidY() > p.Box.Bottom && other.Box.Intersect(p.Box).Width() > 0 {
			bottom = min(bottom, other.Box.Top)
		}
	}
	return p.Leaf.Between(p.Box.Bottom, bottom)
}

// Between lists the lines whose middles lie between two heights.
func (l *Leaf) Between(top, bottom float64) []Line {
	var lines []Line
	for _, line := range l.Lines() {
		if y := line.Box.MidY(); y > top && y < bottom {
			lines = append(lines, line)
		}
	}
	return lines
}

// margin is the share of a page's height, at its top and foot, that holds running heads.
const margin = 0.09

// InMargin reports whether a box lies where running heads and folios do.
func (l *Leaf) InMargin(box page.Box) bool {
	return box.MidY() < margin*l.Height || box.MidY() > (1-margin)*l.Height
}
