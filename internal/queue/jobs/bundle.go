package jobs

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/output/bundle"
	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/pipeline/batch"
)

// Bundling says how a batch's results are wanted.
type Bundling struct {
	Format  export.Format
	Combine bool
	// Override changes the options that a job was submitted with. A combined result goes by the first job's.
	Override func(*export.Options) error
	// Pictures draws a job's pages for a report.
	Pictures func(*Record) export.Pictures
}

// Bundle lists the files of a batch, or with no name those of all jobs, in natural order.
func (q *Queue) Bundle(ctx context.Context, name string, how Bundling) (*bundle.Bundle, error) {
	if _, err := q.Account(ctx, name); err != nil {
		return nil, err
	}
	b := &bundle.Bundle{Format: how.Format, Combine: how.Combine}
	for job, err := range q.All(ctx, Filter{Batch: name}) {
		if err != nil {
			return nil, err
		}
		names, err := q.namesIn(ctx, job, name)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			b.Files = append(b.Files, bundle.File{Name: name, ID: job.ID, Load: q.loader(job.ID, how)})
		}
	}
	slices.SortFunc(b.Files, func(x, y bundle.File) int {
		return cmp.Or(slices.CompareFunc(strings.Split(x.Name, "/"), strings.Split(y.Name, "/"), batch.NaturalCompare), cmp.Compare(x.ID, y.ID))
	})
	if len(b.Files) > 0 {
		// If it cannot be loaded, writing it says why.
		if first, err := q.Load(ctx, b.Files[0].ID); err == nil {
			b.Export = first.Spec.Settings.Export
		}
	}
	var err error
	b.Skips, err = q.Skipped(ctx, name)
	return b, cmp.Or(err, how.Override(&b.Export))
}

// namesIn asks the store under which of its names a job came in a batch, if it has several.
func (q *Queue) namesIn(ctx context.Context, job Job, name string) (names []string, err error) {
	if len(job.Names) == 1 || name == "" {
		return job.Names[:1], nil
	}
	r, err := q.Load(ctx, job.ID)
	if Final(err) {
		return job.Names[:1], nil
	} else if err != nil {
		return nil, err
	}
	for _, m := range r.Members {
		if m.Batch == name {
			names = append(names, m.Name)
		}
	}
	return names, nil
}

func (q *Queue) loader(id string, how Bundling) func(context.Context) (bundle.Result, error) {
	return func(ctx context.Context) (bundle.Result, error) {
		r, err := q.Load(ctx, id)
		if errors.Is(err, ErrNoJob) {
			return bundle.Result{}, bundle.Absent{State: "deleted", Why: err.Error()}
		} else if err != nil {
			return bundle.Result{}, err
		}
		corrected, err := q.Result(ctx, r)
		if errors.As(err, new(StateError)) {
			err = bundle.Absent{State: string(r.Job().State), Why: err.Error()}
		}
		result := bundle.Result{Document: corrected.Document, Export: r.Spec.Settings.Export, Pictures: how.Pictures(r)}
		err = cmp.Or(err, how.Override(&result.Export))
		return result, err
	}
}
