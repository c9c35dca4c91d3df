package stitch

import (
	"iter"
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/page"
)

// mostFacingRows bounds the work of pairing. No printed page has more.
const mostFacingRows = 400

// spreads yields each leaf once its parts know the parts that face them on the next.
func spreads(leaves iter.Seq[*grids.Leaf]) iter.Seq[*grids.Leaf] {
	return func(yield func(*grids.Leaf) bool) {
		var before, left *grids.Leaf
		for leaf := range leaves {
			if linkColumns(leaf); left != nil {
				if leaf.Number == left.Number+1 {
					face(before, left, leaf)
				}
				if !yield(left) {
					return
				}
			}
			before, left = left, leaf
		}
		if left != nil {
			yield(left)
		}
	}
}

func face(before, left, right *grids.Leaf) {
	for _, a := range left.Parts {
		// A sheet that was printed down first has its further columns many pages on.
		goesDown := before != nil && slices.ContainsFunc(before.Parts, func(p *grids.Part) bool {
			return p.Facing == nil && p.Lead == nil && p.Cols() == a.Cols() && lowest(p) && highest(a) && repeatedHeader(p, a) > 0
		})
		for _, b := range right.Parts {
			if a.Facing == nil && a.Next == nil && a.Lead == nil && b.Lead == nil && b.Facing == nil && b.Next == nil && faces(a, b, goesDown) {
				a.Facing, b.Lead = b, a
			}
		}
	}
}

// faces reports whether b holds the further columns of a's rows. Line numbers or sums may prove
// that. Unless proof is needed, it is enough that b has no labels and its rows keep step with a's.
func faces(a, b *grids.Part, needsProof bool) bool {
	rows := max(len(a.Body()), len(b.Body()))
	if rows < 3 || rows > mostFacingRows || a.Turn != b.Turn || a.Tag != 0 || b.Tag != 0 || a.Turn == 0 && 2*a.Box.Intersect(b.Box).Height() < a.Box.Height() {
		return false
	}
	left, right := a.Columns(a.Header), b.Columns(b.Header)
	labels := func(c grids.Column) bool { return 2*c.Figures < c.Filled && 3*c.Filled > rows }
	// A stub that the right page repeats is for joinSideways.
	if slices.ContainsFunc(right[:len(right)/2+1], labels) || len(left) == len(right) && (sameKinds(left, right) || repeatedHeader(a, b) > 0) {
		return false
	}
	// Two tables that each have their labels last are each whole.
	if last := len(left) - 1; slices.IndexFunc(left, labels) == last && labels(right[len(right)-1]) {
		return false
	}
	p := newPairing(&a.Grid, &b.Grid)
	// Line numbers stand at the outer edges. At the inner ones, a is a right page and b the next left one.
	if p.leftSide == 1 && p.rightSide == 0 {
		return false
	}
	pairs, score := p.pairs()
	if 2*p.proved(pairs) > rows {
		return true
	}
	stub := slices.ContainsFunc(left, labels) || p.leftSide >= 0 || p.rightSide == 1
	if needsProof || !stub || p.leftSide >= 0 && p.rightSide >= 0 || (a.Header == 0) != (b.Header == 0) || score < 0.7*paired*float64(len(p.right)) {
		return false
	}
	// A table that leaves much of the page's width free did not need another page.
	s := &seam{chain: newChain(a), tail: a, head: b, repeated: b.Header}
	return a.Leaf == b.Leaf || a.Turn != 0 || a.Box.Width() > a.Leaf.Width/2 && s.weighFolios()+s.weighAbove() > newSubject
}

// spread is one grid of a left page's and its right page's. A row with figures that has no partner is doubted.
func spread(left, right *grids.Part) grids.Grid {
	p := newPairing(&left.Grid, &right.Grid)
	pairs, _ := p.pairs()
	a, b := deepened(left, right.Header), deepened(right, left.Header)
	out := grids.Grid{Header: a.Header}
	fromLeft, fromRight := a.Header, b.Header
	for r := range a.Header {
		out.Rows = append(out.Rows, abreast(a.Rows[r], b.Rows[r]))
	}
	for _, at := range append(pairs, [2]int{len(p.left), len(p.right)}) {
		for ; fromLeft < a.Header+at[0]; fromLeft++ {
			out.Rows = append(out.Rows, abreast(a.Rows[fromLeft], missing(right, &a.Rows[fromLeft])))
		}
		for ; fromRight < b.Header+at[1]; fromRight++ {
			out.Rows = append(out.Rows, abreast(missing(left, &b.Rows[fromRight]), b.Rows[fromRight]))
		}
		if fromLeft < len(a.Rows) {
			out.Rows = append(out.Rows, abreast(a.Rows[fromLeft], b.Rows[fromRight]))
			fromLeft, fromRight = fromLeft+1, fromRight+1
		}
	}
	out.Mend()
	for r := out.Header; r < len(out.Rows); r++ {
		oneSection(&out.Rows[r], left.Cols())
	}
	return out
}

// deepened gives a part's header at least so many rows. Its last headings reach down over the new ones.
func deepened(p *grids.Part, depth int) grids.Grid {
	g := grids.Grid{Header: p.Header}
	for _, row := range p.Rows {
		row.Cells = slices.Clone(row.Cells)
		g.Rows = append(g.Rows, row)
	}
	for ; g.Header < depth; g.Header++ {
		row := p.Blank(grids.Row{Top: g.Rows[0].Top, Bottom: g.Rows[0].Top})
		for c := 0; c < g.Cols() && g.Header > 0; {
			over := g.Owner(g.Header-1, c)
			clear(row.Cells[c:min(c+over.ColSpan, g.Cols())])
			over.RowSpan, c = over.RowSpan+1, c+max(over.ColSpan, 1)
		}
		g.Rows = slices.Insert(g.Rows, g.Header, row)
	}
	return g
}

func abreast(left, right grids.Row) grids.Row {
	left.Cells = slices.Concat(left.Cells, right.Cells)
	return left
}

// missing is the empty half of a row that was printed on one page only.
func missing(p *grids.Part, other *grids.Row) grids.Row {
	for _, c := range other.Filled() {
		if cell := &other.Cells[c]; other.Figures() > 1 {
			cell.Doubt(page.LayoutUnsure)
		}
	}
	return p.Blank(grids.Row{Top: other.Top, Bottom: other.Bottom})
}

// oneSection makes one label of those that the two halves of a row have to themselves.
func oneSection(row *grids.Row, cols int) {
	left, right := (&grids.Row{Cells: row.Cells[:cols]}).Lone(), (&grids.Row{Cells: row.Cells[cols:]}).Lone()
	if left == nil || right == nil {
		return
	}
	if !wording.Same(left.Text, right.Text, grids.Scanned(left.Words)) {
		left.Text, left.Rest = left.Text+"\n"+right.Text, new(*right)
	}
	right.Empty()
}

// spreadTable puts the spreads of a settled chain of left pages one under the other.
func (c *chain) spreadTable() *grids.Table {
	rights := newChain(c.first().Facing)
	for _, p := range c.parts[1:] {
		right := p.Facing
		right.Shift = right.Box.X0 - rights.first().Box.X0
		if repeated := repeatedHeader(rights.first(), right); repeated > 0 {
			right.Header, right.Shift = repeated, headerShift(rights.first(), right, repeated)
		}
		rights.add(right)
	}
	rights = rights.settled()
	t := &grids.Table{Remarks: append(c.remarks, "Its columns were printed across facing pages, and are joined.")}
	for i, left := range c.parts {
		if g := spread(left, rights.parts[i]); i == 0 {
			t.Grid = g
		} else {
			appendBelow(&t.Grid, g)
		}
		t.Parts = append(t.Parts, left, rights.parts[i])
	}
	return t
}
