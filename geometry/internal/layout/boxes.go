package layout

import (
	"cmp"
	"slices"

	"github.com/crossfoot/crossfoot/page"
)

// compartment is a box of a born-digital table, closed by rules or filled by itself, with the weighed cells that have print in it.
type compartment struct {
	block
	walls page.Box
	cells []*block
}

// compartments puts each phrase in its box. It is nil unless all have one, and keep within it.
func (r *region) compartments(cells []*block) []*compartment {
	overridden := r.given != nil || r.opts.MinWordsRow+r.opts.MinWordsColumn > 0
	if r.scanned || overridden || !r.framed() && (len(r.fills) < len(cells) || len(r.fills) > mostFills) {
		return nil
	}
	var all []*compartment
	at := map[page.Box]*compartment{}
	for _, cell := range cells {
		for _, p := range cell.phrases {
			walls := r.wallsAround(p.box.MidX(), p.box.MidY())
			if !holds(walls, p.box) || p.box.Width()-p.across().overlap(across(walls)) > touching*r.em {
				return nil
			}
			c := at[walls]
			if c == nil {
				c = &compartment{walls: walls}
				all, at[walls] = append(all, c), c
			}
			if c.add(p); !slices.Contains(c.cells, cell) {
				c.cells = append(c.cells, cell)
			}
		}
	}
	return all
}

// wallsAround is the least box of rules round a point, or with no lattice the least fill.
func (r *region) wallsAround(x, y float64) page.Box {
	if !r.framed() {
		for _, fill := range slices.Backward(r.fills) {
			if fill.Contains(x, y) {
				return fill
			}
		}
		return page.Box{}
	}
	walls, slack := r.frame, graze*r.em
	passes := func(rule stroke) bool { return rule.has(y) }
	walls.X0, walls.X1 = r.upright.around(x, across(walls), passes)
	// An underline stops short of the uprights.
	closes := func(rule stroke) bool { return rule.from < walls.X0+slack && rule.to > walls.X1-slack }
	walls.Top, walls.Bottom = r.level.around(y, down(walls), closes)
	return walls
}

// around gives the positions of the nearest fit strokes on either side of a point, or else the limits.
func (s strokes) around(point float64, limits extent, fit func(stroke) bool) (before, after float64) {
	before, after = limits.from, limits.to
	at, _ := slices.BinarySearchFunc(s, point, func(a stroke, x float64) int { return cmp.Compare(a.at, x) })
	for i := at - 1; i >= 0 && s[i].at > before; i-- {
		if fit(s[i]) {
			before = s[i].at
		}
	}
	for i := at; i < len(s) && s[i].at < after; i++ {
		if fit(s[i]) {
			after = s[i].at
		}
	}
	return before, after
}

// areCells reports whether each box is one cell. Many tables rule only some of their rows or columns, and a ledger rules inside its amounts.
func (r *region) areCells(boxes []*compartment, header int) bool {
	// By the top of each band of the body: the weighed rows with amounts in it, its boxes, and those that hold several rows.
	entries, filled, parted := map[float64]int{}, map[float64]int{}, map[float64]int{}
	besides, homes, byBox := 0, map[*block]*compartment{}, writtenByBox(boxes)
	// lists counts the boxes of the body that hold many rows.
	lists := 0
	for _, c := range boxes {
		for _, cell := range c.cells {
			if other := homes[cell]; other != nil && other.walls.X0 != c.walls.X0 && cell.valued() {
				return false
			}
			homes[cell] = c
		}
		first, last := c.cells[0], c.cells[len(c.cells)-1]
		if besides += one(c.sideBySide(r.em)); last.top < header && besides > 0 {
			return false
		} else if last.top < header {
			continue
		}
		if c.mergesFigure(r.em, byBox) || !byBox && c.listsRows(r) {
			return false
		}
		parted[c.walls.Top] += one(first.top != last.top)
		filled[c.walls.Top]++
		lists += one(last.top-first.top >= leastLeftOut)
		for _, cell := range c.cells {
			if !cell.stated() || cell.top < cell.bottom {
				continue
			}
			if row, ok := entries[c.walls.Top]; ok && row != cell.top {
				return false
			}
			entries[c.walls.Top] = cell.top
		}
	}
	several := 0
	for top, n := range parted {
		// Rows that share some boxes are written across them, unless they were typed into every box.
		several += one(n > 1 && !byBox || n == filled[top])
	}
	return besides < 2 && 2*several < len(parted) && (byBox || lists < 2)
}

func (b *block) stated() bool { return slices.ContainsFunc(b.phrases, (*phrase).stated) }

// mergesFigure reports whether a box holds a figure and another cell, on another row or across a gutter.
// In a text that was written in one go, only an amount counts.
func (c *compartment) mergesFigure(em float64, byBox bool) bool {
	worded := byBox && slices.ContainsFunc(c.phrases, func(p *phrase) bool { return p.kind == text })
	return (c.stated() || !worded && slices.ContainsFunc(c.cells, (*block).valued)) && (c.cells[0].top != c.cells[len(c.cells)-1].top || c.sideBySide(em))
}

// sideBySide reports whether a box holds two cells with a gutter between them, and not the words of a justified line.
func (c *compartment) sideBySide(em float64) bool {
	for i, b := range c.cells[1:] {
		a := c.cells[i]
		p, q := a.phrases[0], b.phrases[0]
		stretched := p.run() > 0 && p.run() == q.run() && p.kind == text && q.kind == text && c.box.Bottom > q.box.Bottom+em/2 && c.fillsLine(p, em)
		if a.top == b.top && b.box.X0-a.box.X1 > wordGap*em && !marker(p.text) && !stretched {
			return true
		}
	}
	return false
}

// fillsLine reports whether the line of a phrase runs from one wall of its box to the other.
func (c *compartment) fillsLine(p *phrase, em float64) bool {
	var ink extent
	for _, o := range c.phrases {
		if down(p.box).has(o.box.MidY()) {
			ink = ink.union(o.across())
		}
	}
	return c.walls.Width()-ink.length() < 2*em
}

// listsRows reports whether a box holds the labels of several rows that are ruled off beside it.
func (c *compartment) listsRows(r *region) bool {
	for i, b := range c.cells[1:] {
		a := c.cells[i]
		wraps := lowerCase(b.phrases[0].text) || c.walls.X1-a.phrases[len(a.phrases)-1].box.X1 < b.phrases[0].firstWord()
		if wraps || r.level.cover(a.box.Bottom-graze*r.em, b.box.Top+graze*r.em, across(r.box)) == 0 {
			return false
		}
	}
	return len(c.cells) > 1
}
