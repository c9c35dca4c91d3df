package layout

import (
	"maps"
	"slices"

	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/page"
)

// region is lines that are taken for one table, and what has been made of them so far.
type region struct {
	*scene
	lines []*line
	// box bounds the lines, and frame the lattice that proposed them, if one did.
	box, frame page.Box
	em         float64
	// given are column boundaries that are not to be searched for.
	given []float64

	cols []column
	// head counts the lines of headings.
	head int
	rows []row
	// calls are the close calls of its cutting, and contrary is one that is to be decided the other way.
	calls    []call
	contrary *call
	// marks doubt the cells that they lie in.
	marks []page.Spot
	// doubted holds the first words of the phrases whose place was a close call.
	doubted map[*packed.Word]page.Doubt

	grid *Grid
	// boxed says that its cells are the boxes that were drawn.
	boxed bool
	// byCell counts the rows of its body, if its file writes them cell by cell.
	byCell int
	// overflown holds the first words of the phrases that are taken for the rest of the figure over them.
	overflown map[*packed.Word]bool
	// tiers counts the rows of those boxes, if all its phrases are in some.
	tiers int
	// owned holds its words, once it is chosen.
	owned map[*packed.Word]bool
	// table and whole are the log odds that it is a table, and that it is all of just one.
	table, whole float64
	// pictured says that it has the signs of a chart, or a caption that calls it no table.
	pictured bool
	// contents says that its only figures may be the numbers of sections and their pages.
	// underContents says that a heading over it announces such a list.
	contents, underContents bool
	// divides says that it may be two tables, with division between them.
	divides  bool
	division float64
}

// column is the stretch between two boundaries.
type column struct {
	extent
	// ink bounds the phrases that keep to the column, and body those below the header.
	ink, body extent
	// ruled says that a rule is its left boundary.
	// walled says that it is drawn beside two lines in three.
	ruled, walled   bool
	filled, figures int
	// odds are those of the gutter at its left, and cuts says that the figures beside that read well as one.
	odds float64
	cuts bool
	// longest is the length of its longest whole number.
	longest int
}

func (c column) numeric() bool { return 2*c.figures > c.filled }

// row is a run of lines. A row of the header may have none of its own.
type row struct {
	extent
	lines []*line
}

// block is a cell in the making.
type block struct {
	phrases                  []*phrase
	box                      page.Box
	top, bottom, first, last int
	// hangs says that it spans rows only because its lines run down beside them.
	hangs bool
}

func (b *block) add(phrases ...*phrase) {
	for _, p := range phrases {
		b.phrases, b.box = append(b.phrases, p), b.box.Union(p.box)
	}
}

func (b *block) valued() bool {
	return !slices.ContainsFunc(b.phrases, func(p *phrase) bool { return !p.valued() })
}

// newRegion copies the lines, since cutting changes their phrases. It is nil if there are none.
func (s *scene) newRegion(lines []*line) *region {
	if len(lines) == 0 {
		return nil
	}
	r := &region{scene: s, frame: s.frameOf(bound(lines)), em: sizeOf(lines...), doubted: map[*packed.Word]page.Doubt{}, overflown: map[*packed.Word]bool{}}
	r.lines = make([]*line, len(lines))
	for n, l := range lines {
		own, phrases := &line{box: l.box, said: l.said, phrases: make([]*phrase, len(l.phrases))}, make([]phrase, len(l.phrases))
		for i, p := range l.phrases {
			phrases[i] = *p
			own.phrases[i], r.box = &phrases[i], r.box.Union(p.box)
		}
		r.lines[n] = own
	}
	return r
}

func (r *region) framed() bool { return r.frame != page.Box{} }

// cut makes the grid.
func (r *region) cut() *Grid {
	r.head = r.headerLines()
	doubted := maps.Clone(r.doubted)
	if r.given == nil {
		r.joinSigns()
	}
	r.findColumns()
	r.measureColumns()
	blocks := r.headerBlocks()
	header := len(r.rows)
	r.rows = append(r.rows, r.bodyRows()...)
	blocks = append(blocks, r.bodyBlocks(header)...)
	boxes := r.compartments(blocks)
	if r.tiers = len(r.boxTops(boxes)); boxes != nil && r.areCells(boxes, header) {
		if cells, rows, ok := r.takeBoxes(boxes); ok {
			blocks, header, r.boxed = cells, rows, true
			r.doubted, r.marks, r.calls = doubted, nil, nil
		}
	}
	r.narrowAmounts(blocks, header)
	r.grid = r.gridOf(blocks, header)
	return r.grid
}

func (r *region) gridOf(blocks []*block, header int) *Grid {
	g := &Grid{Header: header, Bands: r.bands(), Ruled: make([]bool, len(r.rows)), Marks: r.marks}
	for _, c := range r.cols {
		g.Edges = append(g.Edges, c.from)
	}
	g.Edges = append(g.Edges, r.cols[len(r.cols)-1].to)
	g.Cells = make([]Cell, 0, len(blocks))
	rightmost := make([]*block, len(r.rows))
	for _, b := range blocks {
		cell := Cell{Row: b.top, Col: b.first, RowSpan: b.bottom - b.top + 1, ColSpan: b.last - b.first + 1}
		if cell.Words, cell.Text = b.phrases[0].words, b.phrases[0].text; len(b.phrases) > 1 {
			cell.Words = wordsOf([]*line{{phrases: b.phrases}})
			cell.Text = textOf(cell.Words)
			if whole, ok := wrapped(b.phrases); ok && b.top >= header {
				cell.Text = whole
			} else if len(cell.Words) == 2 && r.overflown[cell.Words[1]] {
				cell.Text = cell.Words[0].Text + cell.Words[1].Text
			}
		}
		if b.top >= header {
			cell.Doubts = r.doubtsOf(b)
			r.dropScraps(&cell)
			r.closeUp(&cell)
		}
		cell.Words = slices.Clip(cell.Words)
		g.Cells = append(g.Cells, cell)
		if o := rightmost[b.top]; o == nil || b.first > o.first {
			rightmost[b.top] = b
		}
	}
	for i, b := range rightmost {
		g.Ruled[i] = b != nil && r.level.passes(g.Bands[i]-r.em/2, b.box.Top+graze*r.em, b.box.MidX())
	}
	return g
}

// bands puts each boundary between rows on a rule, or else midway.
func (r *region) bands() []float64 {
	bands := make([]float64, len(r.rows)+1)
	for i := range bands {
		var gap extent
		switch i {
		case 0:
			gap = extent{r.box.Top - padding*r.em, r.box.Top}
		case len(r.rows):
			gap = extent{r.box.Bottom, r.box.Bottom + padding*r.em}
		default:
			gap = extent{r.rows[i-1].to, r.rows[i].from}
		}
		bands[i] = gap.mid()
		for _, rule := range r.level.between(gap.from-0.1*r.em, gap.to+0.1*r.em) {
			if rule.overlap(across(r.box)) > 0 {
				bands[i] = rule.at
			}
		}
		if i > 0 {
			bands[i] = max(bands[i], bands[i-1]+hair*r.em)
		}
	}
	if r.framed() {
		bands[0], bands[len(r.rows)] = min(bands[0], r.frame.Top), max(bands[len(r.rows)], r.frame.Bottom)
	}
	return bands
}

// sizeOf is the median type size of the lines' phrases.
func sizeOf(lines ...*line) float64 {
	sizes := make([]float64, 0, 256)
	for _, l := range lines {
		for _, p := range l.phrases {
			sizes = append(sizes, p.size)
		}
	}
	return median(sizes)
}
