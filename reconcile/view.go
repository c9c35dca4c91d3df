package reconcile

import (
	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
	"github.com/crossfoot/crossfoot/table"
)

// place is a position in one of a document's tables.
type place struct {
	*audit
	at int
}

func (p place) slot() *slot           { return &p.slots[p.at] }
func (p place) entry() relation.Entry { return p.grid.Entries[p.at] }

// stretch is some neighbouring cells of a row.
type stretch struct {
	*audit
	row, from, to int
}

// view lays pieces of tables out as one, for the sums that run from one piece to another.
// The pieces must have the same number of decimals.
type view struct {
	audit
	places []place
}

// newView makes each list of stretches a row. The first row gives the columns.
func newView(rows [][]stretch) *view {
	first := rows[0][0]
	v := &view{audit: audit{Table: &table.Table{}, words: first.words, grid: first.grid}}
	v.grid.Cols, v.grid.Entries = nil, nil
	for _, s := range rows[0] {
		v.grid.Cols, v.surveys = append(v.grid.Cols, s.grid.Cols[s.from:s.to]...), append(v.surveys, s.surveys[s.from:s.to]...)
	}
	v.width = len(v.surveys)
	for _, row := range rows {
		kind := row[0].Rows[row[0].row]
		if row[0].isHeader(row[0].row) {
			kind.Kind = table.Header
		}
		v.Rows = append(v.Rows, kind)
		for _, s := range row {
			for at := s.row*s.width + s.from; at < s.row*s.width+s.to; at++ {
				v.places, v.slots, v.grid.Entries = append(v.places, place{s.audit, at}), append(v.slots, s.slots[at]), append(v.grid.Entries, s.grid.Entries[at])
			}
		}
	}
	v.describeRows()
	return v
}

// stacked gives the rows of some columns of a table.
func (a *audit) stacked(from, to int) [][]stretch {
	rows := make([][]stretch, len(a.Rows))
	for row := range rows {
		rows[row] = []stretch{{a, row, from, to}}
	}
	return rows
}
