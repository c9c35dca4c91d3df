package review

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/table"
)

// Task is one thing for a person to look at.
type Task struct {
	Kind TaskKind `json:"kind"`
	// Table is an index into the document's tables, for all kinds that have one.
	Table int `json:"table"`
	Place
	// Check is an index into the table's checks, for a CheckTask.
	Check int `json:"check"`
	// Flag is that of a TableTask or a PageTask.
	Flag table.Flag `json:"flag,omitempty"`

	// urgency is how likely settling it is to mend a failed check.
	urgency float64
}

// TaskKind says what a task is about.
type TaskKind string

// A flagged cell, a failed check, and a flag on a table or a page.
const (
	CellTask  TaskKind = "cell"
	CheckTask TaskKind = "check"
	TableTask TaskKind = "table"
	PageTask  TaskKind = "page"
)

// A failed check is offered for closing only after its flagged cells, and before
// the cells that no failed check takes in.
const (
	memberUrgency = 1e-4
	checkUrgency  = 1e-6
)

// Tasks lists what needs a person: first the cells most likely to mend a failed
// check, and the rest in reading order, which keeps the eye on one page.
func Tasks(doc *table.Document) []Task {
	var tasks, notes []Task
	for i := range doc.Tables {
		t := &doc.Tables[i]
		urgency := urgencies(t)
		for j := range t.Cells {
			if c := &t.Cells[j]; len(c.Flags) > 0 {
				at := table.Position{Row: c.Row, Col: c.Col}
				tasks = append(tasks, Task{Kind: CellTask, Table: i, Place: placeOf(c), urgency: urgency[at]})
			}
		}
		for j := range t.Checks {
			if check := &t.Checks[j]; check.Status == table.Failed {
				tasks = append(tasks, Task{Kind: CheckTask, Table: i, Place: checkPlace(t, check), Check: j, urgency: checkUrgency})
			}
		}
		for _, flag := range t.Flags {
			notes = append(notes, Task{Kind: TableTask, Table: i, Place: tablePlace(t), Flag: flag})
		}
	}
	for _, p := range doc.Pages {
		for _, flag := range p.Flags {
			notes = append(notes, Task{Kind: PageTask, Place: Place{Page: p.Page}, Flag: flag})
		}
	}
	slices.SortStableFunc(tasks, func(a, b Task) int { return cmp.Compare(b.urgency, a.urgency) })
	return append(tasks, notes...)
}

// urgencies adds up, over the failed checks, how high each cell ranks as a suspect.
// A cell where two failed checks cross thus comes before the suspects of one.
func urgencies(t *table.Table) map[table.Position]float64 {
	urgency := map[table.Position]float64{}
	for _, check := range t.Checks {
		if check.Status != table.Failed {
			continue
		}
		for rank, at := range check.Suspects {
			urgency[at] += 1 / float64(rank+1)
		}
		for _, at := range check.Cells {
			urgency[at] += memberUrgency
		}
		if check.Target != nil {
			urgency[*check.Target] += memberUrgency
		}
	}
	return urgency
}

// RowName joins up to two labels at the start of a cell's row. A row that starts
// with a figure, such as a day or an item number, goes by that.
func RowName(t *table.Table, of *table.Cell) string {
	var labels []string
	for col := 0; col < of.Col && len(labels) < 2; col++ {
		c := CellAt(t, of.Row, col)
		if c == nil || c.Col != col || c.Text == "" {
			continue
		}
		if c.Value != "" && col > 0 {
			break
		}
		labels = append(labels, strings.Join(strings.Fields(c.Text), " "))
	}
	return strings.Join(labels, " · ")
}
