package grids

import (
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/layout"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/page"
)

// sidewaysWords is the least number of turned words that are searched for a table of their own.
const sidewaysWords = 12

// Find searches the words outside the leaf's parts for tables, upright and sideways.
func (l *Leaf) Find() []*Part {
	var taken []page.Box
	for _, p := range l.Parts {
		taken = append(taken, p.Box)
	}
	var found []*Part
	l.Asides = nil
	for _, turn := range l.turns() {
		grids, asides := layout.Find(l.turned(turn), turnedBoxes(l.Page, taken, turn), l.Options)
		for _, aside := range asides {
			aside.Box = (&Part{Leaf: l, Turn: turn}).onPage(aside.Box)
			l.Asides = append(l.Asides, aside)
		}
		for _, g := range grids {
			p := l.partOf(g, turn)
			found, taken = append(found, p), append(taken, p.Box)
		}
	}
	return found
}

// turns lists the directions that enough words are written in, commonest first.
func (l *Leaf) turns() []int {
	words := map[int]int{0: len(l.Words)}
	for _, w := range l.Words {
		if w.Turn != 0 {
			words[w.Turn]++
			words[0]--
		}
	}
	turns := slices.DeleteFunc([]int{0, 90, 270, 180}, func(turn int) bool { return turn != 0 && words[turn] < sidewaysWords })
	slices.SortStableFunc(turns, func(a, b int) int { return words[b] - words[a] })
	return turns
}

// Within cuts all that lies in an area into a part, at the given column
// boundaries if there are any. It is nil if the area is empty.
func (l *Leaf) Within(area page.Box, edges []float64) *Part {
	turn := 0
	if edges == nil {
		inside := &Leaf{Words: slices.DeleteFunc(slices.Clone(l.Words), func(w *packed.Word) bool { return !Inside(w, area) })}
		turn = inside.turns()[0]
	}
	g := layout.Within(l.turned(turn), layout.TurnedBox(area, turn, l.Width, l.Height), edges, l.Options)
	if g == nil {
		return nil
	}
	return l.partOf(g, turn)
}

// partOf lays a grid out. Of a sideways one, the boxes are turned back to the
// page; its edges, rows and words stay upright.
func (l *Leaf) partOf(g *layout.Grid, turn int) *Part {
	p := &Part{Leaf: l, Edges: g.Edges, Turn: turn, Doubts: g.Doubts, Grid: Grid{Header: g.Header, Rows: make([]Row, len(g.Ruled))}}
	// Rows that are made one by one take a tenth more memory, and leave gaps as large again.
	cols := len(g.Edges) - 1
	room := make([]Cell, len(g.Ruled)*cols)
	for r, ruled := range g.Ruled {
		p.Rows[r] = p.blankIn(room[r*cols:][:cols:cols], Row{Top: g.Bands[r], Bottom: g.Bands[r+1], Ruled: ruled})
	}
	for _, c := range g.Cells {
		p.Place(c.Row, c.Col, Cell{RowSpan: c.RowSpan, ColSpan: c.ColSpan, Words: c.Words, Text: c.Text})
		p.Rows[c.Row].Cells[c.Col].Doubt(c.Doubts...)
	}
	for _, mark := range g.Marks {
		row := ColumnAt(g.Bands, mark.Box.MidY())
		p.Owner(row, ColumnAt(g.Edges, mark.Box.MidX())).Doubt(mark.Doubt)
	}
	for _, spot := range g.Spots {
		p.Spots = append(p.Spots, page.Spot{Doubt: spot.Doubt, Box: p.onPage(spot.Box)})
	}
	for _, rival := range g.Rivals {
		p.Rivals = append(p.Rivals, l.partOf(rival, turn))
	}
	p.Box = p.onPage(g.Box())
	return p
}

// onPage turns a box from the part's upright frame back to its page.
func (p *Part) onPage(b page.Box) page.Box {
	width, height := p.Leaf.Width, p.Leaf.Height
	if p.Turn%180 != 0 {
		width, height = height, width
	}
	return layout.TurnedBox(b, -p.Turn, width, height)
}

// Upright is the part as it lies on its page once that is turned for reading it.
// The page then holds only the parts that run the same way.
func (p *Part) Upright() *Part {
	if p.Turn == 0 {
		return p
	}
	upright := p.Leaf.turned(p.Turn)
	leaf := &Leaf{Page: upright.Page, Words: upright.Words, Options: p.Leaf.Options}
	var own *Part
	for _, other := range p.Leaf.Parts {
		if other.Turn != p.Turn {
			continue
		}
		turned := *other
		turned.Leaf, turned.Turn, turned.Box = leaf, 0, layout.TurnedBox(other.Box, p.Turn, p.Leaf.Width, p.Leaf.Height)
		if leaf.Add(&turned); other == p {
			own = &turned
		}
	}
	return own
}

// turned is the page turned so that the words written in one direction are upright.
func (l *Leaf) turned(turn int) layout.Page {
	p := l.Page
	if turn == 0 {
		return layout.Page{Page: p, Words: l.Words}
	}
	out := &page.Page{Width: p.Width, Height: p.Height}
	if turn%180 != 0 {
		out.Width, out.Height = p.Height, p.Width
	}
	for _, rule := range p.Rules {
		out.Rules = append(out.Rules, page.Rule{Box: layout.TurnedBox(rule.Box, turn, p.Width, p.Height)})
	}
	for _, fill := range p.Fills {
		out.Fills = append(out.Fills, page.Fill{Box: layout.TurnedBox(fill.Box, turn, p.Width, p.Height), Grey: fill.Grey})
	}
	out.Drawings, out.Prose = turnedBoxes(p, p.Drawings, turn), turnedBoxes(p, p.Prose, turn)
	return layout.Page{Page: out, Words: layout.Turned(l.Words, turn, p.Width, p.Height)}
}

func turnedBoxes(p *page.Page, boxes []page.Box, turn int) []page.Box {
	out := make([]page.Box, len(boxes))
	for i, b := range boxes {
		out[i] = layout.TurnedBox(b, turn, p.Width, p.Height)
	}
	return out
}

// Text is the words as printed, with "\n" between lines and without leaders.
func Text(words []*packed.Word) string { return layout.Text(words) }

// Lines groups upright words into lines, from the top.
func Lines(words []*packed.Word) []Line {
	var lines []Line
	for _, row := range layout.Lines(words) {
		lines = append(lines, NewLine(row))
	}
	return lines
}
