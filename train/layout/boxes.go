package main

import (
	"fmt"
	"slices"

	"github.com/crossfoot/crossfoot/page"
)

// Matter that is set in boxes or side by side, and is no table.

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

func (p *pen) fill(b page.Box, grey float64) {
	p.Fills = append(p.Fills, page.Fill{Box: b, Grey: grey})
}

// outline picks one way to mark boxes out: a frame, a shade, both, round corners, a rule on top, or none.
func (p *pen) outline() func(page.Box) {
	shade := func(b page.Box) { p.fill(b, 0.9) }
	return pick(p, p.frame, p.frame, shade, shade,
		func(b page.Box) { p.frame(b); shade(b) },
		func(b page.Box) { p.Drawings = append(p.Drawings, b) },
		func(b page.Box) { p.rule(b.X0, b.Top, b.X1, b.Top) },
		// Some producers shade each line by itself.
		func(b page.Box) {
			for y := b.Top; y < b.Bottom; y += p.leading {
				shade(page.Box{X0: b.X0, X1: b.X1, Top: y, Bottom: min(y+p.leading, b.Bottom)})
			}
		},
		func(page.Box) {})
}

// strips parts a box into equal columns.
func strips(room page.Box, n int, gap float64) []page.Box {
	boxes, step := make([]page.Box, n), (room.Width()+gap)/float64(n)
	for i := range boxes {
		boxes[i] = room
		boxes[i].X0, boxes[i].X1 = room.X0+step*float64(i), room.X0+step*float64(i+1)-gap
	}
	return boxes
}

// flowChart is a grid of boxes with lines between them.
func (p *pen) flowChart(room page.Box) float64 {
	gap, height, arrows, shaded := p.between(1, 4)*p.size, 2*p.leading+p.between(0.5, 2)*p.size, p.chance(0.5), p.chance(0.5)
	boxes, rows, y := strips(room.Grow(-p.size, 0), p.count(2, 4), gap), p.count(1, 4), room.Top+p.size
	for row := range rows {
		for i, b := range boxes {
			if b.Top, b.Bottom = y, y+height; p.chance(0.15) {
				continue
			}
			if p.frame(b); shaded {
				p.fill(b, 0.9)
			}
			p.text(p.words(p.count(1, 2), false)+pick(p, "", " "+p.word(), "\n"+p.word()), b.Grow(-p.size/3, -p.size/2), p.plain(), 0.5)
			if i+1 < len(boxes) && p.chance(0.8) {
				if p.rule(b.X1, b.MidY(), b.X1+gap, b.MidY()); arrows {
					p.Drawings = append(p.Drawings, page.Box{X0: b.X1 + gap, X1: b.X1 + gap, Top: b.MidY(), Bottom: b.MidY()}.Grow(p.size/3, p.size/3))
				}
			}
			if row+1 < rows && p.chance(0.5) {
				p.rule(b.MidX(), b.Bottom, b.MidX(), b.Bottom+gap)
			}
		}
		y += height + gap
	}
	return p.plate(room, y)
}

// classes are boxes of several compartments, each with a name over its members, and the lines that join them.
func (p *pen) classes(room page.Box) float64 {
	boxes, mark, shaded, bottom := strips(room.Grow(-p.size, 0), p.count(2, 3), p.between(2, 5)*p.size), pick(p, "+", "-", "•", ""), p.chance(0.5), room.Top
	for range p.count(1, 3) {
		top := bottom + p.between(1.5, 3)*p.size
		for i, b := range boxes {
			if b.Top = top + pick(p, 0, p.between(0, 4))*p.size; p.chance(0.2) {
				continue
			}
			y := p.text(pick(p, "", "«"+p.word()+"»\n")+p.words(1, true), b.Grow(-p.size/3, -p.size/3), face{size: p.size, bold: shaded}, 0.5)
			for range p.count(1, 2) {
				p.rule(b.X0, y, b.X1, y)
				y += p.size / 3
				for range p.count(1, 4) {
					y = p.hang(mark, p.word()+pick(p, ": "+p.word(), "()", " = "+fmt.Sprint(p.IntN(9))), page.Box{X0: b.X0 + p.size/3, X1: b.X1, Top: y}, 1.5*p.size*truly(mark != ""), p.plain())
				}
			}
			b.Bottom, bottom = y, max(bottom, y)
			if p.frame(b); shaded {
				p.fill(b, 0.9)
			}
			if i+1 < len(boxes) && p.chance(0.6) {
				p.rule(b.X1, b.MidY(), boxes[i+1].X0, b.MidY())
				p.put(pick(p, "", "1", "0..*"), b.X1+p.size/4, b.MidY()-1.2*p.size, p.plain(), 0)
			}
			if p.chance(0.5) {
				p.rule(b.MidX(), b.Bottom, b.MidX(), b.Bottom+3*p.size)
			}
		}
	}
	return p.plate(room, bottom+p.size)
}

// plate may put a frame or a ground round a picture that ends at a height, and a caption under it.
func (p *pen) plate(room page.Box, bottom float64) float64 {
	if room.Bottom = bottom; p.chance(0.4) {
		p.outline()(room)
	}
	if room.Top = bottom + p.size/2; p.chance(0.5) {
		return p.caption(pick(p, "Figure", "Fig.", "Chart"), room)
	}
	return bottom
}

// cards are a heading and some text each, side by side, as slides have them, or the authors of a paper.
func (p *pen) cards(room page.Box) float64 {
	boxes, outline, align := strips(room, p.count(2, max(2, min(4, int(room.Width()/p.size/8)))), p.between(0.8, 3)*p.size), p.outline(), pick(p, 0, 0.5)
	head, number, authors := face{size: p.size * pick(p, 1, 1, 1.2, 1.5), bold: p.chance(0.8)}, p.chance(0.35), p.chance(0.2)
	for range pick(p, 1, 1, 1, 2) {
		bottom := room.Top
		for _, b := range boxes {
			b = b.Grow(-p.size/2, 0)
			if b.Top = room.Top + p.size/2; number && !authors {
				b.Top = p.text(fmt.Sprint(p.count(1, 99), "%"), b, face{size: 2.2 * p.size}, align)
			}
			b.Top = p.text(p.words(p.count(1, 3), authors), b, head, max(align, truly(authors)/2))
			if authors {
				b.Top = p.text(p.words(p.count(2, 4), true)+pick(p, "", "\n"+p.words(2, true), "\n"+p.word()+"@example.org"), b, p.plain(), 0.5)
			} else {
				b.Top = p.text(p.words(p.count(4, 22), false), b.Grow(0, -head.size*0.7), p.plain(), align)
			}
			bottom = max(bottom, b.Top+p.size/2)
		}
		for _, b := range boxes {
			if b.Top, b.Bottom = room.Top, bottom; !authors {
				outline(b)
			}
		}
		room.Top = bottom + p.size
	}
	return room.Top
}

// gallery is pictures side by side, each over its name.
func (p *pen) gallery(room page.Box) float64 {
	boxes, height, most := strips(room, p.count(2, 4), p.size), p.between(4, 12)*p.size, pick(p, 2, 12)
	for range p.count(1, 2) {
		top := room.Top
		for i, b := range boxes {
			b.Top, b.Bottom = top, top+height
			p.Drawings, b.Top = append(p.Drawings, b), b.Bottom+p.size/2
			name := []string{fmt.Sprintf("(%c) ", 'a'+i), fmt.Sprintf("Figure %d. ", i+1), ""}[int(height)%3] + p.words(p.count(1, most), false)
			room.Top = max(room.Top, p.text(name, b, p.plain(), float64(len(boxes)%2)/2)+p.size)
		}
	}
	return room.Top
}

// callout is text or a list in a box, under a title.
func (p *pen) callout(room page.Box) float64 {
	inner, title := room.Grow(-p.size/2, -p.size/2), room
	if p.chance(0.8) {
		title.Bottom = p.text(p.words(p.count(1, 4), false), inner, face{size: p.size, bold: true}, pick(p, 0, 0, 0.5)) + p.size/3
		pick(p, p.frame, func(b page.Box) { p.fill(b, 0.3) }, func(page.Box) {})(title)
		inner.Top = title.Bottom + p.between(0.3, 1.5)*p.size
	}
	room.Bottom = pick(p, p.paragraph, p.list, p.list, p.lists)(inner) + p.size/2
	p.outline()(room)
	return room.Bottom
}

// sidebar is text beside a note, a picture's caption or a heading in the margin.
func (p *pen) sidebar(room page.Box) float64 {
	side, main, share, gap := room, room, p.between(0.2, 0.45), p.between(1, 3)*p.size
	if p.chance(0.5) {
		side.X1, main.X0 = room.X0+share*room.Width(), room.X0+share*room.Width()+gap
	} else {
		side.X0, main.X1 = room.X1-share*room.Width(), room.X1-share*room.Width()-gap
	}
	outline, f, most := p.outline(), face{size: p.size * pick(p, 1, 0.8, 1.2), bold: p.chance(0.2)}, pick(p, 3, 30, 30)
	for range pick(p, 1, 1, 2, 3) {
		side.Bottom = p.text(p.words(p.count(most/3, most), false), side.Grow(-p.size/2, -pick(p, 0, p.size/2)), f, 0)
		outline(side)
		side.Top = max(side.Bottom, p.text(p.sentences(p.count(2, 5)), main, p.plain(), 0)) + p.size
		main.Top = side.Top
	}
	return side.Top
}

// screenshot is the buttons, fields and menus of a program.
func (p *pen) screenshot(room page.Box) float64 {
	boxes, rows, step := strips(room, p.count(2, 6), p.size), p.count(3, 9), p.between(1.5, 3)*p.size
	for at := range rows * len(boxes) {
		b, text := boxes[at%len(boxes)], p.words(p.count(1, 2), false)
		b.X0, b.Top = b.X0+pick(p, 0, p.between(0, 3))*p.size, room.Top+step*float64(at/len(boxes))+pick(p, 0, p.between(0, 0.6))*p.size
		if b.Bottom = b.Top + 1.4*p.size; p.chance(0.5) {
			p.put(pick(p, text, text, fmt.Sprint(p.IntN(999)), ">", "e"), b.X0+p.size/4, b.Top+p.size/5, p.plain(), 0)
		}
		if p.chance(0.3) {
			pick(p, p.frame, func(b page.Box) { p.fill(b, 0.8) })(b)
		}
	}
	return p.plate(room, room.Top+step*float64(rows))
}

// picture is a table or something else that a born-digital page holds as an image, so that its words are read as a scan's.
func (p *pen) picture(room page.Box) float64 {
	words, drawings := len(p.Words), len(p.Drawings)
	bottom, wear := pick(p, p.titledTable, p.titledTable, p.chart, p.screenshot, p.screenshot, p.flowChart)(room), pick(p, 0.1, 0.3, 1)
	for i := words; i < len(p.Words) && !p.scanned && !p.han; i++ {
		p.misread(&p.Words[i], wear, 0)
	}
	p.Drawings = slices.Delete(p.Drawings, drawings, p.count(drawings, len(p.Drawings)))
	return bottom
}
