package tags

import (
	"cmp"
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/page"
)

// edges finds the boundaries of the columns.
func (d *draft) edges() []float64 {
	ends, starts := filledWith(d.cols+1, math.Inf(-1)), filledWith(d.cols+1, math.Inf(1))
	spines := d.colSpines
	for _, c := range d.cells {
		// Text that spills into the next column does not move the boundary.
		if end := c.Col + c.ColSpan; end == d.cols || !spines[end].known() || c.ink.X1 < spines[end].from {
			ends[end] = max(ends[end], c.ink.X1)
		}
		if c.Col == 0 || c.ink.X0 > spines[c.Col-1].to {
			starts[c.Col] = min(starts[c.Col], c.ink.X0)
		}
	}
	ink := d.ink()
	return boundaries(ends, starts, extent{ink.X0, ink.X1}, d.rulesAt(false), d.em)
}

// bands finds the boundaries of the rows.
func (d *draft) bands() []float64 {
	ends, starts := filledWith(len(d.rows)+1, math.Inf(-1)), filledWith(len(d.rows)+1, math.Inf(1))
	spines := d.rowSpines
	for _, c := range d.cells {
		if end := c.Row + c.RowSpan; end == len(d.rows) || !spines[end].known() || c.ink.Bottom < spines[end].from+d.em/2 {
			ends[end] = max(ends[end], c.ink.Bottom)
		}
		starts[c.Row] = min(starts[c.Row], c.ink.Top)
	}
	ink := d.ink()
	return boundaries(ends, starts, extent{ink.Top, ink.Bottom}, d.rulesAt(true), d.em)
}

func filledWith(n int, value float64) []float64 { return slices.Repeat([]float64{value}, n) }

// rulesAt lists the positions of the rules that cross the table one way, in order.
func (d *draft) rulesAt(horizontal bool) []float64 {
	var at []float64
	ink := d.ink()
	for _, rule := range d.leaf.Rules {
		switch shared := rule.Box.Intersect(ink); {
		case rule.Horizontal() != horizontal:
		case horizontal && shared.Width() > 0:
			at = append(at, rule.Box.MidY())
		case !horizontal && shared.Height() > 0:
			at = append(at, rule.Box.MidX())
		}
	}
	slices.Sort(at)
	return at
}

// boundaries puts each boundary on a rule between the ink before and after it, or else midway.
func boundaries(ends, starts []float64, whole extent, rules []float64, em float64) []float64 {
	last := len(ends) - 1
	ends[0], starts[0], ends[last], starts[last] = whole.from-0.8*em, whole.from, whole.to, whole.to+0.8*em
	out := make([]float64, len(ends))
	for i := range out {
		from, to := ends[i], starts[i]
		switch {
		case math.IsInf(from, 0) && math.IsInf(to, 0):
			from, to = out[i-1], out[i-1]
		case math.IsInf(from, 0):
			from = to - em
		case math.IsInf(to, 0):
			to = from + em
		}
		out[i] = (from + to) / 2
		if at, _ := slices.BinarySearch(rules, from-em/5); at < len(rules) && rules[at] <= to+em/5 {
			out[i] = rules[at]
		}
		if i > 0 {
			out[i] = max(out[i], out[i-1]+0.1)
		}
	}
	return out
}

// lay makes the part.
func (d *draft) lay(edges, bands []float64) *grids.Part {
	p := grids.NewPart(d.leaf, edges, bands)
	for _, c := range d.cells {
		laid := grids.Cell{RowSpan: c.RowSpan, ColSpan: c.ColSpan, Words: c.words, Text: c.text}
		if c.crowded() {
			laid.Doubt(page.LayoutUnsure)
		}
		p.Place(c.Row, c.Col, laid)
	}
	p.Tag, p.Remarks, p.Header = d.id, d.remarks, d.headerRows()
	rules := d.rulesByPosition(true)
	for r := range p.Rows {
		row := &p.Rows[r]
		row.Tag = d.rows[r] + 1
		if cols := row.Filled(); len(cols) > 0 {
			ink := row.Cells[cols[len(cols)-1]].Ink()
			row.Ruled = d.typed[r] || rules.cross(extent{row.Top - d.em/4, ink.Top + d.em/4}, ink.MidX())
		}
	}
	if !d.resumed() || p.Header > 0 {
		d.completeHeader(p)
	}
	return p
}

// ruling is the rules that run one way, in order of position.
type ruling []stroke

type stroke struct {
	at    float64
	along extent
}

func (d *draft) rulesByPosition(horizontal bool) ruling {
	var rules ruling
	for _, rule := range d.leaf.Rules {
		if b := rule.Box; rule.Horizontal() == horizontal {
			if !horizontal {
				b = page.Box{X0: b.Top, Top: b.X0, X1: b.Bottom, Bottom: b.X1}
			}
			rules = append(rules, stroke{b.MidY(), extent{b.X0, b.X1}})
		}
	}
	slices.SortFunc(rules, func(a, b stroke) int { return compareAt(a, b.at) })
	return rules
}

func compareAt(s stroke, at float64) int { return cmp.Compare(s.at, at) }

// cross reports whether a rule lies within an extent and passes a point along it.
func (rules ruling) cross(within extent, point float64) bool {
	from, _ := slices.BinarySearchFunc(rules, within.from, compareAt)
	for _, s := range rules[from:] {
		if s.at > within.to {
			break
		}
		if s.along.from <= point && point <= s.along.to {
			return true
		}
	}
	return false
}
