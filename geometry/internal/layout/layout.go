package layout

import (
	"slices"

	"github.com/crossfoot/crossfoot/page"
)

// Options override what would be decided from the page. Zero values are defaults.
type Options struct {
	Strategy                                      string
	SnapTolerance, TextXTolerance, TextYTolerance float64
	MinWordsColumn, MinWordsRow                   int
}

// Page is a page with its words in order from the top. All stages share the words,
// so one that has to differ is copied first.
type Page struct {
	*page.Page
	Words []*page.Word
}

// Grid is one table on one page.
type Grid struct {
	// Edges and Bands are the boundaries of the columns and the rows, outer ones included.
	Edges, Bands []float64
	// Header counts the rows of headings.
	Header int
	// Cells lists those with something printed in them.
	Cells []Cell
	// Ruled says of each row that a rule runs above its last filled cell.
	Ruled  []bool
	Doubts []page.Doubt

	framed bool
}

// Cell is a filled cell at its first row and column.
type Cell struct {
	Row, Col, RowSpan, ColSpan int
	Words                      []*page.Word
	Text                       string
	Doubts                     []page.Doubt
}

// Box bounds the grid.
func (g *Grid) Box() page.Box {
	return page.Box{X0: g.Edges[0], Top: g.Bands[0], X1: g.Edges[len(g.Edges)-1], Bottom: g.Bands[len(g.Bands)-1]}
}

// Find gives the tables among the words of a page, other than in the boxes taken.
func Find(p Page, taken []page.Box, opts Options) []*Grid {
	s := newScene(p, opts)
	s.taken, s.blocked = taken, slices.Concat(taken, p.Prose)
	words := outside(s.words, taken)
	var grids []*Grid
	for _, box := range s.lattices() {
		if g := s.fromLattice(words, box); g != nil {
			grids, words, s.blocked = append(grids, g), outside(words, []page.Box{g.Box()}), append(s.blocked, g.Box())
		}
	}
	if opts.Strategy != "lines" {
		for _, rack := range s.racks() {
			for _, g := range s.fromRack(words, rack) {
				grids, words, s.blocked = append(grids, g), outside(words, []page.Box{g.Box()}), append(s.blocked, g.Box())
			}
		}
		grids = append(grids, s.fromAlignment(words, 0)...)
	}
	grids = s.joinPanels(grids)
	s.doubtLeftovers(grids, taken)
	return grids
}

// Within cuts all that lies in an area into a grid, at the given column
// boundaries if there are any. It is nil if the area is empty.
func Within(p Page, area page.Box, edges []float64, opts Options) *Grid {
	s := newScene(p, opts)
	r := s.newRegion(s.lines(inside(s.words, area)), page.Box{})
	if r == nil {
		return nil
	}
	r.given = edges
	return r.cut()
}

func inside(words []*page.Word, box page.Box) []*page.Word {
	return picked(words, func(w *page.Word) bool { return holds(box, w.Box) })
}

// picked lists the words that have a trait. If all have, it is the list given.
func picked(words []*page.Word, has func(*page.Word) bool) []*page.Word {
	n := 0
	for i := range words {
		if has(words[i]) {
			n++
		}
	}
	if n == len(words) {
		return words
	}
	kept := make([]*page.Word, 0, n)
	for i := 0; len(kept) < n; i++ {
		if has(words[i]) {
			kept = append(kept, words[i])
		}
	}
	return kept
}

func outside(words []*page.Word, boxes []page.Box) []*page.Word {
	return picked(words, func(w *page.Word) bool {
		return !slices.ContainsFunc(boxes, func(b page.Box) bool { return holds(b, w.Box) })
	})
}

// holds reports whether the centre of b lies in a.
func holds(a, b page.Box) bool { return a.Contains(b.MidX(), b.MidY()) }
