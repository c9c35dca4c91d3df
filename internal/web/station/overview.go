package station

import (
	"fmt"
	"io/fs"
	"net/http"
	"strconv"

	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/table"
)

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
	Elsewhere []int `json:"elsewhere"`
	// Reasons words the flags of the pages.
	Reasons map[table.Flag]string `json:"reasons"`
	// Left counts the cards.
	Left int `json:"left"`
	// Passed counts the passed checks of all tables.
	Passed int `json:"passed"`
}

type tableLine struct {
	Title   string         `json:"title"`
	Status  table.Status   `json:"status"`
	Regions []table.Region `json:"regions"`
}

// overview answers 204 to a client that has seen the whole log.
func (s *Station) overview(w http.ResponseWriter, r *http.Request) error {
	id := r.PathValue("id")
	doc, result, err := s.open(r.Context(), id)
	if err != nil || r.URL.Query().Get("seen") == strconv.Itoa(result.Seen()) {
		return noContent(w, err)
	}
	view := overviewOf(id, result)
	s.keepTallyTrue(r.Context(), id, doc, view.Tally)
	return writeJSON(w, view)
}

func overviewOf(id string, result review.Result) overview {
	doc := &result.Document
	view := overview{
		ID: id, Name: doc.File, Seen: result.Seen(), Tally: result.Tally(), Pages: doc.Pages,
		Tables: []tableLine{}, Unplaced: append([]table.Unplaced{}, doc.Unplaced...),
		Elsewhere: append([]int{}, result.Elsewhere...),
		Reasons:   map[table.Flag]string{}, Left: len(review.Tasks(doc, nil)),
	}
	for _, p := range doc.Pages {
		wordFlags(view.Reasons, p.Flags)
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

func wordFlags(reasons map[table.Flag]string, flags []table.Flag) {
	for _, flag := range flags {
		reasons[flag] = review.ForClerk(flag.Reason())
	}
}

type tableView struct {
	*table.Table
	Seen int `json:"seen"`
	// Reasons words the table's flags.
	Reasons map[table.Flag]string `json:"reasons"`
	// Offers has those of the flagged cells, by "row,col".
	Offers map[string]offer `json:"offers"`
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
		Reasons: map[table.Flag]string{}, Offers: map[string]offer{},
	}
	wordFlags(view.Reasons, view.Flags)
	for i := range view.Cells {
		if c := &view.Cells[i]; len(c.Flags) > 0 {
			view.Offers[fmt.Sprintf("%d,%d", c.Row, c.Col)] = offerOf(c)
		}
	}
	return writeJSON(w, view)
}

type historyView struct {
	Entries []review.Entry `json:"entries"`
	Undone  []int          `json:"undone"`
}

func (s *Station) history(w http.ResponseWriter, r *http.Request) error {
	_, result, err := s.open(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	view := historyView{Entries: append([]review.Entry{}, result.Entries...), Undone: append([]int{}, result.Undone()...)}
	for i := range view.Entries {
		view.Entries[i].Table, view.Entries[i].Cuts = nil, nil
	}
	return writeJSON(w, view)
}
