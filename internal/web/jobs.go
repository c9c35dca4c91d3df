package web

import (
	"context"
	"net/http"
	"strconv"

	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/table"
)

const usualPage, largestPage = 100, 1000

// onJob answers with the job as it is after an action.
func onJob(act func(ctx context.Context, id string) (jobs.Job, error)) endpoint {
	return func(w http.ResponseWriter, r *http.Request) error {
		job, err := act(r.Context(), r.PathValue("id"))
		if err != nil {
			return err
		}
		return answer(w, http.StatusOK, job)
	}
}

func (s *Server) rerun(ctx context.Context, id string) (jobs.Job, error) {
	return s.queue.Rerun(ctx, id, jobs.Auto)
}

var deleteParameters = parameters[jobs.Removal]{
	"with_corrections": func(how *jobs.Removal, v string) error { return setBool(&how.Corrections, v) },
}

func (s *Server) delete(w http.ResponseWriter, r *http.Request) error {
	var how jobs.Removal
	if err := deleteParameters.applyQuery(&how, r); err != nil {
		return err
	}
	if err := s.remove(r.Context(), r.PathValue("id"), how); err != nil {
		return err
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}

func (s *Server) remove(ctx context.Context, id string, how jobs.Removal) error {
	loss, err := s.queue.Remove(ctx, id, how)
	if err != nil {
		return err
	}
	s.config.Log.Info("job deleted", "job", loss.Job.ID, "corrections_deleted", loss.Corrections, "corrections_kept", loss.CorrectionsKept)
	s.config.Inputs.Tidy()
	return nil
}

func (s *Server) list(w http.ResponseWriter, r *http.Request) error {
	wanted := listing{limit: usualPage}
	if err := listParameters.applyQuery(&wanted, r); err != nil {
		return err
	}
	page, err := s.queue.List(r.Context(), wanted.Filter, wanted.limit)
	if err != nil {
		return err
	}
	return answer(w, http.StatusOK, page)
}

type listing struct {
	jobs.Filter
	limit int
}

var listParameters = parameters[listing]{
	"state":  func(l *listing, v string) error { l.State = jobs.State(v); return nil },
	"status": func(l *listing, v string) error { l.Status = table.Status(v); return nil },
	"name":   func(l *listing, v string) error { l.Name = v; return nil },
	"batch":  func(l *listing, v string) error { l.Batch = v; return nil },
	"sha256": func(l *listing, v string) error { l.SHA256 = v; return nil },
	"after":  func(l *listing, v string) error { l.After = v; return nil },
	"since":  func(l *listing, v string) (err error) { l.Since, err = jobs.ParseTime(v); return err },
	"before": func(l *listing, v string) (err error) { l.Before, err = jobs.ParseTime(v); return err },
	"limit": func(l *listing, v string) (err error) {
		if l.limit, err = strconv.Atoi(v); err != nil || l.limit < 1 || l.limit > largestPage {
			return badRequest("give a number from 1 to %d", largestPage)
		}
		return nil
	},
}
