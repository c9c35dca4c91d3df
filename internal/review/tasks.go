package review

import (
	"slices"

	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// Ref is a cell with the index of its table.
type Ref struct {
	Table int
	*table.Cell
}

// Place is where entries about the cell belong.
func (r Ref) Place() Place { return placeOf(r.Cell) }

// Places is a set of places on the paper, whatever their rows and columns.
type Places map[Place]bool

// Add puts a place in the set.
func (p Places) Add(at Place) { p[where(at)] = true }

// Has reports whether the place is in the set.
func (p Places) Has(at Place) bool { return p[where(at)] }

func (p Places) hasCell(c *table.Cell) bool { return p.Has(placeOf(c)) }

// Task is one question for a person.
type Task struct {
	Kind TaskKind
	// Table is an index into the document's tables, for all kinds that have one.
	Table int
	Place
	// Cells are those that the person is asked to read.
	Cells []Ref
	// More counts the unread figures of a CheckTask that its Cells have no room for.
	More int
	// Alike says what the cells of a SheetTask have in common.
	Alike Likeness
	// Checks are the failed ones that a CheckTask closes, or that a CellTask may mend.
	Checks []*table.Check
	// Flag is that of a TableTask or a PageTask, and Spot the place concerned, if that is known.
	Flag table.Flag
	Spot Place
}

// TaskKind says what a task is about.
type TaskKind string

// A cell, several like cells, a failed check, and a flag on a table or a page.
const (
	CellTask  TaskKind = "cell"
	SheetTask TaskKind = "sheet"
	CheckTask TaskKind = "check"
	TableTask TaskKind = "table"
	PageTask  TaskKind = "page"
)

// CellTaskOf asks about one cell.
func CellTaskOf(r Ref) Task {
	return Task{Kind: CellTask, Table: r.Table, Place: r.Place(), Cells: []Ref{r}}
}

// Places lists those that an answer to the task is about.
func (t Task) Places() []Place {
	places := []Place{t.Place}
	for _, r := range t.Cells {
		places = appendNew(places, r.Place())
	}
	return places
}

// Tasks lists what needs a person and is at no busy place: the failed checks, then the
// other doubtful cells, then flags on tables and pages. A cell in a failed check waits
// for that check, which may clear it.
func Tasks(doc *table.Document, busy Places) []Task {
	var tasks, notes []Task
	var doubted, spare []Ref
	poor := map[int]bool{}
	for _, p := range doc.Pages {
		poor[p.Page] = slices.Contains(p.Flags, table.Flag(page.PoorScan))
	}
	for i := range doc.Tables {
		t := &doc.Tables[i]
		failures := failuresOf(t, i)
		tasks = append(tasks, failures.tasks(busy)...)
		// These flags stand for those of the cells, which one key must not wave through.
		illRead := slices.Contains(t.Flags, table.MostlyInDoubt) || slices.Contains(t.Flags, table.Flag(page.Handwritten))
		for j := range t.Cells {
			c := &t.Cells[j]
			asked := len(c.Flags) > 0 || isUnproven(c) && (illRead || poor[c.Page])
			switch {
			case !asked && (!isWorthAGlance(c) || !isFigureLike(c.Text)) || len(failures.in[c]) > 0 || busy.hasCell(c):
			case asked:
				doubted = append(doubted, Ref{i, c})
			default:
				spare = append(spare, Ref{i, c})
			}
		}
		for _, flag := range t.Flags {
			notes = append(notes, Task{Kind: TableTask, Table: i, Place: tablePlace(t), Flag: flag, Spot: spotOf(doc, flag, t.Pages...)})
		}
	}
	for _, p := range doc.Pages {
		for _, flag := range p.Flags {
			notes = append(notes, Task{Kind: PageTask, Place: Place{Page: p.Page}, Flag: flag, Spot: spotOf(doc, flag, p.Page)})
		}
	}
	return slices.Concat(tasks, fillUp(sheets(doubted), spare), slices.DeleteFunc(notes, func(t Task) bool { return busy.Has(t.Place) }))
}

// isUnproven reports whether a scanned text has neither a check nor a person to speak for it.
func isUnproven(c *table.Cell) bool {
	return c.Scanned && c.Review == nil && !c.Covered && (c.Text != "" || len(c.Doubts) > 0)
}

// spotOf takes in all of a flag's spots on the first of the pages that has one.
func spotOf(doc *table.Document, flag table.Flag, pages ...int) (at Place) {
	for _, p := range doc.Pages {
		for _, spot := range p.Spots {
			if table.Flag(spot.Doubt) == flag && slices.Contains(pages, p.Page) {
				at = Place{Page: p.Page, BBox: at.BBox.Union(spot.Box)}
			}
		}
		if at.Page > 0 {
			break
		}
	}
	return at
}
