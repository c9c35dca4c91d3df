package reconcile

import (
	"slices"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
)

// search finds a table's relations. Where it is set in panels side by side, they are
// also tried one under another, and the reading that explains more is kept.
func (a *audit) search() []relation.Relation {
	found := a.grid.Find()
	width := a.panelWidth()
	if width == 0 {
		return found
	}
	var rows [][]stretch
	for from := 0; from < a.width; from += width {
		rows = append(rows, a.stacked(from, from+width)...)
	}
	v := newView(rows)
	stacked := v.grid.Find()
	if merit(stacked) <= merit(found) {
		return found
	}
	for i := range stacked {
		r := &stacked[i]
		if r.Target != relation.NoTarget {
			r.Target = v.places[r.Target].at
		}
		for k, t := range r.Terms {
			r.Terms[k].At = v.places[t.At].at
		}
	}
	return stacked
}

// merit counts the figures in the relations that hold, less a little for each that does not.
func merit(relations []relation.Relation) (n int) {
	for _, r := range relations {
		if r.Fit == relation.Miss {
			n -= 2
		} else {
			n += len(r.Terms)
		}
	}
	return n
}

// panelWidth gives the number of columns after which a table starts again with a stub, or 0.
func (a *audit) panelWidth() int {
	for width := 2; 2*width <= a.width; width++ {
		repeats := a.width%width == 0
		for col := width; col < a.width && repeats; col++ {
			numeric, first := a.surveys[col].numeric, col%width
			repeats = numeric == a.surveys[first].numeric && (!numeric || a.grid.Cols[col].Key == a.grid.Cols[first].Key) &&
				(first > 0 || !numeric && a.isOwnStub(col))
		}
		if repeats {
			return width
		}
	}
	return 0
}

// isOwnStub reports whether a column names its rows, and otherwise than the first column does.
func (a *audit) isOwnStub(col int) bool {
	const fewest = 3
	var names []string
	for s := range a.column(col) {
		first := a.row(s.Row)[0]
		if (s.figure.Kind == figure.Words || s.key) && (first.Cell == nil || first.Text != s.Text) && !slices.Contains(names, s.Text) {
			if names = append(names, s.Text); len(names) == fewest {
				return true
			}
		}
	}
	return false
}

// excuseBorrowedLabels withdraws the misses of a table that is several lists side by side, where
// the supposed total has a label of its own that calls it none.
func (a *audit) excuseBorrowedLabels() {
	if !slices.ContainsFunc(a.relations, func(r relation.Relation) bool { return r.Fit == relation.Miss }) {
		return
	}
	amounts, starts := a.amountColumns(), []int{0}
	for i := 1; i < len(amounts); i++ {
		for col := amounts[i-1] + 1; col < amounts[i]; col++ {
			if a.isOwnStub(col) {
				starts = append(starts, col)
				break
			}
		}
	}
	if len(starts) == 1 {
		return
	}
	borrowed := func(at int) bool {
		p, own := a.position(at), ""
		panel, _ := slices.BinarySearch(starts, p.Col+1)
		for _, s := range a.row(p.Row)[starts[panel-1]:p.Col] {
			if s.Cell != nil && s.figure.Kind == figure.Words {
				own += " " + s.Text
			}
		}
		return own != "" && a.grid.Rows[p.Row].Role.Sums() && !a.words.Read(own).Sums()
	}
	a.dropRelations(func(r relation.Relation) bool {
		return r.Fit == relation.Miss && (r.Kind == relation.Sum && !r.Across && borrowed(r.Target) || r.Kind == relation.Share && borrowed(r.Terms[1].At))
	})
}
