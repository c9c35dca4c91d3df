package station

import (
	"fmt"
	"net/url"
	"slices"

	"github.com/crossfoot/crossfoot/internal/output/crop"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// card is a task with all that quick review shows of it.
type card struct {
	review.Task
	Document string `json:"document"`
	Name     string `json:"name"`
	Seen     int    `json:"seen"`

	Title   string `json:"title"`
	RowName string `json:"row_name"`
	ColName string `json:"col_name"`
	Text    string `json:"text"`
	// Suggestions begin with the first reading, where arithmetic chose another.
	Suggestions []string `json:"suggestions"`
	Reasons     []string `json:"reasons"`
	// Failed holds the failed checks that the task has a part in.
	Failed []table.Check `json:"failed"`

	// Picture is the address of the crop, and Mark the task's box in shares of it.
	Picture string   `json:"picture"`
	Mark    page.Box `json:"mark"`
}

func cardsFor(id string, result review.Result, tasks []review.Task) []card {
	cards := []card{}
	for _, task := range tasks {
		c := card{
			Task: task, Document: id, Name: result.Document.File, Seen: result.Seen(),
			Suggestions: []string{}, Reasons: []string{}, Failed: []table.Check{},
		}
		c.fill(&result.Document)
		cards = append(cards, c)
	}
	return cards
}

func (c *card) fill(doc *table.Document) {
	p := crop.PageOf(doc, c.Page)
	shown := crop.Whole(p)
	if c.Flag != "" {
		c.Reasons = append(c.Reasons, c.Flag.Reason())
	}
	if c.Kind != review.PageTask {
		t := &doc.Tables[c.Table]
		c.Title = t.Title
		shown = crop.Around(p, t, c.BBox)
		switch c.Kind {
		case review.CellTask:
			c.describeCell(t)
		case review.CheckTask:
			shown = shown.Union(c.describeCheck(t)).Intersect(crop.Whole(p)).Round()
		}
		c.Mark = crop.Mark(p, shown, c.BBox)
	}
	c.Picture = fmt.Sprintf("station/documents/%s/pages/%d?box=%g,%g,%g,%g",
		url.PathEscape(c.Document), c.Page, shown.X0, shown.Top, shown.X1, shown.Bottom)
}

func (c *card) describeCell(t *table.Table) {
	cell := review.CellAt(t, c.Row, c.Col)
	c.Text, c.RowName, c.ColName = cell.Text, review.RowName(t, cell), t.Columns[c.Col].Name
	c.Suggestions = plaintext.Readings(cell)
	for _, flag := range cell.Flags {
		c.Reasons = append(c.Reasons, flag.Reason())
	}
	at := table.Position{Row: c.Row, Col: c.Col}
	for _, check := range t.Checks {
		if check.Status == table.Failed && (check.Target != nil && *check.Target == at || slices.Contains(check.Cells, at)) {
			c.Failed = append(c.Failed, withoutCells(check))
		}
	}
}

// describeCheck returns the box of the check's rows on the card's page.
func (c *card) describeCheck(t *table.Table) page.Box {
	check := t.Checks[c.Check]
	c.Failed = append(c.Failed, withoutCells(check))
	if check.Target != nil {
		c.RowName, c.ColName = review.RowName(t, review.CellAt(t, c.Row, c.Col)), t.Columns[c.Col].Name
	}
	box := c.BBox
	for _, at := range check.Cells {
		if cell := review.CellAt(t, at.Row, at.Col); cell != nil && cell.Page == c.Page {
			box = box.Union(cell.BBox)
		}
	}
	if stub := review.CellAt(t, c.Row, 0); check.Target != nil && stub != nil && stub.Page == c.Page {
		box = box.Union(stub.BBox)
	}
	return box.Grow(12, 12)
}

func withoutCells(check table.Check) table.Check {
	check.Cells, check.Suspects = nil, nil
	return check
}
