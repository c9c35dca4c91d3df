package review

import (
	"slices"

	"github.com/crossfoot/crossfoot/table"
)

// partTable makes a table of the entry's row and those below it.
func (d *draft) partTable(e Entry) error {
	s, err := d.locate(e.Place, e.Old)
	if err != nil {
		return err
	}
	upper, row := s.table, s.cell.Row
	switch {
	case row <= upper.HeaderRows:
		return Misfit("A table is parted above the selected row. Select the first row of the lower table.")
	case slices.ContainsFunc(upper.Cells, func(c table.Cell) bool { return c.Row < row && c.Row+c.RowSpan > row }):
		return Misfit("A merged cell reaches across that place, and stands in the way.")
	}
	lower := cloneTable(*upper)
	upper.Cells, upper.Rows, upper.Footnotes = slices.DeleteFunc(upper.Cells, func(c table.Cell) bool { return c.Row >= row }), upper.Rows[:row], nil
	lower.Cells, lower.Rows = slices.DeleteFunc(lower.Cells, func(c table.Cell) bool { return c.Row < row }), lower.Rows[row:]
	lower.Title, lower.HeaderRows = "", 0
	for i := range lower.Cells {
		lower.Cells[i].Row -= row
	}
	if startsWithHeadings(&lower) {
		lower.Rows[0].Kind, lower.HeaderRows, lower.Columns = table.Header, 1, make([]table.Column, len(lower.Columns))
		nameColumns(&lower, 0, len(lower.Columns))
	}
	for _, t := range []*table.Table{upper, &lower} {
		enclose(t)
		markEdited(t)
	}
	for i := range d.Tables {
		if &d.Tables[i] == upper {
			d.Tables = slices.Insert(d.Tables, i+1, lower)
			break
		}
	}
	d.tablesChanged()
	return nil
}

// startsWithHeadings reports whether the first row has only words, and not just a label.
func startsWithHeadings(t *table.Table) bool {
	words := 0
	for _, c := range t.Cells {
		if c.Row == 0 && c.Text != "" {
			if words++; isFigureLike(c.Text) {
				return false
			}
		}
	}
	return words > 1 && len(t.Rows) > 1
}

// enclose works out a table's pages and regions from its cells.
func enclose(t *table.Table) {
	t.Pages, t.Regions = nil, nil
	for _, c := range t.Cells {
		i := slices.Index(t.Pages, c.Page)
		if i < 0 {
			t.Pages, t.Regions = append(t.Pages, c.Page), append(t.Regions, table.Region{Page: c.Page, BBox: c.BBox})
		} else {
			t.Regions[i].BBox = t.Regions[i].BBox.Union(c.BBox)
		}
	}
}
