package layout

import (
	"slices"

	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/page"
)

// shortestRack is the least length, in ems, of the rules of a rack.
const shortestRack = 6

// findRacks bounds each set of level rules or stripes that are equally long and lie under each other, outside the lattices.
func (s *scene) findRacks() []page.Box {
	var racks []page.Box
	for _, rule := range s.lined {
		if rule.length() < shortestRack*s.em {
			continue
		}
		at := slices.IndexFunc(racks, func(b page.Box) bool { return s.sameEnds(across(b), rule.extent) })
		if at < 0 {
			racks = append(racks, page.Box{X0: rule.from, X1: rule.to, Top: rule.at, Bottom: rule.at})
		} else {
			racks[at].Bottom = rule.at
		}
	}
	for i := range racks {
		racks[i] = racks[i].Grow(touching*s.em, 0)
	}
	return slices.DeleteFunc(racks, func(b page.Box) bool { return b.Height() < s.em || covered(b, s.frames) > drawn })
}

// fromRack offers what grows from the lines of a rack, within its width. Its header may stand over the first rule, and a row under the last.
func (s *scene) fromRack(words []*packed.Word, box page.Box) []*region {
	reach := box.Grow(0, farRow*s.em)
	// A line that runs on beyond the rack's ends is no row of it, and must not be cut to look like one.
	for _, l := range s.allLines() {
		switch {
		case down(box).has(l.mid()) || !l.crosses(box.X0, 0) && !l.crosses(box.X1, 0):
		case l.mid() < box.Top:
			reach.Top = max(reach.Top, min(l.box.Bottom, box.Top))
		default:
			reach.Bottom = min(reach.Bottom, max(l.box.Top, box.Bottom))
		}
	}
	lines := s.lines(inside(words, reach))
	// Between rules even a header with nothing under it may start a table.
	starts := slices.DeleteFunc(seeds(lines, 0), func(i int) bool { return !down(box.Grow(0, 2*s.em)).has(lines[i].mid()) })
	offers := s.grown(lines, starts, nil, words, byRack, 0)
	for _, run := range s.runs(lines, box) {
		settled := func(r *region) bool { return r.whole > 2*closeCall && 2*down(r.box).overlap(run.extent) > run.length() }
		if !slices.ContainsFunc(offers, settled) {
			offers = append(offers, s.fromRun(lines, run)...)
		}
	}
	return offers
}

// run is a stretch of a rack that may be one table.
type run struct {
	extent
	// first and end are the range of its lines, and bands counts the spaces between its rules that have some.
	first, end, bands int
}

// runs parts a rack at the spaces between its rules that hold a caption, running text or a wide blank.
func (s *scene) runs(lines []*line, rack page.Box) []run {
	var runs []run
	first, top, open := 0, rack.Top, false
	for _, rule := range s.lined.between(rack.Top, rack.Bottom) {
		if 2*rule.overlap(across(rack)) < rack.Width() {
			continue
		}
		end := first
		for end < len(lines) && lines[end].mid() < rule.at {
			end++
		}
		switch own := lines[first:end]; {
		case rule.at == rack.Top || len(own) == 0 && rule.at-top < farRow*s.em:
		case len(own) == 0 || s.foreign(own, extent{top, rule.at}, rack):
			open = false
		case open:
			last := &runs[len(runs)-1]
			last.to, last.end, last.bands = rule.at, end, last.bands+1
		default:
			runs, open = append(runs, run{extent{top, rule.at}, first, end, 1}), true
		}
		first, top = end, rule.at
	}
	return slices.DeleteFunc(runs, func(r run) bool { return r.bands < 2 })
}

// foreign reports whether the lines between two rules are no row or rows of a table.
func (s *scene) foreign(lines []*line, between extent, rack page.Box) bool {
	running := count(lines, func(l *line) bool { return l.lone() && l.phrases[0].wordy() && 3*l.box.Width() > 2*rack.Width() })
	return running > 1 || between.length()-bound(lines).Height() > 2*farRow*s.em ||
		slices.ContainsFunc(lines, func(l *line) bool { return l.traits().caption || l.traits().picture })
}

// fromRun offers the lines of a run by themselves, with those close over it that seem to belong, and with such under it too.
func (s *scene) fromRun(lines []*line, r run) []*region {
	pitch, from, to := r.length()/float64(r.bands), r.first, r.end
	for from > 0 && lines[from-1].box.Top > r.from-2*pitch {
		from--
	}
	for to < len(lines) && lines[to].mid() < r.to+pitch {
		to++
	}
	if widest(lines[from:r.end]) < 2 {
		return nil
	}
	var offers []*region
	for _, reach := range [][2]int{{r.first, r.end}, {from, r.end}, {from, to}} {
		g := &growth{scene: s, lines: lines[reach[0]:reach[1]], from: r.first - reach[0], to: r.end - 1 - reach[0]}
		if g.grow(); widest(g.lines[g.from:g.to+1]) > 1 {
			offers = append(offers, s.offer(g.lines[g.from:g.to+1], g, byRun))
		}
	}
	return offers
}
