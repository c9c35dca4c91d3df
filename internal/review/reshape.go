package review

import (
	"cmp"
	"slices"

	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// reshape changes the rows or columns at the entry's cell.
func (d *draft) reshape(e Entry) error {
	s, err := d.locate(e.Place, e.Old)
	if err != nil {
		return err
	}
	t, at := s.table, *s.cell
	if !d.stillBeside(e, s) {
		return Misfit("The rows or columns around that place have changed.")
	}
	headerRows := t.HeaderRows
	switch e.Action {
	case InsertRowAbove:
		insertRow(t, at.Row, at.Row, turnsOf(d.Pages))
	case InsertRowBelow:
		insertRow(t, at.Row+at.RowSpan, at.Row+at.RowSpan-1, turnsOf(d.Pages))
	case DeleteRow:
		err = deleteRow(t, at.Row)
	case MergeRows:
		err = mergeRows(t, at.Row+at.RowSpan-1)
	case MarkRow:
		err = markRow(t, at.Row, table.RowKind(e.Kind))
	case SplitColumn:
		err = d.splitColumn(s, e)
	case MergeColumns:
		err = mergeColumns(t, at.Col+at.ColSpan-1)
	}
	if err != nil {
		return err
	}
	d.byPage = nil
	markEdited(t)
	if t.HeaderRows != headerRows || at.Row < headerRows || e.Action == SplitColumn || e.Action == MergeColumns {
		nameColumns(t, 0, len(t.Columns))
	}
	return nil
}

// markEdited follows an edit that has moved cells.
func markEdited(t *table.Table) {
	// The checks name positions that have moved. Reconcile finds them again.
	t.Edited, t.Checks = true, []table.Check{}
	slices.SortStableFunc(t.Cells, func(a, b table.Cell) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
}

// beside gives the neighbour that an action depends on, if any.
func beside(action Action, s spot) *table.Cell {
	c := s.cell
	switch action {
	case InsertRowAbove:
		return CellAt(s.table, c.Row-1, c.Col)
	case InsertRowBelow, MergeRows:
		return CellAt(s.table, c.Row+c.RowSpan, c.Col)
	case MergeColumns:
		return CellAt(s.table, c.Row, c.Col+c.ColSpan)
	}
	return nil
}

// stillBeside keeps a row from being inserted where a better reading has found it.
func (d *draft) stillBeside(e Entry, s spot) bool {
	now := beside(e.Action, s)
	if now == nil || e.Beside == nil {
		return now == nil && e.Beside == nil
	}
	then, err := d.locate(*e.Beside, now.Text)
	return err == nil && then.cell == now
}

func appendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(slices.Clip(list), item)
		}
	}
	return list
}

// unsettledDoubts are those that stay with a cell's text when it is joined or cut.
func unsettledDoubts(c *table.Cell) []page.Doubt {
	switch {
	case c.Review != nil:
		return nil
	case c.RepairedFrom != "":
		return appendNew(c.Doubts, page.ReadersDisagree)
	}
	return c.Doubts
}
