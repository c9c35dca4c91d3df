package tasks

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/crossfoot/crossfoot/internal/queue/jobs"
)

// The intervals of upkeep, in paces.
const (
	lookEvery     = 3
	resumeEvery   = 10
	tidyEvery     = 60
	expireEvery   = 600
	announceEvery = 3600
)

// upkeep does this worker's share of looking after the queue, until ctx ends.
func (w *Worker) upkeep(ctx context.Context) {
	for paces := 0; ; paces += lookEvery {
		if err := w.look(ctx); err != nil && ctx.Err() == nil {
			w.log.Warn("upkeep put off", "error", err)
		}
		if paces%tidyEvery == 0 {
			w.config.Inputs.Tidy()
		}
		if paces%announceEvery == 0 && paces > 0 {
			_ = w.Announce(ctx) // The last one holds for a week.
		}
		if jobs.Sleep(ctx, lookEvery*w.config.Pace) != nil {
			return
		}
	}
}

func (w *Worker) look(ctx context.Context) error {
	if err := w.queue.CheckRedis(ctx); err != nil {
		return err
	}
	// One chore's trouble holds up no other.
	err := errors.Join(
		w.queue.Chore(ctx, "reindex:"+w.queue.Engine, jobs.Once, w.reindex),
		w.queue.Chore(ctx, "resume:"+w.queue.Engine, resumeEvery*w.config.Pace, w.resume),
		w.queue.Chore(ctx, "recount", resumeEvery*w.config.Pace, w.queue.Recount),
	)
	if w.config.Keep == 0 {
		return err
	}
	return errors.Join(err, w.queue.Chore(ctx, "expire", min(expireEvery*w.config.Pace, w.config.Keep), w.expire))
}

// reindex is due whenever Redis has lost its data, and once after an upgrade, which may index more.
func (w *Worker) reindex(ctx context.Context) error {
	survey, err := w.queue.Reindex(ctx)
	if err == nil && survey.Jobs > 0 {
		w.log.Info("Redis rebuilt from the store", "jobs", survey.Jobs, "unfinished", survey.Unfinished)
	}
	for _, damage := range survey.Damaged {
		w.log.Error("job left out", "error", damage)
	}
	return err
}

// resume finds the jobs whose tasks were lost. They show when the lanes run dry.
func (w *Worker) resume(ctx context.Context) error {
	backlogs, err := w.queue.Backlogs(ctx)
	if err != nil {
		return err
	}
	err = w.queue.Abandoned(backlogs, func(task jobs.Task, why string) error { return w.giveUp(ctx, task, why) })
	if err != nil || !jobs.Idle(backlogs) {
		return err
	}
	_, err = w.queue.Resume(ctx)
	return err
}

// giveUp ends the job of a task that one worker after another has died on.
func (w *Worker) giveUp(ctx context.Context, task jobs.Task, why string) error {
	record, err := w.queue.Load(ctx, task.Job)
	switch {
	case jobs.Final(err):
		return nil
	case err != nil || record.Round != task.Round:
		return err
	case task.Kind == jobs.Deliver:
		w.log.Error("delivery given up", "job", task.Job, "outlet", task.Outlet, "error", why)
		return w.queue.MarkSent(ctx, record, task, false)
	}
	err = w.fail(ctx, record, fmt.Errorf("one worker after another stopped while working on it (%s); see their logs and memory, then retry it", why))
	if errors.Is(err, jobs.ErrNoJob) {
		return nil
	}
	return err
}

func (w *Worker) expire(ctx context.Context) error {
	return w.queue.Expire(ctx, w.config.Keep, func(loss jobs.Loss) {
		w.log.Info("job deleted by age", "job", loss.Job.ID, "ended", loss.Job.Ended.Format(time.RFC3339), "corrections_kept", loss.CorrectionsKept)
	})
}
