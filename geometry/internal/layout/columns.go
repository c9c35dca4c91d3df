package layout

import (
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/odds"
	"github.com/crossfoot/crossfoot/internal/packed"
)

// narrowestBlank is the least width, in ems, of a ruled column with nothing in it. Less is a double rule or a spacer.
const narrowestBlank = 2.5

// findColumns sets the columns, and puts each phrase in its own.
func (r *region) findColumns() {
	if r.given != nil {
		for i, x := range r.given[1:] {
			r.cols = append(r.cols, column{extent: extent{r.given[i], x}})
		}
	} else {
		r.columnsAt(r.withBlankColumns(r.chooseGutters()))
	}
	r.measureInk()
	for c := 1; c < len(r.cols) && r.given == nil; c++ {
		// Without a rule, a boundary lies midway between its columns.
		if left, right := &r.cols[c-1], &r.cols[c]; !right.ruled && left.ink.to < right.ink.from {
			left.to = (left.ink.to + right.ink.from) / 2
			right.from = left.to
		}
	}
	r.placePhrases()
}

// withBlankColumns adds the rules that run through the whole table beside another, with nothing printed between.
func (r *region) withBlankColumns(gutters []gutter) []gutter {
	for _, rule := range r.ruledGutters() {
		at := slices.IndexFunc(gutters, func(g gutter) bool { return g.ruled > drawn && g.has(rule.at) })
		apart := !slices.ContainsFunc(gutters, func(g gutter) bool { return abs(g.at-rule.at) < narrowestBlank*r.em })
		if at >= 0 && apart && rule.ruled > drawn {
			rule.extent = gutters[at].extent
			gutters = slices.Insert(gutters, slices.IndexFunc(append(gutters, rule), func(g gutter) bool { return g.at >= rule.at }), rule)
		}
	}
	return gutters
}

func (r *region) columnsAt(gutters []gutter) {
	outer := r.box.Grow(0.3*r.em, 0)
	if r.framed() {
		outer = r.box.Union(r.frame)
	}
	r.cols = []column{{extent: across(outer), odds: odds.Far}}
	for _, g := range gutters {
		r.cols[len(r.cols)-1].to = g.at
		r.cols = append(r.cols, column{extent: extent{g.at, outer.X1}, ruled: g.ruled > 0, walled: 3*g.ruled >= 2, odds: g.odds, cuts: g.cuts})
	}
}

// measureInk bounds what keeps to each column: whole phrases, and in the body their parts on either side of a boundary.
func (r *region) measureInk() {
	for i, l := range r.lines {
		for _, p := range l.phrases {
			slack := min(0.3*r.em, p.box.Width()/3)
			if c := r.columnAt(p.box.X0 + slack); c == r.columnAt(p.box.X1-slack) && (r.cols[c].has(p.box.X1) && r.cols[c].has(p.box.X0) || r.cols[c].ruled || c+1 < len(r.cols) && r.cols[c+1].ruled) {
				r.cols[c].ink = r.cols[c].ink.union(p.across())
				continue
			}
			clean := i >= r.head && !l.lone() && !slices.ContainsFunc(p.words, func(w *packed.Word) bool { return r.columnAt(w.Box.X0) != r.columnAt(w.Box.X1) })
			for _, w := range p.words[:len(p.words)*one(clean)] {
				c := &r.cols[r.columnAt(w.Box.X0)]
				c.ink = c.ink.union(across(w.Box))
			}
		}
	}
	for i := range r.cols {
		if c := &r.cols[i]; c.ink == (extent{}) {
			c.ink = extent{c.mid() - c.length()/4, c.mid() + c.length()/4}
		}
	}
}

// crosses reports whether a phrase reaches more than slack to both sides of x.
func (l *line) crosses(x, slack float64) bool {
	return slices.ContainsFunc(l.phrases, func(p *phrase) bool { return p.box.X0+slack < x && x < p.box.X1-slack })
}

// measureColumns sums up what the body has in each column.
func (r *region) measureColumns() {
	for _, l := range r.lines[r.head:] {
		for _, p := range l.phrases {
			if c := &r.cols[p.first]; p.first == p.last {
				if c.body, c.filled = c.body.union(p.across()), c.filled+1; p.valued() {
					c.figures++
				}
				c.longest = max(c.longest, len(p.text)*one(digits(p.text)))
			}
		}
	}
	for i := range r.cols {
		if c := &r.cols[i]; c.filled == 0 {
			c.body = c.ink
		}
	}
}
