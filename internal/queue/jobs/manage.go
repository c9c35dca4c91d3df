package jobs

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/internal/pipeline"
)

// Cancel ends a job that is queued or running. Its finished pages are kept.
func (q *Queue) Cancel(ctx context.Context, id string) (Job, error) {
	r, err := q.Load(ctx, id)
	if err != nil {
		return Job{}, err
	}
	if r.End == nil {
		if _, err := q.end(ctx, r, End{State: Cancelled}); err != nil {
			return Job{}, err
		}
	}
	job, err := q.Advance(ctx, id)
	if err == nil && job.State != Cancelled {
		err = StateError(fmt.Sprintf("the job is %s and cannot be cancelled", job.State))
	}
	return job, err
}

// Retry starts another round of a job that failed, was cancelled or has failed
// pages. Only the pages that are missing or failed are read.
func (q *Queue) Retry(ctx context.Context, id string) (Job, error) {
	r, err := q.Load(ctx, id)
	switch {
	case err != nil:
		return Job{}, err
	case r.Spec.Engine != q.Engine:
		return Job{}, StateError(fmt.Sprintf("the job belongs to crossfoot %s and this is %s; rerun it instead", r.Spec.Engine, q.Engine))
	case r.End == nil:
	case r.End.State == Done && len(r.End.Summary.FailedPages) == 0:
		return Job{}, StateError("the job is done and no page failed, so there is nothing to retry")
	default:
		if err := q.change(ctx, r, func() error { return q.reopen(ctx, r) }); err != nil {
			return Job{}, err
		}
	}
	return q.Advance(ctx, id)
}

func (q *Queue) reopen(ctx context.Context, r *Record) error {
	if err := q.dropFailedPages(ctx, r); err != nil {
		return err
	}
	if err := q.mark(ctx, openKey(r.ID)); err != nil {
		return err
	}
	next := Record{ID: r.ID, Round: r.Round + 1}
	if _, err := q.createJSON(ctx, next.key("round"), now()); err != nil {
		return err
	}
	return q.Store.Delete(ctx, r.resultKey())
}

// dropFailedPages also drops those after a file that could not be opened: if it opens
// this time, they get other numbers.
func (q *Queue) dropFailedPages(ctx context.Context, r *Record) error {
	numbers, err := q.StoredPages(ctx, r.ID)
	if err != nil {
		return err
	}
	settled := math.MaxInt
	if r.Plan != nil && len(r.Plan.Faults) > 0 {
		settled = pipeline.Source{Counts: r.Plan.Counts[:slices.Min(slices.Collect(maps.Keys(r.Plan.Faults)))]}.Pages()
	}
	for _, number := range numbers {
		if p, err := q.Page(ctx, r.ID, number); err == nil && p.Error == "" && number <= settled {
			continue
		}
		if err := q.Store.Delete(ctx, pageKey(r.ID, number)); err != nil {
			return err
		}
	}
	return nil
}

// Rerun gives the same files and settings to this version's engine, as a new job that
// takes the old one's place in its batches. The old job keeps its result, or is
// cancelled if it has not ended. A job of this very engine is returned as it is, since
// it would give the same bytes.
func (q *Queue) Rerun(ctx context.Context, id string, priority Priority) (Job, error) {
	old, err := q.Load(ctx, id)
	if err != nil {
		return Job{}, err
	}
	spec := old.Spec
	spec.Engine, spec.Priority = q.Engine, priority
	job, err := q.admit(ctx, spec, old.Names, old.Members, func() error { return q.stillThere(ctx, old) })
	if job.Known = false; err != nil || job.ID == id {
		return job, err
	}
	if len(old.Members) > 0 {
		if err := q.change(ctx, old, func() error { return q.putJSON(ctx, successorKey(id), job.ID) }); err != nil {
			return job, err
		}
	}
	if old.End == nil {
		_, err = q.end(ctx, old, End{State: Cancelled, Error: "it was rerun as job " + job.ID})
	} else {
		_, err = q.Advance(ctx, id)
	}
	return job, err
}
