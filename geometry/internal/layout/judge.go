package layout

import (
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/odds"
	"github.com/crossfoot/crossfoot/internal/packed"
)

// leastCells is how many cells it takes for words to be unlikely to line up by chance.
const leastCells = 6

// judge weighs whether a region that was cut is a table at all, and whether it is the whole of just one.
func (r *region) judge(g *growth, by proposer) {
	if len(r.cols) < 2 || len(r.rows) < 2 || r.oneTier() {
		r.table = -odds.Far
		return
	}
	about := func() (a, b []*packed.Word) { return wordsOf(r.lines), nil }
	e := r.note()
	r.noteShape(e)
	r.noteOrder(e)
	r.noteContents(e)
	drawing := r.noteDrawings(e)
	named := r.noteCaptions(e)
	r.noteLookalikes(e)
	charted := r.noteChart(e)
	r.pictured = !r.framed() && (drawing || named || charted)
	switch r.table = r.ask(odds.Table, about); {
	case charted && r.plot(), r.contents && (r.underContents || r.frontMatter()), r.bulleted(), r.head == 0 && !r.framed() && fullRows(r.cellsByRow()) < 2:
		// Real charts and lists are far more varied than made ones.
		r.table = min(r.table, hopeless)
	case r.ruledWords() && !charted:
		r.table = max(r.table, 2*closeCall)
	case r.plain(), r.plainWords(), r.boxed && r.framed() && r.filled() > drawn && r.table > -2*closeCall && r.figures() <= leastLeftOut && !charted:
		r.table = max(r.table, closeCall)
	}
	if r.table < hopeless {
		return
	}
	around := r.around(g)
	e = r.note()
	r.noteShape(e)
	r.noteOrder(e)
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

// plainWords reports whether a close call is a grid of three columns or more, with a word or two in every cell.
func (r *region) plainWords() bool {
	short := func(c Cell) bool {
		return len(c.Words) <= 2 && kindOf(c.Text) == text && sound(c.Words[0]) && !code(c.Text) && !statement(c.Text)
	}
	return r.table > -closeCall && !r.pictured && min(len(r.cols), len(r.rows)) >= leastLeftOut && count(r.grid.Cells, short) == len(r.cols)*len(r.rows)
}

// oneTier reports whether a region is a few lines of words in a single row of boxes, as a header with no body is.
func (r *region) oneTier() bool {
	return r.tiers == 1 && len(r.lines) <= leastLeftOut && r.figures() == 0
}

// ruledWords reports whether a region is a full grid of words whose rows are ruled off from each other. Text in columns and lists are not.
func (r *region) ruledWords() bool {
	if r.scanned || r.pictured || len(r.rows) < leastLeftOut || r.figures() > leastLeftOut || r.cols[len(r.cols)-1].numeric() || r.filled() < drawn {
		return false
	}
	over := func(o row) bool {
		return r.level.cover(o.from-near*r.em/2, o.from+graze*r.em, across(r.box)) > drawn
	}
	list := r.mayBeList()
	labels := count(r.grid.Cells, func(c Cell) bool {
		return c.Col == 0 && c.ColSpan == 1 && !c.Words[0].Scanned && (!list || !marker(c.Text) && !digits(c.Text))
	})
	inner := count(r.level.between(r.box.Top, r.box.Bottom), r.long)
	parted := float64(r.ruledOff()) > drawn*float64(len(r.rows)-1) && 2*count(r.rows[1:], over) >= len(r.rows)
	return parted && 2*labels > len(r.rows) && inner < len(r.rows)+2 && (r.framed() || len(r.rows) > leastLeftOut)
}

// plot reports whether a region has no header, or if it is ruled, the many holes that a chart's grid lines leave.
func (r *region) plot() bool {
	if r.framed() {
		return r.filled() < drawn && (r.head == 0 || 2*r.filled() < 1)
	}
	return r.head == 0
}

// bulleted reports whether a region's first column is bullets with no rule after them, and it has few figures or none.
func (r *region) bulleted() bool {
	bullets := count(r.grid.Cells, func(c Cell) bool { return c.Col == 0 && bullet(c.Words[0].Text) })
	return !r.cols[1].walled && 2*bullets > len(r.rows) && r.figures() <= leastLeftOut
}

// mixed reports whether a region may hold a table and more. With much else in it, one of figures does not look like a table.
func (r *region) mixed(g *growth) bool {
	if r.whole >= closeCall*float64(2-one(r.table > beyondDoubt)) {
		return false
	}
	figures := r.table > -2*closeCall && !r.pictured && slices.ContainsFunc(r.cols[1:], column.numeric)
	rows := count(r.lines, func(l *line) bool { return slices.ContainsFunc(l.phrases[1:], (*phrase).valued) })
	unsure := g.weakest < closeCall && (r.table > -closeCall || r.table > -3*closeCall && rows >= leastLeftOut && !r.pictured)
	return r.table > closeCall || figures || unsure || r.pictured && r.table > -3*closeCall
}
