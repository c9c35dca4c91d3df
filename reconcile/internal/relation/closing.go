package relation

import (
	"slices"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
)

// closings checks the statements that print a balance only where they open and
// close, and have their movements in other columns too.
func (a *axis) closings() []Relation {
	var found []Relation
	opening := -1
	for i, row := range a.filled {
		role := a.lines[row].Role
		if _, alone := a.soleFigure(row); !alone {
			continue
		}
		if opening >= 0 && (role.Has(lexicon.Closing) || role.Has(lexicon.Carried) && i == len(a.filled)-1) {
			if r, ok := a.closing(a.filled[opening : i+1]); ok {
				found = append(found, r)
				a.masked[a.filled[opening]], a.masked[row] = !a.inTotal(a.filled[opening:i]), true
			}
			opening = -1
		} else if role.Has(lexicon.Opening) || role.Has(lexicon.Carried) && i == 0 {
			opening = i
		}
	}
	return found
}

// inTotal reports whether the first of some rows, an opening balance, is counted in the total that they end with.
func (a *axis) inTotal(rows []int) bool {
	lane, _ := a.soleFigure(rows[0])
	last := rows[len(rows)-1]
	return a.totalled(last) && a.entry(rows[0], lane).Value != 0 && a.sample(last, added(rows[:len(rows)-1]), lane).off() == 0
}

// soleFigure gives the lane of a line's one figure.
func (a *axis) soleFigure(line int) (lane int, ok bool) {
	n := 0
	for _, other := range a.other.filled {
		if e := a.entry(line, other); e.State == Number && !e.Percent {
			lane, n = other, n+1
		}
	}
	return lane, n == 1
}

// closing tries the columns of movements with both signs. Where none holds, the
// headings must say which is which.
func (a *axis) closing(rows []int) (Relation, bool) {
	first, last := rows[0], rows[len(rows)-1]
	from, _ := a.soleFigure(first)
	to, _ := a.soleFigure(last)
	entries := slices.DeleteFunc(slices.Clone(rows[1:len(rows)-1]), func(row int) bool { return a.carried(row) || a.totalled(row) && a.totalsLedger(row) })
	cols := slices.DeleteFunc(slices.Clone(a.other.filled), func(col int) bool {
		return !slices.ContainsFunc(entries, func(row int) bool { return a.entry(row, col).State == Number })
	})
	if a.other.masked[to] || len(cols) == 0 || len(cols) > 2 || len(cols) == 1 && cols[0] == to {
		return Relation{}, false
	}
	named := 0
	for i, col := range cols {
		role := a.lanes[col].Role
		if role.Has(lexicon.Balance) || slices.ContainsFunc(entries, func(row int) bool { return a.entry(row, col).State == Unknown }) {
			return Relation{}, false
		} else if role.Has(lexicon.Debit) {
			named |= 1 << i
		}
	}
	// Where the balances stand among the movements, each may have the sign of its column.
	sided := slices.Contains(cols, from) && slices.Contains(cols, to)
	posted := func(minus int, sided bool) Relation {
		less := func(col int) bool { return minus>>slices.Index(cols, col)&1 == 1 }
		turned := sided && less(to)
		r := Relation{Kind: Balance, Target: a.at(last, to), Terms: []Term{{a.at(first, from), sided && less(from) != turned}}}
		for _, row := range entries {
			for _, col := range cols {
				if a.entry(row, col).State == Number {
					r.Terms = append(r.Terms, Term{a.at(row, col), less(col) != turned})
				}
			}
		}
		return a.Tested(r)
	}
	for minus := range 1 << len(cols) {
		for _, r := range []Relation{posted(minus, false), posted(minus, sided)} {
			if r.Fit != Miss {
				return r, true
			}
		}
	}
	return posted(named, sided && from != to), len(cols) == 2 && (named == 1 || named == 2) || len(cols) == 1 && a.lanes[to].Role.Has(lexicon.Balance)
}
