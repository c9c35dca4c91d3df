package station

import (
	"net/http"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/table"
)

const inboxPage = 50

type inbox struct {
	Account review.Account `json:"account"`
	Items   []Item         `json:"items"`
	// Next is the ?after= of the next page.
	Next string `json:"next,omitempty"`
}

func (s *Station) inbox(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	filter := Filter{Batch: query.Get("batch"), Name: query.Get("name"), State: query.Get("state"), Status: table.Status(query.Get("status")), After: query.Get("after")}
	items, next, err := s.config.Host.Items(r.Context(), filter, inboxPage)
	if err != nil {
		return err
	}
	account, err := s.config.Host.Account(r.Context(), filter.Batch)
	if err != nil {
		return err
	}
	return writeJSON(w, inbox{account, append([]Item{}, items...), next})
}

func (s *Station) reviewer(w http.ResponseWriter, _ *http.Request) error {
	return writeJSON(w, s.config.Reviewer)
}

func (s *Station) batches(w http.ResponseWriter, r *http.Request) error {
	accounts, err := s.config.Host.Batches(r.Context())
	if err != nil {
		return err
	}
	return writeJSON(w, append([]review.Account{}, accounts...))
}

func (s *Station) skipped(w http.ResponseWriter, r *http.Request) error {
	skips, err := s.config.Host.Skipped(r.Context(), r.URL.Query().Get("batch"))
	if err != nil {
		return err
	}
	return writeJSON(w, skips)
}

type uploaded struct {
	Item
	Known bool `json:"known"`
}

// upload takes one file as the request's body, which needs no parsing or copy.
func (s *Station) upload(w http.ResponseWriter, r *http.Request) error {
	name := r.URL.Query().Get("name")
	if name == "" {
		return fault.New(fault.BadOption, "the upload has no name")
	}
	item, known, err := s.config.Host.Submit(r.Context(), r.URL.Query().Get("batch"), name, r.Body)
	if err != nil {
		return err
	}
	return writeJSON(w, uploaded{item, known})
}

func (s *Station) retry(w http.ResponseWriter, r *http.Request) error {
	return noContent(w, s.config.Host.Retry(r.Context(), r.PathValue("id")))
}

func (s *Station) remove(w http.ResponseWriter, r *http.Request) error {
	s.sources.forget(r.PathValue("id"))
	return noContent(w, s.config.Host.Remove(r.Context(), r.PathValue("id")))
}

func noContent(w http.ResponseWriter, err error) error {
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

func (s *Station) download(w http.ResponseWriter, r *http.Request) error {
	// A report or an HTML table brings its own styles and pictures.
	w.Header().Del("Content-Security-Policy")
	s.config.Host.Download(w, r, r.PathValue("id"))
	return nil
}

// downloadBatch leaves the host only the parameters that say how the results are wanted.
func (s *Station) downloadBatch(w http.ResponseWriter, r *http.Request) error {
	query, rest := r.URL.Query(), r.Clone(r.Context())
	batch := query.Get("batch")
	query.Del("batch")
	rest.URL.RawQuery = query.Encode()
	s.config.Host.DownloadBatch(w, rest, batch)
	return nil
}
