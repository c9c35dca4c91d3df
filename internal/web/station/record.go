package station

import (
	"context"
	"net/http"
	"slices"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// pagesAtOnce is how many pages are read at a time to split a column.
const pagesAtOnce = 2

// change is an entry as the page sends it.
type change struct {
	review.Entry
	// Seen is the length of the log when the person was shown what they changed.
	Seen int `json:"seen"`
}

// record answers with a receipt.
func (s *Station) record(w http.ResponseWriter, r *http.Request) error {
	var c change
	if err := readJSON(w, r, &c); err != nil {
		return err
	}
	c.Table, c.Cuts = nil, nil
	id := r.PathValue("id")
	doc, err := s.book(r.Context(), id)
	if err != nil {
		return err
	}
	switch c.Action {
	case review.AddTable:
		c.Table, err = s.readBox(r.Context(), id, doc.opts, c.Place)
	case review.SplitColumn:
		c.Cuts, err = s.cutColumn(r.Context(), id, doc, c.Entry)
	}
	if err != nil {
		return err
	}
	// A change that has arrived is kept, though the tab is closed at once.
	ctx := context.WithoutCancel(r.Context())
	receipt, err := doc.Record(ctx, c.Entry, c.Seen)
	if err != nil {
		return err
	}
	if receipt.Pending {
		s.recountSoon(id, doc)
	} else {
		s.recount(ctx, id, doc)
	}
	return writeJSON(w, receipt)
}

// readBox reads the table in a box that a person drew.
func (s *Station) readBox(ctx context.Context, id string, opts pipeline.Options, at review.Place) (*table.Table, error) {
	if at.BBox.Area() == 0 {
		return nil, review.Misfit("The box has no size.")
	}
	opts.Geometry.Area, opts.Geometry.Columns = at.BBox, nil
	pages, err := s.readPages(ctx, id, opts, []int{at.Page})
	if err != nil {
		return nil, err
	}
	tables := geometry.Tables(pages, opts.Geometry).Tables
	if len(tables) == 0 {
		return nil, review.Misfit("No table was found in the box. Draw it round all of the rows and columns.")
	}
	return new(slices.MaxFunc(tables, func(a, b table.Table) int { return len(a.Cells) - len(b.Cells) })), nil
}

// cutColumn reads the table's pages again, as a result does not keep its words.
func (s *Station) cutColumn(ctx context.Context, id string, doc *document, e review.Entry) ([]review.Cut, error) {
	result, err := doc.Result(ctx)
	if err != nil {
		return nil, err
	}
	t, cell, err := review.Find(result.Document, e.Place)
	if err != nil {
		return nil, err
	}
	pages, err := s.readPages(ctx, id, doc.opts, t.Pages)
	if err != nil {
		return nil, err
	}
	return review.CutColumn(&result.Document, t, cell.Col, e.Share, pages), nil
}

func (s *Station) readPages(ctx context.Context, id string, opts pipeline.Options, numbers []int) ([]page.Page, error) {
	src, done, err := s.source(ctx, id)
	if err != nil {
		return nil, err
	}
	defer done()
	if slices.ContainsFunc(numbers, func(n int) bool { return n < 1 || n > src.Pages() }) {
		return nil, review.Misfit("The document has no such page.")
	}
	pages, err := pipeline.Read(ctx, s.config.Reader, src, numbers, opts, pagesAtOnce, nil)
	if err != nil {
		return nil, err
	}
	for _, p := range pages {
		if p.Error != "" {
			return nil, fault.New(fault.Damaged, "page %d cannot be read: %s", p.Number, p.Error)
		}
	}
	return pages, nil
}
