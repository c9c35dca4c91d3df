package layout

import (
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/wording"
)

// findColumns sets the columns from the rules and gutters, and puts each phrase in its own.
func (r *region) findColumns() {
	if r.given != nil {
		for i, x := range r.given[1:] {
			r.cols = append(r.cols, column{extent: extent{r.given[i], x}})
		}
		r.placePhrases()
		return
	}
	pieces := make([]piece, 0, phraseCount(r.lines))
	for i, l := range r.lines {
		for _, p := range l.phrases {
			pieces = append(pieces, piece{p, i})
		}
	}
	rules := r.columnRules()
	var lots []lot
	for i, part := range r.deal(pieces, rules, false) {
		if len(part) == 0 {
			continue
		}
		found := []lot{{pieces: part}}
		if r.opts.Strategy != "lines" {
			found = r.merged(r.split(part), len(rules))
		}
		if i > 0 && len(found) > 0 {
			found[0].rule = rules[i-1]
		}
		lots = append(lots, found...)
	}
	if len(lots) == 0 {
		lots = []lot{{pieces: pieces}}
	}
	r.cols = r.columnsOf(lots)
	for c := range r.cols {
		r.cols[c].walled = r.cols[c].ruled && 3*count(r.lines, func(l *line) bool { return r.walled(c, l.mid()) }) >= 2*len(r.lines)
	}
	r.placePhrases()
}

// columnRules lists the upright rules that pass between the region's words.
func (r *region) columnRules() []float64 {
	var at []float64
	for _, rule := range r.upright.between(r.box.X0+0.2*r.em, r.box.X1-0.2*r.em) {
		if n := len(at); n > 0 && rule.at-at[n-1] < 0.4*r.em || rule.overlap(down(r.box)) < 0.7*r.em {
			continue
		}
		passed, struck, labels := 0, 0, 0
		for _, l := range r.lines {
			if !r.upright.passes(rule.at-0.2*r.em, rule.at+0.2*r.em, l.mid()) {
				if crosses := l.crosses(rule.at, 0.3*r.em); crosses && l.lone() {
					labels++
				} else if crosses {
					struck++
				}
			} else if passed++; l.crosses(rule.at, 0.3*r.em) {
				struck++
			}
		}
		if passed == 1 && struck+labels == 0 || passed > 1 && (struck < passed || r.framed() && struck < 4*passed) {
			at = append(at, rule.at)
		}
	}
	return at
}

// crosses reports whether a phrase reaches more than slack to both sides of x.
func (l *line) crosses(x, slack float64) bool {
	return slices.ContainsFunc(l.phrases, func(p *phrase) bool { return p.box.X0+slack < x && x < p.box.X1-slack })
}

// merged joins neighbouring lots that are one column, nearest first: a heading set
// left over figures set right, or labels with different indents.
func (r *region) merged(lots []lot, rules int) []lot {
	for {
		best, nearest := -1, 0.0
		// Unless a heading is left over at the right, one that stands between figures heads those after it.
		flushRight := len(lots) > 1 && r.tally(lots[len(lots)-1]).body > 0
		for i := 1; i < len(lots); i++ {
			gap := lots[i].ink().from - lots[i-1].ink().to
			if flushRight && r.headsFigures(lots[i-1], lots[i]) {
				gap = 0
			}
			if (best < 0 || gap < nearest) && r.oneColumn(lots[i-1], lots[i], rules) {
				best, nearest = i, gap
			}
		}
		if best < 0 {
			return lots
		}
		both := slices.Concat(lots[best-1].pieces, lots[best].pieces)
		slices.SortStableFunc(both, func(a, b piece) int { return a.line - b.line })
		lots[best-1].pieces = both
		lots = slices.Delete(lots, best, best+1)
	}
}

// headsFigures reports whether a has only headings, and b figures with none.
func (r *region) headsFigures(a, b lot) bool {
	if a.pieces[len(a.pieces)-1].line >= r.head || b.pieces[0].line < r.head {
		return false
	}
	t := r.tally(b)
	return 2*t.figures > t.body
}

// tally counts the pieces of a lot.
type tally struct{ heads, body, figures, markers int }

func (r *region) tally(l lot) tally {
	var t tally
	for _, p := range l.pieces {
		if p.line < r.head {
			t.heads++
			continue
		}
		if t.body++; p.kind == figure || p.kind == year {
			t.figures++
		}
		if bullet(p.text) || currencyWord(p.text) {
			t.markers++
		}
	}
	return t
}

func (r *region) oneColumn(a, b lot, rules int) bool {
	var v votes
	grouped := 0
	for i, j := 0, 0; i < len(a.pieces) && j < len(b.pieces); {
		switch p, q := a.pieces[i], b.pieces[j]; {
		case p.line != q.line && p.line >= r.head && down(p.box).overlap(down(q.box)) > 0.25*r.em && !p.turned():
			i, j, v.parted = i+1, j+1, v.parted+1
		case p.line < q.line:
			i++
		case p.line > q.line:
			j++
		default:
			if i, j, v.parted = i+1, j+1, v.parted+1; p.line < r.head {
				v.heads++
			} else if q.valued() {
				v.figures++
			}
			if p.line >= r.head && p.groupedWith(q.phrase) {
				grouped++
			}
		}
	}
	x, y := r.tally(a), r.tally(b)
	switch {
	case min(len(a.pieces), len(b.pieces)) < r.opts.MinWordsColumn:
		return true
	case grouped > 1 && grouped == v.parted && grouped+1 >= x.body && r.head > 0:
		return true // the thousands of a column of figures
	case x.markers == x.body && min(x.heads, y.heads) == 0 && x.body > 0 && y.figures > 0:
		return true
	case rules > 0 && r.framed() && min(x.body, y.body) == 0 && (b.ink().from-a.ink().to < 1.6*r.em || a.pieces[0].turned() && b.pieces[0].turned()):
		return true // a heading whose words are spread out
	case y.body == 0 && !slices.ContainsFunc(b.pieces, func(p piece) bool { return !lowerCase(p.text) || !wording.Unfinished(p.text) }):
		return true // the last word of a justified heading
	case v.parted == 0:
		return (x.heads == 0 || y.heads == 0 || x.body == 0 || y.body == 0) && (2*x.figures <= x.body || 2*y.figures <= y.body || rules > 1) && (y.figures < 2 || x.body < 2 || rules > 1)
	case r.head > 0 && y.heads == 0 && 2*y.figures <= y.body && 2*v.parted < x.body && b.ink().from-a.ink().to < 1.3*r.em:
		return true // the last words of a few labels
	case rules > 0 && r.framed() && v.heads == 0:
		// Where rules part the columns, a gap needs figures in most rows to do so too.
		return v.figures < 2 || 2*v.figures < max(x.body, y.body) && x.figures > 0 || 4*v.figures < x.body
	}
	return false
}

// columnsOf puts each boundary on its rule, or in the middle of its gutter.
func (r *region) columnsOf(lots []lot) []column {
	cols := make([]column, len(lots))
	for i, l := range lots {
		cols[i].ink = l.ink()
		if i == 0 {
			continue
		}
		x := (cols[i-1].ink.to + cols[i].ink.from) / 2
		if l.rule != 0 {
			x, cols[i].ruled = l.rule, true
		}
		if i > 1 {
			x = max(x, cols[i-1].from+0.01*r.em)
		}
		cols[i-1].to, cols[i].from = x, x
	}
	outer := r.box.Grow(0.3*r.em, 0)
	if r.framed() {
		outer = r.box.Union(r.frame)
	}
	cols[0].from, cols[len(cols)-1].to = outer.X0, outer.X1
	return cols
}

// measureColumns sums up what the body has in each column.
func (r *region) measureColumns() {
	for _, l := range r.lines[r.head:] {
		for _, p := range l.phrases {
			if c := &r.cols[p.first]; p.first == p.last {
				if c.body, c.filled = c.body.union(p.across()), c.filled+1; p.valued() {
					c.figures++
				}
			}
		}
	}
	for i := range r.cols {
		if c := &r.cols[i]; c.filled == 0 {
			c.body = c.ink
		}
	}
}
