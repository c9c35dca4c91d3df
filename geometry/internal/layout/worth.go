package layout

import (
	"math/bits"
	"slices"

	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/page"
)

// What a region with few figures or none must score. Most pages have no table, and much on them lines up.
const (
	worded = 1.75
	// Cards and addresses side by side look like a header and one row.
	oneRow = 3
)

// score adds to the odds of a table some of those of a whole one: scraps of other things often look a little like the first, but seldom like the second.
func (r *region) score() float64 { return r.table + r.whole/2 }

// figures counts the entries of the columns of figures. With no header, those of the first may only number a list.
func (r *region) figures() int {
	n := 0
	for _, c := range r.cols[1-min(r.head, 1):] {
		n += c.figures * one(c.numeric() && !r.contents)
	}
	return n
}

// worthDelivering reports whether a region is likely a table, or has so many figures that it is better delivered with a flag than lost.
func (r *region) worthDelivering() bool {
	switch figures := r.figures(); {
	case r.inset():
		// Most pictures with words in line are of charts and programs' windows.
		return r.table > closeCall && r.score() > worded && (figures > 0 || r.score() > oneRow)
	case !r.scanned && figures < 2*leastCells && (r.head == 0 && 2*r.filled() < 1 || r.pictured && r.filled() < drawn):
		// The labels of charts and diagrams line up here and there.
		return r.score() > worded
	case figures > leastLeftOut:
		// The odds of a scan are less exact. Too few rows to flag a page for are delivered if they have a header.
		look := r.worthALook(r.lines)
		return (r.table > 0 || look) && (r.scanned || r.score() > 0 || !look && r.head > 0 && !r.pictured && r.whole > -beyondDoubt)
	case figures == 0 && len(r.rows) == 2 && !r.boxed:
		return r.score() > oneRow
	case figures > 1 || figures > 0 && r.scanned:
		return r.score() > 0 && (r.table > 0 || r.table > -closeCall && r.fullGrid()) || r.scanned && r.worthALook(r.lines)
	}
	return r.table > 0 && r.score() > worded
}

// inset reports whether a region was read from a picture among a page's text.
func (r *region) inset() bool {
	return r.page.Source != page.SourceOCR && slices.ContainsFunc(r.words, func(w *packed.Word) bool { return !w.Scanned }) &&
		2*count(r.grid.Cells, func(c Cell) bool { return c.Words[0].Scanned }) > len(r.grid.Cells) && 2*r.box.Area() < r.page.Width*r.page.Height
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

// nearMiss reports whether a full grid, other than a numbered list, was a close call. A flag on its page costs more where that has tables.
func (r *region) nearMiss(alone bool) bool {
	list := r.head == 0 && len(r.cols) == 2 && r.cols[0].numeric() && r.cols[0].longest <= 2 && !r.cols[1].numeric()
	return r.table > -closeCall && r.score() > closeCall/float64(1+one(alone)) && r.fullGrid() && !list
}

// heldBack reports whether a region of figures is likelier a table than not, but fell short of what pictures and sparse grids must score.
func (r *region) heldBack() bool {
	return r.table > 0 && r.score() > 0 && r.figures() > leastLeftOut && !r.worthDelivering()
}

// fullGrid reports whether a region seems whole and has few holes, as a small table of words or of a few figures does.
func (r *region) fullGrid() bool {
	return r.whole > 0 && !r.pictured && r.filled() > drawn && len(r.grid.Cells) >= leastCells &&
		(len(r.rows) > leastLeftOut || slices.ContainsFunc(r.cols[1:], column.numeric))
}
