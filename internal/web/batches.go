package web

import (
	"cmp"
	"maps"
	"net/http"

	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/review"
)

func (s *Server) batches(w http.ResponseWriter, r *http.Request) error {
	accounts, err := s.queue.Batches(r.Context())
	if err != nil {
		return err
	}
	return answer(w, http.StatusOK, map[string][]review.Account{"batches": accounts})
}

// batchDetail is an account with the names of the files that were skipped.
type batchDetail struct {
	review.Account
	Skips []jobs.Skip `json:"skips"`
}

func (s *Server) batch(w http.ResponseWriter, r *http.Request) (err error) {
	var detail batchDetail
	if detail.Account, err = s.queue.Account(r.Context(), r.PathValue("batch")); err != nil {
		return err
	}
	if detail.Skips, err = s.queue.Skipped(r.Context(), detail.Batch); err != nil {
		return err
	}
	return answer(w, http.StatusOK, detail)
}

var batchParameters = func() parameters[download] {
	p := maps.Clone(downloadParameters)
	delete(p, "name")
	p["combine"] = func(d *download, v string) error { return setBool(&d.combine, v) }
	return p
}()

func (s *Server) batchResult(w http.ResponseWriter, r *http.Request) error {
	return s.downloadBatch(w, r, r.PathValue("batch"))
}

// downloadBatch answers with the results of a batch, or with no name those of all jobs.
func (s *Server) downloadBatch(w http.ResponseWriter, r *http.Request, batch string) error {
	wanted := download{format: export.JSON}
	if err := batchParameters.applyQuery(&wanted, r); err != nil {
		return err
	}
	results, err := s.queue.Bundle(r.Context(), batch, jobs.Bundling{
		Format: wanted.format, Combine: wanted.combine, Pictures: s.config.Inputs.Pictures,
		Override: func(opts *export.Options) error {
			d := download{Options: *opts}
			err := batchParameters.applyQuery(&d, r)
			*opts = d.Options
			return err
		},
	})
	if err != nil {
		return err
	}
	return results.Serve(w, r, cmp.Or(batch, "all"))
}
