package web

import (
	"context"
	"net/http"
	"time"
)

// verdict is the body of a health check. It gives no cause, since anyone may ask.
type verdict struct {
	Status string `json:"status"`
}

func (s *Server) alive(w http.ResponseWriter, _ *http.Request) error {
	return answer(w, http.StatusOK, verdict{"ok"})
}

func (s *Server) ready(w http.ResponseWriter, r *http.Request) error {
	ctx, cancel := context.WithTimeout(r.Context(), 3*time.Second)
	defer cancel()
	switch {
	case s.config.Worker.Draining():
		return answer(w, http.StatusServiceUnavailable, verdict{"draining"})
	case s.queue.CheckRedis(ctx) != nil:
		return answer(w, http.StatusServiceUnavailable, verdict{"no_redis"})
	case s.queue.CheckStore(ctx) != nil:
		return answer(w, http.StatusServiceUnavailable, verdict{"no_store"})
	}
	return answer(w, http.StatusOK, verdict{"ok"})
}

func (s *Server) metrics(w http.ResponseWriter, r *http.Request) error {
	s.config.Worker.Metrics().ServeHTTP(w, r)
	return nil
}
