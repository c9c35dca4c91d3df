package batch

import (
	"errors"
	"fmt"
	"strings"

	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

// Tally counts what came of a run.
type Tally struct {
	Files       int `json:"files"`
	FilesFailed int `json:"files_failed,omitempty"`
	// FilesToReview counts the files with a table or a page that needs review.
	FilesToReview int `json:"files_to_review,omitempty"`
	Skipped       int `json:"skipped,omitempty"`
	// PassedOver counts the files in folders that were taken for no document.
	PassedOver  int `json:"passed_over,omitempty"`
	Pages       int `json:"pages"`
	PagesFailed int `json:"pages_failed,omitempty"`

	Verified   int `json:"verified,omitempty"`
	Reviewed   int `json:"reviewed,omitempty"`
	Unverified int `json:"unverified,omitempty"`
	ToReview   int `json:"to_review,omitempty"`
	// Breaks counts what --combine found amiss between the documents.
	Breaks int `json:"breaks,omitempty"`
}

// Tables is the number of tables in all.
func (t Tally) Tables() int { return t.Verified + t.Reviewed + t.Unverified + t.ToReview }

func (t *Tally) add(u Tally) {
	t.Files += u.Files
	t.FilesFailed += u.FilesFailed
	t.FilesToReview += u.FilesToReview
	t.Skipped += u.Skipped
	t.Pages += u.Pages
	t.PagesFailed += u.PagesFailed
	t.Verified += u.Verified
	t.Reviewed += u.Reviewed
	t.Unverified += u.Unverified
	t.ToReview += u.ToReview
	t.Breaks += u.Breaks
}

func (t Tally) String() string {
	var s strings.Builder
	unlessZero := func(n int, format, counted string) {
		if n > 0 {
			fmt.Fprintf(&s, format, counted)
		}
	}
	s.WriteString(plaintext.Count(t.Files, "file"))
	unlessZero(t.Skipped, " (%s done before)", fmt.Sprint(t.Skipped))
	fmt.Fprintf(&s, ", %s, %s: %d verified", plaintext.Count(t.Pages, "page"), plaintext.Count(t.Tables(), "table"), t.Verified)
	unlessZero(t.Reviewed, ", %s reviewed", fmt.Sprint(t.Reviewed))
	fmt.Fprintf(&s, ", %d unverified, %d to review; %s failed", t.Unverified, t.ToReview, plaintext.Count(t.FilesFailed, "file"))
	unlessZero(t.PagesFailed, ", %s failed", plaintext.Count(t.PagesFailed, "page"))
	unlessZero(t.PassedOver, "; %s skipped", plaintext.Count(t.PassedOver, "file"))
	unlessZero(t.Breaks, "; %s between files", plaintext.Count(t.Breaks, "problem"))
	return s.String()
}

const nothingWritten = "nothing was written"

// mostLines bounds what is said of one file, so that the next one's is still seen.
const mostLines = 20

// judge counts a document, and words what is wrong with it. err is that of writing it.
func judge(in Input, doc *table.Document, outcome export.Outcome, err error) result {
	r := result{in: in, tally: Tally{Files: 1, Pages: len(doc.Pages)}}
	var failed []string
	for _, p := range doc.Pages {
		if p.Outcome == table.PageFailed {
			failed = append(failed, fmt.Sprintf("page %d: %s", p.Page, p.Error))
		}
	}
	r.tally.PagesFailed, r.errors = len(failed), abridged(failed)
	for _, status := range outcome.Tables {
		switch status {
		case table.Verified:
			r.tally.Verified++
		case table.Reviewed:
			r.tally.Reviewed++
		case table.NeedsReview:
			r.tally.ToReview++
		default:
			r.tally.Unverified++
		}
	}
	if outcome.Status == table.NeedsReview {
		r.tally.FilesToReview++
	}
	if refusal, ok := errors.AsType[*export.Refusal](err); ok {
		r.errors = append(append(r.errors, abridged(refusal.Reasons)...), nothingWritten)
		return r
	}
	r.err, r.errors = err, append(r.errors, abridged(outcome.Problems)...)
	r.remarks = abridged(outcome.Concerns)
	if outcome.Status == table.NoTables {
		r.remarks = []string{"no table was found"}
		if len(doc.Tables) > 0 {
			r.remarks = []string{"the choice of tables takes none of the " + plaintext.Count(len(doc.Tables), "table") + " found"}
		}
	}
	return r
}

func abridged(lines []string) []string {
	if len(lines) <= mostLines+1 {
		return lines
	}
	return append(lines[:mostLines:mostLines], fmt.Sprintf("and %d more", len(lines)-mostLines))
}
