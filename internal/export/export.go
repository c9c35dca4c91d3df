package export

import (
	"context"
	"encoding/json"
	"errors"
	"image"
	"io"
	"strings"

	"github.com/crossfoot/crossfoot/table"
)

// Pictures draws a page of the document as pipeline.Reader.Render does. Only the
// report format asks for it, and does without crops where it is nil.
type Pictures func(ctx context.Context, page int, dpi float64) (*image.Gray, error)

// Outcome says how far what was written can be trusted.
type Outcome struct {
	// Status is that of the chosen tables and of the document's pages.
	Status table.Status
	// Tables holds the status of each chosen table.
	Tables []table.Status
	// Problems are the ways in which the tables miss the record schema, a line each.
	Problems []string
}

// Refusal is the error of a result that was withheld because it needs review.
// Nothing has been written.
type Refusal struct {
	Reasons []string
}

func (r *Refusal) Error() string { return "nothing was written: " + strings.Join(r.Reasons, "; ") }

// Write writes doc to w, and leaves doc as it is. Options that cannot be used are
// a fault.BadOption. The Outcome is also set beside a *[Refusal].
func Write(ctx context.Context, w io.Writer, doc *table.Document, format Format, opts Options, pictures Pictures) (Outcome, error) {
	if err := opts.Validate(format); err != nil {
		return Outcome{}, err
	}
	v := newView(doc, opts)
	return v.outcome(), v.write(ctx, w, format, pictures)
}

func (v *view) write(ctx context.Context, w io.Writer, format Format, pictures Pictures) error {
	switch format {
	case JSON:
		return writeJSON(w, v.doc)
	case Report:
		return writeReport(ctx, w, v.doc, pictures)
	}
	return errors.ErrUnsupported
}

// writeJSON writes one line, so that the results of many files are JSON Lines.
func writeJSON(w io.Writer, doc *table.Document) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(doc)
}
