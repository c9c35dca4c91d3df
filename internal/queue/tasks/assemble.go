package tasks

import (
	"context"
	"errors"
	"io/fs"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/page"
)

// fetchers hides the round trips to a bucket.
const fetchers = 8

// assemble stitches and checks the job's pages, and ends it.
func (r *run) assemble(ctx context.Context) error {
	pages, err := r.gather(ctx)
	if err != nil {
		return err
	}
	spec := r.record.Spec
	doc := pipeline.Assemble(pages, spec.SHA256(), spec.Settings.Options)
	ended, err := r.queue.Finish(ctx, r.record, doc)
	if ended {
		r.metrics.jobDone(doc)
		r.log.Info("job ended", "state", jobs.Done, "name", spec.Name, "status", doc.Status,
			"pages", len(pages), "tables", len(doc.Tables), "took", time.Since(spec.Created).Round(time.Millisecond))
	}
	return err
}

// gather fetches the stored pages and reads the others: all those of a job too
// short to fan out, and any that the store has lost.
func (r *run) gather(ctx context.Context) ([]page.Page, error) {
	numbers := r.record.Plan.Pages
	pages := make([]page.Page, len(numbers))
	var group errgroup.Group
	group.SetLimit(fetchers)
	for i, number := range numbers {
		group.Go(func() (err error) {
			if pages[i], err = r.queue.Page(ctx, r.record.ID, number); errors.Is(err, fs.ErrNotExist) {
				return nil
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	reading, stop := r.untilMoot(ctx)
	defer stop()
	for i, number := range numbers {
		if pages[i].Number != 0 {
			continue
		}
		var err error
		if pages[i], err = r.readPage(ctx, reading, number); err != nil {
			return nil, err
		}
		if _, err := r.queue.Progress(ctx, r.record, number); err != nil {
			return nil, err
		}
	}
	return pages, nil
}
