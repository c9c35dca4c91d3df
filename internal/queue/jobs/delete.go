package jobs

import (
	"context"
	"errors"
	"path"
	"slices"
	"time"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/review"
)

// Delete removes a job with its pages and its result. With a file's last job go
// the file and its corrections. The spec goes last, so that a delete that was cut
// short leaves a job that can be deleted again.
func (q *Queue) Delete(ctx context.Context, id string) error {
	r, err := q.Load(ctx, id)
	if fault.KindOf(err) == fault.Damaged {
		r, err = &Record{ID: id, End: &End{}}, nil
		_ = q.getJSON(ctx, specKey(id), &r.Spec) // If that is the damaged part, the input stays.
	}
	if err != nil {
		return err
	}
	if r.End == nil {
		if _, err := q.createJSON(ctx, r.key("end"), End{At: now(), State: Cancelled}); err != nil {
			return err
		}
		// The same file may come again, and must not start with these pages read.
		if err := q.Redis.Del(ctx, progressKey(id, r.Round)).Err(); err != nil {
			return q.redisError(err)
		}
	}
	if err := q.dropFiles(ctx, id, r.Spec); err != nil {
		return err
	}
	if err := q.Store.Delete(ctx, specKey(id)); err != nil {
		return err
	}
	return q.DropStrays(ctx, id, r.Spec)
}

// DropStrays removes what is left of a job that has no spec, such as a page that a
// worker stored while the job was being deleted.
func (q *Queue) DropStrays(ctx context.Context, id string, spec Spec) error {
	if there, err := q.Store.Exists(ctx, specKey(id)); there || err != nil {
		return err
	}
	if err := q.CheckStore(ctx); err != nil {
		return err
	}
	return errors.Join(q.Store.DeleteAll(ctx, jobDir(id)), q.dropFiles(ctx, id, spec), q.forget(ctx, id))
}

func (q *Queue) dropFiles(ctx context.Context, id string, spec Spec) error {
	for _, dir := range []string{pagesDir(id), resultsDir(id)} {
		if err := q.Store.DeleteAll(ctx, dir); err != nil {
			return err
		}
	}
	for _, hash := range spec.used() {
		if err := q.release(ctx, id, hash); err != nil {
			return err
		}
	}
	return nil
}

func (q *Queue) release(ctx context.Context, id, hash string) error {
	if err := q.Store.Delete(ctx, usesDir(hash)+"/"+id); err != nil {
		return err
	}
	uses, err := q.Store.List(ctx, usesDir(hash))
	if err != nil || slices.ContainsFunc(uses, func(use string) bool { return path.Base(use) != id }) {
		return err
	}
	return errors.Join(q.Store.Delete(ctx, InputKey(hash)), q.Store.DeleteAll(ctx, review.Prefix(hash)))
}

// Expire deletes the jobs that ended more than age ago, and tells deleted of each.
func (q *Queue) Expire(ctx context.Context, age time.Duration, deleted func(Job)) error {
	limit := time.Now().Add(-age)
	for job, err := range q.All(ctx, Filter{Before: limit}) {
		if err != nil {
			return err
		}
		if !job.State.Ended() || job.Ended.After(limit) {
			continue
		}
		if err := q.Delete(ctx, job.ID); err != nil && !errors.Is(err, ErrNoJob) {
			return err
		}
		deleted(job)
	}
	return nil
}
