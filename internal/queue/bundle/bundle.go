// Package bundle writes the results of a batch of jobs: as a zip with a file each and a
// list of what came of every file, or combined into one result as `extract --combine` would.
//
// It holds one result at a time, except to combine them in a format other than long.
package bundle

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/pipeline/batch"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/table"
)

// accountName is that of the list in a zip.
const accountName = "batch.account.csv"

// Options say how a batch's results are written.
type Options struct {
	Format  export.Format
	Combine bool
	// Override changes the options that a job was submitted with. A combined result goes by the first job's.
	Override func(*export.Options) error
	// Pictures draws a job's pages for a report. It may be nil.
	Pictures func(*jobs.Record) export.Pictures
}

// Bundle is a batch's files, as they stood when it was opened.
type Bundle struct {
	queue *jobs.Queue
	opts  Options
	files []file
	skips []jobs.Skip
	// export has the options of the first job.
	export export.Options
}

type file struct{ name, job string }

// Outcome counts what was written.
type Outcome struct {
	Results, ToReview, PagesFailed int
	// Missing says of each job that gave no result why, and Breaks what is amiss between combined documents.
	Missing, Breaks []string
}

// Open lists a batch's files in natural order, and refuses options that cannot work.
func Open(ctx context.Context, q *jobs.Queue, name string, opts Options) (*Bundle, error) {
	if _, err := q.Account(ctx, name); err != nil {
		return nil, err
	}
	b := &Bundle{queue: q, opts: opts}
	err := b.list(ctx, name)
	if err == nil {
		b.skips, err = q.Skipped(ctx, name)
	}
	if err != nil {
		return nil, err
	}
	if len(b.files) > 0 {
		if first, err := q.Load(ctx, b.files[0].job); err == nil {
			b.export = first.Spec.Settings.Export
		}
	}
	if err = opts.Override(&b.export); err == nil && opts.Combine {
		_, err = export.Combine(io.Discard, opts.Format, b.export)
	}
	return b, cmp.Or(err, b.export.Validate(opts.Format))
}

func (b *Bundle) list(ctx context.Context, name string) error {
	for job, err := range b.queue.All(ctx, jobs.Filter{Batch: name}) {
		if err != nil {
			return err
		}
		if len(job.Names) == 1 {
			b.files = append(b.files, file{job.Names[0], job.ID})
			continue
		}
		// Only the store knows under which of its names it came in this batch.
		record, err := b.queue.Load(ctx, job.ID)
		if jobs.Final(err) {
			b.files = append(b.files, file{job.Names[0], job.ID})
			continue
		} else if err != nil {
			return err
		}
		for _, m := range record.Members {
			if m.Batch == name {
				b.files = append(b.files, file{m.Name, job.ID})
			}
		}
	}
	slices.SortFunc(b.files, func(x, y file) int {
		return cmp.Or(slices.CompareFunc(strings.Split(x.name, "/"), strings.Split(y.name, "/"), batch.NaturalCompare), cmp.Compare(x.job, y.job))
	})
	return nil
}

// Extension ends the name of the file that Write makes.
func (b *Bundle) Extension() string {
	if b.opts.Combine {
		return b.opts.Format.Extension()
	}
	return ".zip"
}

// MediaType is the Content-Type of that file.
func (b *Bundle) MediaType() string {
	if b.opts.Combine {
		return b.opts.Format.MediaType()
	}
	return "application/zip"
}

// Write writes the results, with people's corrections. A job that has none is named in them.
func (b *Bundle) Write(ctx context.Context, w io.Writer) (Outcome, error) {
	if b.opts.Combine {
		return b.writeCombined(ctx, w)
	}
	return b.writeZip(ctx, w)
}

func (b *Bundle) result(ctx context.Context, f file) (*jobs.Record, *table.Document, error) {
	record, err := b.queue.Load(ctx, f.job)
	if err != nil {
		return nil, nil, err
	}
	result, err := b.queue.Result(ctx, record)
	result.Document.File = f.name
	return record, &result.Document, err
}

// count notes what came of a file. It returns the errors that are not that file's own.
func (o *Outcome) count(f file, doc *table.Document, status table.Status, err error) error {
	if jobs.Final(err) || errors.As(err, new(*export.Refusal)) {
		o.Missing = append(o.Missing, f.name+": "+err.Error())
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
	combination, err := export.Combine(w, b.opts.Format, b.export)
	if err != nil {
		return o, err
	}
	for _, f := range b.files {
		var status table.Status
		_, doc, err := b.result(ctx, f)
		if err == nil {
			if err = combination.Add(doc); err == nil {
				status = export.Assess(doc, b.export).Status
			}
		}
		if failure := o.count(f, doc, status, err); failure != nil {
			return o, failure
		} else if err != nil {
			combination.Miss(f.name)
		}
	}
	o.Breaks, err = combination.Close()
	return o, err
}
