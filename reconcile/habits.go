package reconcile

import (
	"strconv"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
)

// habits is how a document's tables add up, taken together. A report prints the same
// small table again and again, and one alone has too few digits to prove its sums.
type habits struct {
	exactness relation.Exactness
	// seen counts the tables that have each line or run of labels, and summed those in which it is a sum.
	seen, summed map[string]int
}

// namedLine is a row or a column, under a name that its like in other tables have too.
type namedLine struct {
	*relation.Line
	name   string
	column bool
	// summed says that it is a sum somewhere, and throughout that no figure of a column is left out.
	summed, throughout bool
}

// smallTable is the most rows of a table that learns from others. A longer one speaks for itself.
const smallTable = 40

func (a *audit) namedLines() []namedLine {
	if len(a.Rows) > smallTable {
		return nil
	}
	rows, cols := make([]bool, len(a.Rows)), make([]bool, a.width)
	checked := make([]int, a.width)
	for _, r := range a.relations {
		if r.Kind == relation.Sum && r.Across {
			checked[r.Target%a.width]++
		}
		if r.Kind == relation.Sum && r.Fit == relation.Exact && len(r.Terms) > 1 {
			at := a.position(r.Target)
			rows[at.Row], cols[at.Col] = rows[at.Row] || !r.Across, cols[at.Col] || r.Across
		}
	}
	var lines []namedLine
	headings := ""
	amounts := a.amountColumns()
	for _, col := range amounts {
		headings += "|" + a.grid.Cols[col].Key
	}
	for i, col := range amounts {
		summed, throughout := cols[col] || i == len(amounts)-1 && a.footsRows(amounts), cols[col] && checked[col] == len(a.figureRows())
		lines = append(lines, namedLine{&a.grid.Cols[col], strconv.Itoa(i) + headings, true, summed, throughout})
	}
	for row := range a.grid.Rows {
		if line := &a.grid.Rows[row]; line.Key != "" && a.hasFigures(row) {
			lines = append(lines, namedLine{line, a.rowLabel(row), false, rows[row], rows[row]})
		}
	}
	return lines
}

// footsRows reports whether the last of some columns is the sum of the others in every row, however few digits say so.
func (a *audit) footsRows(cols []int) bool {
	telling := false
	for _, row := range a.figureRows() {
		entries := a.grid.Entries[row*a.width:]
		rest, parts := entries[cols[len(cols)-1]].Value, 0
		for _, col := range cols[:len(cols)-1] {
			rest, parts = rest-entries[col].Value, parts+count(entries[col].Value != 0)
		}
		if telling = telling || parts > 1; rest != 0 {
			return false
		}
	}
	return telling
}

func habitsOf(audits []*audit) habits {
	h := habits{relation.Exactness{}, map[string]int{}, map[string]int{}}
	for _, a := range audits {
		h.exactness.Add(a.grid.Exactness(a.relations))
		a.countRuns(h)
		for _, line := range a.namedLines() {
			h.seen[line.name]++
			h.summed[line.name] += count(line.summed)
		}
	}
	return h
}

// markUsual marks the lines that are sums elsewhere, and reports whether one was not found to be
// here throughout. Few small tables prove a sum alone, so that a small share of them is enough.
func (a *audit) markUsual(h habits) (marked bool) {
	for _, line := range a.namedLines() {
		if n := h.summed[line.name]; !line.throughout && n >= 2 && 8*n >= h.seen[line.name] {
			line.Usual, marked = true, true
			if line.column && n > 2 && 3*n >= 2*h.seen[line.name] {
				line.Role |= lexicon.Total | lexicon.Alone // as good as its heading
			}
		}
	}
	return marked
}
