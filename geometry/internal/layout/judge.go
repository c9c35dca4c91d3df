package layout

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/odds"
	"github.com/crossfoot/crossfoot/geometry/internal/wording"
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
	captioned := r.noteCaptions(e)
	r.pictured = !r.framed() && (drawing || captioned || r.evenSteps() > drawn)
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
	bare := !r.framed() && r.ruleUnder(0) < drawn
	switch {
	case r.plain():
		return max(table, closeCall)
	case r.contents():
		return min(table, hopeless)
	case r.scale():
		return min(table, -closeCall)
	case bare && len(r.rows) == 2 && len(r.page.Drawings)+len(r.fills) >= leastLeftOut && !r.complete():
		return table - beyondDoubt
	case r.pictured, len(r.grid.Cells) < leastCells && !r.framed():
		return table - 2*closeCall
	}
	return table
}

// complete reports whether every column has a heading and an entry, and some entry is a figure.
func (r *region) complete() bool {
	return len(r.grid.Cells) == len(r.rows)*len(r.cols) && slices.ContainsFunc(r.cols, column.numeric)
}

// contents reports whether a region is titles and their pages: it has no headings, and its only figures are whole numbers that never fall.
func (r *region) contents() bool {
	last, pages := 0, 0
	for _, c := range r.grid.Cells {
		if c.Row < r.grid.Header || c.Col+1 < len(r.cols) {
			continue
		}
		number, err := strconv.Atoi(c.Text)
		if err != nil || number < last || number >= odds.Far {
			return false
		}
		last, pages = number, pages+1
	}
	titled := r.underContents() && pages > 1
	return !r.framed() && !slices.ContainsFunc(r.cols[1:len(r.cols)-1], column.numeric) && (titled || r.head == 0 && pages >= leastCells)
}

func (r *region) underContents() bool {
	return slices.ContainsFunc(r.allLines(), func(l *line) bool { return l.box.Top < r.box.Top+2*r.em && wording.Contents(l.text()) })
}

// plain reports whether a region is a full grid of labels and several columns of amounts, with no sign of a chart.
// No model may set that aside.
func (r *region) plain() bool {
	body := r.lines[r.head:]
	full := count(body, func(l *line) bool { return len(l.phrases) == len(r.cols) && count(l.phrases[1:], (*phrase).stated) > 1 })
	return full >= leastLeftOut && 4*full > 3*len(body) && !r.cols[0].numeric() && !r.pictured
}

// scale reports whether the first column is a chart's: it has no heading or frame, and falls to nought by equal steps.
func (r *region) scale() bool {
	var last string
	for _, l := range r.lines {
		if p := l.phrases[0]; p.first == 0 && p.kind == text {
			return false
		} else if p.first == 0 {
			last = p.text
		}
	}
	return !r.framed() && strings.Trim(last, "% -") == "0" && r.evenSteps() == 1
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
