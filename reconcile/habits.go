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
	name string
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
	for col, line := range a.grid.Cols {
		if col > 0 || a.surveys[col].numeric {
			headings += "|" + line.Key
		}
	}
	for col := range a.grid.Cols {
		lines = append(lines, namedLine{&a.grid.Cols[col], strconv.Itoa(a.width-col) + headings, cols[col], cols[col] && checked[col] == len(a.figureRows())})
	}
	for row := range a.grid.Rows {
		if line := &a.grid.Rows[row]; line.Key != "" && a.hasFigures(row) {
			lines = append(lines, namedLine{line, a.rowLabel(row), rows[row], rows[row]})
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

// markUsual marks the lines that are sums elsewhere, and reports whether one was not found to be
// here throughout. Few small tables prove a sum alone, so that a small share of them is enough.
func (a *audit) markUsual(h habits) (marked bool) {
	for _, line := range a.namedLines() {
		if n := h.summed[line.name]; !line.throughout && n >= 2 && 8*n >= h.seen[line.name] {
			line.Usual, marked = true, true
		}
	}
	return marked
}
