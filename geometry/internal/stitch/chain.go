package stitch

import (
	"fmt"
	"iter"
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/page"
)

// chain is the parts of one table, in page order.
type chain struct {
	parts   []*grids.Part
	remarks []string
	// columns are those of the first part, which the others are compared with.
	columns []grids.Column
	em      float64
	// section is the first section label, and totals counts the rows named as sums.
	section *grids.Cell
	totals  int
}

func newChain(p *grids.Part) *chain {
	c := &chain{columns: p.Columns(p.Header), em: p.Em()}
	c.add(p)
	return c
}

func (c *chain) first() *grids.Part { return c.parts[0] }
func (c *chain) last() *grids.Part  { return c.parts[len(c.parts)-1] }

func (c *chain) add(p *grids.Part) { c.parts = append(c.parts, p) }

// tally notes the sections and totals of the last part, once it is known to have a next page.
func (c *chain) tally() {
	body := c.last().Body()
	for r := range body {
		label := body[r].Lone()
		if label != nil && label == &body[r].Cells[0] && c.section == nil {
			c.section = label
		}
		if label == nil && c.last().Leaf.Lexicon.Read(body[r].Label()).Sums() {
			c.totals++
		}
	}
}

// link walks the pages and gives every part to a chain.
func link(leaves iter.Seq[*grids.Leaf]) []*chain {
	var chains, open []*chain
	// before is the last leaf with print on it, and previous the last of any kind.
	var before, previous *grids.Leaf
	whole := true
	for leaf := range leaves {
		whole, previous = whole && leaf.Error == "" && (previous == nil || leaf.Number == previous.Number+1), leaf
		if leaf.Error != "" || leaf.Blank {
			continue
		}
		// A table goes on from one left page to the next.
		if slices.ContainsFunc(leaf.Parts, func(p *grids.Part) bool { return p.Lead != nil && p.Lead.Leaf != leaf && lowest(p) }) {
			chains = append(chains, started(leaf, nil)...)
			continue
		}
		if before != nil && before.Folio > 0 && leaf.Folio > before.Folio+leaf.Number-before.Number {
			whole = false
		}
		if len(open) == 0 && before != nil && whole {
			open = foundStart(before, leaf)
			chains = append(chains, open...)
		}
		linked := crossBreak(open, leaf, whole)
		fresh := started(leaf, linked)
		chains = append(chains, fresh...)
		open = slices.DeleteFunc(slices.Concat(open, fresh), func(c *chain) bool { return c.last().Leaf != leaf || !lowest(c.last()) })
		before, whole = leaf, true
	}
	return chains
}

// started gives a chain to each part of a leaf that continues no other.
func started(leaf *grids.Leaf, linked map[*grids.Part]*chain) []*chain {
	var chains []*chain
	for _, p := range leaf.Parts {
		if p.Lead != nil {
			continue
		}
		c := linked[p]
		if c == nil {
			c = newChain(p)
			chains = append(chains, c)
		}
		c.addColumns()
	}
	return chains
}

// crossBreak continues the open chains on the next leaf. Where pages are missing
// in between, it only says that a table seems to go on.
func crossBreak(open []*chain, leaf *grids.Leaf, whole bool) map[*grids.Part]*chain {
	linked := map[*grids.Part]*chain{}
	for _, c := range open {
		c.tally()
		s := c.bestSeam(leaf, linked)
		switch {
		case s == nil:
		case whole:
			linked[s.close()] = c
		default:
			from := c.last().Leaf.Number
			c.remarks = append(c.remarks, fmt.Sprintf("It seems to go on on page %d, but was not joined: a page in between is missing or could not be read.", leaf.Number))
			s.head.Remarks = append(s.head.Remarks, fmt.Sprintf("It seems to go on from page %d, but was not joined: a page in between is missing or could not be read.", from))
		}
	}
	return linked
}

// bestSeam finds the part at the top of a leaf that continues the chain, if one does.
func (c *chain) bestSeam(leaf *grids.Leaf, linked map[*grids.Part]*chain) *seam {
	if head := c.foundEnd(leaf); head != nil {
		if s := c.seamWith(head); s != nil && s.weight > 0 {
			s.unseen = true
			return s
		}
	}
	var best *seam
	for _, head := range leaf.Parts {
		if linked[head] != nil || !highest(head) {
			continue
		}
		if s := c.seamWith(head); s != nil && s.weight > 0 && (best == nil || s.weight > best.weight) {
			best = s
		}
	}
	return best
}

// lowest reports whether no table lies under a part, other than a strip in the page's foot.
func lowest(p *grids.Part) bool {
	return !slices.ContainsFunc(p.Leaf.Parts, func(o *grids.Part) bool { return over(p.Box, o.Box) && !strip(o) })
}

// highest reports whether no table lies over a part, other than a block of the page's head.
func highest(p *grids.Part) bool {
	return !slices.ContainsFunc(p.Leaf.Parts, func(o *grids.Part) bool { return over(o.Box, p.Box) && !headBlock(o, p) })
}

func over(a, b page.Box) bool { return a.MidY() < b.Top && a.Intersect(b).Width() > 0 }

func strip(p *grids.Part) bool { return len(p.Rows) <= 4 && p.Leaf.InMargin(p.Box) }

// headBlock reports whether a part is a small block, such as an account's
// number and period, at the very top of the page over a table of other columns.
func headBlock(block, under *grids.Part) bool {
	return len(block.Rows) <= 4 && block.Cols() != under.Cols() && block.Box.Bottom < block.Leaf.Height/4
}
