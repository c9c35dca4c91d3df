package watch

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline/batch"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
)

const (
	submittedDir = "submitted"
	// patience, in settling times, is how long a file that looks cut short is left
	// alone. After that it is submitted, so that it fails where people look.
	patience = 60
)

// Config says what to watch.
type Config struct {
	Dir string
	// Settle is how long a file must stay unchanged. Zero means five seconds.
	Settle time.Duration
	// Model gives each submission its settings and limits. Unless it names a batch, a
	// folder within Dir is one.
	Model  jobs.Submission
	Submit func(context.Context, jobs.Submission) (jobs.Job, error)
	// Skip notes a file of a batch that is no document.
	Skip func(ctx context.Context, batch string, skip jobs.Skip) error
	Log  *slog.Logger
}

// Watcher watches one folder and those in it.
type Watcher struct {
	config Config
	seen   map[string]*sighting
	// trouble is the last error told, so that it is not told at every look.
	trouble string
}

// sighting is a file as it has been since some time.
type sighting struct {
	info  fs.FileInfo
	since time.Time
	// handled marks a file that stays in the folder, to be left until it changes.
	handled bool
}

func unchanged(a, b fs.FileInfo) bool {
	return a != nil && b != nil && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && a.Mode() == b.Mode()
}

// New makes no folder, since a missing one may be a share that is not mounted.
func New(config Config) (*Watcher, error) {
	if info, err := os.Stat(config.Dir); err != nil || !info.IsDir() {
		return nil, fault.New(fault.BadOption, "--watch %s is no folder; make it or mount it first", config.Dir)
	}
	if config.Settle < 0 {
		return nil, fault.New(fault.BadOption, "--settle cannot be negative")
	}
	if err := jobs.CheckBatch(config.Model.Batch); err != nil {
		return nil, err
	}
	config.Settle = cmp.Or(config.Settle, 5*time.Second)
	return &Watcher{config: config, seen: map[string]*sighting{}}, nil
}

// Run watches until ctx ends.
func (w *Watcher) Run(ctx context.Context) {
	for {
		start := time.Now()
		ready, err := w.settled(start)
		// Listing a large share takes at most a fifth of the time.
		pause := max(min(w.config.Settle/4, time.Second), 4*time.Since(start))
		w.tell(ctx, errors.Join(err, w.takeAll(ctx, ready)))
		if jobs.Sleep(ctx, pause) != nil {
			return
		}
	}
}

func (w *Watcher) tell(ctx context.Context, err error) {
	if err == nil {
		w.trouble = ""
	} else if err.Error() != w.trouble && ctx.Err() == nil {
		w.trouble = err.Error()
		w.config.Log.Warn("files wait in the watched folder", "error", err)
	}
}

// settled looks at the folder, and names the files that are ready.
func (w *Watcher) settled(now time.Time) (ready []string, err error) {
	present := map[string]*sighting{}
	err = w.walk(".", func(name string, info fs.FileInfo) {
		s := w.seen[name]
		if s == nil || !unchanged(s.info, info) {
			s = &sighting{info: info, since: now}
		}
		present[name] = s
		still, path := now.Sub(s.since), filepath.Join(w.config.Dir, name)
		if s.handled || still < w.config.Settle {
			return
		}
		// Opening anything else could follow a link, or wait on a pipe.
		if !info.Mode().IsRegular() || !openForWriting(path) && (still >= patience*w.config.Settle || !namedAsPartial(name) && looksWhole(path)) {
			ready = append(ready, name)
		}
	})
	w.seen = present
	return ready, err
}

// walk goes on past a folder that it cannot list. It follows no link: the folder is
// often open to people who may not read this machine's other files.
func (w *Watcher) walk(dir string, visit func(name string, info fs.FileInfo)) error {
	entries, err := os.ReadDir(filepath.Join(w.config.Dir, dir))
	for _, entry := range entries {
		switch name := filepath.Join(dir, entry.Name()); {
		case entry.IsDir() && name == submittedDir:
		case entry.IsDir() && !strings.HasPrefix(entry.Name(), "."):
			err = errors.Join(err, w.walk(name, visit))
		default:
			if info, err := entry.Info(); err == nil {
				visit(name, info)
			}
		}
	}
	return err
}

func (w *Watcher) takeAll(ctx context.Context, names []string) error {
	for _, name := range names {
		if err := w.take(ctx, name, jobs.PriorityAmong(len(names))); err != nil {
			return err
		}
	}
	return nil
}

// take returns an error only for an outage, which leaves the file for the next look.
func (w *Watcher) take(ctx context.Context, name string, priority jobs.Priority) error {
	s, path := w.seen[name], filepath.Join(w.config.Dir, name)
	if info, _ := os.Lstat(path); !unchanged(s.info, info) || ctx.Err() != nil {
		return ctx.Err()
	}
	submission := w.config.Model
	submission.Name, submission.Paths, submission.Priority = filepath.ToSlash(name), []string{path}, priority
	if folder, _, within := strings.Cut(submission.Name, "/"); within && submission.Batch == "" {
		submission.Batch = jobs.BatchFor(folder)
	}
	why, _ := batch.Reject(path, s.info.Mode())
	if why == "" && namedAsPartial(name) {
		why = "its name says that it is still being written; rename it if it is whole"
	}
	if why != "" {
		if err := w.config.Skip(ctx, submission.Batch, jobs.Skip{Name: submission.Name, Why: why}); err != nil {
			return err
		}
		s.handled = true
		w.config.Log.Warn("file skipped, and left in the watched folder", "name", name, "why", why)
		return nil
	}
	job, err := w.config.Submit(ctx, submission)
	if err != nil && !jobs.Final(err) {
		return err
	}
	s.handled = true
	if err != nil {
		w.config.Log.Warn("file refused, and left in the watched folder", "name", name, "error", err)
		return nil
	}
	w.config.Log.Info("job submitted", "job", job.ID, "name", name)
	if err := putAway(path, filepath.Join(w.config.Dir, submittedDir, name), s.info); err != nil {
		w.config.Log.Warn("file submitted, but left in the watched folder", "job", job.ID, "name", name, "error", err)
		return nil
	}
	delete(w.seen, name)
	return nil
}
