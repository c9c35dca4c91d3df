package layout

import (
	"math/bits"

	"github.com/crossfoot/crossfoot/geometry/internal/odds"
	"github.com/crossfoot/crossfoot/page"
)

// leastCells is how many cells it takes for words to be unlikely to line up by chance.
const leastCells = 6

// judge weighs whether a region that was cut is a table at all, and whether it is the whole of just one.
func (r *region) judge(g *growth, by proposer) {
	if len(r.cols) < 2 || len(r.rows) < 2 {
		r.table = -odds.Far
		return
	}
	about := func() (a, b []*page.Word) { return wordsOf(r.lines), nil }
	e := r.note()
	r.noteShape(e)
	r.noteContents(e)
	drawing := r.noteDrawings(e)
	named := r.noteCaptions(e)
	r.pictured = !r.framed() && (drawing || named || r.evenSteps() > drawn)
	r.mimic = r.lookalike()
	r.table = r.bounded(r.ask(odds.Table, about))
	if r.table < hopeless {
		return
	}
	around := r.around(g)
	e = r.note()
	r.noteShape(e)
	e.Count("proposer", int(by))
	e.Is("divides", r.divides)
	e.Add("weakest line", g.weakest)
	r.noteAround(e, around, g)
	r.whole = r.ask(odds.Whole, about)
	// Its halves are offered too, and are the likelier.
	if r.divides {
		r.whole -= beyondDoubt
	}
}

// bounded corrects the odds of being a table where the model has seen too little: real charts and slides are far more varied than made ones.
func (r *region) bounded(table float64) float64 {
	switch {
	case r.mimic:
		return min(table, hopeless)
	case r.plain(), r.ledger(), r.captioned && !r.scanned && r.head > 0 && r.filled() > drawn:
		return max(table, closeCall)
	case r.contents():
		return min(table, hopeless)
	case r.scale():
		return min(table, -closeCall)
	case r.scrap():
		return table - beyondDoubt
	case r.pictured, len(r.grid.Cells) < leastCells && !r.framed():
		return table - 2*closeCall
	}
	return table
}

// plain reports whether a region is a full grid of labels and several columns of amounts, with no sign of a chart.
// No model may set that aside.
func (r *region) plain() bool {
	body := r.lines[r.head:]
	full := count(body, func(l *line) bool { return len(l.phrases) == len(r.cols) && count(l.phrases[1:], (*phrase).stated) > 1 })
	return full >= leastLeftOut && 4*full > 3*len(body) && !r.cols[0].numeric() && !r.pictured
}

// ledger reports whether a region is a long list under headings, with an amount at the end of nearly every line.
// Its other columns may be sparse and its shaded rows may look like bars, yet no chart is set so.
func (r *region) ledger() bool {
	body := r.lines[r.head:]
	ended := count(body, func(l *line) bool {
		last := l.phrases[len(l.phrases)-1]
		return len(l.phrases) > 2 && last.last == len(r.cols)-1 && last.stated()
	})
	return r.head > 0 && len(r.cols) > 3 && ended > leastCells && 4*ended > 3*len(body)
}

// worthDelivering reports whether a region is likely a table, or has so many figures that it is better delivered with a flag than lost.
func (r *region) worthDelivering() bool {
	return r.table > 0 || r.worthALook(r.lines)
}

// worthALook reports whether some lines of a region that is likely no table may still be expected to hold a row's worth of one's figures.
func (r *region) worthALook(lines []*line) bool {
	// The labels of a chart leave most of their grid empty.
	filled := float64(len(r.grid.Cells)) / float64(len(r.rows)*len(r.cols))
	if r.table <= hopeless || !r.framed() && 3*filled < 1 || r.pictured && (filled < drawn || len(r.cols) < 3) {
		return false
	}
	figures, rows := 0, 0
	for _, l := range lines {
		n := count(l.phrases[1:], (*phrase).stated)
		figures, rows = figures+n, rows+min(n, 1)
	}
	// Each doubling of the figures makes up for a little less than one in log odds.
	return rows >= leastLeftOut && r.table+float64(bits.Len(uint(figures))) > leastLeftOut
}

// merit ranks regions that overlap. Of two that are alike, the larger is ahead.
func (r *region) merit() float64 {
	doublings := bits.Len(uint(len(r.grid.Cells)))
	return min(r.whole, r.table) + float64(doublings)/2
}
