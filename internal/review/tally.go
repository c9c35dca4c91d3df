package review

import "github.com/crossfoot/crossfoot/table"

// Tally is what a list of documents shows of one, without loading it.
type Tally struct {
	Status table.Status `json:"status"`
	Tables int          `json:"tables"`
	// Flagged counts the cells left to review.
	Flagged      int `json:"flagged"`
	FailedChecks int `json:"failed_checks"`
	// Notes counts all else that needs a person: flags of tables and pages, failed
	// pages, and corrections that no longer fit.
	Notes int `json:"notes"`
	// Stuck counts the notes that no card settles: the last two kinds.
	Stuck int `json:"stuck,omitempty"`
	// Figures counts all that were delivered, which an audit draws from.
	Figures int `json:"figures"`
	// Unflagged counts those that have no flag, and that nobody has looked at.
	Unflagged int `json:"unflagged"`
	// Audit is what audits have found in this document.
	Audit Findings `json:"audit,omitzero"`
}

// Tally counts what is left to do.
func (r Result) Tally() Tally {
	doc := &r.Document
	tally := Tally{Status: doc.Status, Tables: len(doc.Tables), Stuck: len(doc.Unplaced)}
	tally.Figures, tally.Audit = r.findings()
	flagged := map[int]bool{}
	for _, p := range doc.Pages {
		tally.Notes += len(p.Flags)
		flagged[p.Page] = len(p.Flags) > 0
		if p.Outcome == table.PageFailed {
			tally.Stuck++
		}
	}
	for i := range doc.Tables {
		t := &doc.Tables[i]
		tally.Notes += len(t.Flags)
		for j := range t.Cells {
			if c := &t.Cells[j]; len(c.Flags) > 0 {
				tally.Flagged++
			} else if c.Value != "" && c.Review == nil && len(t.Flags) == 0 && !flagged[c.Page] {
				tally.Unflagged++
			}
		}
		for _, check := range t.Checks {
			if check.Status == table.Failed {
				tally.FailedChecks++
			}
		}
	}
	tally.Notes += tally.Stuck
	return tally
}

// HasTasks reports whether [Tasks] would list any.
func (t Tally) HasTasks() bool { return t.Flagged+t.FailedChecks+t.Notes > t.Stuck }
