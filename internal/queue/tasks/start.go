package tasks

import (
	"context"
	"slices"

	"github.com/crossfoot/crossfoot/internal/queue/jobs"
)

const (
	// shortJob is the most pages that a job may have to count as urgent by itself.
	shortJob = 10
	// A range is short enough that workers end a job together, and long enough that
	// text pages are not outweighed by their task.
	rangesAJob, shortestRange, longestRange = 32, 2, 16
)

// start opens the job's files and queues the pages that are still to be read.
func (r *run) start(ctx context.Context) error {
	if r.record.Plan == nil {
		if err := r.plan(ctx); err != nil {
			return err
		}
	}
	stored, err := r.queue.StoredPages(ctx, r.record.ID)
	if err != nil {
		return err
	}
	complete, err := r.queue.Progress(ctx, r.record, stored...)
	if err != nil {
		return err
	}
	pages := r.record.Plan.Pages
	if complete || len(pages) <= shortestRange {
		return r.assemble(ctx)
	}
	missing := func(number int) bool {
		_, found := slices.BinarySearch(stored, number)
		return !found
	}
	for part := range slices.Chunk(pages, min(max(len(pages)/rangesAJob, shortestRange), longestRange)) {
		if !slices.ContainsFunc(part, missing) {
			continue
		}
		task := r.next(jobs.Read)
		task.Pages = part
		if err := r.queue.Enqueue(ctx, task); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) plan(ctx context.Context) error {
	src, release, err := r.config.Inputs.Borrow(ctx, r.record)
	if err != nil {
		return err
	}
	defer release()
	if src, err = src.Counted(ctx, r.config.Inputs.Reader); err != nil {
		return r.blame(ctx, err)
	}
	pages, err := r.record.Spec.Settings.Options.SelectPages(src.Pages())
	if err != nil {
		return err
	}
	r.log.Debug("job started", "pages", len(pages))
	plan := jobs.Plan{Counts: src.Counts, Pages: pages, Faults: map[int]string{}}
	for i, file := range src.Files {
		if file.Fault != "" {
			plan.Faults[i] = file.Fault
		}
	}
	return r.queue.Begin(ctx, r.record, plan)
}

// next makes the job's next task, in the lane that its priority and length earn.
func (r *run) next(kind jobs.Kind) jobs.Task {
	priority, short := r.task.Priority, len(r.record.Plan.Pages) <= shortJob
	var lane jobs.Lane
	switch urgent := priority == jobs.Urgent || priority == jobs.Auto && short; {
	case urgent && (short || kind == jobs.Assemble):
		lane = jobs.UrgentLane
	case urgent:
		lane = jobs.UrgentLong
	case kind == jobs.Assemble:
		lane = jobs.BulkEnds
	default:
		lane = jobs.BulkPages
	}
	return r.record.Task(kind, lane, priority)
}
