package geometry

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/table"
)

// mostSuggestions bounds the other readings of a cell.
const mostSuggestions = 6

// cellsAtOnce take 16 MB when packed.
const cellsAtOnce = 1 << 17

// takeCells empties a table as it goes. Positions that spans cover are left out.
func takeCells(t *grids.Table) (cells packed.Cells) {
	// Packing is faster than the collector, which would let a long table lie in memory in both forms.
	rowsAtOnce := max(cellsAtOnce/max(t.Cols(), 1), 1)
	for r := range t.Rows {
		row := &t.Rows[r]
		for col := range row.Cells {
			if !row.Cells[col].Covered() {
				cell := resultCell(&row.Cells[col], r, col)
				cells.Add(&cell)
			}
		}
		row.Cells, row.Part.Rows = nil, nil
		if (r+1)%rowsAtOnce == 0 {
			runtime.GC()
		}
	}
	return cells
}

// resultCell turns a cell into its public form, with what the readers said of its words.
func resultCell(c *grids.Cell, row, col int) table.Cell {
	out := table.Cell{
		Row: row, Col: col, RowSpan: c.RowSpan, ColSpan: c.ColSpan,
		Page: c.Page.Number, BBox: c.Page.Shown(c.Box).Round(),
		Text: c.Text, Bold: c.Bold(), Mark: mark(c), Suggestions: suggestions(c),
	}
	chance := 1.0
	for piece := c; piece != nil; piece = piece.Rest {
		out.Doubts = gather(out.Doubts, piece.Doubts())
		for i := range piece.Words {
			w := piece.Words[i]
			out.Doubts = gather(out.Doubts, w.Doubts())
			if w.Scanned {
				out.Scanned, chance = true, chance*w.Confidence()
			}
		}
	}
	if out.Scanned {
		out.ReadConfidence = math.Round(chance*1e4) / 1e4
		if shapes := shapesOf(c.Text, c.Words); len(shapes) > 0 {
			out.Shapes = &shapes
		}
	}
	return out
}

// mark is the raised text that a cell ends with, after text that is not raised.
func mark(c *grids.Cell) string {
	if !slices.ContainsFunc(c.Words, func(w *packed.Word) bool { return w.Raised }) {
		return ""
	}
	rest := c.Text
	words := slices.SortedStableFunc(slices.Values(c.Words), func(a, b *packed.Word) int {
		if a.Box.Intersect(b.Box).Height() <= 0 {
			return cmp.Compare(b.Box.Top, a.Box.Top)
		}
		return cmp.Compare(b.Box.X0, a.Box.X0)
	})
	for _, w := range words {
		if !w.Raised && strings.HasSuffix(rest, w.Text) && w.Text != "" && !leader(w.Text) {
			return strings.TrimSpace(c.Text[len(rest):])
		}
		if before, ok := strings.CutSuffix(rest, w.Text); ok && w.Raised {
			rest = strings.TrimRight(before, " ")
		}
	}
	return ""
}

func leader(text string) bool { return strings.Trim(text, ".…") == "" }

// suggestions are the cell's text with one word read otherwise: first each
// word's likeliest other reading, the least certain word first, then the next.
func suggestions(c *grids.Cell) []string {
	var unsure []int
	for i := range c.Words {
		if len(c.Words[i].Readings()) > 0 {
			unsure = append(unsure, i)
		}
	}
	if len(unsure) == 0 {
		return nil
	}
	slices.SortStableFunc(unsure, func(i, j int) int { return cmp.Compare(c.Words[i].Confidence(), c.Words[j].Confidence()) })
	rest := ""
	if c.Rest != nil {
		rest = strings.TrimPrefix(c.Text, grids.Text(c.Words))
	}
	var texts []string
	for rank := range mostSuggestions {
		for _, i := range unsure {
			if rank >= len(c.Words[i].Readings()) || len(texts) == mostSuggestions {
				continue
			}
			words := slices.Clone(c.Words)
			words[i] = new(*words[i])
			words[i].Text = words[i].Readings()[rank]
			if text := grids.Text(words) + rest; text != c.Text {
				texts = gather(texts, []string{text})
			}
		}
	}
	return texts
}
