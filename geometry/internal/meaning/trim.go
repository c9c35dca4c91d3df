package meaning

import (
	"math"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/internal/print/wording"
)

// Trim gives back to the page the first and last rows of a part that only speak
// of the table: a row count, a folio or a "continued" note.
func Trim(p *grids.Part) {
	if p.Turn != 0 {
		return
	}
	for n := len(p.Rows); n > 1 && trailing(&p.Rows[n-1], p); n-- {
		p.Box.Bottom = p.Rows[n-1].Top
		p.Cut(n-1, n)
		p.Leaf.Changed()
	}
	for len(p.Rows) > 1 && leading(&p.Rows[0], p) {
		p.Box.Top = p.Rows[0].Bottom
		p.Cut(0, 1)
		p.Leaf.Changed()
	}
}

func trailing(row *grids.Row, p *grids.Part) bool {
	cols, text := row.Filled(), row.Text()
	if len(cols) == 0 {
		return false
	}
	// A count that stands in a column of figures is a row like any other.
	last := cols[len(cols)-1]
	if len(cols) == 1 || last == 1 && p.Cols() > 3 && !inColumn(&row.Cells[1], p) {
		if rest, found := wording.Continued(text); found && rest == "" || wording.RowCount(text) || wording.Ending(text) {
			return true
		}
	}
	return folio(row, p)
}

// inColumn reports whether a cell is flush with the figures of a part's second column, and they follow labels.
func inColumn(cell *grids.Cell, p *grids.Part) bool {
	cols := p.Columns(p.Header)
	return cell.Figure() && cols[0].Wordy() && cols[1].Numeric() && cols[2].Numeric() && math.Abs(cell.Ink().X1-cols[1].Right) < 0.3*p.Em()
}

func leading(row *grids.Row, p *grids.Part) bool {
	rest, found := wording.Continued(row.Text())
	return found && len(row.Filled()) == 1 && (rest == "" || wording.Caption(rest)) || folio(row, p)
}

// folio reports whether a row is a running head or foot with the page's number.
func folio(row *grids.Row, p *grids.Part) bool {
	cols := row.Filled()
	if len(cols) == 0 || len(cols) > 3 || !p.Leaf.InMargin(row.Cells[cols[0]].Ink()) {
		return false
	}
	_, of, ok := wording.Folio(row.Text())
	return ok && (of > 0 || len(cols) < p.Cols())
}
