package reconcile

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
)

// In a list of a few small figures, almost any wrong total is the sum of some of them. But where
// a document prints a run of labels again and again, its other lists say which sum is meant.

// longestRun is the most parts of a sum that is known by their labels.
const longestRun = 6

// labelRuns yields each run of labelled figures in a small table of one column of amounts: its
// labels, its first row, and the position of its last figure.
func (a *audit) labelRuns(yield func(labels string, from, target int)) {
	amounts := a.amountColumns()
	if len(a.Rows) > smallTable || len(amounts) != 1 {
		return
	}
	var labels []string
	for row, line := range a.grid.Rows {
		at := row*a.width + amounts[0]
		if line.Key == "" || a.grid.Entries[at].State != relation.Number {
			labels = nil
			continue
		}
		labels = append(labels, line.Key)
		for parts := 2; parts < len(labels) && parts <= longestRun && line.Role.Sums(); parts++ {
			yield(strings.Join(labels[len(labels)-1-parts:], "|"), row-parts, at)
		}
	}
}

// sumAt gives the index of the sum down its column that a position is the total of, or -1.
func (a *audit) sumAt(target int) int {
	return slices.IndexFunc(a.relations, func(r relation.Relation) bool { return r.Kind == relation.Sum && !r.Across && r.Target == target })
}

// countRuns notes the table's runs of labels, and those that are just a sum and its parts.
func (a *audit) countRuns(h habits) {
	a.labelRuns(func(labels string, from, target int) {
		h.seen[labels]++
		if i := a.sumAt(target); i >= 0 {
			r := &a.relations[i]
			h.summed[labels] += count(r.Fit == relation.Exact && kindOf(r) == "column_total" &&
				r.Terms[0].At/a.width == from && len(r.Terms) == target/a.width-from)
		}
	})
}

// holdToUsualSums fails a run of labels that is a sum in most tables, and none here. A sum of the
// table's own stands if it fails too, or takes in further rows.
func (a *audit) holdToUsualSums(h habits) {
	a.labelRuns(func(labels string, from, target int) {
		if n := h.summed[labels]; n < 3 || 3*n < 2*h.seen[labels] {
			return
		}
		var terms []relation.Term
		for at := target - (target/a.width-from)*a.width; at < target; at += a.width {
			terms = append(terms, relation.Term{At: at})
		}
		usual, meant := a.grid.Declared(target, terms, false)
		if !meant || usual.Fit != relation.Miss {
			return
		}
		i := a.sumAt(target)
		if i < 0 {
			a.relations = append(a.relations, usual)
		} else if own := a.relations[i]; own.Fit != relation.Miss && own.Terms[0].At >= terms[0].At {
			a.relations[i] = usual
		}
	})
}
