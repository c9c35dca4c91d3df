package review

import (
	"slices"

	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// Version is the version of a stored [Entry].
const Version = 1

// Entry is one thing that a person did.
type Entry struct {
	Version int `json:"version"`
	// Seq is the entry's number in its file's log, from 1.
	Seq int    `json:"seq"`
	By  string `json:"by"`
	// At is an RFC 3339 time.
	At string `json:"at"`
	// Client names the browser tab, which never conflicts with itself.
	Client string `json:"client,omitempty"`
	// Key names one press of a key, so that an entry sent again is kept once.
	Key string `json:"key,omitempty"`
	// Reading names the options that the file had been read with.
	Reading string `json:"reading,omitempty"`

	Action Action `json:"action"`
	Place
	// Old is what the person was shown, and New what they made of it.
	Old string `json:"old"`
	New string `json:"new"`

	// Parts are the answers of a Sheet.
	Parts []Part `json:"parts,omitempty"`
	// Despite lists the cautions that the person overruled.
	Despite []Risk `json:"despite,omitempty"`
	// Ended words the failed checks that the entry left with nothing to check.
	Ended []string `json:"ended,omitempty"`
	// Kind is a row's kind, a check's kind or a flag, as the action needs.
	Kind string `json:"kind,omitempty"`
	// Beside is the next cell in the direction of an insertion or a merger. If
	// another is there after a new extraction, the entry no longer fits. For a join
	// it is the other table.
	Beside *Place `json:"beside,omitempty"`
	// Cuts say how SplitColumn divides each cell's text.
	Cuts []Cut `json:"cuts,omitempty"`
	// Share is the part of the column's width that lies left of the split.
	Share float64 `json:"share,omitempty"`
	// Table is what was read in the box of AddTable.
	Table *table.Table `json:"table,omitempty"`
	// Undoes is the Seq of the entry that Undo or Withdraw is about.
	Undoes int `json:"undoes,omitempty"`
	// Audit is set where the cell was drawn at random, and says from what: "document" or "all".
	Audit string `json:"audit,omitempty"`
}

// Part is one of several answers that were given, and are undone, together.
type Part struct {
	Action Action `json:"action"`
	Place
	Old  string `json:"old"`
	New  string `json:"new"`
	Kind string `json:"kind,omitempty"`
}

// steps gives the parts of a Sheet as entries of their own, and any other as it is.
func (e Entry) steps() []Entry {
	if e.Action != Sheet {
		return []Entry{e}
	}
	steps := make([]Entry, len(e.Parts))
	for i, p := range e.Parts {
		steps[i] = e
		steps[i].Action, steps[i].Place, steps[i].Old, steps[i].New, steps[i].Kind, steps[i].Parts = p.Action, p.Place, p.Old, p.New, p.Kind, nil
	}
	return steps
}

// Place is where on the paper an entry belongs.
type Place struct {
	Page int      `json:"page"`
	BBox page.Box `json:"bbox"`
	// Row and Col only decide between cells whose boxes fit equally well.
	Row int `json:"row"`
	Col int `json:"col"`
}

// where is a place on the paper, whatever its row and column.
func where(at Place) Place { return Place{Page: at.Page, BBox: at.BBox} }

func placeOf(c *table.Cell) Place { return Place{Page: c.Page, BBox: c.BBox, Row: c.Row, Col: c.Col} }

// Action is the kind of an entry.
type Action string

// Actions on the cell at the entry's place, or on its row or column.
const (
	SetText        Action = "set_text"
	MarkIllegible  Action = "mark_illegible"
	InsertRowAbove Action = "insert_row_above"
	InsertRowBelow Action = "insert_row_below"
	DeleteRow      Action = "delete_row"
	MergeRows      Action = "merge_rows"
	MarkRow        Action = "mark_row"
	SplitColumn    Action = "split_column"
	MergeColumns   Action = "merge_columns"
	// PartTable starts a new table at the cell's row.
	PartTable Action = "part_table"
	// Sheet holds answers on several cells or checks. Its place is the first one's.
	Sheet Action = "sheet"
)

// Actions on tables, checks, pages and the log itself. A table's place is its
// first region, and a check's is its printed figure, or else its table's.
const (
	DiscardTable Action = "discard_table"
	AddTable     Action = "add_table"
	JoinBelow    Action = "join_below"
	JoinBeside   Action = "join_beside"
	SetTitle     Action = "set_title"
	SettleTable  Action = "settle_table"
	SettlePage   Action = "settle_page"
	AcceptCheck  Action = "accept_check"
	// Undo takes an entry back in every reading. To undo an Undo is to redo.
	Undo Action = "undo"
	// Withdraw ends the report of an entry that fits nowhere in one reading, or of a
	// gap in the log. The entry still holds wherever it fits.
	Withdraw Action = "withdraw"
	// missing is what a gap in the log is reported as.
	missing Action = "missing"
)

// undone gives the numbers of the entries that stand taken back.
func undone(entries []Entry) map[int]bool {
	numbers := map[int]bool{}
	for _, e := range slices.Backward(entries) {
		if e.Action == Undo && !numbers[e.Seq] {
			numbers[e.Undoes] = true
		}
	}
	return numbers
}

// liveEntries drops the entries that were undone, and the undos themselves.
func liveEntries(entries []Entry) []Entry {
	gone := undone(entries)
	return slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return e.Action == Undo || gone[e.Seq] })
}

func isWithdrawn(live []Entry, seq int, reading string) bool {
	return slices.ContainsFunc(live, func(e Entry) bool {
		return e.Action == Withdraw && e.Undoes == seq && (reading == "" || e.Reading == reading)
	})
}

// find gives the entry with that number, or nil.
func find(entries []Entry, seq int) *Entry {
	if i, ok := slices.BinarySearchFunc(entries, seq, func(e Entry, seq int) int { return e.Seq - seq }); ok {
		return &entries[i]
	}
	return nil
}

func lastSeq(entries []Entry) int {
	if len(entries) == 0 {
		return 0
	}
	return entries[len(entries)-1].Seq
}
