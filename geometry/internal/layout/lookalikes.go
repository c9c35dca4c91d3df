package layout

import (
	"slices"
	"strconv"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/odds"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/page"
)

// The things that line up as tables do. Real ones are far more varied than those that the model has seen, so each is known by what it is.

// lookalike reports whether a region is a chart's labels, a list, a formula or columns of text. One that a caption
// calls a table is none of them, and a frame or a ruled header over a full grid rules out all but the chart.
func (r *region) lookalike() bool {
	if r.captioned {
		return false
	}
	ruled := r.framed() || r.ruleUnder(max(r.head-1, 0)) > drawn && r.filled() > drawn
	return r.labelsOfChart() || !ruled && (r.list() || r.formula() || r.textColumns())
}

// partOf reports whether a region is a piece of a lookalike, with too little to show that it is a table of its own.
func (r *region) partOf(mimic *region) bool {
	own := r.captioned || r.head > 0 && r.filled() > drawn || r.plain() || r.table > beyondDoubt
	// Of the lookalikes only a chart has figures in rows.
	return !own && covered(r.box, []page.Box{mimic.box}) > drawn && (r.figureCells() < len(r.rows) || mimic.labelsOfChart())
}

// filled is the share of the grid's positions that have something printed in them.
func (r *region) filled() float64 {
	positions := 0
	for _, c := range r.grid.Cells {
		positions += c.RowSpan * c.ColSpan
	}
	return float64(positions) / float64(len(r.rows)*len(r.cols))
}

// figureCells counts the cells beyond the first column that are figures.
func (r *region) figureCells() int {
	return count(r.grid.Cells, func(c Cell) bool { return c.Col > 0 && (kindOf(c.Text) == numeral || kindOf(c.Text) == year) })
}

// list reports whether the first column is bullets or items' numbers, with only text beside it.
func (r *region) list() bool {
	first := count(r.grid.Cells, func(c Cell) bool { return c.Col == 0 })
	bullets := count(r.grid.Cells, func(c Cell) bool { return c.Col == 0 && bullet(c.Words[0].Text) })
	numbers := count(r.grid.Cells, func(c Cell) bool { return c.Col == 0 && (marker(c.Text) || c.Words[0].Raised) })
	return r.figureCells() == 0 && (3*bullets > 2*first || 3*numbers > 2*first && len(r.cols) == 2)
}

// formula reports whether the lines are equations: they have signs of relation and few amounts, and either no headings or parts set over each other.
func (r *region) formula() bool {
	relations := count(r.lines, func(l *line) bool { return strings.ContainsAny(l.traits().text, "=≈≡∝∑∫∂") })
	stacked := 0
	for i, l := range r.lines[1:] {
		stacked += one(r.lines[i].box.Bottom-l.box.Top > r.em/4)
	}
	// An equation's number, in brackets, is no amount.
	few := 2*count(r.grid.Cells, func(c Cell) bool { return amount(c.Text) && (c.Text[0] != '(' || len(c.Text) > len("(99)")) }) < len(r.rows)
	return few && (r.head == 0 && 2*relations >= len(r.rows) || relations > 0 && 3*stacked >= len(r.lines) && r.filled() < drawn)
}

// textColumns reports whether a region is text that was set in equal columns: it has no amounts, and no stub of shorter labels.
func (r *region) textColumns() bool {
	// A figure in large type is the heading of the text under it.
	entry := func(c Cell) bool { return c.Col > 0 && kindOf(c.Text) != text && c.Words[0].Size < 1.1*r.em }
	if slices.ContainsFunc(r.grid.Cells, entry) || len(r.cols) > 4 {
		return false
	}
	step := r.cols[1].ink.from - r.cols[0].ink.from
	for c, col := range r.cols[1:] {
		if abs(col.ink.from-r.cols[c].ink.from-step) > r.em {
			return false
		}
	}
	paragraphs := count(r.grid.Cells, func(c Cell) bool { return c.Col == 0 && wording.Length(c.Text) > leastCells })
	halves := r.head == 0 && r.figureCells() == 0 && len(r.cols) == 2 && abs(r.cols[1].ink.from-r.page.Width/2) < 2*r.em
	return halves || 2*paragraphs >= len(r.rows)-r.grid.Header && paragraphs > 0
}

// contents reports whether a region is titles and their pages: its only figures are whole numbers that do not fall,
// and it stands under "Contents" or has no headings.
func (r *region) contents() bool {
	last, front, pages, others, headed := 0, 0, 0, 0, false
	for _, c := range r.grid.Cells {
		if c.Col+1 < len(r.cols) {
			continue
		}
		switch number, err := strconv.Atoi(c.Text); {
		case pages == 0 && strings.Trim(c.Text, "ivx\n") == "":
			front += len(c.Words)
		case err == nil && number >= last && number < 2*odds.Far:
			last, pages = number, pages+1
		case c.Row < r.grid.Header:
			headed = true
		default:
			others++
		}
	}
	if slices.ContainsFunc(r.cols[1:len(r.cols)-1], column.numeric) || r.captioned {
		return false
	}
	return r.underContents() && pages > max(1, 3*others) || !r.framed() && !headed && others == 0 && pages > front && front+pages >= leastCells && last < odds.Far
}

func (r *region) underContents() bool {
	return slices.ContainsFunc(r.allLines(), func(l *line) bool { return l.box.Top < r.box.Top+2*r.em && wording.Contents(l.text()) })
}

// scrap reports whether a region is two unruled rows among drawings that are no headings over entries.
func (r *region) scrap() bool {
	complete := len(r.grid.Cells) == len(r.rows)*len(r.cols) && slices.ContainsFunc(r.cols, column.numeric)
	return !r.framed() && r.ruleUnder(0) < drawn && len(r.rows) == 2 && len(r.page.Drawings)+len(r.fills) >= leastLeftOut && !complete
}
