package jobs

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"
	"time"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/review"
)

// Removal says how a job is to be deleted. The zero value keeps its corrections.
type Removal struct {
	// Corrections go too, unless another job has the same file.
	Corrections bool
	// IdleSince, if set, spares a job that is unfinished, undelivered or was active later.
	IdleSince time.Time
	// DryRun deletes nothing. Gone holds the jobs that it is to take for deleted.
	DryRun bool
	Gone   map[string]bool
}

// ErrActive is the answer of a job that [Removal.IdleSince] spares.
const ErrActive = StateError("the job is unfinished, undelivered or lately active")

// Loss is what goes with a job, besides its pages and its result.
type Loss struct {
	Job Job
	// Files counts the submitted files that no other job needs.
	Files int
	// Of the file's corrections, all go or all stay.
	Corrections, CorrectionsKept int
}

// Delete removes a job with its pages and its result, and its file if no other job
// needs that. The corrections stay, and apply when the file comes again.
func (q *Queue) Delete(ctx context.Context, id string) error {
	_, err := q.Remove(ctx, id, Removal{})
	return err
}

// Remove is Delete with choices, and says what went.
func (q *Queue) Remove(ctx context.Context, id string, how Removal) (Loss, error) {
	r, err := q.loadEvenDamaged(ctx, id)
	if err != nil {
		return Loss{}, err
	}
	unlock, err := q.lockWithFiles(ctx, id, r.Spec)
	if err != nil {
		return Loss{}, err
	}
	defer unlock()
	if r, err = q.loadEvenDamaged(ctx, id); err != nil {
		return Loss{}, err
	}
	if !how.IdleSince.IsZero() {
		if idle, err := q.idleSince(ctx, r, how.IdleSince); !idle {
			return Loss{}, cmp.Or[error](err, ErrActive)
		}
	}
	loss, err := q.weigh(ctx, r, how)
	if err != nil || how.DryRun {
		return loss, err
	}
	if loss.Corrections > 0 {
		if err := q.Store.DeleteAll(ctx, review.Prefix(r.Spec.SHA256())); err != nil {
			return loss, err
		}
	}
	return loss, q.erase(ctx, r)
}

func (q *Queue) loadEvenDamaged(ctx context.Context, id string) (*Record, error) {
	r, err := q.Load(ctx, id)
	if fault.KindOf(err) == fault.Damaged {
		r, err = &Record{ID: id, End: &End{}}, nil
		_ = q.getJSON(ctx, specKey(id), &r.Spec) // If that is the damaged part, the input stays.
		r.Names = []string{r.Spec.Name}
	}
	return r, err
}

// idleSince reports whether a job has ended and been delivered, and has not been
// submitted again or corrected after a time.
func (q *Queue) idleSince(ctx context.Context, r *Record, since time.Time) (bool, error) {
	if r.End == nil || r.End.At.After(since) || r.undelivered() {
		return false, nil
	}
	var submitted time.Time
	if err := q.getJSON(ctx, activeKey(r.ID), &submitted); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	corrected, err := q.lastCorrected(ctx, r.Spec.SHA256())
	return err == nil && !submitted.After(since) && !corrected.After(since), err
}

func (q *Queue) weigh(ctx context.Context, r *Record, how Removal) (Loss, error) {
	loss, own := Loss{Job: r.Job()}, r.Spec.SHA256()
	entries, err := q.Store.List(ctx, review.Prefix(own))
	if err != nil {
		return loss, err
	}
	loss.CorrectionsKept = len(entries)
	for _, hash := range r.Spec.used() {
		users, err := q.users(ctx, hash)
		if err != nil {
			return loss, err
		}
		if slices.ContainsFunc(users, func(id string) bool { return id != r.ID && !how.Gone[id] }) {
			continue
		}
		if slices.Contains(r.Spec.hashes(), hash) {
			loss.Files++
		}
		if hash == own && how.Corrections {
			loss.Corrections, loss.CorrectionsKept = len(entries), 0
		}
	}
	return loss, nil
}

// erase takes the spec last, so that a delete that was cut short leaves a job that
// can be deleted again.
func (q *Queue) erase(ctx context.Context, r *Record) error {
	if r.End == nil {
		if _, err := q.createJSON(ctx, r.key("end"), End{At: now(), State: Cancelled}); err != nil {
			return err
		}
		// The same file may come again, and must not start with these pages read.
		if err := q.Redis.Del(ctx, progressKey(r.ID, r.Round)).Err(); err != nil {
			return q.redisError(err)
		}
	}
	if err := q.dropFiles(ctx, r.ID, r.Spec); err != nil {
		return err
	}
	if err := q.Store.Delete(ctx, specKey(r.ID)); err != nil {
		return err
	}
	return cmp.Or(q.Store.DeleteAll(ctx, jobDir(r.ID)), q.forget(ctx, r.ID), q.dropEmptyBatches(ctx, r.Job().Batches))
}

// DropStrays removes what is left of a job that has no spec, such as a page that a
// worker stored while the job was being deleted.
func (q *Queue) DropStrays(ctx context.Context, id string, spec Spec) error {
	if there, err := q.Store.Exists(ctx, specKey(id)); there || err != nil {
		return err
	}
	unlock, err := q.lockWithFiles(ctx, id, spec)
	if err != nil {
		return err
	}
	defer unlock()
	return q.dropStrays(ctx, id, spec)
}

func (q *Queue) dropStrays(ctx context.Context, id string, spec Spec) error {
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
	users, err := q.users(ctx, hash)
	if err != nil || slices.ContainsFunc(users, func(user string) bool { return user != id }) {
		return err
	}
	return q.Store.Delete(ctx, InputKey(hash))
}

// Expire deletes the jobs that have been idle for age, and tells deleted of each.
func (q *Queue) Expire(ctx context.Context, age time.Duration, deleted func(Loss)) error {
	since := time.Now().Add(-age)
	var failures error
	for job, err := range q.All(ctx, Filter{Before: since}) {
		if err != nil {
			return err
		}
		if !job.State.Ended() || job.Ended.After(since) {
			continue
		}
		switch loss, err := q.Remove(ctx, job.ID, Removal{IdleSince: since}); {
		case err == nil:
			deleted(loss)
		case !Final(err):
			failures = cmp.Or(failures, err) // One job's trouble must not keep the older ones for good.
		}
	}
	return failures
}
