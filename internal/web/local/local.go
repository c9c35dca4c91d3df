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
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/bundle"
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
	Reader  pipeline.Assembler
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
	// skips holds, by batch, the uploads that were refused.
	skips map[string][]bundle.Skip
	// last is closed when the latest file has been read.
	last      chan struct{}
	leftovers []func()

	seating sync.Mutex
	seats   station.Seats
}

type file struct {
	item station.Item
	// members has a batch and a name for each way in which the file came.
	members [][2]string
	in      batch.Input
	src     pipeline.Source
	doc     table.Document
}

// New makes a host with no files. Close it after use.
func New(ctx context.Context, config Config) *Host {
	h := &Host{config: config, last: make(chan struct{}), skips: map[string][]bundle.Skip{}, seats: station.Seats{}}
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
func (h *Host) Submit(ctx context.Context, batchName, name string, content io.Reader) (station.Item, bool, error) {
	name = strings.TrimPrefix(path.Clean("/"+name), "/")
	copied, err := spool.Reader(ctx, content, h.config.Reading.Limits)
	var hash string
	if err == nil {
		h.removeAtClose(func() { _ = os.Remove(copied) })
		hash, err = pipeline.Hash(h.config.Reading.Files(copied)[0])
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.skips[batchName] = slices.DeleteFunc(h.skips[batchName], func(skip bundle.Skip) bool { return skip.Name == name })
	if err != nil {
		if batchName != "" {
			h.skips[batchName] = append(h.skips[batchName], bundle.Skip{Name: name, Why: err.Error()})
		}
		return station.Item{}, false, err
	}
	i := slices.IndexFunc(h.files, func(f *file) bool { return f.item.SHA256 == hash })
	known := i >= 0
	if !known {
		i = len(h.files)
		h.add(batch.Input{Name: name, Paths: []string{copied}}).item.SHA256 = hash
	}
	h.files[i].join(batchName, name)
	return h.files[i].item, known, nil
}

func (f *file) join(batchName, name string) {
	f.item.Names = appendNew(f.item.Names, name)
	if batchName != "" {
		f.members, f.item.Batches = appendNew(f.members, [2]string{batchName, name}), appendNew(f.item.Batches, batchName)
	}
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(slices.Clip(list), item)
}

func (h *Host) removeAtClose(remove func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.leftovers = append(h.leftovers, remove)
}

// Add puts a document in line to be read.
func (h *Host) Add(in batch.Input) {
	h.change(func() { h.add(in) })
}

// add never uses an id again, so that no browser shows a picture that it kept from another run.
func (h *Host) add(in batch.Input) *file {
	f := &file{in: in, item: station.Item{ID: strings.ToLower(rand.Text()), Names: []string{in.Name}, Submitted: time.Now().Truncate(time.Second)}}
	h.files = append(h.files, f)
	h.enqueue(f)
	return f
}

func (h *Host) enqueue(f *file) {
	f.item.State, f.item.Error, f.item.PagesDone, f.item.Tally = "queued", "", 0, review.Tally{}
	before, done := h.last, make(chan struct{})
	h.last = done
	h.work.Go(func() {
		defer close(done)
		<-before
		if err := h.read(f); err != nil {
			h.change(func() { f.item.State, f.item.Error = "failed", err.Error() })
		}
	})
}

// Retry reads a file again.
func (h *Host) Retry(_ context.Context, id string) error {
	return h.with(id, func(f *file) {
		if f.item.State == "done" || f.item.State == "failed" {
			h.enqueue(f)
		}
	})
}

// Remove takes a document off the list, and leaves its file alone.
func (h *Host) Remove(_ context.Context, id string) error {
	return h.with(id, func(f *file) { h.files = slices.DeleteFunc(h.files, func(other *file) bool { return other == f }) })
}

// Seats holds who is at work.
func (h *Host) Seats(_ context.Context, change func(station.Seats)) error {
	h.seating.Lock()
	defer h.seating.Unlock()
	change(h.seats)
	return nil
}

func (h *Host) change(change func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	change()
}

func (h *Host) with(id string, do func(*file)) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	i := slices.IndexFunc(h.files, func(f *file) bool { return f.item.ID == id })
	if i < 0 {
		return fs.ErrNotExist
	}
	do(h.files[i])
	return nil
}

// find gives a file that has been read.
func (h *Host) find(id string) (found file, err error) {
	if err = h.with(id, func(f *file) { found = *f }); found.item.State != "done" {
		err = fs.ErrNotExist
	}
	return found, err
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
	return h.with(id, func(f *file) { f.item.Tally = tally })
}
