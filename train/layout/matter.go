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

func (p *pen) list(room page.Box) float64 {
	mark, most, gap, indent := pick(p, "%d.", "%d.", "(%d)", "[%d]", "%d", "•", "-", "1.%d"), pick(p, 3, 8, 25), pick(p, 0, 0, 0.5)*p.size, p.between(2.2, 4)*p.size
	for i := range p.count(2, 8) {
		p.put(strings.ReplaceAll(mark, "%d", fmt.Sprint(i+1)), room.X0, room.Top, p.plain(), 0)
		item := room
		item.X0 += indent
		room.Top = p.text(p.words(p.count(2, most), false)+pick(p, "", "."), item, p.plain(), 0) + gap
	}
	return room.Top
}

func (p *pen) contents(room page.Box) float64 {
	room.Top = p.text(pick(p, "Contents", "Table of Contents", p.words(2, true)), room, face{size: 1.4 * p.size, bold: true}, pick(p, 0, 0.5)) + p.size
	folio, numbered, leaders, gap := 1, pick(p, "", "%d.", "2.%d", "%d", "Chapter %d"), p.chance(0.5), pick(p, 0, 0.4, 1)*p.size
	for i := range p.count(5, 16) {
		x := room.X0 + p.size*truly(p.chance(0.3) && numbered == "")
		if numbered != "" {
			p.put(fmt.Sprintf(numbered, i+1), x, room.Top, p.plain(), 0)
			x += p.width(numbered, p.size) + p.size
		}
		title, number := p.wrap(p.words(p.count(1, 8), false), room.X1-x-4*p.size, p.size)[0], fmt.Sprint(folio)
		if dots := int((room.X1 - x - p.width(title+" 000", p.size)) / p.width(".", p.size)); leaders {
			title += " " + strings.Repeat(".", max(dots-1, 0))
		}
		p.put(title, x, room.Top, p.plain(), 0)
		p.put(number, room.X1-p.width(number, p.size), room.Top, p.plain(), 0)
		room.Top, folio = room.Top+p.leading+gap, folio+p.IntN(12)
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
			term := func() string { return pick(p, "x", "dt", "∂L", "2a", "n", "1", "f(x)", "12.5", "∑", p.word()) }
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
		room.Top += 2.8 * p.size
	}
	return room.Top
}

// chart is bars or curves with their scales, labels and legend.
func (p *pen) chart(room page.Box) float64 {
	over := p.chance(0.5)
	if over {
		room.Top = p.caption(pick(p, "Figure", "Chart"), room) + p.size
	}
	f := face{size: p.size * p.between(0.7, 1)}
	plot := page.Box{X0: room.X0 + 4*p.size, Top: room.Top + p.size, X1: room.X0 + room.Width()*p.between(0.7, 0.92), Bottom: room.Top + p.between(6, 18)*p.size}
	if p.chance(0.25) {
		p.lyingBars(plot, f)
	} else {
		p.standingBars(plot, f)
	}
	y, x := plot.Bottom+p.between(2.5, 4)*p.size, plot.X0
	for range p.IntN(5) {
		name := p.words(p.count(1, 2), false)
		p.Fills = append(p.Fills, page.Fill{Box: page.Box{X0: x, Top: y, X1: x + 0.6*f.size, Bottom: y + 0.6*f.size}, Grey: p.between(0.1, 0.8)})
		p.put(name, x+f.size, y, f, 0)
		if x += p.width(name, f.size) + 2.5*f.size; x > plot.X1-6*p.size {
			x, y = plot.X0, y+1.3*f.size
		}
	}
	if room.Top = y + 2*p.size; !over && p.chance(0.7) {
		return p.caption(pick(p, "Figure", "Fig."), room)
	}
	return room.Top
}

func (p *pen) standingBars(plot page.Box, f face) {
	steps, step, lines, twoScales, unit := p.count(3, 8), pick(p, 1, 2, 5, 10, 20, 50, 500), p.chance(0.6), p.chance(0.2), pick(p, "", "", "%")
	tick, drawn := pick(p, "", "", "", " -"), p.chance(0.8)
	for i := range steps + 1 {
		y, label := plot.Bottom-plot.Height()*float64(i)/float64(steps), fmt.Sprint(i*step, unit, tick)
		p.put(label, plot.X0-p.width(label, f.size)-f.size/2, y-f.size/2, f, 0)
		if drawn && (lines || i == 0) {
			p.rule(plot.X0, y, plot.X1, y)
		}
		if twoScales || !drawn && steps%2 == 0 {
			p.put(fmt.Sprint(steps*5*i), plot.X1+f.size/2, y-f.size/2, f, 0)
		}
	}
	if !drawn && p.chance(0.4) {
		return
	}
	n, bars, values, years, upright, stacked := p.count(3, 9), p.chance(0.65), p.chance(0.6), p.chance(0.4), p.chance(0.25), p.count(1, 3)
	width := plot.Width() / float64(n)
	for i := range n {
		x, label := plot.X0+width*float64(i), p.words(p.count(1, 3), true)
		if years {
			label = fmt.Sprint(2001 + i)
		}
		p.text(label, page.Box{X0: x + f.size/2, X1: x + width - f.size/2, Top: plot.Bottom + f.size/2}, f, 0.5)
		if upright {
			p.rule(x, plot.Top, x, plot.Bottom)
		}
		for k, foot := 0, plot.Bottom; k < stacked; k++ {
			top := foot - plot.Height()*p.between(0.2, 0.95)/float64(stacked)
			if bars && drawn {
				p.Fills = append(p.Fills, page.Fill{Box: page.Box{X0: x + width/4, Top: top, X1: x + width*3/4, Bottom: foot}, Grey: 0.2 + 0.2*float64(k)})
			}
			if foot = top; values {
				p.put(p.number(2, 0, "", "")+unit, x+width/2-f.size/2, top-f.size*truly(stacked == 1), f, 0)
			}
		}
	}
	if !bars && drawn {
		p.Drawings = append(p.Drawings, plot.Grow(-p.size, -p.size))
	}
}

func (p *pen) lyingBars(plot page.Box, f face) {
	x, parts := plot.X0+plot.Width()/3, p.count(1, 3)
	for y := plot.Top; y < plot.Bottom; y += 2 * p.size {
		label := p.wrap(p.words(p.count(1, 3), false), x-plot.X0, f.size)[0]
		p.put(label, x-f.size-p.width(label, f.size), y, f, 0)
		for k, from := 0, x; k < parts; k++ {
			to := from + (plot.X1-x)*p.between(0.2, 0.9)/float64(parts)
			p.Fills = append(p.Fills, page.Fill{Box: page.Box{X0: from, Top: y, X1: to, Bottom: y + 1.2*p.size}, Grey: 0.2 + 0.2*float64(k)})
			p.put(p.number(2, 0, "", "")+"%", to+f.size*(0.4-3*truly(parts > 1)), y, f, 0)
			from = to
		}
	}
}

// diagram is short labels, in boxes or on a picture.
func (p *pen) diagram(room page.Box) float64 {
	room.Bottom = room.Top + p.between(6, 14)*p.size
	boxed, across := p.chance(0.5), p.count(2, 4)
	width := room.Width() / float64(across)
	for y := room.Top; y < room.Bottom-2*p.size; y += p.between(4.5, 6) * p.size {
		for i := range across {
			box := page.Box{X0: room.X0 + width*float64(i), Top: y + pick(p, 0, 0, p.between(-1, 1))*p.size}
			if box.X1 = box.X0 + width*0.7; p.chance(0.3) {
				continue
			}
			box.Bottom = p.text(p.words(p.count(1, 4), false), box, p.plain(), 0.5)
			if box = box.Grow(p.size/3, p.size/3); boxed {
				p.frame(box)
			}
			p.Drawings = append(p.Drawings, page.Box{X0: box.X1, Top: box.Top, X1: box.X1 + width/4, Bottom: box.Bottom})
		}
	}
	if room.Top = room.Bottom + 2*p.size; p.chance(0.6) {
		return p.caption("Figure", room)
	}
	return room.Top
}

// photograph is a picture whose specks and edges were read as words and rules.
func (p *pen) photograph(room page.Box) float64 {
	rows, cols, step, ruled := p.count(2, 5), p.count(2, 5), p.between(1.3, 3)*p.size, p.chance(0.5)
	width := min(room.Width()/float64(cols), p.between(4, 9)*p.size)
	for at := range rows * cols {
		cell := page.Box{X0: room.X0 + width*float64(at%cols), Top: room.Top + step*float64(at/cols)}
		if cell.X1, cell.Bottom = cell.X0+width, cell.Top+step; ruled {
			p.frame(cell)
		}
		from := len(p.Words)
		if at < cols && rows%2 == 0 {
			p.put(p.words(1, true), cell.X0+p.size/2, cell.Top+p.size/5, p.plain(), 0)
			continue
		}
		p.put(pick(p, "", "e", "r4", "7", "ai", "%", "12", "~s", "$8", "ee"), cell.X0+p.between(0.3, 2)*p.size, cell.Top+p.size/5, p.plain(), 0)
		for i := range p.Words[from:] {
			p.Words[from+i].Scanned, p.Words[from+i].Doubts = true, []page.Doubt{page.DamagedPrint}
		}
	}
	room.X1, room.Bottom = room.X0+width*float64(cols)*p.between(0.5, 1.2), room.Top+step*(float64(rows)+p.between(0, 2))
	p.Drawings = append(p.Drawings, room)
	return room.Bottom
}

func (p *pen) frame(b page.Box) {
	p.rule(b.X0, b.Top, b.X1, b.Top)
	p.rule(b.X0, b.Bottom, b.X1, b.Bottom)
	p.rule(b.X0, b.Top, b.X0, b.Bottom)
	p.rule(b.X1, b.Top, b.X1, b.Bottom)
}

// runningHead is a line with a phrase at either end, as heads and feet have.
func (p *pen) runningHead(room page.Box) float64 {
	f := face{size: p.size * pick(p, 1, 0.85)}
	right := pick(p, fmt.Sprint(p.count(1, 300)), fmt.Sprint("Page ", p.count(1, 9)), "Page 2 of 7", p.words(2, true), "")
	p.put(pick(p, p.words(p.count(1, 4), true), "", "03/11/2020 10:41"), room.X0, room.Top, f, 0)
	p.put(right, room.X1-p.width(right, f.size), room.Top, f, 0)
	if p.chance(0.3) {
		p.rule(room.X0, room.Top+1.3*p.size, room.X1, room.Top+1.3*p.size)
	}
	return room.Top + 1.5*p.size
}
