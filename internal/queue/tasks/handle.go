package tasks

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"time"

	"github.com/hibiken/asynq"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
)

// readerTries is how often a mishap of the reader is tried before it is final.
const readerTries = 5

var (
	errDraining = errors.New("the worker is stopping")
	errMoot     = errors.New("the job has ended, or was deleted")
)

// mishap is an error that may pass, but may also be this very task's doing.
type mishap struct{ error }

func (m mishap) Unwrap() error { return m.error }

// outage is an error that has nothing to do with the task.
type outage struct{ error }

func (o outage) Unwrap() error { return o.error }

func costsATry(err error) bool { return err != nil && !errors.As(err, new(outage)) }

// retryDelay doubles with each try, up to an hour for a delivery.
func (w *Worker) retryDelay(tries int, err error, task *asynq.Task) time.Duration {
	paces := min(1<<min(tries, 12), 3600)
	switch {
	case errors.Is(err, errDraining), errors.Is(err, asynq.ErrLeaseExpired):
		return 0
	case !costsATry(err):
		paces = 4
	case jobs.Kind(task.Type()) != jobs.Deliver:
		paces = min(paces, 30)
	}
	delay := time.Duration(paces) * w.config.Pace
	return delay + rand.N(delay/4)
}

// run is one task at work.
type run struct {
	*Worker
	task   jobs.Task
	record *jobs.Record
	log    *slog.Logger
	// tries counts the earlier tries of the task.
	tries int
}

func (w *Worker) handle(ctx context.Context, raw *asynq.Task) error {
	task, err := jobs.ParseTask(raw.Type(), raw.Payload())
	if err != nil {
		w.log.Error("task dropped", "error", err)
		return asynq.RevokeTask
	}
	r := &run{Worker: w, task: task, log: w.log.With("job", task.Job)}
	r.tries, _ = asynq.GetRetryCount(ctx)
	switch err = r.settle(ctx, r.do(ctx)); {
	case err == nil:
		return nil
	case errors.Is(err, errDraining):
		return outage{err}
	case errors.As(err, new(mishap)):
		w.metrics.retries.WithLabelValues("mishap").Inc()
		r.log.Warn("task will be tried again", "task", task.Kind, "try", r.tries+1, "error", err)
		return err
	}
	w.metrics.retries.WithLabelValues("outage").Inc()
	r.log.Warn("task waits for Redis or the store", "task", task.Kind, "error", err)
	// Without a pause every waiting task would be taken and put back at once.
	_ = jobs.Sleep(ctx, w.config.Pace)
	return outage{err}
}

func (r *run) do(ctx context.Context) (err error) {
	defer fault.Recover(&err)
	if r.record, err = r.queue.Load(ctx, r.task.Job); err != nil {
		return err
	}
	switch {
	case r.record.Round != r.task.Round:
		return errMoot
	case r.task.Kind == jobs.Deliver:
		return r.deliver(ctx)
	case r.record.End != nil:
		return errMoot
	case r.task.Kind == jobs.Start || r.record.Plan == nil:
		return r.start(ctx)
	case r.task.Kind == jobs.Read:
		return r.readRange(ctx)
	}
	return r.assemble(ctx)
}

// settle turns the errors that are final into the job's ending.
func (r *run) settle(ctx context.Context, err error) error {
	switch {
	case r.record == nil && fault.KindOf(err) != "":
		r.log.Error("task dropped", "error", err)
		return nil
	case r.record == nil && errors.Is(err, jobs.ErrNoJob):
		return nil
	case r.record == nil:
		return err
	case errors.Is(err, errMoot):
		// The worker that ended the job may have died before it could say so.
		_, err = r.queue.Advance(ctx, r.record.ID)
	case fault.KindOf(err) != "" && r.task.Kind == jobs.Deliver:
		r.log.Error("delivery given up", "outlet", r.task.Outlet, "error", err)
		err = r.queue.MarkSent(ctx, r.record, r.task, false)
	case fault.KindOf(err) != "":
		err = r.fail(ctx, r.record, err)
	}
	if err == nil || errors.Is(err, jobs.ErrNoJob) {
		return r.queue.DropStrays(ctx, r.record.ID, r.record.Spec)
	}
	return err
}

func (w *Worker) fail(ctx context.Context, record *jobs.Record, why error) error {
	ended, err := w.queue.Fail(ctx, record, why)
	if ended {
		w.metrics.jobs.WithLabelValues(string(jobs.Failed)).Inc()
		w.log.Warn("job ended", "job", record.ID, "state", jobs.Failed, "name", record.Spec.Name, "error", why)
	}
	return err
}

// blame sorts an error of the reader. On the last try a mishap becomes a fault.
func (r *run) blame(ctx context.Context, err error) error {
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case fault.KindOf(err) != "":
		return err
	case r.tries+1 < readerTries:
		return mishap{err}
	}
	return fault.New(fault.OverLimit, "%v, %d times over; the worker may be short of memory, so try a lower --concurrency", err, readerTries)
}

// untilMoot gives a context that ends when the job does, which kills the child
// that is reading for it. Asynq's own cancelling would only cause a retry.
func (r *run) untilMoot(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		for jobs.Sleep(ctx, r.config.Pace) == nil {
			job, err := r.queue.Get(ctx, r.task.Job)
			if errors.Is(err, jobs.ErrNoJob) || err == nil && (job.Round > r.task.Round || job.Round == r.task.Round && job.State.Ended()) {
				cancel(errMoot)
			}
		}
	}()
	return ctx, func() { cancel(nil) }
}
