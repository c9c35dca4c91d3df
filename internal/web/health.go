package web

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/crossfoot/crossfoot/internal/queue/store"
)

// verdict is the body of a health check. It gives no cause, since anyone may ask.
type verdict struct {
	Status string `json:"status"`
}

func (s *Server) alive(w http.ResponseWriter, _ *http.Request) error {
	return answer(w, http.StatusOK, verdict{"ok"})
}

// roomHolds is how long a look for room stands. It costs a write, and anyone may ask.
const roomHolds = 5 * time.Second

// readiness remembers the last verdict, so that the log has each change once.
type readiness struct {
	mu       sync.Mutex
	status   string
	roomSeen time.Time
}

func (s *Server) ready(w http.ResponseWriter, r *http.Request) error {
	ctx, cancel := context.WithTimeout(r.Context(), 3*time.Second)
	defer cancel()
	s.readiness.mu.Lock()
	defer s.readiness.mu.Unlock()
	status, why := s.examine(ctx)
	if last := cmp.Or(s.readiness.status, "ok"); status != last && r.Context().Err() == nil {
		if s.readiness.status = status; why != nil {
			s.config.Log.Error("not ready", "status", status, "error", why)
		} else {
			s.config.Log.Info("readiness changed", "status", status)
		}
	}
	if status != "ok" {
		return answer(w, http.StatusServiceUnavailable, verdict{status})
	}
	return answer(w, http.StatusOK, verdict{status})
}

func (s *Server) examine(ctx context.Context) (status string, why error) {
	if s.config.Worker.Draining() {
		return "draining", nil
	}
	if err := s.queue.CheckRedis(ctx); err != nil {
		return "no_redis", err
	}
	if err := s.queue.CheckStore(ctx); err != nil {
		return "no_store", err
	}
	if time.Since(s.readiness.roomSeen) < roomHolds {
		return "ok", nil
	}
	if err := s.queue.Store.CheckRoom(ctx); err != nil {
		return "store_full", fmt.Errorf("the store takes no more: %w", err)
	}
	dir, err := s.config.Inputs.Dir()
	if err == nil {
		err = store.Folder(dir).CheckRoom(ctx)
	}
	if err != nil {
		return "tmpdir_full", fmt.Errorf("TMPDIR takes no more: %w", err)
	}
	s.readiness.roomSeen = time.Now()
	return "ok", nil
}

func (s *Server) metrics(w http.ResponseWriter, r *http.Request) error {
	s.config.Worker.Metrics().ServeHTTP(w, r)
	return nil
}
