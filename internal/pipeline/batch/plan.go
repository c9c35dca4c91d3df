package batch

import (
	"context"
	"io"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/table"
)

// Plan says where results go, and in what form.
type Plan struct {
	Format export.Format
	Export export.Options
	// Dir takes a file for each result. If it is empty, Stdout takes them all.
	Dir            string
	Stdout, Stderr io.Writer
	// Combine appends the like tables of all documents into one result.
	Combine bool
	// Resume skips an input whose result in Dir came from the same bytes and options.
	Resume bool
	// Options are those that the documents are read with, which Resume compares.
	Options pipeline.Options
	// Amend, if set, changes each document before it is written, as with corrections.
	// It may be called for several documents at once.
	Amend func(context.Context, table.Document) (table.Document, error)
	// Amendments, if set, names what Amend would do to the file with that hash, so
	// that Resume notices a change.
	Amendments func(ctx context.Context, sha256 string) (string, error)
	// Progress draws a bar on Stderr, which is then a terminal.
	Progress bool
	// Quiet leaves out the summary and the reasons for review, but no error.
	Quiet bool
}

func (p Plan) check(inputs int) error {
	switch {
	case p.Resume && p.Dir == "":
		return fault.New(fault.BadOption, "--resume needs --out, where it looks for what is done")
	case p.Resume && p.Combine:
		return fault.New(fault.BadOption, "--combine needs every file read, so it cannot --resume")
	case p.Combine && p.Format == export.Report:
		return fault.New(fault.BadOption, "a report shows one document; leave out --combine, or choose another format")
	case p.Dir == "" && inputs > 1 && p.Format == export.Report:
		return fault.New(fault.BadOption, "a report shows one document; give --out DIR for %d of them", inputs)
	case p.Dir == "" && inputs > 1 && !p.Combine && !p.Format.Streams():
		return fault.New(fault.BadOption, "%d documents cannot share one %s output; give --out DIR or --combine", inputs, p.Format)
	}
	return p.Export.Validate(p.Format)
}
