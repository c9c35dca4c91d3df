package tasks

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// fetchers hides the round trips to a bucket.
const fetchers = 8

// errPageLost says that a stored page was damaged or gone, and has been read again.
var errPageLost = errors.New("a stored page was lost")

// assemble has a child stitch and check the job's pages, and ends the job.
func (r *run) assemble(ctx context.Context) error {
	working, stop := r.untilMoot(ctx)
	defer stop()
	if err := r.readMissing(ctx, working, r.queue.HasPage); err != nil {
		return err
	}
	doc, err := r.assembled(working)
	if errors.Is(err, errPageLost) {
		if err = r.readMissing(ctx, working, r.queue.HasSoundPage); err == nil {
			doc, err = r.assembled(working)
		}
	}
	if err != nil {
		return err
	}
	cells, flagged := countCells(&doc)
	ended, err := r.queue.Finish(ctx, r.record, doc)
	if spec := r.record.Spec; ended {
		r.metrics.jobDone(cells, flagged)
		r.log.Info("job ended", "state", jobs.Done, "name", spec.Name, "status", doc.Status,
			"pages", len(doc.Pages), "tables", len(doc.Tables), "took", time.Since(spec.Created).Round(time.Millisecond))
	}
	return err
}

// readMissing reads the pages that the store lacks: all those of a job too short to
// fan out, and any that it has lost.
func (r *run) readMissing(ctx, reading context.Context, has func(context.Context, string, int) (bool, error)) error {
	numbers := r.record.Plan.Pages
	stored := make([]bool, len(numbers))
	err := atOnce(len(numbers), func(i int) (err error) {
		stored[i], err = has(ctx, r.record.ID, numbers[i])
		return err
	})
	for i, number := range numbers {
		if err == nil && !stored[i] {
			if err = r.readPage(ctx, reading, number); err == nil {
				_, err = r.queue.Progress(ctx, r.record, number)
			}
		}
	}
	return err
}

// assembled passes the stored pages on a few at a time, so that only the child holds them all.
func (r *run) assembled(ctx context.Context) (table.Document, error) {
	spec, numbers := r.record.Spec, r.record.Plan.Pages
	var fetchErr error
	work := pipeline.Assembly{SHA256: spec.SHA256(), Options: spec.Settings.Options, Limits: r.config.Inputs.Limits(), Pages: len(numbers)}
	doc, err := r.config.Inputs.Reader.Assemble(ctx, work, func(yield func(page.Page, error) bool) {
		for some := range slices.Chunk(numbers, 4*fetchers) {
			pages := make([]page.Page, len(some))
			fetchErr = atOnce(len(some), func(i int) (err error) {
				pages[i], err = r.queue.Page(ctx, r.record.ID, some[i])
				return err
			})
			if slices.ContainsFunc(pages, func(p page.Page) bool { return !yield(p, fetchErr) }) {
				return
			}
		}
	})
	switch {
	case err == nil:
		return doc, nil
	case errors.Is(fetchErr, fs.ErrNotExist):
		return doc, errPageLost
	case fetchErr != nil && ctx.Err() == nil:
		return doc, fetchErr
	}
	return doc, r.blame(ctx, err)
}

func atOnce(n int, do func(i int) error) error {
	var group errgroup.Group
	group.SetLimit(fetchers)
	for i := range n {
		group.Go(func() error { return do(i) })
	}
	return group.Wait()
}
