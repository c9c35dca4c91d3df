package web

import (
	"cmp"
	"io"
	"maps"
	"net/http"

	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/queue/bundle"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
)

func (s *Server) batches(w http.ResponseWriter, r *http.Request) error {
	accounts, err := s.queue.Batches(r.Context())
	if err != nil {
		return err
	}
	return answer(w, http.StatusOK, map[string][]jobs.Account{"batches": accounts})
}

// batchDetail is an account with the names of the files that were skipped.
type batchDetail struct {
	jobs.Account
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

// downloadBatch streams, since a batch's results may be larger than memory and the disk.
func (s *Server) downloadBatch(w http.ResponseWriter, r *http.Request, batch string) error {
	wanted := download{format: export.JSON}
	if err := batchParameters.applyQuery(&wanted, r); err != nil {
		return err
	}
	results, err := bundle.Open(r.Context(), s.queue, batch, bundle.Options{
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
	body := &lateBody{w: w, begin: func() {
		describeFile(w.Header(), results.MediaType(), "attachment", jobs.SafeStem(cmp.Or(batch, "all")+".x")+results.Extension())
	}}
	if _, err = results.Write(r.Context(), body); err != nil && body.begun {
		s.config.Log.Warn("download broken off", "batch", batch, "error", err)
		// Anything else would let a part pass for the whole.
		panic(http.ErrAbortHandler)
	} else if err == nil {
		_, _ = body.Write(nil) // A result may be empty.
	}
	return err
}

// lateBody sets the headers at the first byte, so that an error before it can still be answered as one.
type lateBody struct {
	w     io.Writer
	begin func()
	begun bool
}

func (b *lateBody) Write(data []byte) (int, error) {
	if !b.begun {
		b.begun = true
		b.begin()
	}
	return b.w.Write(data)
}
