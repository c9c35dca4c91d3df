package layout

import (
	"cmp"
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/odds"
	"github.com/crossfoot/crossfoot/page"
)

// flank sums up the phrases at one side of a region.
type flank struct {
	gap                            float64
	phrases, level, figures, prose int
	// among counts those that are written between the region's own.
	among int
}

// neighbour is the next line over or under a region, and the log odds that it is one more of its lines.
type neighbour struct {
	*line
	odds float64
}

// surroundings are what a region leaves out, which its proposer may not have seen.
type surroundings struct {
	left, right flank
	over, under neighbour
	// within counts the page's words in the region's box.
	within int
}

func (r *region) around(g *growth) surroundings {
	a := surroundings{left: flank{gap: odds.Far}, right: flank{gap: odds.Far}}
	var over, under []*line
	written := runs(r.lines)
	beside := func(f *flank, p *phrase) {
		r.tally(f, p)
		f.among += one(written.from < float64(p.run()) && float64(p.run()) < written.to)
	}
	for _, l := range r.allLines() {
		var own []*phrase
		for _, p := range l.phrases {
			switch {
			case p.across().overlap(across(r.box)) > 0:
				own = append(own, p)
			case !down(r.box).has(p.box.MidY()):
			case p.box.X1 <= r.box.X0:
				beside(&a.left, p)
			default:
				beside(&a.right, p)
			}
		}
		if len(own) > 0 && len(own) < len(l.phrases) {
			l = newLine(own)
		}
		switch {
		case len(own) == 0:
		case l.mid() < r.box.Top:
			over = append(over, l)
		case l.mid() < r.box.Bottom:
			a.within += l.wordCount()
		default:
			under = append(under, l)
		}
	}
	wider := *g
	wider.lines, wider.from, wider.to = slices.Concat(over, g.lines[g.from:g.to+1], under), len(over), len(over)+g.to-g.from
	a.over.odds, a.under.odds = 2*hopeless, 2*hopeless
	if len(over) > 0 {
		a.over = neighbour{over[len(over)-1], wider.belongs(wider.from, wider.from-1, -1, odds.Far)}
	}
	if len(under) > 0 {
		a.under = neighbour{under[0], wider.belongs(wider.to, wider.to+1, 1, odds.Far)}
	}
	return a
}

func (r *region) tally(f *flank, p *phrase) {
	at, _ := slices.BinarySearchFunc(r.lines, p.box.MidY()-graze*r.slack(), func(l *line, y float64) int { return cmp.Compare(l.mid(), y) })
	f.level += one(at < len(r.lines) && r.lines[at].mid() < p.box.MidY()+graze*r.slack())
	f.gap = min(f.gap, -p.across().overlap(across(r.box))/r.em)
	f.phrases, f.figures, f.prose = f.phrases+1, f.figures+one(p.valued()), f.prose+one(p.wordy())
}

func (r *region) noteAround(e *odds.Evidence, a surroundings, g *growth) {
	for n, f := range []flank{a.left, a.right} {
		e.Of([]string{"left: ", "right: "}[n])
		e.Add("gap", f.gap)
		e.Share("phrases", f.phrases, len(r.lines))
		e.Share("level", f.level, f.phrases)
		e.Share("figures", f.figures, f.phrases)
		e.Share("prose", f.prose, f.phrases)
		e.Share("written among its own", f.among, len(r.rows))
	}
	for n, l := range []neighbour{a.over, a.under} {
		e.Of([]string{"over: ", "under: "}[n])
		gap, f := float64(odds.Far), fit{}
		if l.line != nil {
			gap, f = -l.box.Intersect(r.box).Height()/r.em, g.fit(l.line)
		}
		e.Add("odds", l.odds)
		e.Add("gap", gap)
		e.Share("lanes hit", f.hits, len(g.lanes))
		e.Share("figures", f.figures, len(g.lanes))
	}
	e.Of("")
	e.Share("words left inside", a.within-wordCount(r.lines), a.within)
	reach := across(r.box)
	for _, rule := range r.lined.between(r.box.Top, r.box.Bottom) {
		if 2*rule.overlap(across(r.box)) > r.box.Width() {
			reach = reach.union(rule.extent)
		}
	}
	e.Add("rules reach left", (r.box.X0-reach.from)/r.em)
	e.Add("rules reach right", (reach.to-r.box.X1)/r.em)
	r.noteEnds(e)
	overhang := 0.0
	for _, rack := range r.racks {
		if 2*rack.Intersect(r.box).Area() > rack.Area() {
			overhang = max(overhang, rack.X0-r.box.X0, r.box.X1-rack.X1)
		}
	}
	e.Add("beyond the rules' ends", overhang/r.em)
	stubs, widest := 0, 0.0
	for c := 1; c < len(r.cols); c++ {
		stubs += one(!r.cols[c].numeric() && r.cols[c-1].numeric() && 2*r.cols[c].filled > len(r.rows))
		if !slices.ContainsFunc(r.lined.between(r.box.Top, r.box.Bottom), func(rule stroke) bool { return rule.from < r.cols[c-1].ink.to && rule.to > r.cols[c].ink.from }) {
			widest = max(widest, r.cols[c].ink.from-r.cols[c-1].ink.to)
		}
	}
	e.Count("further stubs", stubs)
	e.Add("widest unruled gutter", widest/r.em)
	e.Count("first heading again", count(r.grid.Cells[1:], func(c Cell) bool { return c.Row == 0 && c.Text == r.grid.Cells[0].Text }))
	e.Count("first line again", count(r.lines[1:], func(l *line) bool {
		return !l.lone() && l.traits().figures == 0 && l.traits().text == r.lines[0].traits().text
	}))
	e.Count("years again", count(r.lines[r.head:], func(l *line) bool { return l.traits().years > 1 && l.traits().figures == 0 }))
	e.Count("lattices in it", count(r.frames, func(b page.Box) bool { return holds(r.box, b) }))
	e.Count("captions in it", count(r.captions(), func(l *line) bool { return holds(r.box, l.box) }))
	e.Count("headers again", count(r.lines[r.head:], func(l *line) bool {
		return count(l.phrases, func(p *phrase) bool { return !p.valued() && r.cols[p.last].numeric() }) > 1
	}))
}

// noteEnds compares the region's ends with its first and last long rules, and looks for more like them beyond it.
func (r *region) noteEnds(e *odds.Evidence) {
	var own strokes
	for _, rule := range r.lined.between(r.box.Top-2*r.em, r.box.Bottom+2*r.em) {
		if r.long(rule) {
			own = append(own, rule)
		}
	}
	over, under, before, after := -1, -1, float64(odds.Far), float64(odds.Far)
	if len(own) > 1 {
		first, last := own[0], own[len(own)-1]
		over, under = count(r.lines, func(l *line) bool { return l.mid() < first.at }), count(r.lines, func(l *line) bool { return l.mid() > last.at })
		for _, rule := range r.lined {
			if rule.at < first.at-r.em && r.sameEnds(rule.extent, first.extent) {
				before = (r.box.Top - rule.at) / r.em
			} else if rule.at > last.at+r.em && r.sameEnds(rule.extent, last.extent) {
				after = min(after, (rule.at-r.box.Bottom)/r.em)
			}
		}
	}
	e.Count("lines over its rules", over)
	e.Count("lines under its rules", under)
	e.Add("like rule over", before)
	e.Add("like rule under", after)
}
