package structtree

// widestTable bounds the columns and the spans that are believed.
const widestTable = 4096

func (t *table) addRow() *row {
	r := &row{table: t, index: len(t.rows)}
	t.rows = append(t.rows, r)
	return r
}

// looseRow is the row for a cell that is in none.
func (t *table) looseRow() *row {
	if len(t.rows) == 0 || !t.rows[len(t.rows)-1].loose {
		t.addRow().loose = true
	}
	return t.rows[len(t.rows)-1]
}

// layOut gives each cell the first column that no span from above covers, as in HTML.
func (t *table) layOut() {
	// freeFrom holds, for each column, the first row in which it is not covered.
	var freeFrom []int
	for _, r := range t.rows {
		col := 0
		for _, c := range r.cells {
			for col < len(freeFrom) && freeFrom[col] > r.index {
				col++
			}
			c.Col, c.RowSpan = col, min(c.RowSpan, len(t.rows)-r.index)
			c.ColSpan = max(min(c.ColSpan, widestTable-col), 1)
			for col += c.ColSpan; len(freeFrom) < col; {
				freeFrom = append(freeFrom, 0)
			}
			for covered := c.Col; covered < col; covered++ {
				freeFrom[covered] = r.index + c.RowSpan
			}
		}
	}
}
