package sheet

import "github.com/crossfoot/crossfoot/page"

// RowOf makes a row of a line, with each phrase in the column that holds its start or, if a figure, its end.
func (p *Part) RowOf(line Line) Row {
	row := p.Blank(Row{Top: line.Box.Top, Bottom: line.Box.Bottom})
	for _, phrase := range line.Phrases() {
		p.put(&row, phrase.Words)
	}
	return row
}

// Recut keeps a part's rows and sorts its cells into other columns.
func (p *Part) Recut(edges []float64) {
	p.Edges = edges
	for r, old := range p.Rows {
		p.Rows[r] = p.Blank(old)
		for _, c := range old.Filled() {
			p.put(&p.Rows[r], old.Cells[c].Words)
		}
	}
}

func (p *Part) put(row *Row, words []*page.Word) {
	added := Cell{Words: words, Text: Text(words)}
	x := added.Ink().X0 + 1
	if added.Figure() {
		x = added.Ink().MidX()
	}
	cell := &row.Cells[ColumnAt(p.Edges, x)]
	cell.Words = append(cell.Words, words...)
	cell.Text = Text(cell.Words)
}
