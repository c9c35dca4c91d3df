package review

import (
	"fmt"
	"slices"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/reconcile"
	"github.com/crossfoot/crossfoot/table"
)

// Result is a document with its corrections applied.
type Result struct {
	Document table.Document
	// Entries is the file's whole log.
	Entries []Entry
	// Elsewhere numbers the entries that have no part in this reading.
	Elsewhere []int
}

// Misfit says why an entry cannot be applied.
type Misfit string

func (m Misfit) Error() string { return string(m) }

// Seen is the number of the last entry.
func (r Result) Seen() int { return lastSeq(r.Entries) }

// Apply replays a file's entries on a copy of the machine's result, and reconciles
// it again. Entries that belong to another reading of the file are passed over.
func Apply(doc table.Document, entries []Entry, opts pipeline.Options) Result {
	result := Result{Document: doc, Entries: entries}
	live, lost := liveEntries(entries), gaps(doc.SHA256, entries)
	if len(live)+len(lost) == 0 {
		return result
	}
	own := readingOf(&doc, opts)
	d := &draft{Document: clone(doc)}
	d.Unplaced = lost
	var accepted []Entry
	for _, e := range live {
		switch {
		case e.Action == Withdraw:
		case own.leavesOut(e.Place):
			result.Elsewhere = append(result.Elsewhere, e.Seq)
		case e.Action == AcceptCheck:
			accepted = append(accepted, e)
		default:
			if err := d.apply(e); err != nil && own.concerns(e, &d.Document) && !isWithdrawn(live, e.Seq, own.name) {
				d.setAside(e, err)
			} else if err != nil {
				result.Elsewhere = append(result.Elsewhere, e.Seq)
			}
		}
	}
	reconcile.Document(&d.Document, opts.Reconcile)
	// Checks exist only now, and accepting one withdraws the flags that it raised.
	if d.acceptChecks(accepted) {
		reconcile.Document(&d.Document, opts.Reconcile)
	}
	if len(d.Unplaced) > 0 {
		d.Status = table.NeedsReview
	}
	result.Document = d.Document
	return result
}

// draft is a document being edited.
type draft struct {
	table.Document
	// byPage indexes the cells. An edit that moves cells sets it to nil.
	byPage map[int][]spot
}

func (d *draft) apply(e Entry) error {
	switch e.Action {
	case SetText, MarkIllegible:
		return d.setCell(e)
	case InsertRowAbove, InsertRowBelow, DeleteRow, MergeRows, MarkRow, SplitColumn, MergeColumns:
		return d.reshape(e)
	case DiscardTable:
		return d.discardTable(e)
	case AddTable:
		return d.addTable(e)
	case SettleTable:
		return d.settleTable(e)
	case SettlePage:
		return d.settlePage(e)
	}
	return Misfit(fmt.Sprintf("%q is no action that this crossfoot knows.", e.Action))
}

func (d *draft) setAside(e Entry, why error) {
	d.Unplaced = append(d.Unplaced, table.Unplaced{
		Seq: e.Seq, Action: string(e.Action), Page: e.Page, BBox: e.BBox,
		Old: e.Old, New: e.New, By: e.By, At: e.At, Reason: why.Error(),
	})
}

// clone copies all that an edit or reconcile may write to.
func clone(doc table.Document) table.Document {
	doc.Unplaced = nil
	doc.Pages = slices.Clone(doc.Pages)
	for i := range doc.Pages {
		p := &doc.Pages[i]
		p.Doubts, p.Flags, p.Settled = slices.Clone(p.Doubts), slices.Clone(p.Flags), slices.Clone(p.Settled)
	}
	doc.Tables = slices.Clone(doc.Tables)
	for i := range doc.Tables {
		doc.Tables[i] = cloneTable(doc.Tables[i])
	}
	return doc
}

func cloneTable(t table.Table) table.Table {
	t.Columns, t.Rows, t.Cells = slices.Clone(t.Columns), slices.Clone(t.Rows), slices.Clone(t.Cells)
	t.Checks, t.Remarks = slices.Clone(t.Checks), slices.Clone(t.Remarks)
	t.Doubts, t.Flags, t.Settled = slices.Clone(t.Doubts), slices.Clone(t.Flags), slices.Clone(t.Settled)
	for i := range t.Cells {
		c := &t.Cells[i]
		c.Suggestions, c.Doubts, c.Flags = slices.Clone(c.Suggestions), slices.Clone(c.Doubts), slices.Clone(c.Flags)
	}
	return t
}
