package structtree

import (
	"sync"

	"github.com/crossfoot/crossfoot/internal/pdf"
	"github.com/crossfoot/crossfoot/internal/pdf/object"
	"github.com/crossfoot/crossfoot/page"
)

// Tree is the structure tree of one document. It is safe for concurrent use.
type Tree struct {
	index func() *index
}

// index is what the tree says of tables.
type index struct {
	owners map[pdf.Mark]owner
	// damaged holds the pages and forms that have content in a table whose tags are damaged.
	damaged map[int]bool
	// lostBranch says that damage has taken a part of the tree that may have held a table, on any page.
	lostBranch bool
}

// owner is what a piece of marked content belongs to. Either may be nil.
type owner struct {
	cell   *cell
	actual *actualText
}

// actualText is the text that an element states for all its content.
type actualText struct{ text string }

type cell struct {
	page.TaggedCell
	row *row
}

type row struct {
	table *table
	index int
	cells []*cell
	// stream is where the row's first content lies, or 0 if it has none.
	stream int
	// loose is true of a row that stands in for a missing TR.
	loose bool
}

type table struct {
	number int
	rows   []*row
	// broken says that some of its elements are missing from the file, so that its grid cannot be told.
	broken bool
	// damaged says that this is no editor's doing.
	damaged bool
}

// New does no work: the tree is read when a page with marked content first needs it.
func New(doc *pdf.Document) *Tree {
	return &Tree{index: sync.OnceValue(func() *index {
		root := doc.Catalog().Key("StructTreeRoot")
		w := walker{
			index: index{map[pdf.Mark]owner{}, map[int]bool{}, root.IsBroken()}, roles: root.Key("RoleMap"), classes: root.Key("ClassMap"),
			seen: map[int]bool{}, deepest: doc.Limits().Nesting,
		}
		w.kids(root, place{})
		for _, t := range w.tables {
			t.layOut()
		}
		w.dropBroken()
		return &w.index
	})}
}

func (x *index) dropBroken() {
	for mark, o := range x.owners {
		if o.cell != nil && o.cell.row.table.broken {
			x.damaged[mark.Stream] = x.damaged[mark.Stream] || o.cell.row.table.damaged
			delete(x.owners, mark)
		}
	}
}

// walker goes down the tree once.
type walker struct {
	index
	roles, classes object.Value
	seen           map[int]bool
	deepest        int
	tables         []*table
}

// place is what an element inherits from those above it.
type place struct {
	owner
	table       *table
	row         *row
	band        string
	page, depth int
}

func (w *walker) kids(element object.Value, at place) {
	// The kids are one element, or an array that may be an object of its own.
	list := element.KeyID("K")
	if at.depth++; at.depth > w.deepest || w.repeats(list) {
		return
	}
	for kid := range element.Skim("K") {
		if id, ok := kid.Number(); ok {
			w.own(pdf.Mark{Stream: at.page, MCID: int(id)}, at)
		} else if kid.ID() == list || !w.repeats(kid.ID()) {
			w.element(kid, at)
		}
	}
}

func (w *walker) repeats(id int) bool {
	if id <= 0 {
		return false
	}
	repeats := w.seen[id]
	w.seen[id] = true
	return repeats
}

func (w *walker) own(mark pdf.Mark, at place) {
	if at.owner != (owner{}) && mark.Stream != 0 {
		w.owners[mark] = at.owner
	}
	if at.row != nil && at.row.stream == 0 {
		at.row.stream = mark.Stream
	}
}

func (w *walker) element(v object.Value, at place) {
	if v.IsLost() && at.table != nil {
		at.table.broken, at.table.damaged = true, at.table.damaged || v.IsBroken()
	}
	w.lostBranch = w.lostBranch || v.IsBroken() && (at.table == nil || len(at.table.rows) == 0)
	if id := v.KeyID("Pg"); id != 0 {
		at.page = id
	}
	if id, ok := v.Key("MCID").Number(); ok {
		if form := v.KeyID("Stm"); form != 0 {
			at.page = form
		}
		w.own(pdf.Mark{Stream: at.page, MCID: int(id)}, at)
		return
	}
	if text := v.Key("ActualText").Text(); text != "" && at.actual == nil {
		at.actual = &actualText{text}
	}
	switch role := w.role(v.Key("S").Name()); {
	case role == "Table":
		// A table within a cell takes its words from that cell.
		at.table, at.row, at.cell, at.band = &table{number: len(w.tables) + 1}, nil, nil, ""
		w.tables = append(w.tables, at.table)
	case at.table == nil || at.cell != nil:
	case bands[role] != "":
		at.band = bands[role]
	case role == "TR":
		at.row = at.table.addRow()
	case role == "TH" || role == "TD":
		if at.row == nil {
			at.row = at.table.looseRow()
		}
		at.cell = &cell{row: at.row, TaggedCell: page.TaggedCell{
			Table: at.table.number, Row: at.row.index, Header: role == "TH", Band: at.band,
		}}
		w.readSpans(v, at.cell)
		at.row.cells = append(at.row.cells, at.cell)
	}
	w.kids(v, at)
}

var bands = map[string]string{"THead": "head", "TBody": "body", "TFoot": "foot"}

// role follows the role map until it comes to a type of table element.
func (w *walker) role(name string) string {
	for range 8 {
		switch name {
		case "Table", "TR", "TH", "TD", "THead", "TBody", "TFoot", "":
			return name
		}
		name = w.roles.Key(name).Name()
	}
	return ""
}

// readSpans takes the attributes of the element's classes, and over them its own.
func (w *walker) readSpans(element object.Value, c *cell) {
	c.RowSpan, c.ColSpan = 1, 1
	read := func(attributes object.Value) {
		c.RowSpan = min(max(int(attributes.Key("RowSpan").FloatOr(float64(c.RowSpan))), 1), widestTable)
		c.ColSpan = min(max(int(attributes.Key("ColSpan").FloatOr(float64(c.ColSpan))), 1), widestTable)
	}
	for class := range element.Key("C").Each() {
		for attributes := range w.classes.Key(class.Name()).Each() {
			read(attributes)
		}
	}
	for attributes := range element.Skim("A") {
		read(attributes)
	}
}
