package station

import (
	"fmt"
	"net/url"

	"github.com/crossfoot/crossfoot/internal/output/crop"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// card is a task with all that the page shows of it. An answer repeats its places, its
// texts and Seen, so it can land on nothing else.
type card struct {
	Kind     review.TaskKind `json:"kind"`
	Document string          `json:"document"`
	Name     string          `json:"name"`
	Seen     int             `json:"seen"`
	Claims   []Claim         `json:"claims"`

	review.Place
	Table  int             `json:"table"`
	Title  string          `json:"title"`
	Flag   table.Flag      `json:"flag,omitempty"`
	Reason string          `json:"reason,omitempty"`
	Alike  review.Likeness `json:"alike,omitempty"`
	Cells  []cardCell      `json:"cells"`
	More   int             `json:"more,omitempty"`
	Checks []cardCheck     `json:"checks"`
	// Spot is where a flag points.
	Spot review.Place `json:"spot,omitzero"`
	// A card has a view of its own where it has no cells.
	view
}

// view is the address of a crop, and a box in shares of it.
type view struct {
	Picture string   `json:"picture,omitempty"`
	Mark    page.Box `json:"mark,omitzero"`
}

type cardCell struct {
	review.Place
	Table   int    `json:"table"`
	Text    string `json:"text"`
	RowName string `json:"row_name"`
	ColName string `json:"col_name"`
	offer
	// TypedBy names the person whose correction the text is.
	TypedBy string `json:"typed_by,omitempty"`
	// Doubtful is the index of the one character in doubt, or -1.
	Doubtful int  `json:"doubtful"`
	Long     bool `json:"long"`
	view
}

// offer is what a person is told of a flagged cell.
type offer struct {
	Reasons     []string `json:"reasons"`
	Suggestions []string `json:"suggestions"`
	// Cure is the suggestion that was not read, but worked out to mend the checks.
	Cure string `json:"cure,omitempty"`
}

func offerOf(c *table.Cell) offer {
	o := offer{Reasons: append([]string{}, review.Reasons(c)...), Suggestions: review.Suggestions(c)}
	if c.WorkedOut && len(c.Suggestions) > 0 {
		o.Cure = c.Suggestions[0]
	}
	return o
}

type cardCheck struct {
	Message    string      `json:"message"`
	Acceptance review.Part `json:"acceptance"`
}

func cardOf(id string, result review.Result, task review.Task) card {
	doc := &result.Document
	c := card{
		Kind: task.Kind, Document: id, Name: doc.File, Seen: result.Seen(), Place: task.Place, Table: task.Table,
		Flag: task.Flag, Reason: review.ForClerk(task.Flag.Reason()), Alike: task.Alike, More: task.More, Spot: task.Spot, Cells: []cardCell{}, Checks: []cardCheck{},
	}
	for _, at := range task.Places() {
		c.Claims = append(c.Claims, Claim{doc.SHA256, at})
	}
	for _, r := range task.Cells {
		c.Cells = append(c.Cells, c.cellOf(doc, r))
	}
	if task.Kind != review.PageTask {
		t := &doc.Tables[task.Table]
		c.Title = t.Title
		for _, check := range task.Checks {
			c.Checks = append(c.Checks, cardCheck{review.ForClerk(check.Message), review.Acceptance(t, check)})
		}
	}
	if len(c.Cells) == 0 {
		c.view = c.overall(doc, task)
	}
	return c
}

func (c *card) cellOf(doc *table.Document, r review.Ref) cardCell {
	t, p := &doc.Tables[r.Table], crop.PageOf(doc, r.Page)
	cell := cardCell{
		Place: r.Place(), Table: r.Table, Text: r.Text, RowName: review.RowName(t, r.Cell), ColName: t.Columns[r.Col].Name,
		offer: offerOf(r.Cell), Doubtful: review.DoubtfulCharacter(r.Cell), Long: review.IsLong(r.Text),
	}
	if r.Review != nil && r.Review.Verdict == table.Corrected {
		cell.TypedBy = r.Review.By
	}
	// A sheet shows enough round a cell to see a digit that its box cut off.
	const margin = 4
	shown := r.BBox.Grow(margin, margin/2)
	if p.Turn%180 != 0 {
		shown = r.BBox.Grow(margin/2, margin)
	}
	if c.Kind == review.CellTask {
		shown = crop.Around(p, t, r.BBox)
	}
	cell.view = c.viewOf(p, shown, r.BBox)
	return cell
}

func (c *card) overall(doc *table.Document, task review.Task) view {
	const margin = 12
	p := crop.PageOf(doc, c.Page)
	switch {
	case task.Spot.Page > 0:
		return c.viewOf(crop.PageOf(doc, task.Spot.Page), task.Spot.BBox.Grow(4*margin, 4*margin), task.Spot.BBox)
	case task.Kind == review.PageTask:
		return c.viewOf(p, crop.Whole(p), page.Box{})
	}
	t := &doc.Tables[task.Table]
	shown := crop.Around(p, t, c.BBox)
	for _, check := range task.Checks {
		for _, at := range append([]table.Position{{Row: c.Row}}, check.Cells...) {
			if cell := review.CellAt(t, at.Row, at.Col); cell != nil && cell.Page == c.Page {
				shown = shown.Union(cell.BBox.Grow(margin, margin))
			}
		}
	}
	return c.viewOf(p, shown, c.BBox)
}

func (c *card) viewOf(p table.Page, shown, marked page.Box) view {
	shown = shown.Intersect(crop.Whole(p)).Round()
	v := view{Picture: fmt.Sprintf("station/documents/%s/pages/%d?box=%g,%g,%g,%g", url.PathEscape(c.Document), p.Page, shown.X0, shown.Top, shown.X1, shown.Bottom)}
	if marked.Area() > 0 {
		v.Mark = crop.Mark(p, shown, marked)
	}
	return v
}
