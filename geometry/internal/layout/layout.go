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
	Words                      []page.Word
	Text                       string
	Doubts                     []page.Doubt
}

// Box bounds the grid.
func (g *Grid) Box() page.Box {
	return page.Box{X0: g.Edges[0], Top: g.Bands[0], X1: g.Edges[len(g.Edges)-1], Bottom: g.Bands[len(g.Bands)-1]}
}

// Find gives the tables among the words of a page, other than in the boxes taken.
func Find(p *page.Page, taken []page.Box, opts Options) []*Grid {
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
func Within(p *page.Page, area page.Box, edges []float64, opts Options) *Grid {
	s := newScene(p, opts)
	r := s.newRegion(s.lines(inside(s.words, area)), page.Box{})
	if r == nil {
		return nil
	}
	r.given = edges
	return r.cut()
}

func inside(words []page.Word, box page.Box) []page.Word {
	var kept []page.Word
	for i := range words {
		if holds(box, words[i].Box) {
			kept = append(kept, words[i])
		}
	}
	return kept
}

func outside(words []page.Word, boxes []page.Box) []page.Word {
	if len(boxes) == 0 {
		return words
	}
	var kept []page.Word
	for i := range words {
		if !slices.ContainsFunc(boxes, func(b page.Box) bool { return holds(b, words[i].Box) }) {
			kept = append(kept, words[i])
		}
	}
	return kept
}

// holds reports whether the centre of b lies in a.
func holds(a, b page.Box) bool { return a.Contains(b.MidX(), b.MidY()) }

// extent is a stretch of one axis.
type extent struct{ from, to float64 }

func across(b page.Box) extent { return extent{b.X0, b.X1} }
func down(b page.Box) extent   { return extent{b.Top, b.Bottom} }

func (e extent) length() float64          { return e.to - e.from }
func (e extent) mid() float64             { return (e.from + e.to) / 2 }
func (e extent) overlap(o extent) float64 { return min(e.to, o.to) - max(e.from, o.from) }
func (e extent) has(x float64) bool       { return e.from <= x && x <= e.to }

// union counts the zero extent as none.
func (e extent) union(o extent) extent {
	if e == (extent{}) {
		return o
	}
	return extent{min(e.from, o.from), max(e.to, o.to)}
}

func abs(x float64) float64 { return max(x, -x) }

// median sorts the values and gives the middle one, or zero of none.
func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[len(values)/2]
}

func count[T any](items []T, is func(T) bool) int {
	n := 0
	for _, item := range items {
		if is(item) {
			n++
		}
	}
	return n
}
