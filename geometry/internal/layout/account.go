package layout

import (
	"maps"
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/odds"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/page"
)

// Reason is why something on a page is in no cell.
type Reason string

// The reasons. Only LeftOut asks for a person.
const (
	Prose   Reason = "prose"
	Loose   Reason = "text"
	NoTable Reason = "no table"
	LeftOut Reason = "left out"
	Mote    Reason = "leader or mark"
)

// Aside is print that is in no cell.
type Aside struct {
	Box    page.Box
	Reason Reason
	// Chance is that of the reason being right, where a model gave it, and else zero.
	Chance float64
}

// leastLeftOut is the fewest rows of figures that are flagged as a table that may have been left out.
const leastLeftOut = 3

// account gives every word that is in no cell a reason, and doubts the cells beside those that may belong.
func (s *scene) account(tables, offers []*region, loose []*packed.Word) []Aside {
	for _, r := range tables {
		if r.markStrays(tables); r.scanned && count(r.grid.Cells, func(c Cell) bool { return c.Text == "0" }) >= leastLeftOut {
			r.markHoles()
		}
		r.markBlots()
		r.doubtStairs()
		if beside, ok := r.flanked(loose); ok || r.table <= 0 || r.miscut() {
			r.grid.doubt(page.LayoutUnsure, r.box.Union(beside))
		}
		loose = r.takeRowOver(r.takeRowsLeftOut(loose))
		r.doubtRowsLeftOut(loose)
	}
	var asides []Aside
	give := func(box page.Box, reason Reason, chance float64) {
		if own := inside(loose, box); len(own) > 0 {
			asides, loose = append(asides, Aside{box, reason, chance}), outside(loose, []page.Box{box})
		}
	}
	slices.SortStableFunc(offers, func(a, b *region) int { return int(odds.Far * (b.table - a.table)) })
	for _, r := range offers {
		if own := inside(loose, r.box); r.worthALook(s.lines(own)) || len(own) >= wordCount(r.lines) && (r.nearMiss(len(tables) == 0) || r.heldBack()) {
			give(r.box, LeftOut, odds.Chance(r.table))
		} else if r.table <= 0 && r.table > -odds.Far && s.opts.Account {
			give(r.box, NoTable, odds.Chance(-r.table))
		}
	}
	if !s.opts.Account {
		return slices.DeleteFunc(asides, func(a Aside) bool { return a.Reason != LeftOut })
	}
	for _, box := range slices.SortedFunc(maps.Keys(s.prose), topFirst) {
		give(box, Prose, odds.Chance(s.prose[box]))
	}
	for _, l := range s.lines(loose) {
		for _, p := range l.phrases {
			asides = append(asides, Aside{Box: p.box, Reason: Loose})
		}
	}
	// What is left never reached a line: leaders, typed rules, specks, marks in the margin and watermarks.
	for _, w := range outside(s.page.Words, s.blocked[:len(s.blocked)-len(tables)]) {
		if !slices.ContainsFunc(asides, func(a Aside) bool { return holds(a.Box, w.Box) }) && !slices.ContainsFunc(tables, func(r *region) bool { return r.has(w) }) {
			asides = append(asides, Aside{Box: w.Box, Reason: Mote})
		}
	}
	return asides
}

func topFirst(a, b page.Box) int {
	return slices.Compare([]float64{a.Top, a.X0, a.Bottom, a.X1}, []float64{b.Top, b.X0, b.Bottom, b.X1})
}

// stated reports whether a phrase is an amount that was surely read.
func (p *phrase) stated() bool { return p.amount && sound(p.words[0]) }

// doubt puts the whole grid in doubt, for what lies in a box.
func (g *Grid) doubt(doubt page.Doubt, box page.Box) {
	g.Doubts, g.Spots = append(g.Doubts, doubt), append(g.Spots, page.Spot{Doubt: doubt, Box: box})
}

// flanked bounds the amounts in no table that stand level with half of the rows, as a column that was left out does.
func (r *region) flanked(loose []*packed.Word) (box page.Box, ok bool) {
	var beside flank
	for _, l := range r.scene.lines(inside(loose, r.box.Grow(r.page.Width, 0))) {
		if at := slices.IndexFunc(l.phrases, (*phrase).stated); at >= 0 {
			r.tally(&beside, l.phrases[at])
			box = box.Union(l.phrases[at].box)
		}
	}
	if beside.level < leastLeftOut || 2*beside.level < len(r.rows)-r.grid.Header {
		return page.Box{}, false
	}
	return box, true
}

// markStrays doubts the cells under words that say something and are in none.
// A watermark that slants across the table does not count, nor do the specks of a scan.
func (r *region) markStrays(tables []*region) {
	for _, w := range inside(r.words, r.box) {
		if w.Turn%90 != 0 || !sound(w) && (len(w.Text) < 2 || !amount(w.Text)) || !wording.Says(w.Text) {
			continue
		}
		if !r.has(w) && !slices.ContainsFunc(tables, func(o *region) bool { return o.has(w) }) {
			r.grid.Marks = append(r.grid.Marks, page.Spot{Doubt: page.StrayText, Box: w.Box})
		}
	}
}

// has reports whether a word lies in one of the region's phrases.
func (r *region) has(w *packed.Word) bool {
	if r.owned == nil {
		r.owned = map[*packed.Word]bool{}
		for _, w := range wordsOf(r.lines) {
			r.owned[w] = true
		}
	}
	return r.owned[w] || slices.ContainsFunc(r.lines, func(l *line) bool {
		return slices.ContainsFunc(l.phrases, func(p *phrase) bool { return holds(p.box, w.Box) })
	})
}
