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

// stepSigns is what a running total shows of movements that are printed without a sign.
type stepSigns struct {
	// known says that the table has such a total, and falls that it ever goes down.
	known, falls bool
	byRow        map[int]int
}

// signsFromTotal gives each movement the sign of the step that it makes.
func (b *builder) signsFromTotal(move int) stepSigns {
	total := slices.IndexFunc(b.schema.Fields, func(f Field) bool { return f.RunningTotalOf == b.schema.Fields[move].Name })
	if total < 0 || !b.hasColumn(total) {
		return stepSigns{}
	}
	steps := b.steps(total, func(row int) *table.Cell { return b.cell(row, move, asValue) })
	signs := signsIn(steps)
	slices.Reverse(steps)
	if backwards := signsIn(steps); len(backwards.byRow) > len(signs.byRow) {
		return backwards
	}
	return signs
}

// signsIn settles the movements between two totals only if all go the same way.
func signsIn(steps []step) stepSigns {
	signs := stepSigns{known: true, byRow: map[int]int{}}
	var last decimal.NullDecimal
	sum, from := decimal.Zero, 0
	for i, s := range steps {
		if sum = sum.Add(s.move.Decimal); !s.total.Valid {
			continue
		}
		if change := s.total.Decimal.Sub(last.Decimal); last.Valid && change.Abs().Equal(sum) {
			for _, moved := range steps[from : i+1] {
				signs.byRow[moved.row] = change.Sign()
			}
			signs.falls = signs.falls || change.IsNegative()
		}
		last, sum, from = s.total, decimal.Zero, i+1
	}
	return signs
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
		steps := b.steps(total, func(row int) *table.Cell {
			if record := b.record(row); record != nil {
				return &record[move]
			}
			return &table.Cell{}
		})
		for _, row := range brokenSteps(steps) {
			breaks++
			b.found = append(b.found, Problem{Row: row, Page: pageOf(b.table, b.grid, row), Message: fmt.Sprintf(
				"%s does not follow from the one before and %s; a sign may be wrong", f.Name, f.RunningTotalOf)})
			if record := b.record(row); record != nil {
				misfit(&record[move])
				misfit(&record[total])
			}
		}
	}
	return breaks
}

// steps takes the totals also from rows that are no records, such as an opening balance.
func (b *builder) steps(total int, move func(row int) *table.Cell) []step {
	number := func(c table.Cell) decimal.NullDecimal {
		value, err := decimal.NewFromString(c.Value)
		return decimal.NullDecimal{Decimal: value, Valid: err == nil}
	}
	var steps []step
	for row := b.table.HeaderRows; row < len(b.table.Rows); row++ {
		switch printed, _ := b.read(row, total); b.table.Rows[row].Kind {
		case table.Data:
			steps = append(steps, step{row, number(*move(row)), number(printed)})
		case table.Carried:
			steps = append(steps, step{row: row, total: number(printed)})
		}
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
