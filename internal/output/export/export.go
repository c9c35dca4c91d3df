package export

import (
	"context"
	"image"
	"io"
	"strings"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/docjson"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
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
	// Concerns are the other reasons for review, a line each.
	Concerns []string
}

// Refusal is the error of a result that was withheld because it needs review.
// Nothing has been written.
type Refusal struct {
	Reasons []string
}

func (r *Refusal) Error() string { return "nothing was written: " + strings.Join(r.Reasons, "; ") }

// Write writes doc to w, and leaves doc as it is. Options that cannot be used are
// a fault.BadOption. The Outcome is also set beside a *[Refusal]. A panic is a fault too.
func Write(ctx context.Context, w io.Writer, doc *table.Document, format Format, opts Options, pictures Pictures) (_ Outcome, err error) {
	defer fault.Recover(&err)
	if err := opts.Validate(format); err != nil {
		return Outcome{}, err
	}
	v := newView(doc, opts)
	outcome := v.outcome()
	switch {
	case format == JSON:
		return outcome, docjson.Write(w, v.doc)
	case format == Long:
		return outcome, newLongWriter(w, opts).add(v)
	case format == Report:
		return outcome, writeReport(ctx, w, v.doc, pictures)
	case format == Records:
		return outcome, writeRecords(w, []*view{v}, nil, false)
	case v.unmapped:
		return outcome, &Refusal{v.problems}
	}
	return outcome, v.book().write(w, format)
}

// Assess gives the Outcome of writing doc with valid options, and writes nothing.
func Assess(doc *table.Document, opts Options) Outcome { return newView(doc, opts).outcome() }

// book is what the formats that lay out tables have to show.
type book struct {
	opts     Options
	name     string
	excerpts []excerpt
	// notes are the reasons for review that belong to no one excerpt.
	notes  []string
	joiner *plaintext.Joiner
}

func (b book) write(w io.Writer, format Format) error {
	switch format {
	case CSV:
		return b.writeCSV(w)
	case XLSX:
		return b.writeXLSX(w)
	case HTML:
		return b.writeHTML(w)
	case Markdown:
		return b.writeMarkdown(w)
	}
	return b.writeTerminal(w)
}
