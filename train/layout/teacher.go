package main

import (
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/geometry/study"
	"github.com/crossfoot/crossfoot/page"
)

// What Word.Cell holds on a lesson's page, if not the word's place in Page.Tagged.
const (
	inNoTable = 0
	unknown   = -1
	// stray is a speck among the cells of a table.
	stray = -2
)

// headerUnknown is the Band of a cell whose truth does not show whether it is a heading.
const headerUnknown = "?"

// lesson is a page whose tags are its truth.
type lesson struct {
	page.Page
	publication string
	made        bool
	// partial says that only some figures are tagged.
	partial bool

	// sizes counts the words of each table, and levels is the height of each of its rows.
	sizes  map[int]int
	levels map[[2]int]float64
}

func (l *lesson) cellOf(w *study.Word) *page.TaggedCell {
	if w.Cell <= inNoTable {
		return nil
	}
	return &l.Tagged[w.Cell-1]
}

// placed reports whether a word's row and column are known, and not only its table.
func (l *lesson) placed(w *study.Word) bool {
	return w != nil && w.Cell > inNoTable && l.cellOf(w).ColSpan > 0
}

func (l *lesson) span(heading, first, last *study.Word) (answer float64, known bool) {
	if !l.placed(heading) || !l.placed(first) || !l.placed(last) {
		return 0, false
	}
	c, from, to := l.cellOf(heading), l.cellOf(first), l.cellOf(last)
	return truly(c.Col == from.Col && c.Col+c.ColSpan == to.Col+to.ColSpan), c.Header && from.Table == c.Table && to.Table == c.Table
}

func (l *lesson) survey() {
	l.sizes, l.levels = map[int]int{}, map[[2]int]float64{}
	for i := range l.Words {
		if c := l.cellOf(&study.Word{Cell: l.Words[i].Cell}); c != nil {
			if l.sizes[c.Table]++; c.RowSpan == 1 {
				l.levels[[2]int{c.Table, c.Row}] = l.Words[i].Box.MidY()
			}
		}
	}
}

// commonest is the value that most of the words have, how many have it, and how many have any.
func commonest(words []*study.Word, of func(*study.Word) (int, bool)) (value, times, known int) {
	counts := map[int]int{}
	for _, w := range words {
		if v, ok := of(w); ok {
			known++
			if counts[v]++; counts[v] > times {
				value, times = v, counts[v]
			}
		}
	}
	return value, times, known
}

func (l *lesson) table(w *study.Word) (int, bool) {
	if c := l.cellOf(w); c != nil {
		return c.Table, true
	}
	return inNoTable, w.Cell == inNoTable
}

// apart is more than any table's rows or columns.
const apart = 1 << 16

func (l *lesson) column(w *study.Word) (int, bool) {
	if c := l.cellOf(w); c != nil && c.ColSpan == 1 {
		return c.Table*apart + c.Col, true
	}
	return 0, false
}

func (l *lesson) ownRow(w *study.Word) (int, bool) {
	if c := l.cellOf(w); c != nil && c.RowSpan == 1 {
		return c.Table*apart + c.Row, true
	}
	return 0, false
}

// nearestRow is the row that a word stands closest to, of those that its cell spans.
func (l *lesson) nearestRow(w *study.Word) (int, bool) {
	c := l.cellOf(w)
	if !l.placed(w) {
		return 0, false
	}
	best, least := c.Row, math.Inf(1)
	for row := c.Row; row < c.Row+c.RowSpan; row++ {
		if y, ok := l.levels[[2]int{c.Table, row}]; ok && math.Abs(y-w.Box.MidY()) < least {
			best, least = row, math.Abs(y-w.Box.MidY())
		}
	}
	return c.Table*apart + best, true
}

func (l *lesson) row(words []*study.Word) (row int, known bool) {
	row, times, all := commonest(words, l.ownRow)
	if all == 0 {
		row, times, all = commonest(words, l.nearestRow)
	}
	return row, 3*times > 2*all
}

func (l *lesson) heading(w *study.Word) (int, bool) {
	c := l.cellOf(w)
	if c == nil || c.Band == headerUnknown {
		return 0, false
	}
	return int(truly(c.Header)), true
}

func truly(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}

// answer is the true answer to a question, where the tags show it.
func (l *lesson) answer(q study.Question, a, b []*study.Word) (answer float64, known bool) {
	table, times, all := commonest(a, l.table)
	switch q {
	case study.Prose:
		return truly(table == inNoTable), 2*all > len(a)
	case study.Member:
		return l.member(table, b)
	case study.Header:
		heading, _, known := commonest(a, l.heading)
		return float64(heading), known > 0
	case study.Gutter:
		return l.gutter(a, b)
	case study.Space:
		return truly(a[0].Cell != b[0].Cell), l.placed(a[0]) && l.placed(b[0])
	case study.Stack:
		return truly(a[0].Cell == b[0].Cell), l.placed(a[0]) && l.placed(b[0]) && l.cellOf(b[0]).Header
	case study.Span:
		return l.span(a[0], b[0], b[1])
	case study.Break:
		above, knownAbove := l.row(a)
		below, knownBelow := l.row(b)
		// Where only some figures are known, two lines in one row mean that like figures were aligned wrongly.
		return truly(above != below), knownAbove && knownBelow && (above != below || !l.partial)
	case study.Table:
		outside := len(slices.DeleteFunc(slices.Clone(a), func(w *study.Word) bool { return w.Cell != inNoTable }))
		// A region that is partly a table and partly something else teaches nothing of either.
		return truly(2*outside < all), 4*all > len(a) && (5*outside < all || 2*outside >= all)
	}
	if table == inNoTable {
		return 0, false
	}
	// The last few words of a table count for much: they are its header or its total.
	shared := 2 * float64(times) / float64(all+l.sizes[table])
	return math.Pow(shared, 12), true
}

func (l *lesson) member(table int, line []*study.Word) (answer float64, known bool) {
	same, other := 0, 0
	for _, w := range line {
		if t, ok := l.table(w); ok && t == table {
			same++
		} else if ok && t == inNoTable {
			other++
		}
	}
	_, _, all := commonest(line, l.table)
	// A row may share its line with a table beside it, or with text that is in none.
	return truly(same > 0 && 3*same >= other), table != inNoTable && all > 0 && (l.partial || 2*all >= len(line))
}

func (l *lesson) gutter(a, b []*study.Word) (answer float64, known bool) {
	left, _, knownLeft := commonest(a, l.column)
	right, _, knownRight := commonest(b, l.column)
	outside := func(w *study.Word) bool { return w.Cell == inNoTable && !w.Scanned }
	if slices.ContainsFunc(a, outside) && slices.ContainsFunc(b, outside) {
		return 0, false
	}
	if knownLeft > 0 && knownRight > 0 {
		return truly(left != right), true
	}
	// Words of cells that span columns, or specks, make no column of their own.
	idle := func(words []*study.Word, known int) bool {
		return known == 0 && !slices.ContainsFunc(words, func(w *study.Word) bool { return w.Cell == unknown || w.Cell > inNoTable && !l.placed(w) })
	}
	table, _, _ := commonest(slices.Concat(a, b), l.table)
	return 0, table != inNoTable && (idle(a, knownLeft) || idle(b, knownRight))
}
