package review

import (
	"context"
	"slices"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/table"
)

// Checks reach over a whole document, so making them again takes as long as it is. A long
// one therefore takes plain answers at once, and its result lags a few entries behind.
const (
	// mostToWaitFor is the number of cells that are reconciled in about 50 ms.
	mostToWaitFor = 10_000
	mostBehind    = 50
)

// CountCells gives the size of a document.
func CountCells(doc *table.Document) (cells int) {
	for i := range doc.Tables {
		cells += len(doc.Tables[i].Cells)
	}
	return cells
}

// Glance is [Book.Result] for one who cannot wait. The result may lack the answers at
// the pending places, and what follows from them.
func (b *Book) Glance(ctx context.Context) (result Result, pending Places, err error) {
	pending = Places{}
	b.mu.Lock()
	if err = b.catchUp(ctx); err != nil || b.mayLag() {
		defer b.mu.Unlock()
		for _, e := range b.entries[min(len(b.current.Entries), len(b.entries)):] {
			for _, step := range e.steps() {
				pending.Add(step.Place)
			}
		}
		return b.current, pending, err
	}
	b.mu.Unlock()
	result, err = b.Result(ctx)
	return result, pending, err
}

// mayLag reports whether the current result has every cell where the log leaves it.
func (b *Book) mayLag() bool {
	applied := len(b.current.Entries)
	return b.long && applied <= len(b.entries) && len(b.entries) < applied+mostBehind && sameLog(b.entries[:applied], b.current.Entries) &&
		!slices.ContainsFunc(b.entries[applied:], func(e Entry) bool { return !e.Action.answersACard() })
}

func (a Action) answersACard() bool {
	return a == SetText || a == MarkIllegible || a == Sheet || a == AcceptCheck || a == SettlePage
}

// isPlain reports whether an entry's risks can be told without making the checks again.
// They cannot where it may turn a figure into none, or rename a total.
func (d *draft) isPlain(e Entry) bool {
	return e.Action.answersACard() && e.Audit == "" && !slices.ContainsFunc(e.steps(), func(step Entry) bool {
		if step.Action.closes() {
			return false
		}
		s, err := d.locate(step.Place, step.Old)
		if err != nil || !step.retypes() || figure.Is(tidy(step.New)) {
			return err != nil
		}
		kind := s.table.Rows[s.cell.Row].Kind
		return s.cell.Value != "" || kind != table.Data && kind != table.Header
	})
}

// foresee is caution for a plain entry.
func (d *draft) foresee(e Entry) error {
	c := cautions{despite: e.Despite}
	for _, step := range e.steps() {
		if s, err := d.locate(step.Place, step.Old); err == nil && step.retypes() {
			c.warnOfSlip(s, step.New)
			if s.cell.Covered && withoutSpace(step.New) != withoutSpace(s.cell.Text) {
				c.warn(Breaks, "A check would fail: it passes with “"+s.cell.Text+"”.")
			}
		}
	}
	return c.refusal()
}
