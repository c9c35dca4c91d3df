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
	// Unflagged counts the figures that an audit draws from.
	Unflagged int `json:"unflagged"`
	// Audit counts this document's share of the audit of all documents.
	Audit Sample `json:"audit,omitzero"`
}

// Tally counts what is left to do.
func (r Result) Tally() Tally {
	doc := &r.Document
	tally := Tally{Status: doc.Status, Tables: len(doc.Tables), Notes: len(doc.Unplaced), Audit: r.Sample(AllDocuments)}
	for _, p := range doc.Pages {
		tally.Notes += len(p.Flags)
		if p.Outcome == table.PageFailed {
			tally.Notes++
		}
	}
	for i := range doc.Tables {
		t := &doc.Tables[i]
		tally.Notes += len(t.Flags)
		for j := range t.Cells {
			if len(t.Cells[j].Flags) > 0 {
				tally.Flagged++
			}
		}
		for _, check := range t.Checks {
			if check.Status == table.Failed {
				tally.FailedChecks++
			}
		}
	}
	for range unflaggedFigures(doc) {
		tally.Unflagged++
	}
	return tally
}
