package shelf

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
	"github.com/crossfoot/crossfoot/internal/queue"
)

// keptIdle is how many documents that nobody uses stay on the shelf.
const keptIdle = 3

// Shelf lends out documents. It is safe for concurrent use.
type Shelf struct {
	// Reader is the one that the documents are for.
	Reader pipeline.Reader

	queue   *queue.Queue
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

// New makes a shelf whose files have the model's passwords and limits. Close it
// after use.
func New(q *queue.Queue, reader pipeline.Reader, model pipeline.File) (*Shelf, error) {
	scratch, err := newScratch()
	if err != nil {
		return nil, err
	}
	return &Shelf{Reader: reader, queue: q, model: model, scratch: scratch, all: map[string]*document{}}, nil
}

// Close removes every copy.
func (s *Shelf) Close() { s.scratch.remove() }

// Dir is a private folder that goes when the shelf does.
func (s *Shelf) Dir() (string, error) {
	// A cleaner of temporary files may have taken the folder of an idle process.
	return s.scratch.folder.Name(), os.MkdirAll(s.scratch.folder.Name(), 0o700)
}

// Borrow puts a job's files on the local disk until release is called. The source
// has page counts only if the job has a plan.
func (s *Shelf) Borrow(ctx context.Context, r *queue.Record) (src pipeline.Source, release func(), err error) {
	d := s.take(r.Spec.SHA256())
	d.loading.Lock()
	for err == nil && len(d.files) < len(r.Spec.Inputs) {
		input, file := r.Spec.Inputs[len(d.files)], s.model
		if file.Path, err = s.download(ctx, input); err == nil {
			d.files = append(d.files, file)
		}
	}
	src = pipeline.Source{Files: d.files, SHA256: d.hash}
	d.loading.Unlock()
	if err != nil {
		s.give(d)
		return pipeline.Source{}, nil, err
	}
	if r.Plan != nil {
		src.Counts = r.Plan.Counts
	}
	return src, sync.OnceFunc(func() { s.give(d) }), nil
}

func (s *Shelf) take(hash string) *document {
	s.mu.Lock()
	defer s.mu.Unlock()
	d := s.all[hash]
	if d == nil {
		d = &document{hash: hash}
		s.all[hash] = d
	}
	d.users++
	s.idle = slices.DeleteFunc(s.idle, func(other *document) bool { return other == d })
	return d
}

func (s *Shelf) give(d *document) {
	s.mu.Lock()
	if d.users--; d.users == 0 {
		s.idle = append(s.idle, d)
	}
	s.mu.Unlock()
	s.trim(keptIdle)
}

// Tidy removes the copies that nobody uses, so that no deleted file lingers here.
func (s *Shelf) Tidy() { s.trim(0) }

func (s *Shelf) trim(keep int) {
	s.mu.Lock()
	excess := max(len(s.idle)-keep, 0)
	gone := slices.Clone(s.idle[:excess])
	s.idle = s.idle[excess:]
	for _, d := range gone {
		delete(s.all, d.hash)
	}
	s.mu.Unlock()
	for _, d := range gone {
		for _, file := range d.files {
			s.Reader.Release(file)
			_ = os.Remove(file.Path) // Close gets what this misses.
		}
	}
}

func (s *Shelf) download(ctx context.Context, input queue.Input) (string, error) {
	dir, err := s.Dir()
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, rand.Text())
	if err := s.copyTo(ctx, path, input.SHA256); err != nil {
		_ = os.Remove(path)
		return "", input.Blame(err)
	}
	return path, nil
}

func (s *Shelf) copyTo(ctx context.Context, path, hash string) error {
	stored, err := s.queue.Store.Reader(ctx, queue.InputKey(hash))
	if errors.Is(err, fs.ErrNotExist) {
		if err = s.queue.CheckStore(ctx); err == nil {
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
