package geometry

import (
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/geometry/internal/meaning"
	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// result turns a joined table into its public form, but for the cells.
func result(t *grids.Table) table.Table {
	out := meaning.Describe(t)
	out.Source, out.Checks = source(t), []table.Check{}
	for _, p := range t.Parts {
		out.Pages = append(out.Pages, p.Leaf.Number)
		out.Regions = append(out.Regions, table.Region{Page: p.Leaf.Number, BBox: p.Leaf.Shown(p.Box).Round()})
		out.Doubts, out.Remarks = gather(out.Doubts, p.Doubts), gather(out.Remarks, p.Remarks)
	}
	out.Remarks = gather(out.Remarks, t.Remarks)
	slices.Sort(out.Pages)
	out.Pages = slices.Compact(out.Pages)
	doubtSignsApart(t)
	if handwritten(t) {
		out.Doubts = gather(out.Doubts, []page.Doubt{page.Handwritten})
	}
	return out
}

// gather appends the items that a list does not hold yet.
func gather[T comparable](list, items []T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// source is the reader that most of a table's words came from.
func source(t *grids.Table) page.Source {
	var scanned, tagged, all int
	for _, row := range t.Rows {
		for c := range row.Cells {
			for i := range row.Cells[c].Words {
				all++
				if row.Cells[c].Words[i].Scanned {
					scanned++
				} else if row.Part.Tag != 0 {
					tagged++
				}
			}
		}
	}
	switch {
	case 2*scanned > all:
		return page.SourceOCR
	case 2*tagged > all:
		return page.SourceTags
	}
	return page.SourceText
}

// doubtSignsApart doubts the figures after a column that has no heading of its own and holds only dashes.
// Those may be the figures' signs, which tags or rules have parted from them.
func doubtSignsApart(t *grids.Table) {
	for c := 0; c+1 < t.Cols() && t.Header > 0; c++ {
		// The two ends of a range have one heading.
		if c > 0 && t.Owner(t.Header-1, c+1).Text == "" && t.Rows[len(t.Rows)/2].Cells[c-1].Figure() {
			continue
		}
		for _, cell := range afterDashes(t, c) {
			cell.Doubt(page.LayoutUnsure)
		}
	}
}

// afterDashes lists the figures that follow the dashes of a column, if it has nothing else and they may all be negative.
func afterDashes(t *grids.Table, col int) (figures []*grids.Cell) {
	for r, row := range t.Rows {
		switch cell, next := &row.Cells[col], &row.Cells[col+1]; {
		case cell.ColSpan != 1 || cell.Text == "" || cell.Text == "+":
		case r >= t.Header && figure.Minus(cell.Text) && next.Figure() && next.Text != "0":
			figures = append(figures, next)
		default:
			return nil
		}
	}
	return figures
}

// handwritten reports whether most of what is in a table's body could not be read at all.
func handwritten(t *grids.Table) bool {
	read, unread := 0, 0
	for r, row := range t.Body() {
		for col := range row.Cells {
			switch cell := &row.Cells[col]; {
			case cell.Covered() || col == 0 && len(row.Cells) > 1:
			case cell.Text != "":
				read++
			case slices.Contains(resultCell(cell, r, col).Doubts, page.Unreadable):
				unread++
			}
		}
	}
	return unread > read && unread > 2
}
