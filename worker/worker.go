package worker

import (
	"context"
	"log/slog"
	"path/filepath"

	"github.com/crossfoot/crossfoot/extract"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/pipeline/isolate"
	"github.com/crossfoot/crossfoot/internal/queue/inputs"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/queue/tasks"
	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/internal/source/routing"
	"github.com/crossfoot/crossfoot/table"
)

func init() {
	if isolate.IsChild() {
		isolate.Serve(routing.New())
	}
}

// Config names a queue, and says how [Run] works on it.
type Config struct {
	// Redis is a redis://, rediss:// or unix:// address.
	Redis string
	// Store is file:///folder or s3://bucket/prefix.
	Store string

	// Concurrency is the number of pages read at once. Zero means one a core.
	Concurrency int
	// Passwords are tried in turn on a locked PDF.
	Passwords []string
	// Limits bound what one file may cost.
	Limits extract.Limits
	// Logger gets a line a job. Nil means slog's default.
	Logger *slog.Logger
}

func (c Config) open(ctx context.Context) (*jobs.Queue, error) {
	return jobs.Open(ctx, jobs.Config{Redis: c.Redis, Store: c.Store})
}

func (c Config) limits() limit.Limits {
	l := c.Limits
	return limit.Limits{FileMB: l.FileMB, Pages: l.Pages, Megapixels: l.Megapixels, StreamMB: l.StreamMB, Nesting: l.Nesting, Words: l.Words}
}

// Run works on the queue until ctx ends, then finishes the pages under way and
// returns nil. Once started, it waits out any outage of Redis or the store.
func Run(ctx context.Context, config Config) error {
	q, err := config.open(ctx)
	if err != nil {
		return err
	}
	defer q.Close()
	pool := isolate.New(isolate.Options{Children: config.Concurrency})
	defer pool.Close()
	files, err := inputs.New(q, pool, pipeline.File{Passwords: config.Passwords, Limits: config.limits()})
	if err != nil {
		return err
	}
	defer files.Close()
	w, err := tasks.New(tasks.Config{Queue: q, Inputs: files, Concurrency: config.Concurrency, Log: config.Logger})
	if err != nil {
		return err
	}
	return w.Run(ctx)
}

// Submit queues the file at path, and returns its job's id without waiting. The
// same bytes and options give the same id. The Passwords, Jobs and Limits of opts
// are not sent: each worker has its own.
func Submit(ctx context.Context, config Config, path string, opts extract.Options) (id string, err error) {
	q, err := config.open(ctx)
	if err != nil {
		return "", err
	}
	defer q.Close()
	options := pipeline.Options{Pages: opts.Pages, OCR: pipeline.OCRMode(opts.OCR), Lang: opts.Lang, Geometry: opts.Geometry, Reconcile: opts.Reconcile}
	job, err := q.Submit(ctx, jobs.Submission{
		Name: filepath.Base(path), Paths: []string{path}, Settings: jobs.Settings{Options: options}, Limits: config.limits(),
	})
	return job.ID, err
}

// Wait returns a job's result, with people's corrections applied, once the job has
// ended. For a job that failed or was cancelled it returns the reason. It may be
// called again after any error.
func Wait(ctx context.Context, config Config, id string) (*table.Document, error) {
	q, err := config.open(ctx)
	if err != nil {
		return nil, err
	}
	defer q.Close()
	_, doc, err := q.Await(ctx, id, nil)
	if err != nil {
		return nil, err
	}
	return &doc, nil
}
