package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
)

// problem is the body of every refusal.
type problem struct {
	Error string     `json:"error"`
	Kind  fault.Kind `json:"kind,omitempty"`
}

func answer[T any](w http.ResponseWriter, status int, body T) error {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // The client may have left.
	return nil
}

func (s *Server) refuse(w http.ResponseWriter, r *http.Request, err error) {
	err = plainly(err)
	status := statusOf(err)
	if status == http.StatusServiceUnavailable && r.Context().Err() == nil {
		s.config.Log.Error("request failed", "route", r.Pattern, "job", r.PathValue("id"), "error", err)
		w.Header().Set("Retry-After", "5")
	}
	_ = answer(w, status, problem{err.Error(), fault.KindOf(err)})
}

// plainly words a body that is too large as the fault that it is.
func plainly(err error) error {
	if large, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return fault.New(fault.OverLimit, "the upload is over the limit of %d MB; raise it with --max-upload-mb", large.Limit>>20)
	}
	return err
}

func statusOf(err error) int {
	switch kind := fault.KindOf(err); {
	case errors.Is(err, jobs.ErrNoJob), errors.Is(err, jobs.ErrNoBatch):
		return http.StatusNotFound
	case errors.As(err, new(jobs.StateError)):
		return http.StatusConflict
	case kind == fault.BadOption:
		return http.StatusBadRequest
	case kind == fault.OverLimit:
		return http.StatusRequestEntityTooLarge
	case kind != "", errors.As(err, new(*export.Refusal)):
		return http.StatusUnprocessableEntity
	}
	return http.StatusServiceUnavailable
}

func badRequest(format string, args ...any) error {
	return &fault.Error{Kind: fault.BadOption, Message: fmt.Sprintf(format, args...)}
}
