package tags

import (
	"cmp"
	"maps"
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/page"
)

// Refusal is a tagged table that was set aside.
type Refusal struct {
	Box    page.Box
	Remark string
}

// fault is why tags are set aside. The empty fault is none.
type fault string

const (
	layoutOnly fault = "they lay out text rather than a table"
	disagree   fault = "they disagree with where the words are"
	titled     fault = "they take in the text above the table"
	fragment   fault = "they cover only part of the printed table"
)

// cell is a tagged cell with something printed in it. Row and Col start as
// declared and end as placed.
type cell struct {
	page.TaggedCell
	words []*packed.Word
	ink   page.Box
	text  string
}

// draft is one tagged table on one page while it is checked and mended.
type draft struct {
	leaf  *grids.Leaf
	id    int
	cells []*cell
	em    float64
	// goesOn says that the table has cells on other pages.
	goesOn bool
	// spans says that the producer declares spans, so that none is missing.
	spans bool
	cols  int
	// reach is the number of columns that each declared row accounts for.
	reach map[int]int
	// rows holds each row's declared number, and typed the rows under a typed rule.
	rows  []int
	typed map[int]bool
	// rowSpines and colSpines are the rows' heights and the columns' widths, once they have been checked.
	rowSpines, colSpines []extent
	remarks              []string
}

// Read makes a part of each tagged table on the leaf that can be trusted. goesOn
// reports whether a table has cells on other pages that will be joined to these.
func Read(leaf *grids.Leaf, goesOn func(table int) bool) (parts []*grids.Part, refused []Refusal) {
	for _, d := range drafts(leaf) {
		d.goesOn = goesOn(d.id)
		box := d.ink()
		if p, why := d.part(); why == "" {
			parts = append(parts, p)
		} else {
			refused = append(refused, Refusal{box, "Its tags were set aside, as " + string(why) + "."})
		}
	}
	return parts, refused
}

func (d *draft) part() (*grids.Part, fault) {
	for _, step := range []func() fault{d.numberRows, d.placeColumns, d.foldSigns, d.dropSpacers, d.isTable, d.checkRows, d.checkCells, d.checkWraps, d.checkFrame} {
		if why := step(); why != "" {
			return nil, why
		}
	}
	edges, bands := d.edges(), d.bands()
	d.mendSpans(edges, bands)
	p := d.lay(edges, bands)
	if d.incomplete(p) {
		return nil, fragment
	}
	releaseCaption(p)
	return p, ""
}

// drafts gathers the page's tagged cells by table, each in the order of its rows.
func drafts(leaf *grids.Leaf) []*draft {
	cells := make([]cell, len(leaf.Tagged))
	for i, w := range leaf.Words {
		if w.Cell < 1 || w.Cell > len(cells) {
			continue
		}
		// Most cells have one word, which needs no list of its own.
		if c := &cells[w.Cell-1]; c.words == nil {
			c.words = leaf.Words[i : i+1 : i+1]
		} else {
			c.words = append(c.words, w)
		}
	}
	byTable := map[int]*draft{}
	for i, tag := range leaf.Tagged {
		if tag.Row < 0 || tag.Col < 0 || tag.Col >= mostColumns {
			continue
		}
		d := byTable[tag.Table]
		if d == nil {
			d = &draft{leaf: leaf, id: tag.Table, reach: map[int]int{}, typed: map[int]bool{}}
			byTable[tag.Table] = d
		}
		d.add(&cells[i], tag, len(leaf.Tagged))
	}
	var all []*draft
	for _, id := range slices.Sorted(maps.Keys(byTable)) {
		if d := byTable[id]; len(d.cells) > 0 {
			slices.SortStableFunc(d.cells, func(a, b *cell) int { return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Col, b.Col)) })
			d.em = grids.Em(d.words())
			all = append(all, d)
		}
	}
	return all
}

// mostColumns bounds what a span or a column number may claim.
const mostColumns = 1000

func (d *draft) add(c *cell, tag page.TaggedCell, mostRows int) {
	tag.RowSpan, tag.ColSpan = min(max(tag.RowSpan, 1), mostRows), min(max(tag.ColSpan, 1), mostColumns-tag.Col)
	d.spans = d.spans || tag.RowSpan > 1 || tag.ColSpan > 1
	for row := tag.Row; row < tag.Row+min(tag.RowSpan, mostColumns); row++ {
		d.reach[row] = max(d.reach[row], tag.Col+tag.ColSpan)
	}
	if len(c.words) > 0 {
		c.TaggedCell, c.ink, c.text = tag, grids.Bound(c.words), grids.Text(c.words)
		d.cells = append(d.cells, c)
	}
}

func (d *draft) words() []*packed.Word {
	words := make([]*packed.Word, 0, 2*len(d.cells))
	for _, c := range d.cells {
		words = append(words, c.words...)
	}
	return words
}

func (d *draft) ink() page.Box {
	var box page.Box
	for _, c := range d.cells {
		box = box.Union(c.ink)
	}
	return box
}

// byRow cuts the cells into the rows that they start in.
func (d *draft) byRow() [][]*cell {
	rows := make([][]*cell, 0, len(d.reach))
	for from, i := 0, 1; i <= len(d.cells); i++ {
		if i == len(d.cells) || d.cells[i].Row != d.cells[from].Row {
			rows, from = append(rows, d.cells[from:i]), i
		}
	}
	return rows
}

func (d *draft) remark(text string) {
	if !slices.Contains(d.remarks, text) {
		d.remarks = append(d.remarks, text)
	}
}
