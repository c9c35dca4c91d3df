package review

import (
	"fmt"
	"maps"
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

// Undone gives the numbers of the entries that stand taken back.
func (r Result) Undone() []int { return slices.Sorted(maps.Keys(undone(r.Entries))) }

// Seen is the number of the last entry.
func (r Result) Seen() int { return lastSeq(r.Entries) }

// Apply replays a file's entries on a copy of the machine's result, and reconciles
// it again. Entries that belong to another reading of the file are passed over.
func Apply(doc table.Document, entries []Entry, opts pipeline.Options) Result {
	return applyTo(clone, doc, entries, opts)
}

// applyTo edits what take makes of doc, if there is anything to apply.
func applyTo(take func(table.Document) table.Document, doc table.Document, entries []Entry, opts pipeline.Options) Result {
	result := Result{Document: doc, Entries: entries}
	live, lost := liveEntries(entries), gaps(doc.SHA256, entries)
	if len(live)+len(lost) == 0 {
		return result
	}
	own := readingOf(&doc, opts)
	d := &draft{Document: take(doc)}
	d.Unplaced = lost
	for _, e := range live {
		if e.Action != Withdraw && !d.replay(e, own, live) {
			result.Elsewhere = append(result.Elsewhere, e.Seq)
		}
	}
	d.teach()
	reconcile.Document(&d.Document, opts.Reconcile)
	// Checks exist only now, and accepting one withdraws the flags that it raised.
	if d.acceptChecks() {
		reconcile.Document(&d.Document, opts.Reconcile)
	}
	d.distrust()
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
	// accepted holds the AcceptCheck entries, which wait until there are checks.
	accepted []Entry
}

// replay applies an entry or sets it aside, and reports whether it did either.
func (d *draft) replay(entry Entry, own reading, live []Entry) (tookPart bool) {
	for _, e := range entry.steps() {
		if own.leavesOut(e.Place) {
			continue
		}
		err := d.apply(e)
		if err == nil {
			tookPart = true
		} else if own.concerns(e, &d.Document) && !isWithdrawn(live, e.Seq, own.name) {
			tookPart = true
			d.setAside(e, err)
		}
	}
	if tookPart {
		d.remarkOnEndedChecks(entry)
	}
	return tookPart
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
	case JoinBelow, JoinBeside:
		return d.joinTables(e)
	case PartTable:
		return d.partTable(e)
	case SetTitle:
		return d.setTitle(e)
	case AcceptCheck:
		d.accepted = append(d.accepted, e)
		return nil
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
