package reconcile

import (
	"fmt"
	"slices"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
	"github.com/crossfoot/crossfoot/table"
)

// checkPages looks for pages that the file lacks.
func checkPages(doc *table.Document, audits []*audit) {
	for i, p := range doc.Pages {
		if p.Folio == 0 || p.Folio > p.Folios {
			continue
		}
		// A few pages of a long report are an excerpt, and lack nothing.
		nearlyWhole := 2*len(doc.Pages) >= p.Folios
		if p.Page == 1 && p.Folio > 1 && nearlyWhole {
			reportMissing(audits, p, 1, p.Folio-1)
		}
		if i+1 < len(doc.Pages) {
			if next := doc.Pages[i+1]; next.Page == p.Page+1 && next.Folios == p.Folios && next.Folio > p.Folio+1 && !hasFolio(doc, p.Folio+1, p.Folios) {
				reportMissing(audits, p, p.Folio+1, next.Folio-1)
			}
		} else if !doc.Partial && p.Folio < p.Folios && nearlyWhole && !hasFolio(doc, p.Folio+1, p.Folios) {
			reportMissing(audits, p, p.Folio+1, p.Folios)
		}
	}
	for i, a := range audits {
		a.checkAnswered(doc, audits[i+1:])
	}
}

func hasFolio(doc *table.Document, folio, folios int) bool {
	return slices.ContainsFunc(doc.Pages, func(p table.Page) bool { return p.Folio == folio && p.Folios == folios })
}

// reportMissing fails the last table on the page beside the gap, or else the
// first after it.
func reportMissing(audits []*audit, beside table.Page, from, to int) {
	var nearest *audit
	for _, a := range audits {
		if slices.Contains(a.Pages, beside.Page) || nearest == nil && slices.Contains(a.Pages, beside.Page+1) {
			nearest = a
		}
	}
	if nearest == nil {
		return
	}
	c := countCheck("missing_page", beside.Folios, beside.Folios-(to-from+1))
	c.Message = fmt.Sprintf("The page printed as %d of %d is not in the file", from, beside.Folios)
	if to > from {
		c.Message = fmt.Sprintf("The pages printed as %d to %d of %d are not in the file", from, to, beside.Folios)
	}
	nearest.report(c)
}

// checkAnswered fails a table that ends by carrying a sum forward to nothing.
func (a *audit) checkAnswered(doc *table.Document, later []*audit) {
	row := len(a.Rows) - 1
	if row < 1 || len(a.Pages) == 0 || a.Rows[row].Kind != table.Carried || !a.grid.Rows[row].Role.Has(lexicon.Carried) {
		return
	}
	i := slices.IndexFunc(a.relations, func(r relation.Relation) bool {
		return (r.Kind == relation.Carried || r.Kind == relation.Brought) && r.Target/a.width == row
	})
	if i < 0 || a.endsItsDocument(doc) || a.carriesToNextPeriod(row) {
		return
	}
	carried := a.slots[a.relations[i].Target]
	if slices.ContainsFunc(later, func(b *audit) bool { return b.startsWith(carried.Value) }) {
		return
	}
	at := a.position(a.relations[i].Target)
	a.report(table.Check{
		Kind: "missing_page", Status: table.Failed, Printed: carried.Value, Computed: "0", Difference: carried.Value, Target: &at,
		Message: fmt.Sprintf("Row %d carries %s forward, but no later page brings it forward. A page is probably missing.", row, carried.Value),
	})
}

// endsItsDocument reports whether no page is to be expected after the table: its
// last is printed as the last, or the next was not asked for.
func (a *audit) endsItsDocument(doc *table.Document) bool {
	last := a.Pages[len(a.Pages)-1]
	p := pageOf(doc, last)
	return p != nil && p.Folio > 0 && p.Folio == p.Folios || doc.Partial && pageOf(doc, last+1) == nil
}

// carriesToNextPeriod knows the statements that open with a balance brought forward
// and close with one carried forward.
func (a *audit) carriesToNextPeriod(row int) bool {
	first := a.grid.Rows[a.firstFigures()].Role
	if first.Has(lexicon.Opening) && !first.Has(lexicon.Carried) {
		return false
	}
	return a.grid.Rows[row].Role.Has(lexicon.Balance) || first.Has(lexicon.Carried) && a.onlyBalance(row)
}

// firstFigures gives the first row that has figures, or -1.
func (a *audit) firstFigures() int {
	for row := range a.Rows {
		if a.hasFigures(row) {
			return row
		}
	}
	return -1
}

// startsWith reports whether a value is in the first row of figures.
func (a *audit) startsWith(value string) bool {
	row := a.firstFigures()
	return row >= 0 && slices.ContainsFunc(a.row(row), func(s slot) bool { return s.Cell != nil && s.Value == value })
}
