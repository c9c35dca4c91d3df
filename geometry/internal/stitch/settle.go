package stitch

import (
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/internal/cores"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/page"
)

// settled gives all parts of the chain the columns of the one that shows them best. In the
// chain that it returns, a part that had to be cut anew takes the place of the old one.
func (c *chain) settled() *chain {
	if len(c.parts) == 1 {
		return c
	}
	c = &chain{parts: slices.Clone(c.parts), remarks: c.remarks}
	model := c.model()
	cols := model.Columns(model.Header)
	cores.Each(len(c.parts), grids.PagesPerCore, func(i int) {
		p := c.parts[i]
		if p == model {
			return
		}
		to, ok := within(cols, model.Edges, p.Columns(p.Header), p.Edges, p.Shift-model.Shift)
		switch {
		case p.Cols() == model.Cols() && (ok || p.Header == 0 || sameHeadingColumns(model, p)):
		case ok:
			p.Spread(to, edgesOn(model, p))
		default:
			c.parts[i] = regrid(p, model)
		}
	})
	if hangingLabels(c.first()) {
		for _, p := range c.parts[1:] {
			if p.Tag == 0 && p.Turn == 0 {
				p.Unspan(0)
			}
		}
	}
	return c
}

// hangingLabels reports whether the labels of groups stand in their first rows, over empty
// cells. On a later page, one can then only seem to be centred among its rows.
func hangingLabels(p *grids.Part) bool {
	empty := 0
	for _, row := range p.Body() {
		if row.Cells[0].Covered() {
			return false
		}
		if !row.Cells[0].Filled() && len(row.Filled()) > 1 {
			empty++
		}
	}
	return empty > 1 && p.Body()[0].Cells[0].Filled()
}

// model is the first part with the number of columns that most rows under a
// header have, or else a part that has all those columns and more between them.
func (c *chain) model() *grids.Part {
	votes := map[int]int{}
	for _, p := range c.parts {
		if p.Header > 0 || c.first().Header == 0 {
			votes[p.Cols()] += len(p.Rows)
		}
	}
	model := c.first()
	for _, p := range c.parts {
		if votes[p.Cols()] > votes[model.Cols()] {
			model = p
		}
	}
	for _, p := range c.parts {
		if p.Cols() > model.Cols() {
			if _, ok := within(p.Columns(p.Header), p.Edges, model.Columns(model.Header), model.Edges, model.Shift-p.Shift); ok {
				model = p
			}
		}
	}
	return model
}

// sameHeadingColumns reports whether the repeated headings stand in the same columns.
func sameHeadingColumns(a, b *grids.Part) bool {
	pairs := anchors(a.Rows[:a.Header], b.Rows[:b.Header])
	moved := 0
	for _, pair := range pairs {
		if grids.ColumnAt(a.Edges, pair.from) != grids.ColumnAt(b.Edges, pair.to) {
			moved++
		}
	}
	return moved*4 <= len(pairs)
}

// edgesOn carries the model's column boundaries over to another part's page.
// Each moves as the nearest repeated heading did, and then onto a boundary of the part, or out of any word that it cuts.
func edgesOn(model, p *grids.Part) []float64 {
	pairs := anchors(model.Rows[:model.Header], p.Rows[:p.Header])
	words := grids.WordsOf(slices.DeleteFunc(slices.Clone(p.Body()), func(r grids.Row) bool { return r.Lone() != nil }))
	em := grids.Em(words)
	edges := make([]float64, len(model.Edges))
	for i, x := range model.Edges {
		shift, nearest := p.Shift-model.Shift, math.Inf(1)
		for _, pair := range pairs {
			if d := math.Abs(pair.from - x); d < nearest {
				shift, nearest = pair.to-pair.from, d
			}
		}
		if own := slices.IndexFunc(p.Edges, func(edge float64) bool { return math.Abs(edge-x-shift) < em/2 }); own >= 0 {
			edges[i] = p.Edges[own]
		} else {
			edges[i] = clearOf(words, x+shift, em)
		}
		if i > 0 {
			edges[i] = max(edges[i], edges[i-1]+1)
		}
	}
	edges[0], edges[len(edges)-1] = min(edges[0], p.Box.X0), max(edges[len(edges)-1], p.Box.X1)
	return edges
}

// clearOf is the position nearest x, within three ems, that cuts fewest words and phrases.
func clearOf(words []*packed.Word, x, em float64) float64 {
	best, fewest := x, math.MaxInt
	for step := 0; step <= 24 && fewest > 0; step++ {
		at := x + float64((step+1)/2*(1-step%2*2))*em/4
		cuts := 0
		for i := range words {
			if words[i].Box.X0-em/5 < at && at < words[i].Box.X1+em/5 {
				cuts++
			}
		}
		if cuts < fewest {
			best, fewest = at, cuts
		}
	}
	return best
}

// likeWidths picks as many of a part's own boundaries as the model has, so that the columns' widths are most
// like the model's. A printer fits the columns to each page, so their places say less than their order.
func likeWidths(own, model []float64) []float64 {
	type choice struct {
		cost  float64
		edges []float64
	}
	spare := len(own) - len(model)
	// best has, for each number of boundaries passed over, the best choice so far that ends there.
	best := []choice{{edges: own[:1]}}
	for i := 1; i < len(model); i++ {
		next := make([]choice, spare+1)
		for passed := range next {
			next[passed].cost = math.Inf(1)
			for before, c := range best[:min(passed+1, len(best))] {
				width, wanted := own[i+passed]-own[i-1+before], model[i]-model[i-1]
				if cost := c.cost + math.Abs(width-wanted)/max(width+wanted, 1); cost < next[passed].cost {
					next[passed] = choice{cost, append(slices.Clip(c.edges), own[i+passed])}
				}
			}
		}
		best = next
	}
	return best[spare].edges
}

// joinedFigures bounds each figure of a part that other edges would put in one cell with a label beside it.
func joinedFigures(p *grids.Part, edges []float64) (boxes []page.Box) {
	for _, row := range p.Body() {
		filled := row.Filled()
		for i := 1; i < len(filled); i++ {
			label, cell := row.Cells[filled[i-1]], row.Cells[filled[i]]
			if label.Figure() {
				label, cell = cell, label
			}
			if cell.Figure() && len(wording.Letters(label.Text)) > 1 && grids.ColumnAt(edges, label.Ink().MidX()) == grids.ColumnAt(edges, cell.Ink().MidX()) {
				boxes = append(boxes, cell.Ink())
			}
		}
	}
	return boxes
}

// regrid cuts a part anew, at the model's column boundaries.
func regrid(p, model *grids.Part) *grids.Part {
	edges := edgesOn(model, p)
	if p.Cols() > model.Cols() && p.Header > 0 {
		edges = likeWidths(p.Edges, model.Edges)
	}
	area := page.Box{X0: edges[0], Top: p.Box.Top, X1: edges[len(edges)-1], Bottom: p.Box.Bottom}
	cut := p.Leaf.Within(area, edges)
	if cut == nil || cut.Cols() != model.Cols() || p.Turn != 0 {
		p.Recut(edges)
		p.Doubts = append(p.Doubts, page.LayoutUnsure)
		return p
	}
	cut.KeepDoubts(p)
	for _, box := range joinedFigures(p, edges) {
		if at := slices.IndexFunc(cut.Rows, func(r grids.Row) bool { return r.Bottom > box.MidY() }); at >= 0 {
			cut.Owner(at, grids.ColumnAt(edges, box.MidX())).Doubt(page.LayoutUnsure)
		}
	}
	cut.Doubts, cut.Spots = slices.Concat(cut.Doubts, p.Doubts), p.Spots
	cut.Shift, cut.Remarks, cut.Header, cut.Facing = p.Shift, p.Remarks, 0, p.Facing
	for p.Header > 0 && cut.Header < len(cut.Rows) && (cut.Rows[cut.Header].Top+cut.Rows[cut.Header].Bottom)/2 < p.Rows[p.Header-1].Bottom {
		cut.Header++
	}
	return cut
}
