package tags

import (
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/wording"
)

// placeColumns takes the columns from the rows that have all their cells, and
// moves the cells of shorter rows to the columns that they stand in.
func (d *draft) placeColumns() fault {
	full := func(c *cell) bool { return d.reach[d.rows[c.Row]] >= d.cols }
	cols := sync.OnceValue(func() []extent { return d.columnSpines(full) })
	for _, row := range d.byRow() {
		if !full(row[0]) && !d.place(row, cols()) {
			return disagree
		}
	}
	return ""
}

// columnSpines takes each column's width from the chosen cells that keep to it.
func (d *draft) columnSpines(chosen func(*cell) bool) []extent {
	members, spines := make([][]extent, d.cols), make([]extent, d.cols)
	for col := range members {
		members[col] = make([]extent, 0, len(d.cells)/d.cols)
	}
	for _, row := range d.byRow() {
		for _, c := range row {
			if c.ColSpan == 1 && chosen(c) && (len(row) > 1 || len(d.rows) == 1) {
				members[c.Col] = append(members[c.Col], c.across())
			}
		}
	}
	for col := range spines {
		spines[col] = spine(members[col])
	}
	return spines
}

// place moves each cell of a row to the right until it stands in its column.
// Cells can only have slipped to the left, by those left out before them.
func (d *draft) place(row []*cell, cols []extent) bool {
	slip := 0
	for _, c := range row {
		best, nearest := c.Col+slip, math.Inf(1)
		for at := best; at+c.ColSpan <= d.cols; at++ {
			if gap, ok := distance(c.across(), cols[at:at+c.ColSpan]); ok && gap < nearest {
				best, nearest = at, gap
			} else if !ok && at == best {
				break // nothing is known of the declared column, so nothing speaks against it
			}
		}
		if best+c.ColSpan > d.cols {
			return false
		}
		if slip = best - c.Col; slip > 0 {
			c.Col = best
			d.remark("Its tags leave out empty cells or spans; cells were put in the columns that they stand in.")
		}
	}
	return true
}

// distance is the gap between an extent and some columns, or zero if they overlap.
func distance(e extent, cols []extent) (gap float64, known bool) {
	gap = math.Inf(1)
	for _, col := range cols {
		if col.known() {
			gap, known = min(gap, max(-e.overlap(col), 0)), true
		}
	}
	return gap, known
}

// foldSigns joins a currency sign to the figure after it, and a closing bracket
// or per cent sign to the figure before it, where they have cells of their own.
func (d *draft) foldSigns() fault {
	// A column with a heading or other text of its own is a real one.
	own := make([]bool, d.cols)
	for _, c := range d.cells {
		own[c.Col] = own[c.Col] || c.ColSpan == 1 && !prefix(c.text) && !suffix(c.text)
	}
	kept := make([]*cell, 0, len(d.cells))
	for _, c := range d.cells {
		if n := len(kept); n > 0 && kept[n-1].Row == c.Row {
			a := kept[n-1]
			if prefix(a.text) && !own[a.Col] && (figure.Like(c.text) || !wording.Says(c.text) && !prefix(c.text)) || suffix(c.text) && !own[c.Col] && figure.Like(a.text) {
				a.absorb(c)
				d.remark("Its tags give signs and brackets cells of their own; they were joined to their figures.")
				continue
			}
		}
		kept = append(kept, c)
		if n := len(kept); n > 2 && d.isRange(kept[n-3], kept[n-2], c) {
			kept[n-3].absorb(kept[n-2])
			kept[n-3].absorb(c)
			kept = kept[:n-2]
		}
	}
	d.cells = kept
	return ""
}

// isRange reports whether three cells are printed as one: two figures, close on either side of a dash.
func (d *draft) isRange(from, dash, to *cell) bool {
	return from.Row == to.Row && (dash.text == "–" || dash.text == "-") && figure.Like(from.text) && figure.Like(to.text) &&
		dash.ink.X0-from.ink.X1 < 0.4*d.em && to.ink.X0-dash.ink.X1 < 0.4*d.em
}

func (c *cell) absorb(next *cell) {
	c.words, c.ColSpan = slices.Concat(c.words, next.words), next.Col+next.ColSpan-c.Col
	c.ink, c.text = c.ink.Union(next.ink), grids.Text(c.words)
}

func prefix(text string) bool {
	sign := func(r rune) bool { return unicode.Is(unicode.Sc, r) || r == '(' || r == ' ' }
	return text != "" && strings.TrimFunc(text, sign) == ""
}

func suffix(text string) bool { return text != "" && strings.Trim(text, ")% ") == "" }

// dropSpacers keeps the fewest columns that still give every cell one and hold
// the cells of a row apart. It takes them from the left, each where a cell ends.
func (d *draft) dropSpacers() fault {
	byEnd := slices.Clone(d.cells)
	slices.SortStableFunc(byEnd, func(a, b *cell) int { return a.Col + a.ColSpan - b.Col - b.ColSpan })
	var kept []int
	for _, c := range byEnd {
		if len(kept) == 0 || kept[len(kept)-1] < c.Col {
			kept = append(kept, c.Col+c.ColSpan-1)
		}
	}
	for _, c := range d.cells {
		from, _ := slices.BinarySearch(kept, c.Col)
		to, _ := slices.BinarySearch(kept, c.Col+c.ColSpan)
		c.Col, c.ColSpan = from, to-from
	}
	d.cols = len(kept)
	return d.checkColumns()
}

// checkColumns sees that columns follow each other across the page, and that no
// cell stands in another column instead of its own.
func (d *draft) checkColumns() fault {
	cols := d.columnSpines(func(*cell) bool { return true })
	d.colSpines = cols
	last := extent{}
	for _, col := range cols {
		if !col.known() {
			continue
		}
		if last.known() && (col.from < last.from || col.overlap(last) > d.em) {
			return disagree
		}
		last = col
	}
	for _, row := range d.byRow() {
		for i, c := range row {
			if i > 0 && (c.ink.MidX() < row[i-1].ink.MidX() || c.Col < row[i-1].Col+row[i-1].ColSpan) {
				return disagree
			}
			own, known := distance(c.across(), cols[c.Col:c.Col+c.ColSpan])
			if !known || own == 0 || !figure.Like(c.text) && (c.Row > 0 || len(row) == 1) {
				continue
			}
			if other, _ := distance(c.across(), cols); other == 0 {
				return disagree
			}
		}
	}
	return ""
}
