package jobs

import (
	"context"
	"fmt"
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
		if err := q.reopen(ctx, r); err != nil {
			return Job{}, err
		}
	}
	return q.Advance(ctx, id)
}

func (q *Queue) reopen(ctx context.Context, r *Record) error {
	if err := q.dropFailedPages(ctx, r.ID); err != nil {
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

func (q *Queue) dropFailedPages(ctx context.Context, id string) error {
	numbers, err := q.StoredPages(ctx, id)
	if err != nil {
		return err
	}
	for _, number := range numbers {
		if p, err := q.Page(ctx, id, number); err == nil && p.Error == "" {
			continue
		}
		if err := q.Store.Delete(ctx, pageKey(id, number)); err != nil {
			return err
		}
	}
	return nil
}

// Rerun gives the same files and settings to this version's engine, as a new job.
// The old job keeps its result, or is cancelled if it has not ended. A job of this
// very engine is returned as it is, since it would give the same bytes.
func (q *Queue) Rerun(ctx context.Context, id string, priority Priority) (Job, error) {
	old, err := q.Load(ctx, id)
	if err != nil {
		return Job{}, err
	}
	spec := old.Spec
	spec.Engine, spec.Priority, spec.Created = q.Engine, priority, now()
	newID, err := spec.id()
	if err != nil {
		return Job{}, err
	}
	if err := q.markUses(ctx, newID, spec); err != nil {
		return Job{}, err
	}
	job, err := q.admit(ctx, newID, spec, old.Names...)
	if err == nil && newID != id && old.End == nil {
		_, err = q.end(ctx, old, End{State: Cancelled, Error: "it was rerun as job " + newID})
	}
	return job, err
}
