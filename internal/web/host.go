package web

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"net/http"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/internal/web/station"
	"github.com/crossfoot/crossfoot/table"
)

// host shows the queue to the review page.
type host struct{ *Server }

// Items holds queued jobs to a share of the list, so that a long backlog does not
// crowd out what there is to review.
func (h host) Items(ctx context.Context, limit int) ([]station.Item, error) {
	var items []station.Item
	listed := map[string]bool{}
	for _, part := range []struct {
		jobs.Filter
		most int
	}{
		{jobs.Filter{State: jobs.Running}, limit / 4},
		{jobs.Filter{State: jobs.Queued}, limit / 4},
		{jobs.Filter{State: jobs.Failed}, limit / 8},
		{jobs.Filter{Status: table.NeedsReview}, limit},
		{jobs.Filter{}, limit},
	} {
		page, err := h.queue.List(ctx, part.Filter, max(part.most, 1))
		if err != nil {
			return nil, err
		}
		for _, job := range page.Jobs {
			if !listed[job.ID] && len(items) < limit {
				listed[job.ID], items = true, append(items, itemOf(job))
			}
		}
	}
	return items, nil
}

func itemOf(job jobs.Job) station.Item {
	item := station.Item{
		ID: job.ID, Name: job.Names[0], State: string(job.State), Error: job.Error,
		Pages: job.Pages, PagesDone: job.PagesRead, Submitted: job.Created,
	}
	if job.Summary != nil {
		item.Tally, item.Problems = job.Summary.Tally, job.Summary.Problems
	}
	return item
}

func (h host) Submit(ctx context.Context, name string, content io.Reader) (string, error) {
	files, err := h.newUpload()
	if err != nil {
		return "", err
	}
	defer files.remove()
	if err := files.add(name, content); err != nil {
		return "", err
	}
	submission := h.config.Model
	submission.Name, submission.Paths = files.names[0], files.paths
	job, err := h.queue.Submit(ctx, submission)
	return job.ID, err
}

func (h host) Result(ctx context.Context, id string) (table.Document, pipeline.Options, error) {
	record, err := h.queue.Load(ctx, id)
	if err != nil {
		return table.Document{}, pipeline.Options{}, forStation(err)
	}
	doc, err := h.queue.Reading(ctx, record)
	return doc, record.Spec.Settings.Options, forStation(err)
}

func (h host) Source(ctx context.Context, id string) (pipeline.Source, func(), error) {
	record, err := h.queue.Load(ctx, id)
	if err == nil && record.Plan == nil {
		err = jobs.StateError("the file has not been opened")
	}
	if err != nil {
		return pipeline.Source{}, nil, forStation(err)
	}
	return h.config.Inputs.Borrow(ctx, record)
}

func (h host) Corrected(ctx context.Context, id string, tally review.Tally) error {
	record, err := h.queue.Load(ctx, id)
	if err != nil {
		return forStation(err)
	}
	return h.queue.Corrected(ctx, record, tally)
}

func (h host) Download(w http.ResponseWriter, r *http.Request, id string) {
	if err := h.download(w, r, id, "attachment"); err != nil {
		h.refuse(w, r, err)
	}
}

func forStation(err error) error {
	if errors.Is(err, jobs.ErrNoJob) {
		return fs.ErrNotExist
	}
	if errors.As(err, new(jobs.StateError)) {
		return fault.New(fault.Missing, "%v", err)
	}
	return err
}
