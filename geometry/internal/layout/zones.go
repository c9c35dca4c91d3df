package layout

import (
	"slices"

	"github.com/crossfoot/crossfoot/page"
)

// pageColumns finds the highest stretch of the page that is set in two columns, by a
// paragraph in one of them. It gives the boxes of the two.
func (s *scene) pageColumns(lines []*line, prose []page.Box) (left, right page.Box, ok bool) {
	var all page.Box
	for _, l := range lines {
		all = all.Union(l.box)
	}
	for _, para := range prose {
		if para.Width() > 0.6*all.Width() || para.Height() < near*s.em {
			continue
		}
		for _, x := range []float64{para.X1 + touching*s.em, para.X0 - touching*s.em} {
			if x < all.X0+farRow*s.em || x > all.X1-farRow*s.em {
				continue
			}
			// A ragged paragraph ends short of its column, where a table over it may not.
			if height, both := s.clearRun(lines, x, para.MidY()); both && height.length() > left.Height() {
				left = page.Box{X0: all.X0 - s.em, X1: x, Top: height.from, Bottom: height.to}
				right, ok = page.Box{X0: x, X1: all.X1 + s.em, Top: height.from, Bottom: height.to}, true
			}
		}
	}
	return left, right, ok
}

// clearRun is the height around y over which no phrase, rule or row of figures runs
// across x. It reports whether there are words on both sides.
func (s *scene) clearRun(lines []*line, x, y float64) (extent, bool) {
	open := func(l *line) bool {
		after := slices.IndexFunc(l.phrases, func(p *phrase) bool { return p.box.X0 > x })
		row := after > 0 && l.phrases[after].kind == numeral && (after > 1 || !l.phrases[0].wordy()) && l.phrases[after].box.X0-l.phrases[after-1].box.X1 < 2*farRow*s.em
		return !row && !l.crosses(x, 0) && !s.level.passes(l.box.Top-s.em, l.box.Bottom+s.em, x)
	}
	at := slices.IndexFunc(lines, func(l *line) bool { return l.box.Bottom > y })
	if at < 0 || !open(lines[at]) {
		return extent{}, false
	}
	from, to := at, at
	for from > 0 && open(lines[from-1]) {
		from--
	}
	for to+1 < len(lines) && open(lines[to+1]) {
		to++
	}
	// Headings and first rows of a wide table go with the rows that close the run.
	for to > at && to+1 < len(lines) && !slices.ContainsFunc(lines[to].phrases, (*phrase).wordy) && lines[to+1].box.Top-lines[to].box.Bottom < 1.5*s.em && !lines[to+1].lone() {
		to--
	}
	run := lines[from : to+1]
	both := slices.ContainsFunc(run, func(l *line) bool { return l.box.X0 < x }) && slices.ContainsFunc(run, func(l *line) bool { return l.box.X1 > x })
	return extent{lines[from].box.Top, lines[to].box.Bottom}, both
}
