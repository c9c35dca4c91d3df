package review

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/table"
)

// failures are the failed checks of one table.
type failures struct {
	index  int
	table  *table.Table
	checks []*table.Check
	// members has the likeliest culprit first.
	members map[*table.Check][]*table.Cell
	// in gives the failed checks that take in a cell.
	in map[*table.Cell][]*table.Check
	// blame adds up how high a cell ranks as a suspect, so that the cell where two
	// failed checks cross comes before the suspects of one.
	blame map[*table.Cell]float64
}

func failuresOf(t *table.Table, index int) failures {
	f := failures{
		index: index, table: t, members: map[*table.Check][]*table.Cell{},
		in: map[*table.Cell][]*table.Check{}, blame: map[*table.Cell]float64{},
	}
	for i := range t.Checks {
		check := &t.Checks[i]
		if check.Status != table.Failed {
			continue
		}
		f.checks, f.members[check] = append(f.checks, check), members(t, check)
		for _, c := range f.members[check] {
			f.in[c] = append(f.in[c], check)
		}
		for rank, at := range check.Suspects {
			f.blame[CellAt(t, at.Row, at.Col)] += 1 / float64(rank+1)
		}
	}
	for _, cells := range f.members {
		slices.SortStableFunc(cells, func(a, b *table.Cell) int {
			return cmp.Or(cmp.Compare(f.blame[b], f.blame[a]), len(b.Flags)-len(a.Flags), cmp.Compare(a.Confidence, b.Confidence))
		})
	}
	return f
}

// isUnexplained reports whether a person has read a cell, and no check bears them out.
func isUnexplained(c *table.Cell) bool {
	return c.Review != nil && c.Review.Verdict != table.Illegible && !c.Covered
}

// tasks asks of each failed check for its likeliest culprit. Where that answer has not
// mended it, the check comes next, with its other cells on one sheet.
func (f failures) tasks(busy Places) []Task {
	var culprits, closings []Task
	asked := map[*table.Check]bool{}
	for _, check := range f.checks {
		cells := f.members[check]
		if asked[check] || busy.Has(checkPlace(f.table, check)) || slices.ContainsFunc(cells, busy.hasCell) {
			continue
		}
		first := slices.IndexFunc(cells, func(c *table.Cell) bool { return len(c.Flags) > 0 && f.blame[c] > 0 })
		if first < 0 || slices.ContainsFunc(cells, isUnexplained) {
			closings = append(closings, f.closing(check, asked))
		} else if !slices.ContainsFunc(culprits, func(t Task) bool { return t.Cells[0].Cell == cells[first] }) {
			task := CellTaskOf(Ref{f.index, cells[first]})
			task.Checks = f.in[cells[first]]
			culprits = append(culprits, task)
		}
	}
	slices.SortStableFunc(culprits, func(a, b Task) int { return cmp.Compare(f.blame[b.Cells[0].Cell], f.blame[a.Cells[0].Cell]) })
	return append(closings, gather(culprits)...)
}

// gather puts a page's culprits on one sheet, where they are many.
func gather(culprits []Task) (tasks []Task) {
	const fewest = 4
	onPage := map[int][]Ref{}
	for _, t := range culprits {
		onPage[t.Page] = append(onPage[t.Page], t.Cells[0])
	}
	for _, t := range culprits {
		if all := onPage[t.Page]; len(all) < fewest {
			tasks = append(tasks, t)
		} else if all[0] == t.Cells[0] {
			for cells := range slices.Chunk(all, mostBesideCheck) {
				tasks = append(tasks, sheetOf(cells, Suspected))
			}
		}
	}
	return tasks
}

// closing takes along the checks that miss by as much and cross at a cell that a person
// has read: they are one misprint.
func (f failures) closing(check *table.Check, asked map[*table.Check]bool) Task {
	task := Task{Kind: CheckTask, Table: f.index, Place: checkPlace(f.table, check), Checks: []*table.Check{check}}
	size := func(c *table.Check) string { return strings.TrimPrefix(c.Difference, "-") }
	for _, c := range f.members[check] {
		for _, other := range f.in[c] {
			if isUnexplained(c) && !asked[other] && size(other) == size(check) {
				task.Checks = appendNew(task.Checks, other)
			}
		}
	}
	// What a person typed is as likely a cause as what the machine read, so it comes first.
	var typed, open []Ref
	listed := map[*table.Cell]bool{}
	for _, each := range task.Checks {
		asked[each] = true
		for _, c := range f.members[each] {
			switch {
			case listed[c]:
			case isUnexplained(c) && c.Review.Verdict == table.Corrected && len(typed) < mostBesideCheck/3:
				typed = append(typed, Ref{f.index, c})
			case len(c.Flags) > 0 || isUnproven(c):
				open = append(open, Ref{f.index, c})
			}
			listed[c] = true
		}
	}
	room := min(len(open), mostBesideCheck-len(typed))
	task.Cells, task.More = slices.Concat(typed, open[:room]), len(open)-room
	return task
}
