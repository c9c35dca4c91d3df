package queuetest

import (
	"context"
	"log/slog"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/pipeline/isolate"
	"github.com/crossfoot/crossfoot/internal/queue/inputs"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/queue/redisd"
	"github.com/crossfoot/crossfoot/internal/queue/tasks"
)

// patience is far more than anything takes, even on a busy machine.
const patience = 90 * time.Second

// Rig is a queue that lasts for one test.
type Rig struct {
	*jobs.Queue
	Config jobs.Config
	Log    *slog.Logger
	t      testing.TB
}

// New makes a queue with a folder as its store.
func New(t testing.TB) *Rig {
	t.Helper()
	return On(t, filepath.Join(t.TempDir(), "store"))
}

// On makes a queue on the given store.
func On(t testing.TB, store string) *Rig {
	t.Helper()
	log := slog.New(slog.NewTextHandler(t.Output(), nil))
	server, err := redisd.Start(t.Context(), t.TempDir(), log)
	Must(t, err)
	t.Cleanup(server.Close)
	r := &Rig{Config: jobs.Config{Redis: server.URL(), Store: store}, Log: log, t: t}
	return r.As("")
}

// As is the same queue, as another version of the program sees it.
func (r *Rig) As(engine string) *Rig {
	r.t.Helper()
	other := *r
	other.Config.Engine = engine
	q, err := jobs.Open(r.t.Context(), other.Config)
	Must(r.t, err)
	r.t.Cleanup(q.Close)
	other.Queue = q
	return &other
}

// Worker is a running worker.
type Worker struct {
	*tasks.Worker
	Inputs *inputs.Cache
	// Stop drains the worker, as the end of the test does.
	Stop func()
}

// Work starts a worker of scripts, one page at a time and at a quick pace unless
// config says otherwise. The model has its passwords and limits.
func (r *Rig) Work(config tasks.Config, model pipeline.File) Worker {
	r.t.Helper()
	config.Concurrency = max(config.Concurrency, 1)
	pool := isolate.New(isolate.Options{Children: config.Concurrency})
	files, err := inputs.New(r.Queue, pool, model)
	Must(r.t, err)
	config.Queue, config.Inputs, config.Log, config.Pace = r.Queue, files, r.Log, max(config.Pace, 25*time.Millisecond)
	w, err := tasks.New(config)
	Must(r.t, err)
	Must(r.t, w.Announce(r.t.Context()))
	ctx, cancel := context.WithCancel(r.t.Context())
	ended := make(chan error)
	go func() { ended <- w.Run(ctx) }()
	stop := sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil && r.t.Context().Err() == nil {
			r.t.Error(err)
		}
		pool.Close()
		files.Close()
	})
	r.t.Cleanup(stop)
	return Worker{w, files, stop}
}

// Add submits a script under a name.
func (r *Rig) Add(name string, s Script, priority jobs.Priority) jobs.Job {
	r.t.Helper()
	job, err := r.Submit(r.t.Context(), jobs.Submission{Name: name, Paths: []string{s.Path()}, Priority: priority})
	Must(r.t, err)
	return job
}

// Ends waits for a job to end, which it must in the given state.
func (r *Rig) Ends(id string, want jobs.State) jobs.Job {
	r.t.Helper()
	ctx, cancel := context.WithTimeout(r.t.Context(), patience)
	defer cancel()
	job, err := r.Wait(ctx, id, nil)
	if err != nil || job.State != want {
		r.t.Fatalf("the job is %+v (%v), want it %s", job, err, want)
	}
	return job
}

// Eventually waits for something to hold.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > patience {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Must ends the test at an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
