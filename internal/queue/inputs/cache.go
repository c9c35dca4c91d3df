package inputs

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/source/limit"
)

// keptIdle is how many documents that nobody uses stay in the cache.
const keptIdle = 3

// Cache lends out documents. It is safe for concurrent use.
type Cache struct {
	// Reader is the one that the documents are for.
	Reader pipeline.Assembler

	queue   *jobs.Queue
	model   pipeline.File
	scratch *scratch

	mu   sync.Mutex
	all  map[string]*document
	idle []*document
}

type document struct {
	hash  string
	users int

	loading sync.Mutex
	files   []pipeline.File
}

// New makes a cache whose files have the model's passwords and limits. Close it
// after use.
func New(q *jobs.Queue, reader pipeline.Assembler, model pipeline.File) (*Cache, error) {
	scratch, err := newScratch()
	if err != nil {
		return nil, err
	}
	return &Cache{Reader: reader, queue: q, model: model, scratch: scratch, all: map[string]*document{}}, nil
}

// Close removes every copy.
func (c *Cache) Close() { c.scratch.remove() }

// Limits are those of every file.
func (c *Cache) Limits() limit.Limits { return c.model.Limits }

// Dir is a private folder that goes when the cache does.
func (c *Cache) Dir() (string, error) {
	// A cleaner of temporary files may have taken the folder of an idle process.
	return c.scratch.folder.Name(), os.MkdirAll(c.scratch.folder.Name(), 0o700)
}

// Borrow puts a job's files on the local disk until release is called. The source
// has page counts only if the job has a plan.
func (c *Cache) Borrow(ctx context.Context, r *jobs.Record) (src pipeline.Source, release func(), err error) {
	d := c.take(r.Spec.SHA256())
	d.loading.Lock()
	for err == nil && len(d.files) < len(r.Spec.Inputs) {
		input, file := r.Spec.Inputs[len(d.files)], c.model
		if input.Fault == "" {
			file.Path, err = c.download(ctx, input)
		}
		if err == nil {
			d.files = append(d.files, file)
		}
	}
	src = pipeline.Source{Files: slices.Clone(d.files), SHA256: d.hash}
	d.loading.Unlock()
	if err != nil {
		c.give(d)
		return pipeline.Source{}, nil, err
	}
	for i, input := range r.Spec.Inputs {
		src.Files[i].Name, src.Files[i].Fault = input.Name, input.Fault
	}
	if r.Plan != nil {
		src.Counts = r.Plan.Counts
		for i, why := range r.Plan.Faults {
			src.Files[i].Fault = why
		}
	}
	return src, sync.OnceFunc(func() { c.give(d) }), nil
}

func (c *Cache) take(hash string) *document {
	c.mu.Lock()
	defer c.mu.Unlock()
	d := c.all[hash]
	if d == nil {
		d = &document{hash: hash}
		c.all[hash] = d
	}
	d.users++
	c.idle = slices.DeleteFunc(c.idle, func(other *document) bool { return other == d })
	return d
}

func (c *Cache) give(d *document) {
	c.mu.Lock()
	if d.users--; d.users == 0 {
		c.idle = append(c.idle, d)
	}
	c.mu.Unlock()
	c.trim(keptIdle)
}

// Tidy removes the copies that nobody uses, so that no deleted file lingers here.
func (c *Cache) Tidy() { c.trim(0) }

func (c *Cache) trim(keep int) {
	c.mu.Lock()
	excess := max(len(c.idle)-keep, 0)
	gone := slices.Clone(c.idle[:excess])
	c.idle = c.idle[excess:]
	for _, d := range gone {
		delete(c.all, d.hash)
	}
	c.mu.Unlock()
	for _, d := range gone {
		for _, file := range d.files {
			c.Reader.Release(file)
			_ = os.Remove(file.Path) // Close gets what this misses.
		}
	}
}

func (c *Cache) download(ctx context.Context, input jobs.Input) (string, error) {
	dir, err := c.Dir()
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, rand.Text())
	if err := c.copyTo(ctx, path, input.SHA256); err != nil {
		_ = os.Remove(path)
		return "", pipeline.File{Name: input.Name}.Blame(err)
	}
	return path, nil
}

func (c *Cache) copyTo(ctx context.Context, path, hash string) error {
	stored, err := c.queue.Store.Reader(ctx, jobs.InputKey(hash))
	if errors.Is(err, fs.ErrNotExist) {
		if err = c.queue.CheckStore(ctx); err == nil {
			err = fault.New(fault.Missing, "the file is gone from the store; submit it again")
		}
	}
	if err != nil {
		return err
	}
	defer stored.Close()
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	sum := sha256.New()
	_, err = io.Copy(io.MultiWriter(file, sum), stored)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	if hex.EncodeToString(sum.Sum(nil)) != hash {
		return fault.New(fault.Missing, "the store's copy of the file is damaged; delete the job and submit it again")
	}
	return nil
}
