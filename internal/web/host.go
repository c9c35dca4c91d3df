package web

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/bundle"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/internal/web/station"
	"github.com/crossfoot/crossfoot/table"
)

// host shows the queue to the review page.
type host struct{ *Server }

func (h host) Items(ctx context.Context, f station.Filter, limit int) ([]station.Item, string, error) {
	page, err := h.queue.List(ctx, jobs.Filter{Batch: f.Batch, Name: f.Name, State: jobs.State(f.State), Status: f.Status, After: f.After}, limit)
	items := make([]station.Item, len(page.Jobs))
	for i, job := range page.Jobs {
		items[i] = itemOf(job)
	}
	return items, page.Next, err
}

func (h host) Item(ctx context.Context, id string) (station.Item, error) {
	job, err := h.queue.Get(ctx, id)
	return itemOf(job), forStation(err)
}

func itemOf(job jobs.Job) station.Item {
	item := station.Item{
		ID: job.ID, Names: job.Names, Batches: job.Batches, SHA256: job.SHA256, State: string(job.State), Error: job.Error,
		Pages: job.Pages, PagesDone: job.PagesRead, Submitted: job.Created, Ended: job.Ended,
	}
	if job.Summary != nil {
		item.Tally, item.FailedPages, item.Problems = job.Summary.Tally, len(job.Summary.FailedPages), job.Summary.Problems
	}
	return item
}

func (h host) Account(ctx context.Context, batch string) (review.Account, error) {
	account, err := h.queue.Account(ctx, batch)
	if errors.Is(err, jobs.ErrNoBatch) {
		return review.Account{Batch: batch}, nil
	}
	return account, err
}

func (h host) Batches(ctx context.Context) ([]review.Account, error) {
	return h.queue.Batches(ctx)
}

func (h host) Skipped(ctx context.Context, batch string) ([]bundle.Skip, error) {
	return h.queue.Skipped(ctx, batch)
}

func (h host) Submit(ctx context.Context, batch, name string, content io.Reader) (station.Item, bool, error) {
	files, err := h.newUpload()
	if err != nil {
		return station.Item{}, false, err
	}
	defer files.remove()
	if err := files.add(name, content); err != nil {
		return station.Item{}, false, err
	}
	submission := h.config.Model
	submission.Name, submission.Paths, submission.Batch = files.names[0], files.paths, batch
	job, err := h.queue.Submit(ctx, submission)
	return itemOf(job), job.Known, err
}

func (h host) Retry(ctx context.Context, id string) error {
	_, err := h.queue.Retry(ctx, id)
	return forStation(err)
}

func (h host) Remove(ctx context.Context, id string) error {
	return forStation(h.remove(ctx, id, jobs.Removal{}))
}

// seatsKey holds who is at work, for all servers of the queue. Losing it costs no answer.
const seatsKey = "crossfoot:seats"

func (h host) Seats(ctx context.Context, change func(station.Seats)) error {
	unlock, err := h.queue.Lock(ctx, "seats")
	if err != nil {
		return err
	}
	defer unlock()
	seats := station.Seats{}
	if data, err := h.queue.Redis.Get(ctx, seatsKey).Bytes(); err == nil {
		_ = json.Unmarshal(data, &seats) // What cannot be read is written over.
	} else if !errors.Is(err, redis.Nil) {
		return err
	}
	change(seats)
	data, err := json.Marshal(seats)
	if err != nil {
		return err
	}
	return h.queue.Redis.Set(ctx, seatsKey, data, time.Hour).Err()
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

func (h host) DownloadBatch(w http.ResponseWriter, r *http.Request, batch string) {
	if err := h.downloadBatch(w, r, batch); err != nil {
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
