package structtree

import (
	"cmp"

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
	// pending is a stack of the kids that wait at each level.
	pending []object.Raw
}

// place is what an element inherits from those above it.
type place struct {
	owner
	table       *table
	row         *row
	band        string
	page, depth int
}

// The entries of an element that matter.
const (
	kidsKey = iota
	typeKey
	pageKey
	attributesKey
	classKey
	mcidKey
	streamKey
	actualKey
	objectKey
	elementKeys
)

var keyNames = [elementKeys]string{"K", "S", "Pg", "A", "C", "MCID", "Stm", "ActualText", "Obj"}

type entries [elementKeys]object.Raw

// kids visits one element, or an array that may be an object of its own.
func (w *walker) kids(list *object.Raw, at place) {
	at.depth++
	if w.tooDeep = w.tooDeep || at.depth > w.deepest && !list.IsAbsent(); at.depth > w.deepest || w.repeats(list.ID()) {
		return
	}
	floor := len(w.pending)
	w.pending = list.AppendEach(w.pending)
	for i, end := floor, len(w.pending); i < end; i++ {
		kid := w.pending[i]
		if id, ok := kid.InPlace(); ok {
			w.own(int(id), at)
		} else if kid.ID() == list.ID() || !w.repeats(kid.ID()) {
			w.element(&kid, at)
		} else if id, ok := kid.Number(); ok {
			w.own(int(id), at) // One number may serve several pages.
		}
	}
	w.pending = w.pending[:floor]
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

func (w *walker) element(kid *object.Raw, at place) {
	var e entries
	v := kid.Pick(keyNames[:], e[:])
	if id, ok := v.Number(); ok {
		w.own(int(id), at)
		return
	}
	if v.IsLost() && at.table != nil {
		at.table.broken, at.table.damaged = true, at.table.damaged || v.IsBroken()
	}
	w.lostBranch = w.lostBranch || v.IsBroken() && (at.table == nil || len(at.table.rows) == 0)
	if id := e[pageKey].ID(); id != 0 {
		at.page = id
	}
	if id, ok := e[mcidKey].Number(); ok {
		if form := e[streamKey].ID(); form != 0 {
			at.page = form
		}
		w.own(int(id), at)
		return
	}
	if id := e[objectKey].ID(); id != 0 && at.cell != nil {
		w.owners[id] = append(w.owners[id], owned{pdf.WholeObject, at.owner})
		at.row.stream = cmp.Or(at.row.stream, at.page)
		return
	}
	if at.actual == nil && !e[actualKey].IsAbsent() {
		if text := e[actualKey].Value().Text(); text != "" {
			at.actual = &actualText{text}
		}
	}
	switch role := w.role(e[typeKey].Name()); {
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
		w.readSpans(&e, at.cell)
		at.row.cells = append(at.row.cells, at.cell)
	}
	w.kids(&e[kidsKey], at)
}

var bands = map[string]string{"THead": "head", "TBody": "body", "TFoot": "foot"}

// role gives the type of table element that a name stands for, or "".
func (w *walker) role(name []byte) string {
	role, known := w.known[string(name)]
	if !known {
		role = w.mapped(string(name))
		w.known[string(name)] = role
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
func (w *walker) readSpans(e *entries, c *cell) {
	floor := len(w.pending)
	for class := range e[classKey].Value().Each() {
		attributes := w.classes.Raw(class.Name())
		w.pending = attributes.AppendEach(w.pending)
	}
	w.pending = e[attributesKey].AppendEach(w.pending)
	spans := [2]int{1, 1}
	for i := floor; i < len(w.pending); i++ {
		var stated [2]object.Raw
		if w.pending[i].Pick([]string{"RowSpan", "ColSpan"}, stated[:]).IsBroken() {
			c.row.table.broken, c.row.table.damaged = true, true
		}
		for k := range stated {
			if span, ok := stated[k].Number(); ok {
				spans[k] = min(max(int(span), 1), widestTable)
			}
		}
	}
	c.RowSpan, c.ColSpan, w.pending = spans[0], spans[1], w.pending[:floor]
}
