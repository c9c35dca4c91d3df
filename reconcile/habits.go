package reconcile

import (
	"strconv"

	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
)

// habits is how a document's tables add up, taken together. A report prints the same
// small table again and again, and one alone has too few digits to prove its sums.
type habits struct {
	exactness relation.Exactness
	// seen counts the tables that have each line, and summed those in which it is a sum.
	seen, summed map[string]int
}

// namedLine is a row or a column, under a name that its like in other tables have too.
type namedLine struct {
	*relation.Line
	name   string
	summed bool
}

// smallTable is the most rows of a table that learns from others. A longer one speaks for itself.
const smallTable = 40

func (a *audit) namedLines() []namedLine {
	if len(a.Rows) > smallTable {
		return nil
	}
	rows, cols := make([]bool, len(a.Rows)), make([]bool, a.width)
	for _, r := range a.relations {
		if r.Kind == relation.Sum && r.Fit == relation.Exact && len(r.Terms) > 1 {
			at := a.position(r.Target)
			rows[at.Row], cols[at.Col] = rows[at.Row] || !r.Across, cols[at.Col] || r.Across
		}
	}
	var lines []namedLine
	headings := ""
	for _, col := range a.grid.Cols[min(1, a.width):] {
		headings += "|" + col.Key
	}
	for col := range a.grid.Cols {
		lines = append(lines, namedLine{&a.grid.Cols[col], strconv.Itoa(col) + headings, cols[col]})
	}
	for row := range a.grid.Rows {
		if line := &a.grid.Rows[row]; line.Key != "" && a.hasFigures(row) {
			lines = append(lines, namedLine{line, a.rowLabel(row), rows[row]})
		}
	}
	return lines
}

func habitsOf(audits []*audit) habits {
	h := habits{relation.Exactness{}, map[string]int{}, map[string]int{}}
	for _, a := range audits {
		h.exactness.Add(a.grid.Exactness(a.relations))
		for _, line := range a.namedLines() {
			h.seen[line.name]++
			h.summed[line.name] += count(line.summed)
		}
	}
	return h
}

// markUsual marks the lines that are sums elsewhere, and reports whether one was not found to be here.
func (a *audit) markUsual(h habits) (marked bool) {
	for _, line := range a.namedLines() {
		if n := h.summed[line.name]; !line.summed && n >= 2 && 3*n >= h.seen[line.name] {
			line.Usual, marked = true, true
		}
	}
	return marked
}
