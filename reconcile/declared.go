package reconcile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
	"github.com/crossfoot/crossfoot/table"
)

// Sum declares that a row or a column is the sum of others. All are named by their
// labels or headings, in which case, accents, spacing and punctuation do not matter.
type Sum struct {
	Total string   `json:"total"`
	Of    []string `json:"of"`
	// Less names the lines that are taken away.
	Less []string `json:"less,omitempty"`
}

// applyProfile adds the declared sums in place of those found for their totals, and
// drops the relations that the profile says are none.
func (a *audit) applyProfile() {
	if len(a.opts.Sums)+len(a.opts.NotSums) == 0 {
		return
	}
	rows, cols := make([][]string, len(a.Rows)), make([][]string, a.width)
	for _, row := range a.figureRows() {
		rows[row] = []string{plaintext.Key(a.rowLabel(row))}
		if stub := a.row(row)[0]; stub.Cell != nil {
			rows[row] = append(rows[row], plaintext.Key(strings.TrimSuffix(stub.Text, stub.Mark)))
		}
	}
	for col, column := range a.Columns {
		for name, more := column.Name, true; more; _, name, more = strings.Cut(name, ": ") {
			cols[col] = append(cols[col], plaintext.Key(name))
		}
	}
	off := func(names []string) bool {
		return slices.ContainsFunc(a.opts.NotSums, func(name string) bool { return slices.Contains(names, plaintext.Key(name)) })
	}
	a.dropRelations(func(r relation.Relation) bool {
		at := a.position(r.Target)
		if r.Target == relation.NoTarget {
			at = a.position(r.Terms[0].At)
			return r.Across && off(rows[at.Row]) || !r.Across && off(cols[at.Col])
		}
		return off(rows[at.Row]) || off(cols[at.Col])
	})
	for _, sum := range a.opts.Sums {
		a.declare(sum, rows, cols, off, false)
		a.declare(sum, cols, rows, off, true)
	}
}

// declare adds a sum for each line with the total's name, from the nearest lines with the names of its parts.
func (a *audit) declare(sum Sum, lines, lanes [][]string, off func([]string) bool, across bool) {
	at := func(line, lane int) int {
		if across {
			return lane*a.width + line
		}
		return line*a.width + lane
	}
	totals := linesNamed(lines, sum.Total)
	for k, total := range totals {
		var parts []relation.Term
		for i, name := range slices.Concat(sum.Of, sum.Less) {
			if named := linesNamed(lines, name); len(named) == len(totals) {
				parts = append(parts, relation.Term{At: named[k], Minus: i >= len(sum.Of)})
			} else if len(named) > 0 {
				nearest := slices.MinFunc(named, func(x, y int) int { return int(abs(int64(x-total)) - abs(int64(y-total))) })
				parts = append(parts, relation.Term{At: nearest, Minus: i >= len(sum.Of)})
			}
		}
		if len(parts) == 0 {
			return
		}
		a.declared = append(a.declared, sum.Total)
		slices.SortFunc(parts, func(x, y relation.Term) int { return x.At - y.At })
		for lane, names := range lanes {
			terms := make([]relation.Term, len(parts))
			for i, p := range parts {
				terms[i] = relation.Term{At: at(p.At, lane), Minus: p.Minus}
			}
			if r, ok := a.grid.Declared(at(total, lane), terms, across); ok && !off(names) {
				a.dropRelations(func(own relation.Relation) bool {
					return own.Target == r.Target && own.Across == across && own.Kind == r.Kind
				})
				a.relations = append(a.relations, r)
			}
		}
	}
}

// linesNamed prefers the lines that have just that name to those that have it under others.
func linesNamed(lines [][]string, name string) []int {
	var whole, partly []int
	for line, names := range lines {
		if at := slices.Index(names, plaintext.Key(name)); at == 0 {
			whole = append(whole, line)
		} else if at > 0 {
			partly = append(partly, line)
		}
	}
	if len(whole) > 0 {
		return whole
	}
	return partly
}

// checkDeclared fails a document in which no table has one of the profile's sums.
func checkDeclared(audits []*audit, opts Options) {
	for _, sum := range opts.Sums {
		if len(audits) > 0 && !slices.ContainsFunc(audits, func(a *audit) bool { return slices.Contains(a.declared, sum.Total) }) {
			largest(audits).report(table.Check{Kind: "declared_sum", Status: table.Failed, Printed: "0", Computed: "0",
				Message: fmt.Sprintf("No table has a row or a column named %q together with any of its parts: %s", sum.Total, strings.Join(sum.Of, ", "))})
		}
	}
}

func largest(audits []*audit) *audit {
	return slices.MaxFunc(audits, func(x, y *audit) int { return len(x.Rows) - len(y.Rows) })
}
