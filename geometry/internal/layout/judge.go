package layout

import (
	"math/bits"
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/odds"
	"github.com/crossfoot/crossfoot/internal/packed"
)

// leastCells is how many cells it takes for words to be unlikely to line up by chance.
const leastCells = 6

// judge weighs whether a region that was cut is a table at all, and whether it is the whole of just one.
func (r *region) judge(g *growth, by proposer) {
	if len(r.cols) < 2 || len(r.rows) < 2 {
		r.table = -odds.Far
		return
	}
	about := func() (a, b []*packed.Word) { return wordsOf(r.lines), nil }
	e := r.note()
	r.noteShape(e)
	r.noteContents(e)
	drawing := r.noteDrawings(e)
	named := r.noteCaptions(e)
	r.noteLookalikes(e)
	charted := r.noteChart(e)
	r.pictured = !r.framed() && (drawing || named || charted)
	switch r.table = r.ask(odds.Table, about) + r.orderOdds(); {
	case charted && r.plot(), r.contents && r.underContents(), r.bulleted():
		// Real charts and lists are far more varied than made ones.
		r.table = min(r.table, hopeless)
	case r.plain(), r.boxed && r.framed() && r.filled() > drawn && r.table > -2*closeCall && r.figures() <= leastLeftOut && !charted:
		r.table = max(r.table, closeCall)
	}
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

// plain reports whether a region is a full grid of labels and several columns of amounts, with no sign of a chart.
// No model may set that aside.
func (r *region) plain() bool {
	body := r.lines[r.head:]
	full := count(body, func(l *line) bool { return len(l.phrases) == len(r.cols) && count(l.phrases[1:], (*phrase).stated) > 1 })
	return full >= leastLeftOut && float64(full) > drawn*float64(len(body)) && !r.cols[0].numeric() && !r.pictured
}

// plot reports whether a region has no header, or if it is ruled, the many holes that a chart's grid lines leave.
func (r *region) plot() bool {
	if r.framed() {
		return r.filled() < drawn && (r.head == 0 || 2*r.filled() < 1)
	}
	return r.head == 0
}

// bulleted reports whether a region's first column is bullets, and it has few figures or none.
func (r *region) bulleted() bool {
	bullets := count(r.grid.Cells, func(c Cell) bool { return c.Col == 0 && bullet(c.Words[0].Text) })
	return !r.framed() && 2*bullets > len(r.rows) && r.figures() <= leastLeftOut
}

// mixed reports whether a region may hold a table and more. With much else in it, one of figures does not look like a table.
func (r *region) mixed() bool {
	figures := r.table > -2*closeCall && !r.pictured && slices.ContainsFunc(r.cols[1:], column.numeric)
	return r.whole < closeCall*float64(2-one(r.table > beyondDoubt)) && (r.table > closeCall || figures || r.pictured && r.table > -3*closeCall)
}

// worthALook reports whether some lines of a region that is likely no table may still be expected to hold a row's worth of one's figures.
func (r *region) worthALook(lines []*line) bool {
	if r.table <= hopeless || r.contents {
		return false
	}
	// The labels of a chart leave most of their grid empty.
	if filled := r.filled(); !r.framed() && 3*filled < 1 || r.pictured && (filled < drawn || len(r.cols) == 2) {
		return false
	}
	figures, rows := 0, 0
	for _, l := range lines {
		// An amount may have its unit after it.
		n := count(l.phrases[1:], func(p *phrase) bool {
			return p.stated() || p.kind == numeral && amount(p.words[0].Text) && sound(p.words[0])
		})
		figures, rows = figures+n, rows+min(n, 1)
	}
	// Two rows of two amounts are enough where the call was close, as for a short receipt.
	if rows > 1 && figures >= 2*rows && r.table > -closeCall {
		return true
	}
	// Each doubling of the figures makes up for a little less than one in log odds.
	return rows >= leastLeftOut && r.table+float64(bits.Len(uint(figures))) > leastLeftOut
}

// nearMiss reports whether a full grid was a close call. A flag on its page costs more where that has tables.
func (r *region) nearMiss(alone bool) bool {
	return r.table > -closeCall && r.score() > closeCall/float64(1+one(alone)) && r.fullGrid()
}

// fullGrid reports whether a region seems whole and has few holes, as a small table of words or of a few figures does.
func (r *region) fullGrid() bool {
	return r.whole > 0 && !r.pictured && r.filled() > drawn && len(r.grid.Cells) >= leastCells &&
		(len(r.rows) > leastLeftOut || slices.ContainsFunc(r.cols[1:], column.numeric))
}
