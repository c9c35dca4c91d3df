package stitch

import (
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/internal/print/wording"
)

// linkColumns notes the parts of a leaf that go on in the page's next column, or that face each other in one picture.
func linkColumns(leaf *grids.Leaf) {
	for i := 0; i < len(leaf.Parts); i++ {
		if left, right := folded(leaf.Parts[i]); right != nil {
			leaf.Parts = slices.Replace(leaf.Parts, i, i+1, left, right)
		}
	}
	for _, a := range leaf.Parts {
		for _, b := range leaf.Parts {
			switch {
			case b.Box.MidX() < a.Box.X1 || b.Lead != nil || a.Next != nil || a.Facing != nil:
			case goesOn(a, b):
				a.Next, b.Lead = b, a
			case a.Lead == nil && faces(a, b, !grids.Scanned(leaf.Words)):
				a.Facing, b.Lead = b, a
			}
		}
	}
}

// folded cuts a part in two before the column from which its headings start again, if the second half goes on from the first.
func folded(p *grids.Part) (left, right *grids.Part) {
	if p.Header == 0 || p.Turn != 0 || p.Tag != 0 || len(p.Body()) == 0 {
		return nil, nil
	}
	for width := 2; 2*width <= p.Cols(); width++ {
		if p.Cols()%width != 0 || !sameHeading(p, 0, p, width) || p.Spanned(width) {
			continue
		}
		left, right = p.Slice(0, width), p.Slice(width, p.Cols())
		if goesOn(left, p.Slice(width, 2*width)) {
			return left, right
		}
	}
	return nil, nil
}

func sameHeading(a *grids.Part, i int, b *grids.Part, j int) bool {
	return slices.EqualFunc(a.Headings(i, a.Header), b.Headings(j, b.Header), func(x, y string) bool {
		return wording.Same(x, y, grids.Scanned(grids.WordsOf(a.Rows[:1])))
	})
}

// goesOn reports whether b, right of a, lists more things under the same headings: a is full and has no total, and b no title.
func goesOn(a, b *grids.Part) bool {
	if a.Header == 0 || a.Cols() != b.Cols() || a.Turn+b.Turn+a.Tag+b.Tag != 0 || len(a.Headings(0, a.Header)) == 0 || len(a.Body()) < 3 || len(b.Body()) == 0 {
		return false
	}
	for c := range a.Cols() {
		if !sameHeading(a, c, b, c) {
			return false
		}
	}
	em := a.Em()
	if b.Box.Top > a.Box.Top+2*em || b.Box.Bottom > a.Box.Bottom+panelGap*em || a.Leaf.Lexicon.Read(lastLabel(a.Body())).Closes() || 2*sharedLabels(a.Body(), b.Body(), 0) > len(b.Body()) {
		return false
	}
	return !slices.ContainsFunc(b.Leaf.Between(b.Box.Top-panelGap*em/2, b.Box.Top), func(line grids.Line) bool {
		return slices.ContainsFunc(line.Phrases(), func(title grids.Line) bool {
			_, continued := wording.Continued(title.Text)
			return !continued && title.Box.X0 > a.Box.X1 && title.Box.X0 < b.Box.MidX()
		})
	})
}

// addColumns adds the parts in which the chain's last one goes on, on its page.
func (c *chain) addColumns() {
	for p := c.last().Next; p != nil; p = p.Next {
		p.Shift = headerShift(c.first(), p, p.Header)
		c.tally()
		c.add(p)
	}
}
