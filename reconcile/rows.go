package reconcile

import (
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
	"github.com/crossfoot/crossfoot/table"
)

// nameRows gives each row its kind. A sum that goes into a further sum is a
// subtotal; opening and closing balances are carried, like the lines at a page break.
func (a *audit) nameRows() {
	summed, used := make([]bool, len(a.Rows)), make([]bool, len(a.Rows))
	for _, r := range a.relations {
		if !r.Across && (r.Kind == relation.Sum || r.Kind == relation.Mean) && r.Terms[len(r.Terms)-1].At/a.width != r.Target/a.width {
			summed[r.Target/a.width] = true
			for _, t := range r.Terms {
				used[t.At/a.width] = used[t.At/a.width] || r.Kind == relation.Sum
			}
		}
	}
	for row, line := range a.grid.Rows {
		kind := &a.Rows[row].Kind
		switch {
		case a.Rows[row].Fixed || a.isHeader(row) || !a.hasFigures(row):
		case line.Role.Has(lexicon.Carried) || a.onlyBalance(row):
			*kind = table.Carried
		case summed[row] && used[row], line.Role.Has(lexicon.Subtotal):
			*kind = table.Subtotal
		case summed[row], line.Role.Has(lexicon.Total) && line.Role.Has(lexicon.Alone):
			*kind = table.Total
		}
	}
}

// onlyBalance reports whether a row has a running balance and no other figure.
func (a *audit) onlyBalance(row int) bool {
	found := false
	for at := row * a.width; at < (row+1)*a.width; at++ {
		if a.grid.Entries[at].State != relation.Number {
			continue
		}
		balance := false
		for _, i := range a.uses.of(at) {
			r := &a.relations[i]
			balance = balance || r.Kind == relation.Balance && (r.Target == at || r.Terms[0].At == at)
		}
		if !balance {
			return false
		}
		found = true
	}
	return found
}

// dataRows lists the rows that are records. The lines of tax and carriage between
// an invoice's subtotal and its total are not: they fill fewer cells than any item.
func (a *audit) dataRows() []int {
	var rows []int
	afterSum, fewest := false, a.width
	for row, r := range a.Rows {
		filled := 0
		for _, s := range a.row(row) {
			filled += count(s.Cell != nil && s.Text != "")
		}
		charge := afterSum && len(rows) > 0 && filled < fewest && filled <= 3
		switch {
		case a.isHeader(row):
		case r.Kind != table.Data:
			afterSum = r.Kind == table.Subtotal || r.Kind == table.Total
		case r.Fixed, filled >= min(2, a.width) && !charge:
			rows, afterSum, fewest = append(rows, row), false, min(fewest, filled)
		}
	}
	return rows
}
