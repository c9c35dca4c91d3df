package jobs

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/table"
)

// Wait returns once a job has ended. It shows each look to see, which may be nil.
func (q *Queue) Wait(ctx context.Context, id string, see func(Job)) (Job, error) {
	for pause := 20 * time.Millisecond; ; pause = min(pause*3/2, 100*time.Millisecond) {
		job, err := q.Get(ctx, id)
		if err == nil && see != nil {
			see(job)
		}
		if err != nil || job.State.Ended() {
			return job, err
		}
		if err := Sleep(ctx, pause); err != nil {
			return job, err
		}
	}
}

// Await waits for a job and gives its corrected result, or the reason that it has
// none. It shows each look to see, which may be nil.
func (q *Queue) Await(ctx context.Context, id string, see func(Job)) (*Record, table.Document, error) {
	job, err := q.Wait(ctx, id, see)
	if err = cmp.Or(err, job.Err()); err != nil {
		return nil, table.Document{}, err
	}
	record, err := q.Load(ctx, id)
	if err != nil {
		return nil, table.Document{}, err
	}
	result, err := q.Result(ctx, record)
	return record, result.Document, err
}

// Err gives the reason that an ended job has no result, as extract would put it.
func (j Job) Err() error {
	switch {
	case j.State == Cancelled:
		return StateError("its job was cancelled")
	case j.State != Failed:
		return nil
	case j.ErrorKind != "":
		return &fault.Error{Kind: j.ErrorKind, Message: j.Error}
	}
	return StateError(j.Error)
}

// Final reports whether asking again would bring the same error. Any other error is
// taken for an outage of Redis or the store.
func Final(err error) bool {
	_, refused := errors.AsType[StateError](err)
	return refused || fault.KindOf(err) != "" || errors.Is(err, ErrNoJob) || errors.Is(err, ErrNoBatch)
}

// longTry is longer than a dead server takes to time out.
const longTry = 3 * time.Minute

// Persist repeats try through an outage of up to patience, and tells of the first
// failure. A try that worked for a while before it failed marks a new outage.
func Persist(ctx context.Context, patience time.Duration, tell func(error), try func() error) error {
	var since time.Time
	for {
		start := time.Now()
		err := try()
		if err == nil || Final(err) || ctx.Err() != nil {
			return err
		}
		if since.IsZero() || time.Since(start) > longTry {
			since = time.Now()
			tell(err)
		}
		if time.Since(since) > patience {
			return err
		}
		if err := Sleep(ctx, time.Second); err != nil {
			return err
		}
	}
}

// Sleep waits for d, or until ctx ends.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}
