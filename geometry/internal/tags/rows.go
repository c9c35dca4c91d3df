package tags

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/internal/print/figure"
)

// numberRows drops rows that are empty or only a typed rule, and numbers the rest from 0.
func (d *draft) numberRows() fault {
	kept := make([]*cell, 0, len(d.cells))
	for _, row := range d.byRow() {
		if !slices.ContainsFunc(row, func(c *cell) bool { return !typedRule(c) }) {
			d.typed[len(d.rows)] = true
			continue
		}
		d.rows = append(d.rows, row[0].Row)
		for _, c := range row {
			if c.text != "" || c.words[0].Text == "" {
				kept = append(kept, c)
			}
		}
		if len(kept) == 0 || kept[len(kept)-1].Row != row[0].Row {
			d.rows = d.rows[:len(d.rows)-1]
		}
	}
	d.cells = kept
	for _, c := range kept {
		from, _ := slices.BinarySearch(d.rows, c.Row)
		to, _ := slices.BinarySearch(d.rows, c.Row+c.RowSpan)
		c.Row, c.RowSpan = from, to-from
		d.cols = max(d.cols, c.Col+c.ColSpan)
	}
	if len(kept) < 2 && !d.goesOn || len(kept) == 0 {
		return layoutOnly
	}
	return ""
}

func typedRule(c *cell) bool {
	length := 0
	for _, w := range c.words {
		if strings.Trim(w.Text, "-=_–—─━═") != "" {
			return false
		}
		length += len([]rune(w.Text))
	}
	return length >= 3
}

// extent is a stretch of one axis.
type extent struct{ from, to float64 }

func (e extent) overlap(o extent) float64 { return min(e.to, o.to) - max(e.from, o.from) }
func (e extent) known() bool              { return e.to > e.from }

// spine is the median of some extents.
func spine(members []extent) extent {
	froms, tos := make([]float64, 0, 64), make([]float64, 0, 64)
	for _, e := range members {
		froms, tos = append(froms, e.from), append(tos, e.to)
	}
	return extent{grids.Median(froms), grids.Median(tos)}
}

func (c *cell) across() extent { return extent{c.ink.X0, c.ink.X1} }
func (c *cell) down() extent   { return extent{c.ink.Top, c.ink.Bottom} }

// measureRows takes each row's height from the cells that keep to it.
func (d *draft) measureRows() []extent {
	spines, members := make([]extent, len(d.rows)), make([]extent, 0, 64)
	for _, row := range d.byRow() {
		members = members[:0]
		for _, c := range row {
			if c.RowSpan == 1 {
				members = append(members, c.down())
			}
		}
		spines[row[0].Row] = spine(members)
	}
	return spines
}

// checkRows sees that rows follow each other down the page, and that no cell
// stands level with a cell of another row in its own column.
func (d *draft) checkRows() fault {
	d.rowSpines = d.measureRows()
	last := extent{}
	for _, spine := range d.rowSpines {
		if !spine.known() {
			continue
		}
		if last.known() && spine.from+spine.to <= last.from+last.to+d.em {
			return disagree
		}
		last = spine
	}
	above := make([]*cell, d.cols)
	for _, c := range d.cells {
		if a := above[c.Col]; a != nil && (c.ink.Top < a.ink.Bottom-d.em/2 || a.Row+a.RowSpan > c.Row) {
			return disagree
		}
		above[c.Col] = c
	}
	return d.checkLevels()
}

// checkLevels sees that a figure stands level with its own row rather than another.
func (d *draft) checkLevels() fault {
	rows := d.rowSpines
	for _, c := range d.cells {
		if c.RowSpan > 1 || !figure.Like(c.text) || c.down().overlap(rows[c.Row]) > 0 {
			continue
		}
		for _, r := range []int{c.Row - 1, c.Row + 1} {
			if r >= 0 && r < len(rows) && c.down().overlap(rows[r]) > d.em/2 {
				return disagree
			}
		}
	}
	return ""
}
