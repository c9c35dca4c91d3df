package main

import (
	"fmt"
	"math/rand/v2"

	"github.com/crossfoot/crossfoot/page"
)

// madeLesson makes a page of tables among other matter. Each is a publication of its own.
func madeLesson(seed uint64, number int) *lesson {
	l := &lesson{publication: fmt.Sprint("made ", number), made: true}
	p := &pen{lesson: l, Rand: rand.New(rand.NewPCG(seed, uint64(number)))}
	p.rulings = []ruling{bare, bare, underHead, book, book, book, levels, grid, grid, grid, grid, uprights, uprights, striped, pick(p, struts, levels)}
	p.size, p.narrow, p.space = p.between(7, 11), p.between(0.88, 1.1), p.between(0.22, 0.34)
	p.leading = p.size * pick(p, 1.05, 1.15, 1.2, 1.2, 1.2, 1.3, 1.3, 1.5, 1.9)
	p.mono, p.spaces, p.runs = p.chance(0.3), p.chance(0.5), p.chance(0.7)
	p.han, p.capitals = !p.mono && p.chance(0.08), p.chance(0.1)
	if p.typed, p.pitched = p.mono && p.chance(0.7), p.mono && p.chance(0.5); p.typed {
		p.leading = p.size * pick(p, 1.1, 1.2, 1.2, 1.5, 1.5)
	}
	p.scanned = !p.han && p.chance(0.45)
	l.Width = p.size * pick(p, 48.0, 55, 60, 60, 70, 90, pick(p, 90.0, 130, 180))
	room := page.Box{X0: 5 * p.size, X1: l.Width - 5*p.size, Top: 4 * p.size}
	if p.chance(0.5) {
		room.Top = p.runningHead(room) + p.between(0.3, 3)*p.size
	}
	left, right := room, room
	left.X1, right.X0 = room.MidX()-p.size, room.MidX()+p.between(0, 2)*p.size
	switch p.IntN(19) {
	case 8:
		room.Top = p.receipt(room)
	case 9:
		room.Top = p.crowd(room)
	case 0, 1:
		room.Top = max(p.flow(left, 3), p.flow(right, 3))
	case 2:
		room.Top = max(p.titledTable(left), p.titledTable(right))
	case 3:
		room.Top = p.twins(room)
	case 4:
		room.Top = p.sequel(room)
	case 5, 6, 7:
		room.Top = p.flow(room, 1)
	default:
		room.Top = p.flow(room, p.count(1, 4))
	}
	if room.Top += pick(p, 1.0, 2, 4, 20) * p.size; p.chance(0.5) {
		room.Top = p.runningHead(room)
	}
	l.Height = max(room.Top+4*p.size, l.Width*pick(p, 0.3, 0.7, 1.3, 1.4))
	if p.chance(0.05) {
		p.writeByLine(0)
	}
	if p.scanned {
		p.scan(pick(p, 0.02, 0.1, 0.3, 0.6, 1))
	}
	return l
}

// twins sets like tables side by side or under each other, with little between them.
func (p *pen) twins(room page.Box) float64 {
	own, seed, n, beside, gap := p.Rand, p.Uint64(), p.count(2, 3), p.chance(0.5), p.between(1.5, 5)*p.size
	defer func() { p.Rand = own }()
	bottom, width := room.Top, room.Width()
	if beside {
		width = (width+gap)/float64(n) - gap
	}
	left, bands, bare := room.X0, p.count(1, 3), p.chance(0.4)
	for i := range n * pick(p, 1, 1, bands) {
		p.Rand, room.X1 = rand.New(rand.NewPCG(seed, 0)), room.X0+width
		if bare {
			bottom = p.table(room).Bottom
		} else {
			bottom = p.titledTable(room)
		}
		if room.X0 += width + gap; !beside || (i+1)%n == 0 {
			room.X0, room.Top = left, bottom+gap/2+p.size*truly(bare)/2
		}
	}
	return bottom
}

// crowd sets tables of one width close under each other, as statements and invoices do.
func (p *pen) crowd(room page.Box) float64 {
	p.rulings, p.wide = []ruling{pick(p, bare, underHead, book, levels, levels, striped)}, true
	for range p.count(2, 3) {
		if p.chance(0.5) {
			room.Top = p.text(p.words(p.count(1, 3), true), room, face{size: p.size, bold: true}, 0) + p.between(0, 0.8)*p.size
		}
		room.Top = p.table(room).Bottom + p.between(0.5, 1.8)*p.size
	}
	return room.Top
}

// sequel sets two tables with the same columns, and a sentence between them.
func (p *pen) sequel(room page.Box) float64 {
	own, seed, gap, sentence := p.Rand, p.Uint64(), p.between(0.6, 1.8)*p.size, p.words(p.count(6, 14), false)+pick(p, ":", ".")
	defer func() { p.Rand, p.headless = own, false }()
	p.Rand = rand.New(rand.NewPCG(seed, 0))
	first := p.table(room)
	p.Rand = own
	room.Top = p.text(sentence, page.Box{X0: first.X0, X1: room.X1, Top: first.Bottom + gap}, p.plain(), 0) + gap
	p.headless, p.Rand = p.chance(0.5), rand.New(rand.NewPCG(seed, 0))
	return p.table(room).Bottom
}

// flow sets so many blocks under each other.
func (p *pen) flow(room page.Box, blocks int) float64 {
	for range blocks {
		block := pick(p, p.paragraph, p.paragraph, p.paragraph, p.heading, p.list, p.letterhead, p.letterhead, p.equation, p.chart, p.diagram, p.contents)
		if p.scanned && p.chance(0.12) {
			block = p.photograph
		}
		if p.chance(0.5) {
			block = p.titledTable
		}
		room.Top = block(room) + p.between(0.7, 2.5)*p.size
	}
	return room.Top
}

func (p *pen) titledTable(room page.Box) float64 {
	near := func() float64 { return p.between(0.1, 1.3) * p.size }
	switch p.IntN(8) {
	case 0, 1:
		room.Top = p.caption("Table", room) + near()
	case 2:
		room.Top = p.heading(room) + near()
	case 3:
		room.Top = pick(p, p.paragraph, p.letterhead)(room) + near() + p.size/2
	case 4:
		room.X1 = room.X0 + max(room.Width()*p.between(0.5, 1), min(room.Width(), 24*p.size))
		room.Top = p.letterhead(room) + p.between(1, 3)*p.size
	}
	if p.chance(0.1) {
		room.Top = p.text(pick(p, "(in thousands)", "(In millions of dollars)", p.words(1, false)+": "+p.word()), room, p.plain(), pick(p, 0, 0.5, 1)) + near()/2
	}
	box := p.table(room)
	room.X0, room.Top = pick(p, room.X0, box.X0), box.Bottom
	switch p.IntN(10) {
	case 0, 1, 2:
		room.Top += near()
		return p.notes(room)
	case 3:
		room.Top += near()
		return p.caption("Table", room)
	}
	return room.Top
}
