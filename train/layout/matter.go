package main

import (
	"fmt"
	"strings"

	"github.com/crossfoot/crossfoot/page"
)

// Each of these sets something that is no table at the top of a box, and gives the height at which it ends.

func (p *pen) text(text string, room page.Box, f face, align float64) float64 {
	y, justified := room.Top, !p.mono && align == 0 && p.chance(0.4)
	lines := p.wrap(text, room.Width(), f.size)
	// A long word or address that does not break leaves wide spaces in the line before it.
	if at := len(lines) - 2; justified && at >= 0 && p.chance(0.25) {
		lines[at] = p.wrap(lines[at], room.Width()*p.between(0.7, 0.9), f.size)[0]
	}
	for i, line := range lines {
		spare, stretch := room.Width()-p.width(line, f.size), 0.0
		if spaces := strings.Count(line, " "); justified && i+1 < len(lines) && spaces > 0 {
			stretch = spare / float64(spaces)
		}
		p.put(line, room.X0+align*spare, y, f, stretch)
		y += p.leading * f.size / p.size
	}
	return y
}

func (p *pen) paragraph(room page.Box) float64 {
	for range pick(p, 0, 0, 0, 0, 2, 5) {
		room.Top = p.text(p.sentences(1), room, p.plain(), 0)
	}
	text := p.sentences(p.count(1, 4))
	if p.chance(0.2) {
		text = strings.TrimSuffix(text, ".") + ":"
	}
	return p.text(text, room, p.plain(), 0)
}

func (p *pen) heading(room page.Box) float64 {
	f := face{size: p.size * pick(p, 1, 1, 1.2, 1.5), bold: p.chance(0.7)}
	if p.chance(0.3) {
		p.put(fmt.Sprintf("%d.%d", p.count(1, 9), p.count(1, 9)), room.X0, room.Top, f, 0)
		room.X0 += 3 * f.size
	}
	return p.text(p.words(p.count(1, 7), p.chance(0.5)), room, f, pick(p, 0, 0, 0.5))
}

func (p *pen) caption(kind string, room page.Box) float64 {
	text := fmt.Sprint(kind, " ", p.count(1, 30), pick(p, ". ", ": ", " ", "\n"), p.words(p.count(2, 16), false))
	return p.text(text, room, face{size: p.size * pick(p, 1, 1, 1.1, 0.9), bold: p.chance(0.5)}, pick(p, 0, 0.5))
}

func (p *pen) notes(room page.Box) float64 {
	f := face{size: p.size * pick(p, 1, 0.9, 0.8)}
	for i := range p.count(1, 3) {
		mark := pick(p, "Source:", "Note:", "*", fmt.Sprintf("(%d)", i+1), fmt.Sprint(i+1), "")
		p.put(mark, room.X0, room.Top, f, 0)
		indented := room
		indented.X0 += p.width(mark, f.size) + pick(p, 0.3, 0.3, 1.5)*f.size*truly(mark != "")
		room.Top = p.text(p.words(p.count(2, 22), false)+".", indented, f, 0)
	}
	return room.Top
}

// letterhead is an address, labelled values, or both side by side.
func (p *pen) letterhead(room page.Box) float64 {
	kind, x, apart := p.IntN(3), room.X0+room.Width()*p.between(0.5, 0.6), pick(p, 0, 0, 7.0)*p.size
	flush := p.chance(0.4)
	labelled := func(x, y float64) {
		label := p.words(1, true) + ":"
		if whole := label + " " + pick(p, p.number(7, 0, "", ""), "12/03/2024"); flush && x > room.X0 {
			p.put(whole, room.X1-p.width(whole, p.size), y, p.plain(), 0)
			return
		}
		p.put(label, x, y, p.plain(), 0)
		p.put(pick(p, p.words(2, true), p.number(6, 0, "", ""), "12/03/2024"), x+max(apart, p.width(label+" ", p.size)), y, p.plain(), 0)
	}
	for range pick(p, 1, 2, 2, 3, 4) {
		if kind == 0 {
			labelled(room.X0, room.Top)
		} else {
			p.put(pick(p, "", fmt.Sprint(p.IntN(99), " "))+p.words(p.count(1, 3), true), room.X0, room.Top, p.plain(), 0)
		}
		if kind == 2 && p.chance(0.5) {
			p.put(p.words(2, true), x, room.Top, p.plain(), 0)
		} else if p.chance(0.9) {
			labelled(x, room.Top)
		}
		room.Top += p.leading
	}
	return room.Top
}

func (p *pen) equation(room page.Box) float64 {
	for range p.count(1, 3) {
		x, y := room.X0+room.Width()*p.between(0.1, 0.3), room.Top+0.7*p.size
		for i := range p.count(2, 5) {
			term := func() string {
				return pick(p, "x", "dt", "∂L", "2a", "n", "1", "f(x)", "12.5", "∑", p.word(), fmt.Sprint(p.IntN(99), " ", p.word()))
			}
			over, under, f := term(), term(), face{size: p.size, italic: p.chance(0.7)}
			width := max(p.width(over, p.size), p.width(under, p.size))
			if p.chance(0.5) {
				p.put(over, x, y-0.7*p.size, f, 0)
				p.put(under, x, y+0.7*p.size, f, 0)
				p.rule(x, y+p.size/2, x+width, y+p.size/2)
			} else {
				p.put(over, x, y, f, 0)
			}
			x += width + p.between(0.2, 0.9)*p.size
			p.put(map[bool]string{true: "=", false: pick(p, "+", "−", "×", "")}[i == 0], x, y, p.plain(), 0)
			x += p.between(1, 1.6) * p.size
		}
		p.put(pick(p, "", fmt.Sprintf("(%d)", p.count(1, 20))), room.X1-2*p.size, y, p.plain(), 0)
		room.Top += p.between(2.6, 3.4) * p.size
	}
	return room.Top
}

// runningHead is a line with a phrase at either end, as heads and feet have.
func (p *pen) runningHead(room page.Box) float64 {
	f := face{size: p.size * pick(p, 1, 0.85)}
	right := pick(p, fmt.Sprint(p.count(1, 300)), fmt.Sprint("Page ", p.count(1, 9)), "Page 2 of 7", p.words(2, true), "")
	p.put(pick(p, p.words(p.count(1, 4), true), "", "03/11/2020 10:41"), room.X0, room.Top, f, 0)
	p.put(right, room.X1-p.width(right, f.size), room.Top, f, 0)
	if p.chance(0.3) {
		y := room.Top + p.size*(1.3-1.6*truly(room.Top > 5*p.size))
		p.rule(room.X0, y, room.X1, y)
	}
	return room.Top + 1.5*p.size
}

// matrices is an equation of several, each between tall brackets.
func (p *pen) matrices(room page.Box) float64 {
	rows, x, f := p.count(2, 4), room.X0+room.Width()*p.between(0, 0.2), face{size: p.size, italic: true}
	middle := room.Top + p.leading*float64(rows-1)/2
	for n := 0; n == 0 || x < room.X1-16*p.size && p.chance(0.7); n++ {
		p.put(pick(p, "A =", "=", "+", ""), x, middle, f, 0)
		p.put("[", x+2*p.size, middle-p.size*float64(rows%2), f, 0)
		x += 3 * p.size
		for range p.count(1, 3) {
			for row := range rows {
				p.put(pick(p, "0", "1", "I", "X′", "a", "−b", "1/2", "Λ"), x, room.Top+p.leading*float64(row), f, 0)
			}
			x += p.between(1.8, 3) * p.size
		}
		p.put("]", x-p.size/2, middle-p.size*float64(rows%2), f, 0)
		x += p.size
	}
	return room.Top + p.leading*float64(rows)
}
