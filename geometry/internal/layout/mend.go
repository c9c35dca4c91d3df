package layout

import (
	"cmp"
	"slices"

	"github.com/crossfoot/crossfoot/page"
)

// longestBreak is the longest gap, in ems, that is closed in a scanned rule.
const longestBreak = 6.0

// mendRules makes the rules of a scan what they were on paper.
func (s *scene) mendRules() {
	// A streak runs from edge to edge, as no printer's rule does.
	s.level = slices.DeleteFunc(s.level, func(r stroke) bool { return r.length() > 0.98*s.page.Width })
	s.upright = slices.DeleteFunc(s.upright, func(r stroke) bool { return r.length() > 0.98*s.page.Height })
	s.words = slices.DeleteFunc(s.words, s.remnant)
	s.closeBreaks(s.upright, s.level, s.written)
	s.closeBreaks(s.level, s.upright, func(r stroke, _ float64) bool { return !s.meets(s.upright, r.at, r.from, r.to) })
	s.level = s.mendRacks(joined(s.level, s.em/100, 0))
	s.cutBridges()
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
		for _, b := range rules.between(a.at-0.25*s.em, a.at+0.25*s.em) {
			if b.to > a.to && b.length() > s.em {
				next = min(next, b.from)
			}
		}
		if next <= a.to || next >= a.to+longestBreak*s.em || a.length() < s.em {
			continue
		}
		if (!s.meets(crossing, a.at, a.to, a.to) || !s.meets(crossing, a.at, next, next)) && !barred(*a, next) && !s.endsGrid(rules, *a, a.to) {
			a.to = next
		}
	}
}

// brokenRule is pieces of a level rule that are in line, with short gaps between them.
type brokenRule struct {
	stroke
	pieces strokes
}

// mendRacks makes one rule of pieces in line, if a rule nearby has the same ends and runs
// through their gaps. The short rules under headings and sums have theirs in the same places.
func (s *scene) mendRacks(level strokes) strokes {
	var rules []brokenRule
	for from := 0; from < len(level); {
		line := slices.Clone(level[from:].between(level[from].at, level[from].at+0.25*s.em))
		slices.SortFunc(line, func(a, b stroke) int { return cmp.Compare(a.from, b.from) })
		for i, piece := range line {
			if last := len(rules) - 1; i > 0 && piece.from-rules[last].to < longestBreak*s.em {
				rules[last].extent, rules[last].pieces = rules[last].union(piece.extent), append(rules[last].pieces, piece)
			} else {
				rules = append(rules, brokenRule{piece, strokes{piece}})
			}
		}
		from += len(line)
	}
	var out strokes
	for i, rule := range rules {
		if s.bridged(rule, rules[max(i-12, 0):min(i+12, len(rules))]) {
			out = append(out, rule.stroke)
		} else {
			out = append(out, rule.pieces...)
		}
	}
	slices.SortStableFunc(out, func(a, b stroke) int { return cmp.Compare(a.at, b.at) })
	return out
}

// bridged reports whether, for each gap of a broken rule, another with the same ends runs through
// it and none has it too, and the gap is not that of a cell between two uprights.
func (s *scene) bridged(rule brokenRule, others []brokenRule) bool {
	for i, piece := range rule.pieces[1:] {
		gap := extent{rule.pieces[i].to, piece.from}
		through := func(o brokenRule) bool {
			return abs(o.from-rule.from) < 3*s.em && abs(o.to-rule.to) < 3*s.em && slices.ContainsFunc(o.pieces, func(p stroke) bool { return p.has(gap.mid()) })
		}
		shares := func(o brokenRule) bool {
			return o.at != rule.at && slices.ContainsFunc(o.pieces[1:], func(p stroke) bool { return abs(p.from-gap.to) < 0.3*s.em })
		}
		cell := gap.length() > s.em && s.meets(s.upright, rule.at, gap.from, gap.from) && s.meets(s.upright, rule.at, gap.to, gap.to)
		// One rule may be the page's own, over two tables side by side.
		enough := count(others, through) > 1 || gap.length() < 1.5*s.em && slices.ContainsFunc(others, through)
		if gap.length() > 0 && (cell || !enough || slices.ContainsFunc(others, shares)) {
			return false
		}
	}
	return true
}

// endsGrid reports whether several rules beside r end where it does.
func (s *scene) endsGrid(rules strokes, r stroke, end float64) bool {
	return count(rules.between(r.at-30*s.em, r.at+30*s.em), func(o stroke) bool { return abs(o.to-end) < touching*s.em && abs(o.at-r.at) > s.em }) > 1
}

// written reports whether a word runs across an upright rule that were drawn on to end.
func (s *scene) written(r stroke, end float64) bool {
	// The words are in order from the top.
	from, _ := slices.BinarySearchFunc(s.words, r.to-2*s.em, func(w *page.Word, y float64) int { return cmp.Compare(w.Box.Top, y) })
	for i := from; i < len(s.words) && s.words[i].Box.Top < end; i++ {
		if b := s.words[i].Box; (extent{r.to, end}).has(b.MidY()) && across(b.Grow(-0.15*s.em, 0)).has(r.at) {
			return true
		}
	}
	return false
}

// cutBridges breaks an upright that alone runs on beyond the top or the foot of a grid.
// It was joined to a letter, a bar or another grid that happens to be in line.
func (s *scene) cutBridges() {
	slack := touching * s.em
	for _, rule := range s.level {
		var through []int
		over, under := 0, 0
		first, _ := slices.BinarySearchFunc(s.upright, rule.from-slack, func(r stroke, x float64) int { return cmp.Compare(r.at, x) })
		for i, u := range s.upright.between(rule.from-slack, rule.to+slack) {
			switch {
			case u.from < rule.at-1.5*slack && u.to > rule.at+1.5*slack:
				through = append(through, first+i)
			case abs(u.to-rule.at) < 1.5*slack:
				over++
			case abs(u.from-rule.at) < 1.5*slack:
				under++
			}
		}
		if len(through) != 1 || max(over, under) < 3 || min(over, under) > 0 || s.resumes(rule, over > 0) {
			continue
		}
		u := &s.upright[through[0]]
		rest := *u
		if over > 0 {
			u.to, rest.from = rule.at, rule.at+2*s.em
		} else {
			u.from, rest.to = rule.at, rule.at-2*s.em
		}
		if rest.length() > s.em {
			s.upright = slices.Insert(s.upright, through[0], rest)
		}
	}
}

// resumes reports whether a grid that ends or starts at a rule has more uprights a line further on, as it has around a section's label.
func (s *scene) resumes(rule stroke, below bool) bool {
	return count(s.upright.between(rule.from, rule.to), func(u stroke) bool {
		gap := rule.at - u.to
		if below {
			gap = u.from - rule.at
		}
		return gap > 0.6*s.em && gap < 2.4*s.em && s.meets(s.upright.between(u.at-0.2*s.em, u.at+0.2*s.em), rule.at, u.at, u.at)
	}) > 1
}
