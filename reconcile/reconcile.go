package reconcile

import "github.com/crossfoot/crossfoot/table"

// Options say what is known from outside. The zero value is the default.
type Options struct {
	// Locale is a BCP 47 tag that settles how figures and dates are written.
	Locale string `json:"locale,omitempty"`
	// ReviewBelow flags scanned cells of lower confidence. Nil is the default.
	ReviewBelow *float64 `json:"review_below,omitempty"`
	// ExpectRows is the number of data rows that the document should have.
	ExpectRows *int `json:"expect_rows,omitempty"`
	// ExpectTotals maps a column's name to the decimal that it should add up to.
	ExpectTotals map[string]string `json:"expect_totals,omitempty"`
	// RequireChecks flags a table that no check confirms.
	RequireChecks bool `json:"require_checks,omitempty"`
	// Labels adds wordings to the built-in ones, by role, such as "total".
	Labels map[string][]string `json:"labels,omitempty"`
}

// Validate names the first option that cannot be used.
func (o Options) Validate() error { return nil }

// Document derives values, checks, flags and statuses from the texts and doubts
// of doc, in place. It can run again after an edit.
func Document(doc *table.Document, opts Options) {}
