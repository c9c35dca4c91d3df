package station

import (
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/review"
)

// handler writes an answer, or returns the error that is to be the answer.
type handler func(http.ResponseWriter, *http.Request) error

func (s *Station) answering(handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		err := handle(w, r)
		if err == nil || r.Context().Err() != nil {
			return
		}
		if status, _ := explain(err); status == http.StatusInternalServerError {
			s.config.Logger.Error("review request failed", "method", r.Method, "path", r.URL.Path, "error", err)
		}
		Refuse(w, err)
	}
}

// refusal says how a change can be made all the same: despite its risks, or having seen an entry.
type refusal struct {
	Error  string        `json:"error"`
	Risks  []review.Risk `json:"risks,omitempty"`
	Unseen int           `json:"unseen,omitempty"`
}

// Refuse answers with an error, in the form that the page shows to the person.
func Refuse(w http.ResponseWriter, err error) {
	status, message := explain(err)
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	caution, _ := errors.AsType[review.Caution](err)
	conflict, _ := errors.AsType[review.Conflict](err)
	_ = json.NewEncoder(w).Encode(refusal{message, caution.Risks, conflict.With.Seq}) // The client may have left.
}

func explain(err error) (status int, message string) {
	_, conflict := errors.AsType[review.Conflict](err)
	_, misfit := errors.AsType[review.Misfit](err)
	_, withheld := errors.AsType[*export.Refusal](err)
	_, caution := errors.AsType[review.Caution](err)
	switch {
	case conflict || withheld || caution:
		return http.StatusConflict, err.Error()
	case fault.KindOf(err) == fault.OverLimit:
		return http.StatusRequestEntityTooLarge, err.Error()
	case misfit || fault.KindOf(err) != "":
		return http.StatusUnprocessableEntity, err.Error()
	case errors.Is(err, fs.ErrNotExist):
		return http.StatusNotFound, "That is not here: it is still being read, or has been deleted."
	}
	return http.StatusInternalServerError, err.Error()
}

func writeJSON[T any](w http.ResponseWriter, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(data) // The client may have left.
	return nil
}
