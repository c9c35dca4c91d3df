package web

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/crossfoot/crossfoot/internal/queue/inputs"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/queue/tasks"
	"github.com/crossfoot/crossfoot/internal/web/guard"
	"github.com/crossfoot/crossfoot/internal/web/station"
)

//go:embed openapi.yaml
var openAPI []byte

// Config sets up a server.
type Config struct {
	Queue  *jobs.Queue
	Worker *tasks.Worker
	Inputs *inputs.Cache
	Guard  guard.Options
	// Model gives an upload the settings that it does not bring, and its limits.
	Model jobs.Submission
	// UploadMB bounds one request. Zero means 512.
	UploadMB int
	Log      *slog.Logger
	// StatusOnly leaves out all but the health checks and the metrics.
	StatusOnly bool
}

// Server is an http.Handler. Close it after use.
type Server struct {
	http.Handler
	config    Config
	queue     *jobs.Queue
	station   *station.Station
	readiness readiness
}

// endpoint answers a request, or returns an error for [Server.refuse] to put.
type endpoint func(http.ResponseWriter, *http.Request) error

// health is the routes that need no token.
func (s *Server) health() map[string]endpoint {
	return map[string]endpoint{"GET /healthz": s.alive, "GET /readyz": s.ready}
}

func (s *Server) status() map[string]endpoint {
	return map[string]endpoint{"GET /metrics": s.metrics}
}

func (s *Server) api() map[string]endpoint {
	return map[string]endpoint{
		"POST /v1/jobs":                  s.submit,
		"GET /v1/jobs":                   s.list,
		"GET /v1/jobs/{id}":              onJob(s.queue.Get),
		"DELETE /v1/jobs/{id}":           s.delete,
		"GET /v1/jobs/{id}/result":       s.result,
		"POST /v1/jobs/{id}/cancel":      onJob(s.queue.Cancel),
		"POST /v1/jobs/{id}/retry":       onJob(s.queue.Retry),
		"POST /v1/jobs/{id}/rerun":       onJob(s.rerun),
		"GET /v1/batches":                s.batches,
		"GET /v1/batches/{batch}":        s.batch,
		"GET /v1/batches/{batch}/result": s.batchResult,
		"GET /v1/openapi.yaml":           describe,
	}
}

// New makes a server.
func New(config Config) *Server {
	config.UploadMB = cmp.Or(config.UploadMB, 512)
	s := &Server{config: config, queue: config.Queue}
	open, guarded := http.NewServeMux(), http.NewServeMux()
	s.mount(open, s.health())
	s.mount(guarded, s.status())
	if !config.StatusOnly {
		s.mount(guarded, s.api())
		s.station = station.New(station.Config{Host: host{s}, Log: s.queue.Corrections(), Reader: config.Inputs.Reader, Logger: config.Log, Limits: config.Inputs.Limits()})
		guarded.Handle("/{$}", s.station)
		guarded.Handle("/station/", s.station)
	}
	open.Handle("/", guard.Wrap(s.bounded(guarded), config.Guard))
	s.Handler = open
	return s
}

func (s *Server) mount(mux *http.ServeMux, routes map[string]endpoint) {
	for pattern, answer := range routes {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Cache-Control", "no-store")
			if err := answer(w, r); err != nil {
				s.refuse(w, r, err)
			}
		})
	}
}

// bounded refuses a body that says it is too large before reading any of it.
func (s *Server) bounded(next http.Handler) http.Handler {
	most := int64(s.config.UploadMB) << 20
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength > most {
			s.refuse(w, r, &http.MaxBytesError{Limit: most})
			return
		}
		http.MaxBytesHandler(next, most).ServeHTTP(w, r)
	})
}

// Close releases the files that the review page holds.
func (s *Server) Close() {
	if s.station != nil {
		s.station.Close()
	}
}

// Serve answers until ctx ends, then gives the requests under way drain to finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener, drain time.Duration) error {
	server := &http.Server{
		Handler: s, ReadHeaderTimeout: 15 * time.Second, ReadTimeout: time.Hour, IdleTimeout: 2 * time.Minute,
		ErrorLog: slog.NewLogLogger(s.config.Log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), drain)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

func describe(w http.ResponseWriter, _ *http.Request) error {
	w.Header().Set("Content-Type", "application/yaml")
	_, _ = w.Write(openAPI) // The client may have left.
	return nil
}
