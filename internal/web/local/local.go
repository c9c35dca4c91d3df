// Package local is the review station's host for files on this machine. It reads
// them in the background and keeps the results in memory. Only corrections last.
package local

import (
	"context"
	"crypto/rand"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/pipeline/batch"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/internal/source/spool"
	"github.com/crossfoot/crossfoot/internal/web/station"
	"github.com/crossfoot/crossfoot/table"
)

// Config says how files are read and written.
type Config struct {
	Reader  pipeline.Reader
	Reading batch.Reading
	Export  export.Options
	Log     *review.Log
}

// Host is a [station.Host].
type Host struct {
	config Config
	ctx    context.Context
	stop   context.CancelFunc
	work   sync.WaitGroup

	mu    sync.Mutex
	files []*file
	// last is closed when the latest file has been read.
	last      chan struct{}
	leftovers []func()
}

type file struct {
	item station.Item
	src  pipeline.Source
	doc  table.Document
}

// New makes a host with no files. Close it after use.
func New(ctx context.Context, config Config) *Host {
	h := &Host{config: config, last: make(chan struct{})}
	h.ctx, h.stop = context.WithCancel(ctx)
	close(h.last)
	return h
}

// Close stops reading, and removes the copies of uploads.
func (h *Host) Close() {
	h.stop()
	h.work.Wait()
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, remove := range h.leftovers {
		remove()
	}
}

// Submit takes an upload.
func (h *Host) Submit(ctx context.Context, name string, content io.Reader) (string, error) {
	copied, err := spool.Reader(ctx, content, h.config.Reading.Limits)
	if err != nil {
		return "", err
	}
	h.removeAtClose(func() { _ = os.Remove(copied) })
	return h.Add(batch.Input{Name: path.Base(name), Paths: []string{copied}}), nil
}

func (h *Host) removeAtClose(remove func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.leftovers = append(h.leftovers, remove)
}

// Add puts a document in line to be read, and gives its id. Ids are never used
// again, so that no browser shows a picture that it kept from another run.
func (h *Host) Add(in batch.Input) string {
	id := strings.ToLower(rand.Text())
	f := &file{item: station.Item{ID: id, Name: in.Name, State: "queued", Submitted: time.Now().Truncate(time.Second)}}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.files = append(h.files, f)
	before, done := h.last, make(chan struct{})
	h.last = done
	h.work.Go(func() {
		defer close(done)
		<-before
		if err := h.read(f, in); err != nil {
			h.change(func() { f.item.State, f.item.Error = "failed", err.Error() })
		}
	})
	return id
}

func (h *Host) change(change func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	change()
}

func (h *Host) find(id string) (file, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, f := range h.files {
		if f.item.ID == id && f.item.State == "done" {
			return *f, nil
		}
	}
	return file{}, fs.ErrNotExist
}

// Items lists the documents, with the finished ones last.
func (h *Host) Items(_ context.Context, limit int) ([]station.Item, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	var open, finished []station.Item
	for _, f := range h.files {
		if f.item.State == "done" && f.item.Tally.Status != table.NeedsReview {
			finished = append(finished, f.item)
		} else {
			open = append(open, f.item)
		}
	}
	return append(open, finished...)[:min(len(h.files), limit)], nil
}

// Result gives the machine's reading.
func (h *Host) Result(_ context.Context, id string) (table.Document, pipeline.Options, error) {
	f, err := h.find(id)
	return f.doc, h.config.Reading.Options, err
}

// Source gives the files where they are. It refuses one that has changed since it
// was read, whose pages would not be those of the result.
func (h *Host) Source(_ context.Context, id string) (pipeline.Source, func(), error) {
	f, err := h.find(id)
	if err != nil {
		return pipeline.Source{}, nil, err
	}
	hashes := make([]string, len(f.src.Files))
	for i, file := range f.src.Files {
		if hashes[i], err = pipeline.Hash(file); err != nil {
			return pipeline.Source{}, nil, err
		}
	}
	if pipeline.JoinHashes(hashes) != f.src.SHA256 {
		return pipeline.Source{}, nil, fault.New(fault.Damaged, "the file has changed since it was read; run crossfoot review again")
	}
	return f.src, func() {}, nil
}

// Corrected keeps a document's new tally.
func (h *Host) Corrected(_ context.Context, id string, tally review.Tally) error {
	h.change(func() {
		for _, f := range h.files {
			if f.item.ID == id {
				f.item.Tally = tally
			}
		}
	})
	return nil
}
