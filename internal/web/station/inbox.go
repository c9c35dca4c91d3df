package station

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/table"
)

// inboxSize is the most documents that the inbox lists, and an audit draws from.
const inboxSize = 1000

type inbox struct {
	Items []Item `json:"items"`
	// Full says that there may be more documents than are listed.
	Full     bool   `json:"full"`
	Reviewer string `json:"reviewer"`
}

func (s *Station) inbox(w http.ResponseWriter, r *http.Request) error {
	items, err := s.config.Host.Items(r.Context(), inboxSize)
	if err != nil {
		return err
	}
	slices.SortStableFunc(items, func(a, b Item) int {
		return cmp.Or(a.rank()-b.rank(), b.Submitted.Compare(a.Submitted))
	})
	return writeJSON(w, inbox{Items: append([]Item{}, items...), Full: len(items) >= inboxSize, Reviewer: s.config.Reviewer})
}

// rank puts failed checks first, and what needs nobody last.
func (i Item) rank() int {
	switch {
	case i.State == "done" && i.Tally.FailedChecks > 0:
		return 0
	case i.State == "done" && i.Tally.Status == table.NeedsReview:
		return 1
	case i.State == "failed":
		return 2
	case i.State == "running":
		return 3
	case i.State == "queued":
		return 4
	}
	return 5
}

// upload takes one file as the request's body, which needs no parsing or copy.
func (s *Station) upload(w http.ResponseWriter, r *http.Request) error {
	name := r.URL.Query().Get("name")
	if name == "" {
		return fault.New(fault.BadOption, "the upload has no name")
	}
	id, err := s.config.Host.Submit(r.Context(), name, r.Body)
	if err != nil {
		return err
	}
	return writeJSON(w, map[string]string{"id": id})
}

func (s *Station) download(w http.ResponseWriter, r *http.Request) error {
	// A report or an HTML table brings its own styles and pictures.
	w.Header().Del("Content-Security-Policy")
	s.config.Host.Download(w, r, r.PathValue("id"))
	return nil
}
