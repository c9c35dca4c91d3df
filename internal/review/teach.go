package review

import (
	"slices"

	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// teach carries corrections to the scanned cells that read the same, since a
// misreading recurs with its shapes. It offers, and changes no text. Equal figures
// are too common to be doubted for that; reconcile judges them by their digits' shapes.
func (d *draft) teach() {
	lessons, right := map[string]string{}, map[string]bool{}
	for c := range scannedCells(&d.Document) {
		switch {
		case c.Review == nil:
		case c.Review.Verdict == table.Confirmed:
			right[c.Text] = true
		case c.Review.Verdict == table.Corrected && c.Review.Was != "" && c.Text != "":
			lessons[c.Review.Was] = c.Text
		}
	}
	if len(lessons) == 0 {
		return
	}
	for c := range scannedCells(&d.Document) {
		better, known := lessons[c.Text]
		if !known || c.Review != nil || c.RepairedFrom != "" || isFigureLike(c.Text) && len(c.Doubts) == 0 {
			continue
		}
		if c.WorkedOut {
			c.Suggestions, c.WorkedOut = c.Suggestions[1:], false
		}
		c.Suggestions = slices.Insert(slices.DeleteFunc(c.Suggestions, func(s string) bool { return s == better }), 0, better)
		if !isFigureLike(c.Text) && !right[c.Text] {
			c.Doubts = appendNew(c.Doubts, page.Doubt(table.CorrectedElsewhere))
		}
	}
}

func scannedCells(doc *table.Document) func(func(*table.Cell) bool) {
	return func(yield func(*table.Cell) bool) {
		for i := range doc.Tables {
			for j := range doc.Tables[i].Cells {
				if c := &doc.Tables[i].Cells[j]; c.Scanned && !yield(c) {
					return
				}
			}
		}
	}
}
