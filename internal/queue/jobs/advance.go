package jobs

import (
	"cmp"
	"context"
	"errors"

	"github.com/crossfoot/crossfoot/internal/fault"
)

// Advance brings Redis in line with the store: it indexes the job and queues
// whatever is left to do. Repeating it is harmless.
func (q *Queue) Advance(ctx context.Context, id string) (Job, error) {
	if !idPattern.MatchString(id) {
		return Job{}, ErrNoJob
	}
	unlock, err := q.Lock(ctx, id)
	if err != nil {
		return Job{}, err
	}
	defer unlock()
	return q.advance(ctx, id)
}

// advance needs the job's lock, or it could list a job that has since been deleted, or
// a tally that has since been replaced.
func (q *Queue) advance(ctx context.Context, id string) (Job, error) {
	r, err := q.Load(ctx, id)
	if errors.Is(err, ErrNoJob) {
		return Job{}, cmp.Or(q.forget(ctx, id), err)
	}
	if err != nil {
		return Job{}, err
	}
	if err := q.index(ctx, r); err != nil {
		return Job{}, err
	}
	left := r.left()
	if len(left) == 0 {
		return r.Job(), q.Store.Delete(ctx, openKey(id))
	}
	if err := q.mark(ctx, openKey(id)); err != nil {
		return Job{}, err
	}
	for _, t := range left {
		if err := q.Enqueue(ctx, t); err != nil {
			return Job{}, err
		}
	}
	return r.Job(), nil
}

// left needs no Read tasks: a Start queues those that are missing.
func (r *Record) left() []Task {
	if r.End == nil {
		return []Task{r.start(r.Spec.Priority)}
	}
	return r.owed()
}

func (q *Queue) forget(ctx context.Context, id string) error {
	return cmp.Or(q.unindex(ctx, id), q.Store.Delete(ctx, openKey(id)))
}

// Begin records that the round is under way, by a plan.
func (q *Queue) Begin(ctx context.Context, r *Record, plan Plan) error {
	plan.At = now()
	return q.change(ctx, r, func() error {
		if _, err := q.createJSON(ctx, r.key("plan"), plan); err != nil {
			return err
		}
		latest, err := q.Load(ctx, r.ID)
		if err != nil {
			return err
		}
		// Another worker may have been first, with other passwords and so other pages.
		if r.Plan = &plan; latest.Round == r.Round {
			r.Plan = latest.Plan
		}
		return q.index(ctx, latest)
	})
}

// Fail ends the round without a result. It reports whether this call ended it.
func (q *Queue) Fail(ctx context.Context, r *Record, why error) (bool, error) {
	return q.end(ctx, r, End{State: Failed, Error: why.Error(), ErrorKind: fault.KindOf(why)})
}

func (q *Queue) end(ctx context.Context, r *Record, end End) (ended bool, err error) {
	stored, err := q.StoredPages(ctx, r.ID)
	if err != nil {
		return false, err
	}
	end.PagesRead = len(stored)
	err = q.change(ctx, r, func() (err error) {
		ended, err = q.putEnd(ctx, r, end)
		return err
	})
	return ended, err
}

// putEnd needs the job's lock.
func (q *Queue) putEnd(ctx context.Context, r *Record, end End) (ended bool, err error) {
	if end.Outlets, err = q.outlets(ctx); err != nil {
		return false, err
	}
	end.At = now()
	if ended, err = q.createJSON(ctx, r.key("end"), end); err != nil {
		return false, err
	}
	_, err = q.advance(ctx, r.ID)
	return ended, err
}
