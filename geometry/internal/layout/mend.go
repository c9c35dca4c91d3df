package layout

import (
	"cmp"
	"slices"

	"github.com/crossfoot/crossfoot/internal/packed"
)

// longestBreak is the longest gap, in ems, that is closed in a scanned rule.
const longestBreak = 6.0

// mendRules makes the rules of a scan what they were on paper.
func (s *scene) mendRules() {
	// A streak runs from edge to edge, as no printer's rule does.
	const whole = 0.98
	s.level = slices.DeleteFunc(s.level, func(r stroke) bool { return r.length() > whole*s.page.Width })
	s.upright = slices.DeleteFunc(s.upright, func(r stroke) bool { return r.length() > whole*s.page.Height })
	s.words = slices.DeleteFunc(s.words, s.remnant)
	s.closeBreaks(s.upright, s.level, s.written)
	s.closeBreaks(s.level, s.upright, func(r stroke, _ float64) bool { return !s.meets(s.upright, r.at, r.from, r.to) })
	s.level = joined(s.level, hair*s.em, 0)
}

// meets reports whether one of some rules, lying between two positions, reaches a line that crosses them.
func (s *scene) meets(rules strokes, line, from, to float64) bool {
	slack := touching * s.em
	return slices.ContainsFunc(rules.between(from-slack, to+slack), func(r stroke) bool { return r.from-slack < line && line < r.to+slack })
}

// closeBreaks draws each rule on to the next piece of it, unless something is in the way. A rule that
// was left out for a wide cell stops at the rules that cross it; one that faded stops anywhere.
func (s *scene) closeBreaks(rules, crossing strokes, barred func(r stroke, end float64) bool) {
	for i := range rules {
		a := &rules[i]
		next := a.to + longestBreak*s.em
		for _, b := range rules.between(a.at-graze*s.em, a.at+graze*s.em) {
			if b.to > a.to && b.length() > s.em {
				next = min(next, b.from)
			}
		}
		if next <= a.to || next >= a.to+longestBreak*s.em || a.length() < s.em {
			continue
		}
		if (!s.meets(crossing, a.at, a.to, a.to) || !s.meets(crossing, a.at, next, next)) && !barred(*a, next) {
			a.to = next
		}
	}
}

// written reports whether a word runs across an upright rule that were drawn on to end.
func (s *scene) written(r stroke, end float64) bool {
	// The words are in order from the top.
	from, _ := slices.BinarySearchFunc(s.words, r.to-2*s.em, func(w *packed.Word, y float64) int { return cmp.Compare(w.Box.Top, y) })
	for i := from; i < len(s.words) && s.words[i].Box.Top < end; i++ {
		if b := s.words[i].Box; (extent{r.to, end}).has(b.MidY()) && across(b.Grow(-0.15*s.em, 0)).has(r.at) {
			return true
		}
	}
	return false
}
