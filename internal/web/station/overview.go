package station

import (
	"fmt"
	"io/fs"
	"net/http"
	"strconv"

	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/table"
)

// cardsAhead is how many cards are sent at a time. Each answer brings the next.
const cardsAhead = 100

// overview is all that the page needs of a document, short of its tables' cells.
type overview struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Seen is the length of the log that this was made from.
	Seen     int              `json:"seen"`
	Tally    review.Tally     `json:"tally"`
	Pages    []table.Page     `json:"pages"`
	Tables   []tableLine      `json:"tables"`
	Unplaced []table.Unplaced `json:"unplaced"`
	// Elsewhere numbers the entries that have no part in this reading.
	Elsewhere []int  `json:"elsewhere"`
	Cards     []card `json:"cards"`
	// Left counts all cards, sent or not.
	Left int `json:"left"`
	// Passed counts the passed checks of all tables.
	Passed int `json:"passed"`
}

type tableLine struct {
	Title   string         `json:"title"`
	Status  table.Status   `json:"status"`
	Regions []table.Region `json:"regions"`
}

// overview answers 204 to a client that has seen the whole log. A client that has
// just opened the document gets it afresh from the host, which may have read it again.
func (s *Station) overview(w http.ResponseWriter, r *http.Request) error {
	id, seen := r.PathValue("id"), r.URL.Query().Get("seen")
	if seen == "" {
		s.books.forget(id)
	}
	_, result, err := s.open(r.Context(), id)
	if err != nil {
		return err
	}
	if seen == strconv.Itoa(result.Seen()) {
		w.WriteHeader(http.StatusNoContent)
		return nil
	}
	view := overviewOf(id, result)
	if seen == "" && view.Seen > 0 {
		// The corrections may have come through another job on the same file.
		s.tellHost(r, id, view.Tally)
	}
	return writeJSON(w, view)
}

func overviewOf(id string, result review.Result) overview {
	doc := &result.Document
	tasks := review.Tasks(doc)
	view := overview{
		ID: id, Name: doc.File, Seen: result.Seen(), Tally: result.Tally(), Pages: doc.Pages,
		Tables: []tableLine{}, Unplaced: append([]table.Unplaced{}, doc.Unplaced...),
		Elsewhere: append([]int{}, result.Elsewhere...),
		Cards:     cardsFor(id, result, tasks[:min(len(tasks), cardsAhead)]), Left: len(tasks),
	}
	for _, t := range doc.Tables {
		view.Tables = append(view.Tables, tableLine{Title: t.Title, Status: t.Status, Regions: t.Regions})
		for _, check := range t.Checks {
			if check.Status == table.Passed {
				view.Passed++
			}
		}
	}
	return view
}

// tellHost only logs a failure: the correction is safe, and the inbox catches up
// when the document is next opened.
func (s *Station) tellHost(r *http.Request, id string, tally review.Tally) {
	if err := s.config.Host.Corrected(r.Context(), id, tally); err != nil {
		s.config.Logger.Warn("the inbox was not told of a correction", "job", id, "error", err)
	}
}

type tableView struct {
	*table.Table
	Seen int `json:"seen"`
	// Reasons words every flag that the table or its cells have.
	Reasons map[table.Flag]string `json:"reasons"`
	// Readings holds what is offered for each flagged cell, by "row,col".
	Readings map[string][]string `json:"readings"`
}

func (s *Station) table(w http.ResponseWriter, r *http.Request) error {
	_, result, err := s.open(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	index, err := strconv.Atoi(r.PathValue("table"))
	if err != nil || index < 0 || index >= len(result.Document.Tables) {
		return fs.ErrNotExist
	}
	view := tableView{
		Table: &result.Document.Tables[index], Seen: result.Seen(),
		Reasons: map[table.Flag]string{}, Readings: map[string][]string{},
	}
	word := func(flags []table.Flag) {
		for _, flag := range flags {
			view.Reasons[flag] = flag.Reason()
		}
	}
	word(view.Flags)
	for i := range view.Cells {
		if c := &view.Cells[i]; len(c.Flags) > 0 {
			word(c.Flags)
			view.Readings[fmt.Sprintf("%d,%d", c.Row, c.Col)] = plaintext.Readings(c)
		}
	}
	return writeJSON(w, view)
}

func (s *Station) history(w http.ResponseWriter, r *http.Request) error {
	_, result, err := s.open(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	entries := append([]review.Entry{}, result.Entries...)
	for i := range entries {
		entries[i].Table, entries[i].Cuts = nil, nil
	}
	return writeJSON(w, entries)
}
