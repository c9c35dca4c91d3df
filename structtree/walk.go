package structtree

import (
	"cmp"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/internal/source/pdf"
	"github.com/crossfoot/crossfoot/internal/source/pdf/object"
	"github.com/crossfoot/crossfoot/page"
)

// walker goes down the tree once.
type walker struct {
	index
	roles, classes object.Value
	// known holds the role of each name that was met.
	known map[string]string
	// seen has a bit for each object that was met.
	seen    map[int]uint64
	deepest int
	tables  []*table
}

// place is what an element inherits from those above it.
type place struct {
	owner
	table       *table
	row         *row
	band        string
	page, depth int
}

// kids visits one element, or an array that may be an object of its own.
func (w *walker) kids(list object.Value, at place) {
	if at.depth++; at.depth > w.deepest && !list.IsNull() {
		w.refusal = limit.Exceeded("its tags are nested too deep", w.deepest, "--max-nesting")
		return
	}
	if list.IsArray() && w.repeats(list.ID()) {
		return
	}
	for kid := range list.Each() {
		// One number may be an object that serves several pages.
		if id, ok := kid.Number(); ok {
			w.own(int(id), at)
		} else if kid.IsLost() {
			w.lose(kid, at)
		} else if !w.repeats(kid.ID()) {
			w.element(kid, at)
		}
	}
}

// lose notes a part of the tree that is missing, or that a limit kept from loading.
func (w *walker) lose(v object.Value, at place) {
	if at.table != nil {
		at.table.broken, at.table.damaged = true, at.table.damaged || v.IsBroken()
	}
	if !v.IsBroken() {
		return
	}
	w.lostBranch = w.lostBranch || at.table == nil || len(at.table.rows) == 0
	if err := v.Explain(object.Damage("its tags are garbled")); fault.KindOf(err) == fault.OverLimit {
		w.refusal = err
	}
}

func (w *walker) repeats(id int) bool {
	if id <= 0 {
		return false
	}
	bits, bit := w.seen[id/64], uint64(1)<<(id%64)
	w.seen[id/64] = bits | bit
	return bits&bit != 0
}

func (w *walker) own(mcid int, at place) {
	if at.owner != (owner{}) && at.page != 0 {
		w.owners[at.page] = append(w.owners[at.page], owned{mcid, at.owner})
	}
	if at.row != nil && at.row.stream == 0 {
		at.row.stream = at.page
	}
}

func (w *walker) element(e object.Value, at place) {
	at.page = cmp.Or(e.KeyID("Pg"), at.page)
	if id, ok := e.Key("MCID").Number(); ok {
		at.page = cmp.Or(e.KeyID("Stm"), at.page)
		w.own(int(id), at)
		return
	}
	if id := e.KeyID("Obj"); id != 0 && at.cell != nil {
		w.owners[id] = append(w.owners[id], owned{pdf.WholeObject, at.owner})
		at.row.stream = cmp.Or(at.row.stream, at.page)
		return
	}
	if stated := e.Key("ActualText"); at.actual == nil && len(stated.Bytes()) > 0 && stated.Text() != "" {
		at.actual = &actualText{stated.Text()}
	}
	switch role := w.role(e.Key("S").Name()); {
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
		at.cell = &cell{row: at.row, index: len(at.row.cells), TaggedCell: page.TaggedCell{
			Table: at.table.number, Row: at.row.index, Header: role == "TH", Band: at.band,
		}}
		w.readSpans(e, at.cell, at)
		at.row.cells = append(at.row.cells, at.cell)
	}
	w.kids(e.Key("K"), at)
}

var bands = map[string]string{"THead": "head", "TBody": "body", "TFoot": "foot"}

// role gives the type of table element that a name stands for, or "".
func (w *walker) role(name string) string {
	role, known := w.known[name]
	if !known {
		role = w.mapped(name)
		w.known[name] = role
	}
	return role
}

// mapped follows the role map until it comes to a type of table element.
func (w *walker) mapped(name string) string {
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
func (w *walker) readSpans(e object.Value, c *cell, at place) {
	c.RowSpan, c.ColSpan = 1, 1
	read := func(list object.Value) {
		for attributes := range list.Each() {
			rows, columns := attributes.Key("RowSpan"), attributes.Key("ColSpan")
			for _, v := range [...]object.Value{attributes, rows, columns} {
				if v.IsBroken() {
					w.lose(v, at)
				}
			}
			c.RowSpan = min(max(int(rows.FloatOr(float64(c.RowSpan))), 1), widestTable)
			c.ColSpan = min(max(int(columns.FloatOr(float64(c.ColSpan))), 1), widestTable)
		}
	}
	for class := range e.Key("C").Each() {
		read(w.classes.Key(class.Name()))
	}
	read(e.Key("A"))
}
