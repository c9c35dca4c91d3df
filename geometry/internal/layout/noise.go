package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/geometry/internal/wording"
	"github.com/crossfoot/crossfoot/page"
)

// sound reports whether a word is surely a word or a number, and not a mark that was read as one.
func sound(w page.Word) bool {
	return !w.Scanned || len(w.Doubts) == 0 && (amount(w.Text) || len(wording.Letters(w.Text)) >= 3)
}

// withoutMarginalia drops a narrow strip of marks at either side of a scan, well clear
// of all else: the edge of the facing page, a binding, or punch holes.
func withoutMarginalia(words []page.Word, width, em float64) []page.Word {
	for _, edges := range []func(page.Box) extent{across, func(b page.Box) extent { return extent{width - b.X1, width - b.X0} }} {
		spans := make([]extent, len(words))
		for i := range words {
			spans[i] = edges(words[i].Box)
		}
		slices.SortFunc(spans, func(a, b extent) int { return cmp.Compare(a.from, b.from) })
		strip, n := spans[0], 1
		for ; n < len(spans) && spans[n].from < strip.to+2*em; n++ {
			strip = strip.union(spans[n])
		}
		within := func(w page.Word) bool { return edges(w.Box).from <= strip.to }
		if 6*n > len(words) || strip.length() > 4*em || strip.to > width/10 {
			continue
		}
		if 2*count(words, func(w page.Word) bool {
			return within(w) && (!w.Scanned || w.Text != "" && len(w.Doubts) == 0 && abs(w.Size-em) < 0.4*em)
		}) < n {
			words = slices.DeleteFunc(words, within)
		}
	}
	return words
}

// remnant reports whether a scanned word is a piece of a broken upright rule: it is thin, and in line with the rest.
func (s *scene) remnant(w page.Word) bool {
	if !w.Scanned || w.Box.Width() > 0.3*s.em || utf8.RuneCountInString(w.Text) > 1 || !strings.Contains("1lIi!|:;{}[]()", w.Text) {
		return false
	}
	x, near := w.Box.MidX(), down(w.Box.Grow(0, 6*s.em))
	return slices.ContainsFunc(s.upright.between(x-0.17*s.em, x+0.17*s.em), func(r stroke) bool { return r.overlap(near) > 0 && r.length() > 2*s.em })
}

// mendUprights closes the breaks in a scan's upright rules. A rule that was left out
// for a wide cell stops at level rules; one that faded stops anywhere.
func (s *scene) mendUprights() {
	onLevel := func(y, x float64) bool {
		return s.level.cover(y-0.4*s.em, y+0.4*s.em, extent{x - s.em, x + s.em}) > 0.25
	}
	for i := range s.upright {
		a := &s.upright[i]
		next := a.to + 6*s.em
		for _, b := range s.upright.between(a.at-0.25*s.em, a.at+0.25*s.em) {
			if b.to > a.to && b.length() > s.em {
				next = min(next, b.from)
			}
		}
		if next <= a.to || next >= a.to+6*s.em || a.length() < s.em || onLevel(a.to, a.at) && onLevel(next, a.at) {
			continue
		}
		if !s.written(page.Box{X0: a.at, X1: a.at, Top: a.to, Bottom: next}) {
			a.to = next
		}
	}
}

// written reports whether a word runs across a thin upright box.
func (s *scene) written(gap page.Box) bool {
	// The words are in order from the top.
	from, _ := slices.BinarySearchFunc(s.words, gap.Top-2*s.em, func(w page.Word, y float64) int { return cmp.Compare(w.Box.Top, y) })
	for i := from; i < len(s.words) && s.words[i].Box.Top < gap.Bottom; i++ {
		if b := s.words[i].Box; down(gap).has(b.MidY()) && across(b.Grow(-0.15*s.em, 0)).has(gap.X0) {
			return true
		}
	}
	return false
}

// withoutSpecks drops the phrases of a line that are scanned marks and say nothing:
// points and strokes anywhere, and other small marks that rest against an upright rule.
func (s *scene) withoutSpecks(phrases []*phrase) []*phrase {
	return slices.DeleteFunc(phrases, func(p *phrase) bool {
		if !p.words[0].Scanned || p.text == "" || p.text == ".." || p.text == "..." {
			return false
		}
		return strings.Trim(p.text, " .,'`‘’:;·|_\\") == "" ||
			utf8.RuneCountInString(p.text) == 1 && strings.Contains(`*"“”°^~{}[]!•`, p.text) && s.upright.passes(p.box.X0-0.25*s.em, p.box.X0+0.1*s.em, p.box.MidY())
	})
}
