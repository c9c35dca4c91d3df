package layout

import (
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/odds"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/page"
)

// Options override what would be decided from the page. Zero values are defaults.
type Options struct {
	Strategy                                      string
	SnapTolerance, TextXTolerance, TextYTolerance float64
	MinWordsColumn, MinWordsRow                   int
	// ColumnsGiven says that the user chose the boundaries of the columns, so that they part headings too.
	ColumnsGiven bool
	// Account asks for all that is set aside, and not only for what needs a person.
	Account bool
	// Judge takes the place of the shipped models while they are fitted.
	Judge odds.Judge
}

// Page is a page with its words in order from the top. All stages share the words,
// so one that has to differ is copied first.
type Page struct {
	*page.Page
	Words []*packed.Word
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
	// Spots say where to look for its doubts, and Marks doubt the cells, filled or not, that they lie in.
	Spots, Marks []page.Spot
	// Rivals are the runners-up: each has one close call decided the other way.
	Rivals []*Grid
}

// Cell is a filled cell at its first row and column.
type Cell struct {
	Row, Col, RowSpan, ColSpan int
	Words                      []*packed.Word
	Text                       string
	Doubts                     []page.Doubt
}

// Box bounds the grid.
func (g *Grid) Box() page.Box {
	return page.Box{X0: g.Edges[0], Top: g.Bands[0], X1: g.Edges[len(g.Edges)-1], Bottom: g.Bands[len(g.Bands)-1]}
}

// mostRounds bounds how often the words that the chosen regions leave are searched again.
const mostRounds = 3

// Find gives the tables among the words of a page, other than in the boxes taken, and accounts for the other words.
func Find(p Page, taken []page.Box, opts Options) ([]*Grid, []Aside) {
	s := newScene(p, opts)
	s.blocked = slices.Clone(taken)
	words := outside(s.words, taken)
	var tables, offers []*region
	for round, again := 0, true; again && round < mostRounds && len(words) > 0; round++ {
		var chosen []*region
		offers = s.propose(words)
		chosen, again = s.choose(offers, round+1 == mostRounds)
		for _, r := range chosen {
			tables, s.blocked = append(tables, r), append(s.blocked, r.box)
		}
		words = outside(words, s.blocked)
	}
	grids, asides := make([]*Grid, len(tables)), s.account(tables, offers, words)
	for i, r := range tables {
		grids[i], r.grid.Rivals = r.grid, r.rivals()
	}
	return grids, asides
}

// Within cuts all that lies in an area into a grid, at the given column
// boundaries if there are any. It is nil if the area is empty.
func Within(p Page, area page.Box, edges []float64, opts Options) *Grid {
	s := newScene(p, opts)
	r := s.newRegion(s.lines(inside(s.words, area)))
	if r == nil {
		return nil
	}
	r.given = edges
	return r.cut()
}

func inside(words []*packed.Word, box page.Box) []*packed.Word {
	return picked(words, func(w *packed.Word) bool { return holds(box, w.Box) })
}

// picked lists the words that have a trait. If all have, it is the list given.
func picked(words []*packed.Word, has func(*packed.Word) bool) []*packed.Word {
	n := 0
	for i := range words {
		if has(words[i]) {
			n++
		}
	}
	if n == len(words) {
		return words
	}
	kept := make([]*packed.Word, 0, n)
	for i := 0; len(kept) < n; i++ {
		if has(words[i]) {
			kept = append(kept, words[i])
		}
	}
	return kept
}

func outside(words []*packed.Word, boxes []page.Box) []*packed.Word {
	return picked(words, func(w *packed.Word) bool {
		return !slices.ContainsFunc(boxes, func(b page.Box) bool { return holds(b, w.Box) })
	})
}

// holds reports whether the centre of b lies in a.
func holds(a, b page.Box) bool { return a.Contains(b.MidX(), b.MidY()) }

// encloses reports whether all of b lies in a.
func encloses(a, b page.Box) bool { return a.Union(b) == a }
