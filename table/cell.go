package table

import "github.com/crossfoot/crossfoot/page"

// Cell is one cell, at the first row and column that it spans.
type Cell struct {
	Row     int      `json:"row"`
	Col     int      `json:"col"`
	RowSpan int      `json:"row_span"`
	ColSpan int      `json:"col_span"`
	Page    int      `json:"page"`
	BBox    page.Box `json:"bbox"`
	// Text is as printed, with "\n" between lines.
	Text string `json:"text"`
	// Mark is the raised footnote mark that Text ends with.
	Mark string `json:"mark,omitempty"`

	// Value is an exact decimal, for quantities only: not ids, dates or years.
	Value string `json:"value,omitempty"`
	// Unit is "%", or the currency sign or code printed with the figure.
	Unit string `json:"unit,omitempty"`
	// Date is the ISO 8601 form of a date.
	Date string `json:"date,omitempty"`
	// Covered says that a passed check takes in this figure.
	Covered bool `json:"covered,omitempty"`
	// WorkedOut says that the first of the Suggestions is no reading, but the figure
	// that would mend the failed checks.
	WorkedOut bool `json:"worked_out,omitempty"`

	Bold bool `json:"bold,omitempty"`
	// Scanned says that the text was read from a picture.
	Scanned bool `json:"scanned,omitempty"`
	// ReadConfidence is the readers' chance that a scanned text is right.
	ReadConfidence float64 `json:"read_confidence,omitempty"`
	// Confidence is the chance that Text is right, given the checks too.
	Confidence float64 `json:"confidence"`
	// Suggestions are other readings of the whole cell, likeliest first.
	Suggestions []string `json:"suggestions,omitempty"`
	// Shapes numbers the shape of each character of a scanned figure as it was first
	// read, or has 0. A number means the same shape throughout the document.
	// It is a pointer, to keep a ledger's million cells small.
	Shapes *[]int `json:"shapes,omitempty"`
	// ReadAs is the first reading, where arithmetic or the column chose another.
	ReadAs string `json:"read_as,omitempty"`
	// RepairedFrom is the text that arithmetic replaced with a suggestion.
	RepairedFrom string       `json:"repaired_from,omitempty"`
	Doubts       []page.Doubt `json:"doubts,omitempty"`
	// Flags are the reasons for a person to look.
	Flags []Flag `json:"flags,omitempty"`

	// Review is set once a person has settled the cell.
	Review *Review `json:"review,omitempty"`
}

// Review is a person's word on a cell.
type Review struct {
	Verdict Verdict `json:"verdict"`
	// Was is the machine's text, where the person changed it.
	Was string `json:"was,omitempty"`
	By  string `json:"by,omitempty"`
	// At is an RFC 3339 time.
	At string `json:"at,omitempty"`
}

// Verdict is what a person made of a cell.
type Verdict string

// An Illegible cell has no value, and takes part in no check.
const (
	Confirmed Verdict = "confirmed"
	Corrected Verdict = "corrected"
	Illegible Verdict = "illegible"
)
