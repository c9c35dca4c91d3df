// Package bundle writes the results of many documents as one download: a zip with a file
// each and a list of what came of every file, or one result as `extract --combine` gives.
//
// It holds one result at a time, except to combine them in a format other than long.
package bundle

import (
	"context"
	"errors"
	"io"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/table"
)

// Bundle is some files, in order, and how their results are wanted.
type Bundle struct {
	Format  export.Format
	Combine bool
	// Export shapes a combined result, and a zip's list.
	Export export.Options
	Files  []File
	Skips  []Skip
}

// File is a document that was taken in.
type File struct {
	// ID tells two files of one name apart.
	Name, ID string
	// Load fails with an [Absent] or a fault where the file has no result. Any other error ends the bundle.
	Load func(context.Context) (Result, error)
}

// Result is a corrected document, with its own options for a zip. Pictures may be nil.
type Result struct {
	Document table.Document
	Export   export.Options
	Pictures export.Pictures
}

// Absent says why a file has no result.
type Absent struct{ State, Why string }

func (a Absent) Error() string { return a.Why }

// Skip is a file that was taken for no document.
type Skip struct {
	Name string `json:"name"`
	Why  string `json:"why"`
}

// Outcome counts what was written.
type Outcome struct {
	Results, ToReview, PagesFailed int
	// Missing says of each file that gave no result why, and Breaks what is amiss between combined documents.
	Missing, Breaks []string
}

// Write writes the results, and names in them the files that have none.
func (b *Bundle) Write(ctx context.Context, w io.Writer) (Outcome, error) {
	if err := b.Export.Validate(b.Format); err != nil {
		return Outcome{}, err
	}
	if b.Combine {
		return b.writeCombined(ctx, w)
	}
	return b.writeZip(ctx, w)
}

func (f File) load(ctx context.Context) (*Result, error) {
	result, err := f.Load(ctx)
	result.Document.File = f.Name
	return &result, err
}

// count notes what came of a file. It returns the errors that are not that file's own.
func (o *Outcome) count(doc *table.Document, status table.Status, err error) error {
	if fault.KindOf(err) != "" || errors.As(err, new(Absent)) || errors.As(err, new(*export.Refusal)) {
		o.Missing = append(o.Missing, doc.File+": "+err.Error())
		return nil
	} else if err != nil {
		return err
	}
	if o.Results++; status == table.NeedsReview {
		o.ToReview++
	}
	for _, p := range doc.Pages {
		if p.Outcome == table.PageFailed {
			o.PagesFailed++
		}
	}
	return nil
}

func (b *Bundle) writeCombined(ctx context.Context, w io.Writer) (o Outcome, err error) {
	combination, err := export.Combine(w, b.Format, b.Export)
	if err != nil {
		return o, err
	}
	for _, f := range b.Files {
		var status table.Status
		result, err := f.load(ctx)
		if err == nil {
			if err = combination.Add(&result.Document); err == nil {
				status = export.Assess(&result.Document, b.Export).Status
			}
		}
		if failure := o.count(&result.Document, status, err); failure != nil {
			return o, failure
		} else if err != nil {
			combination.Miss(f.Name)
		}
	}
	o.Breaks, err = combination.Close()
	return o, err
}
