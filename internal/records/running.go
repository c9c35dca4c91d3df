package records

import (
	"fmt"
	"slices"

	"github.com/shopspring/decimal"

	"github.com/crossfoot/crossfoot/table"
)

// step is one row of a running total.
type step struct {
	row         int
	move, total decimal.NullDecimal
}

// hasRunningTotal reports whether a column of the table sums up the field.
func (b *builder) hasRunningTotal(field int) bool {
	for other, f := range b.schema.Fields {
		if f.RunningTotalOf == b.schema.Fields[field].Name && b.hasColumn(other) {
			return true
		}
	}
	return false
}

// holdToRunningTotals proves the signs that the records were given, which the table's
// own checks know nothing of. Where one of those does not pass, it has said enough.
func (b *builder) holdToRunningTotals() (breaks int) {
	if len(b.found) > 0 || slices.ContainsFunc(b.table.Checks, func(c table.Check) bool { return c.Status != table.Passed }) {
		return 0
	}
	for total, f := range b.schema.Fields {
		move := b.schema.index(f.RunningTotalOf)
		if move < 0 || !b.hasColumn(total) {
			continue
		}
		for _, row := range brokenSteps(b.steps(move, total)) {
			breaks++
			b.found = append(b.found, Problem{Row: row, Page: b.pageOf(row), Message: fmt.Sprintf(
				"%s does not follow from the one before and %s; a sign may be wrong", f.Name, f.RunningTotalOf)})
			if record := b.record(row); record != nil {
				misfit(&record[move])
				misfit(&record[total])
			}
		}
	}
	return breaks
}

// steps takes the movements from the records, and the totals also from the rows that
// were left out, such as an opening balance.
func (b *builder) steps(move, total int) []step {
	number := func(c table.Cell) decimal.NullDecimal {
		value, err := decimal.NewFromString(c.Value)
		return decimal.NullDecimal{Decimal: value, Valid: err == nil}
	}
	var steps []step
	for row := b.table.HeaderRows; row < len(b.table.Rows); row++ {
		if kind := b.table.Rows[row].Kind; kind != table.Data && kind != table.Carried {
			continue
		}
		printed, _ := b.read(row, total)
		s := step{row: row, total: number(printed)}
		if record := b.record(row); record != nil {
			s.move = number(record[move])
		}
		steps = append(steps, s)
	}
	return steps
}

// brokenSteps gives the rows whose total does not follow. The newest may come first,
// and the total may be a debt, which falls as money comes in.
func brokenSteps(steps []step) []int {
	backwards := slices.Clone(steps)
	slices.Reverse(backwards)
	readings := [][]int{breaksIn(steps, 1), breaksIn(backwards, 1), breaksIn(steps, -1), breaksIn(backwards, -1)}
	return slices.MinFunc(readings, func(a, b []int) int { return len(a) - len(b) })
}

// breaksIn lets a total that no movement leads to begin a new run.
func breaksIn(steps []step, direction int64) (rows []int) {
	var running decimal.NullDecimal
	moved := false
	for _, s := range steps {
		if s.move.Valid {
			running.Decimal, moved = running.Decimal.Add(s.move.Decimal.Mul(decimal.NewFromInt(direction))), true
		}
		if !s.total.Valid {
			continue
		}
		if running.Valid && moved && !running.Decimal.Equal(s.total.Decimal) {
			rows = append(rows, s.row)
		}
		running, moved = s.total, false
	}
	return rows
}
