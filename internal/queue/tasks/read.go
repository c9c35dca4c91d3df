package tasks

import (
	"context"
	"time"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/page"
)

// readRange reads those of the task's pages that are not stored yet.
func (r *run) readRange(ctx context.Context) error {
	reading, stop := r.untilMoot(ctx)
	defer stop()
	complete := false
	for _, number := range r.task.Pages {
		stored, err := r.queue.HasPage(ctx, r.record.ID, number)
		if err == nil && !stored {
			err = r.readPage(ctx, reading, number)
		}
		if err != nil {
			return err
		}
		if complete, err = r.queue.Progress(ctx, r.record, number); err != nil {
			return err
		}
	}
	if !complete {
		return nil
	}
	return r.queue.Enqueue(ctx, r.next(jobs.Assemble))
}

// readPage reads a page and stores it. Only the reading is cut short by reading.
func (r *run) readPage(ctx, reading context.Context, number int) error {
	if r.Draining() {
		return errDraining
	}
	src, release, err := r.config.Inputs.Borrow(ctx, r.record)
	if err != nil {
		return err
	}
	defer release()
	start := time.Now()
	p, err := pipeline.ReadPage(reading, r.config.Inputs.Reader, src, number, r.record.Spec.Settings.Options)
	if err != nil {
		if err = r.blame(reading, err); fault.KindOf(err) != fault.OverLimit {
			return err
		}
		p = page.Page{Version: page.Version, Number: number, Error: err.Error()}
	}
	took := time.Since(start)
	if err := r.queue.PutPage(ctx, r.record.ID, p); err != nil {
		return err
	}
	r.metrics.pageRead(p, took)
	if p.Error != "" {
		r.log.Warn("page failed", "page", number, "error", p.Error)
	} else {
		r.log.Debug("page read", "page", number, "source", p.Source, "took", took)
	}
	return nil
}
