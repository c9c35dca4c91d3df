package main

import (
	"fmt"
	"strings"

	"github.com/crossfoot/crossfoot/page"
)

// Programs and their settings, as manuals print them.

// typewriter changes to type of fixed pitch, until the function that it gives is called.
func (p *pen) typewriter() (undo func()) {
	mono, pitched, typed := p.mono, p.pitched, p.typed
	p.mono, p.pitched, p.typed = true, true, true
	return func() { p.mono, p.pitched, p.typed = mono, pitched, typed }
}

// code sets some lines of a program, each after a prompt.
func (p *pen) code(room page.Box, prompt string, lines int) float64 {
	comments, depth := pick(p, 0, 0.5), 0
	for range lines {
		text := strings.Repeat("  ", depth) + pick(p, p.word()+" <- "+p.word()+"("+p.word()+", "+fmt.Sprint(p.IntN(99))+")", `\`+p.word()+"_"+p.word()+" { #1 }", "}", p.word()+" = "+p.word()+";", p.word()+"("+p.word()+")",
			strings.ToLower(p.words(p.count(1, 5), false)), p.word()+" -"+p.word()+" /"+p.word())
		if depth = max(depth+p.count(-1, 1), 0); p.chance(comments) {
			text = fmt.Sprintf("%-34s # %s", text, p.words(2, false))
		}
		p.put(prompt+text, room.X0, room.Top, p.plain(), 0)
		room.Top += p.leading
	}
	return room.Top
}

// listing is a program, whose lines may be numbered.
func (p *pen) listing(room page.Box) float64 {
	lines, first, small := pick(p, 2, 3, 5, 8, 25), p.count(1, 900), face{size: p.size * pick(p, 0.6, 0.7, 1)}
	if p.chance(0.3) {
		// A manual names what is defined in its margin.
		p.put(`\`+p.word(), room.X0, room.Top, p.plain(), 0)
		room.X0 += min(8*p.size, room.Width()/4)
	}
	for i := range lines * p.IntN(2) {
		number := fmt.Sprint(first + i)
		p.put(number, room.X0+2*p.size-p.width(number, small.size), room.Top+p.leading*float64(i)+0.8*(p.size-small.size), small, 0)
	}
	defer p.typewriter()()
	room.Bottom = p.code(room.Grow(-p.between(2.4, 3.5)*p.size, 0), "", lines)
	if p.chance(0.4) {
		p.outline()(room.Grow(0, p.size/3))
	}
	return room.Bottom
}

// session is a table that a program printed, between the commands that were typed.
func (p *pen) session(room page.Box) float64 {
	defer p.typewriter()()
	defer func(own []ruling) { p.rulings = own }(p.rulings)
	p.rulings, room.Top = []ruling{bare}, p.code(room, "> ", p.count(1, 3))
	room.Top = p.table(room).Bottom
	return p.code(room, "> ", p.IntN(4))
}

// declarations are the members of a type, or settings, with their parts and remarks lined up.
func (p *pen) declarations(room page.Box) float64 {
	if p.chance(0.8) {
		defer p.typewriter()()
	}
	kind, remark, remarks, numbered := p.IntN(3), pick(p, "# ", "// ", "/* ", "; ", "-- "), pick(p, 0, 0.5, 1), p.chance(0.15)
	if kind == 2 {
		remarks = max(remarks, 0.7)
	}
	top, names, values := room.Top, p.between(8, 14)*p.size, p.between(8, 12)*p.size
	line := func(parts ...string) {
		if numbered {
			p.put(fmt.Sprint(100+int((room.Top-top)/p.leading+0.5)), room.X0-3*p.size, room.Top, p.plain(), 0)
		}
		x := room.X0 + 2*p.size*truly(len(parts) > 1)
		for i, part := range parts {
			if x+p.width(part, p.size) < room.X1 {
				p.put(part, x, room.Top, p.plain(), 0)
			}
			x += max([]float64{names, values, 0}[i], p.width(part+" ", p.size))
		}
		room.Top += p.leading
	}
	for range pick(p, 1, 1, 2, 3) {
		name := p.word()
		line([]string{"struct " + name + " {", "<" + name + ">", ""}[kind])
		for range p.count(2, 8) {
			parts := [][]string{
				{pick(p, "int", "double", titleCase(p.word()), "const "+p.word()), p.word() + pick(p, ";", ";", "();", "[4];")},
				{p.word(), pick(p, p.word(), fmt.Sprint(p.IntN(99)), `"`+p.word()+`"`)},
				{p.word() + pick(p, ".", "_", " ") + p.word(), pick(p, "", "= "+fmt.Sprint(p.IntN(99)), p.word())},
			}[kind]
			if p.chance(remarks) {
				parts = append(parts, remark+strings.ToLower(p.words(p.count(1, 4), false)))
			}
			line(parts...)
		}
		line([]string{"};", "</" + name + ">", ""}[kind])
	}
	if p.chance(0.5) {
		p.outline()(page.Box{X0: room.X0 - p.size/2, X1: room.X1, Top: top - p.size/3, Bottom: room.Top})
	}
	return room.Top
}
