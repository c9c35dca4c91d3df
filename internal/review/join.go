package review

import (
	"cmp"
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// joinTables puts the table at e.Beside below or beside the one at the entry's place.
// Cells keep their boxes, and so their corrections, earlier and later.
func (d *draft) joinTables(e Entry) error {
	if e.Beside == nil {
		return Misfit("There is no table after this one to join.")
	}
	i, err := d.locateTable(e.Place)
	j, errNext := d.locateTable(*e.Beside)
	if err := cmp.Or(err, errNext); err != nil {
		return err
	}
	if i == j {
		return Misfit("A table cannot be joined to itself.")
	}
	t, next, turned := &d.Tables[i], &d.Tables[j], turnsOf(d.Pages)
	if e.Action == JoinBelow {
		joinBelow(t, next, turned)
	} else {
		joinBeside(t, next, turned)
	}
	t.Regions = append(slices.Clone(t.Regions), next.Regions...)
	t.Pages = slices.Sorted(slices.Values(appendNew(t.Pages, next.Pages...)))
	t.Footnotes, t.Context = appendNew(t.Footnotes, next.Footnotes...), appendNew(t.Context, next.Context...)
	t.Nearby, t.Remarks = appendNew(t.Nearby, next.Nearby...), appendNew(t.Remarks, next.Remarks...)
	t.Scale = cmp.Or(t.Scale, next.Scale)
	if next.Title != "" && next.Title != t.Title {
		t.Nearby = appendNew(t.Nearby, next.Title)
	}
	for _, doubt := range next.Doubts {
		if flag := table.Flag(doubt); !slices.Contains(next.Settled, flag) {
			t.Doubts, t.Settled = appendNew(t.Doubts, doubt), slices.DeleteFunc(t.Settled, func(f table.Flag) bool { return f == flag })
		}
	}
	fillHoles(t, turned)
	markEdited(t)
	d.Tables = slices.Delete(d.Tables, j, j+1)
	d.tablesChanged()
	return nil
}

func joinBelow(t, next *table.Table, turned turns) {
	if len(t.Columns) != len(next.Columns) {
		few, many := t, next
		if len(few.Columns) > len(many.Columns) {
			few, many = next, t
		}
		across := func(b page.Box) float64 { return b.MidX() }
		to := match(middles(few, len(few.Columns), columnsOf, across, turned), middles(many, len(many.Columns), columnsOf, across, turned))
		few.Columns = spread(few, few.Columns, many.Columns, to, columnsOf)
		t.Doubts = appendNew(t.Doubts, page.LayoutUnsure)
	}
	if t.HeaderRows > 0 && len(next.Rows) > t.HeaderRows && slices.Equal(texts(t, rowsOf, t.HeaderRows), texts(next, rowsOf, t.HeaderRows)) {
		for range t.HeaderRows {
			_ = deleteRow(next, 0) // It has more rows than these.
		}
	}
	for _, c := range next.Cells {
		c.Row += len(t.Rows)
		t.Cells = append(t.Cells, c)
	}
	for _, row := range next.Rows {
		// Without a heading of its own, a table's first figures may have been taken for one.
		if row.Kind == table.Header {
			row = table.Row{Kind: table.Data}
		}
		t.Rows = append(t.Rows, row)
	}
}

func joinBeside(t, next *table.Table, turned turns) {
	if len(t.Rows) != len(next.Rows) {
		few, many := t, next
		if len(few.Rows) > len(many.Rows) {
			few, many = next, t
		}
		var to []int
		if extra := many.HeaderRows - few.HeaderRows; extra == len(many.Rows)-len(few.Rows) {
			for row := range few.Rows {
				to = append(to, row+extra)
			}
		} else {
			down := func(b page.Box) float64 { return b.MidY() }
			to = match(middles(few, len(few.Rows), rowsOf, down, turned), middles(many, len(many.Rows), rowsOf, down, turned))
			t.Doubts = appendNew(t.Doubts, page.LayoutUnsure)
		}
		few.Rows, few.HeaderRows = spread(few, few.Rows, many.Rows, to, rowsOf), many.HeaderRows
	}
	repeated := 0
	if len(next.Columns) > 1 && slices.Equal(texts(t, columnsOf, 1), texts(next, columnsOf, 1)) &&
		!slices.ContainsFunc(next.Cells, func(c table.Cell) bool { return c.Col == 0 && c.ColSpan > 1 }) {
		repeated = 1
	}
	for _, c := range next.Cells {
		if c.Col >= repeated {
			c.Col += len(t.Columns) - repeated
			t.Cells = append(t.Cells, c)
		}
	}
	t.Columns = append(t.Columns, next.Columns[repeated:]...)
}

type lineOf func(*table.Cell) (start, span *int)

// texts lists what the first few rows or columns say.
func texts(t *table.Table, of lineOf, lines int) []string {
	var all []string
	for i := range t.Cells {
		c := &t.Cells[i]
		if start, _ := of(c); *start < lines && c.Text != "" {
			all = append(all, withoutSpace(c.Text))
		}
	}
	return all
}

// middles says where each row or column lies, on the first page that has it.
func middles(t *table.Table, lines int, of lineOf, middle func(page.Box) float64, turned turns) []float64 {
	all := make([]float64, lines)
	for i := len(t.Cells) - 1; i >= 0; i-- {
		c := &t.Cells[i]
		if start, span := of(c); *span == 1 {
			all[*start] = middle(turned.upright(c.Page, c.BBox))
		}
	}
	return all
}

// match gives each of few a line of many, in order, with the least distance in all.
func match(few, many []float64) []int {
	spare := len(many) - len(few)
	// cost[i][k] is that of few[i:], where k lines of many have been passed over.
	cost := make([][]float64, len(few)+1)
	cost[len(few)] = make([]float64, spare+1)
	for i := len(few) - 1; i >= 0; i-- {
		cost[i] = make([]float64, spare+1)
		for k := spare; k >= 0; k-- {
			if cost[i][k] = math.Abs(few[i]-many[i+k]) + cost[i+1][k]; k < spare {
				cost[i][k] = min(cost[i][k], cost[i][k+1])
			}
		}
	}
	to, k := make([]int, len(few)), 0
	for i := range few {
		for k < spare && cost[i][k+1] <= cost[i][k] {
			k++
		}
		to[i] = i + k
	}
	return to
}

// spread moves a table's rows or columns to new numbers, among those of like.
func spread[T table.Row | table.Column](t *table.Table, lines, like []T, to []int, of lineOf) []T {
	for i := range t.Cells {
		start, span := of(&t.Cells[i])
		*start, *span = to[*start], to[*start+*span-1]-to[*start]+1
	}
	moved := slices.Clone(like)
	for from, line := range lines {
		moved[to[from]] = line
	}
	return moved
}

// fillHoles gives each position that has no cell an empty one, with a thin box of
// its own at the foot of a neighbour.
func fillHoles(t *table.Table, turned turns) {
	grid := t.Grid()
	var added []table.Cell
	for row, cells := range grid {
		for col, c := range cells {
			if c != nil {
				continue
			}
			near := slices.MinFunc(t.Cells, func(a, b table.Cell) int {
				return steps(Place{Row: row, Col: col}, &a) - steps(Place{Row: row, Col: col}, &b)
			})
			box := turned.upright(near.Page, near.BBox)
			box.X0, box.Top = box.X0+float64(col)/10, box.Bottom-1-float64(row%10)/10
			added = append(added, table.Cell{Row: row, Col: col, RowSpan: 1, ColSpan: 1, Page: near.Page, BBox: turned.shown(near.Page, box)})
		}
	}
	t.Cells = append(t.Cells, added...)
}
