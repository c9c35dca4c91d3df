package main

import (
	"fmt"
	"math/rand/v2"

	"github.com/crossfoot/crossfoot/page"
)

// madeReport makes a page as word processors and browsers set them: of a textbook, a worksheet, a paper or a slide.
// Its tables are often of words, or shaded and not ruled, and much else on it lines up.
func madeReport(seed uint64, number int) *lesson {
	l := &lesson{publication: fmt.Sprint("report ", number), made: true}
	p := &pen{lesson: l, Rand: rand.New(rand.NewPCG(seed+2, uint64(number))), report: true}
	p.rulings = []ruling{bare, bare, underHead, book, book, levels, levels, levels, grid, grid, grid, grid, uprights, striped, striped, tiled, tiled, boxed}
	p.size, p.narrow, p.space = p.between(8, 12), p.between(0.85, 1.15), p.between(0.22, 0.34)
	p.leading, p.spaces, p.runs = p.size*pick(p, 1.15, 1.2, 1.2, 1.3, 1.4, 1.5, 1.7), p.chance(0.7), p.chance(0.85)
	p.han = p.chance(0.04)
	p.scanned = !p.han && p.chance(0.15)
	l.Width = p.size * pick(p, 42.0, 48, 55, 55, 60, 70, 90)
	room := page.Box{X0: 5 * p.size, X1: l.Width - 5*p.size, Top: 4 * p.size}
	if p.chance(0.7) {
		room.Top = p.runningHead(room) + p.between(0.2, 2)*p.size
	}
	switch layout := p.Float64(); {
	case layout < 0.03:
		room.Top = p.graphPaper(room)
	case layout < 0.08 && room.Width() > 45*p.size:
		room.Top = p.spread(room)
	case layout < 0.77:
		room.Top = p.story(room, p.count(1, 5))
	default:
		room.Top = p.story(room, p.IntN(2))
		halves := strips(room, 2, p.between(1, 3)*p.size)
		room.Top = max(p.story(halves[0], p.count(2, 4)), p.story(halves[1], p.count(2, 4)))
	}
	if room.Top += pick(p, 0.0, 2, 4, 20) * p.size; p.chance(0.6) {
		room.Top = p.runningHead(room)
	}
	if p.chance(0.03) {
		p.writeByLine(0)
	}
	if l.Height = max(room.Top+4*p.size, l.Width*pick(p, 0.6, 1.3, 1.4)); p.scanned {
		p.scan(pick(p, 0.02, 0.1, 0.3))
	}
	return l
}

// spread sets a table between columns of other matter, as a designed report does.
func (p *pen) spread(room page.Box) float64 {
	left, middle, right, gap := room, room, room, p.between(1.5, 4)*p.size
	left.X1, right.X0 = room.X0+room.Width()*p.between(0.17, 0.25), room.X1-room.Width()*p.between(0.17, 0.25)
	middle.X0, middle.X1 = left.X1+gap, right.X0-gap
	side := func(b page.Box) float64 {
		for range p.count(1, 3) {
			b.Top = pick(p, p.paragraph, p.paragraph, p.heading, p.callout)(b) + p.size
		}
		return b.Top
	}
	return max(side(left), p.smallTable(middle), side(right))
}

// graphPaper is a slide's list on a ruled ground.
func (p *pen) graphPaper(room page.Box) float64 {
	room.Bottom = p.list(page.Box{X0: room.X0 + 2*p.size, X1: room.X1, Top: p.heading(room) + p.size}) + p.size
	step := p.between(1, 4) * p.size
	for x := room.X0; x <= room.X1; x += step {
		p.rule(x, room.Top, x, room.Bottom)
	}
	for y := room.Top; y <= room.Bottom; y += step {
		p.rule(room.X0, y, room.X1, y)
	}
	return room.Bottom
}

// story sets so many blocks under each other.
func (p *pen) story(room page.Box, blocks int) float64 {
	for range blocks {
		var block func(page.Box) float64
		switch share := p.Float64(); {
		case share < 0.36:
			block = p.smallTable
		case share < 0.58:
			block = pick(p, p.paragraph, p.paragraph, p.paragraph, p.heading)
		case share < 0.77:
			block = pick(p, p.list, p.list, p.lists, p.lists, p.quiz, p.headings, p.contents, p.contents, p.index, p.listing, p.listing, p.declarations, p.declarations, p.session, p.equation, p.equation, p.matrices)
		default:
			block = pick(p, p.chart, p.chart, p.chart, p.flowChart, p.diagram, p.classes, p.cards, p.cards, p.cards, p.callout, p.callout, p.sidebar, p.gallery, p.picture)
		}
		room.Top = block(room) + p.between(0.5, 2.2)*p.size
	}
	return room.Top
}

// smallTable is set in type of its own, which may be smaller than the text's.
func (p *pen) smallTable(room page.Box) float64 {
	defer func(size, leading float64) { p.size, p.leading = size, leading }(p.size, p.leading)
	p.size *= pick(p, 1, 1, 0.9, 0.8, 0.7)
	p.leading = p.size * pick(p, 1.15, 1.2, 1.2, 1.35, 1.5)
	room.Bottom = p.titledTable(room)
	// A slide has a picture or a round box behind its table, or small ones in its cells. A book may call it a figure.
	switch p.IntN(25) {
	case 0:
		p.Drawings = append(p.Drawings, room)
	case 1:
		for y := room.Top; y < room.Bottom; y += 3 * p.size {
			p.Drawings = append(p.Drawings, page.Box{X0: room.X0, X1: room.X0 + p.size, Top: y, Bottom: y + p.size})
		}
	case 2:
		p.fill(room.Grow(p.size/2, p.size/3), 0.95)
	case 3:
		room.Top = room.Bottom + p.size
		return p.caption("Figure", room)
	}
	return room.Bottom
}

// entitle puts a row over the header, with a title that spans the table.
func (t *plan) entitle(title string, align float64) {
	for _, e := range t.entries {
		e.Row++
	}
	t.header++
	t.add(0, 0, 1, len(t.fields), title, align).bold = true
}

// squeeze narrows the columns of text until the table fits, or they can give no more.
func (s *setting) squeeze(room float64) {
	for tries := 0; tries < 5 && s.edges[len(s.edges)-1] > room; tries++ {
		for c := range s.fields {
			s.fields[c].widest = max(0.75*s.fields[c].widest, 5)
		}
		s.measure(room)
	}
}
