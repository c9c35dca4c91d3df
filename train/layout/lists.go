package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/page"
)

// Lines that hang from a mark or lead to a number, and are no table.

// hang sets a text beside its mark.
func (p *pen) hang(mark, text string, room page.Box, indent float64, f face) float64 {
	p.put(mark, room.X0, room.Top, f, 0)
	room.X0 += max(indent, p.width(mark+" ", f.size))
	return p.text(text, room, f, 0)
}

// marks picks a way to number or mark the items of a list.
func (p *pen) marks() func(int) string {
	first := pick(p, 1, 1, p.count(1, 90))
	return pick(p,
		func(i int) string { return fmt.Sprintf("%d.", first+i) },
		func(i int) string { return fmt.Sprintf([]string{"(%d)", "[%d]", "%d", "1.%d"}[p.tables%4], first+i) },
		func(i int) string { return fmt.Sprintf([]string{"%d", "[%d]", "%d)"}[first%3], first+i) },
		func(i int) string { return fmt.Sprintf([]string{"%c.", "%c)", "(%c)"}[first%3], 'a'+i) },
		func(i int) string { return []string{"I.", "II.", "III.", "IV.", "V.", "VI.", "VII.", "VIII."}[i%8] },
		func(int) string { return []string{"•", "▶", "-", "o"}[first%4] },
		func(int) string { return []string{"–", "\ufffd", "→", "✓", "*"}[(first+p.tables+int(p.size))%5] },
		func(int) string { return "•" })
}

func (p *pen) list(room page.Box) float64 {
	mark, inner, nested, f := p.marks(), p.marks(), pick(p, 0, 0, 0.3), face{size: p.size * pick(p, 1, 1, 1, 0.8)}
	most, gap, indent, cited := pick(p, 3, 8, 25), pick(p, 0, 0, 0.5, 1)*p.size, p.between(1.2, 4)*p.size, p.chance(0.2)
	for i := range p.count(2, 8) {
		text := p.words(p.count(2, most), false) + pick(p, "", ".")
		if cited {
			text = fmt.Sprintf("%s (%d). %s, %d, %d-%d.", p.words(2, true), p.count(1950, 2024), text, p.IntN(60), p.IntN(99), p.count(100, 300))
		}
		room.Top = p.hang(mark(i), text, room, indent, f) + gap
		for n := 0; p.chance(nested) || n == 1; n++ {
			room.Top = p.hang(inner(n), p.words(p.count(2, most), false), page.Box{X0: room.X0 + indent, X1: room.X1, Top: room.Top}, 2*p.size, f)
		}
	}
	return room.Top
}

// lists are two side by side.
func (p *pen) lists(room page.Box) float64 {
	if halves := strips(room, 2, p.size); halves[0].Width() > 15*p.size {
		return max(p.list(halves[0]), p.list(halves[1]))
	}
	return p.list(room)
}

// quiz is questions, each with its answers in two columns or a line to write on.
func (p *pen) quiz(room page.Box) float64 {
	for i := range p.count(1, 3) {
		room.Top = p.hang(fmt.Sprint(i+1, "."), p.words(p.count(4, 14), false)+"?", room, 0, p.plain()) + p.size/2
		if p.chance(0.3) {
			room.Top += p.leading
			p.rule(room.X0, room.Top, room.X1, room.Top)
		}
		for n := range pick(p, 0, 4, 4) {
			p.put(fmt.Sprintf("%c) %s", 'a'+n, p.words(p.count(1, 2), false)), room.X0+2*p.size+room.Width()/2*float64(n%2), room.Top, p.plain(), 0)
			room.Top += p.leading * float64(n%2)
		}
		room.Top += p.size
	}
	return room.Top
}

// headings are numbered, with little or no text between them.
func (p *pen) headings(room page.Box) float64 {
	number, gap := fmt.Sprint(p.count(1, 12)), p.between(0.5, 1.5)*p.size
	for i := range p.count(2, 5) {
		f := face{size: p.size * max(1, 1.4-0.2*float64(strings.Count(number, "."))), bold: true}
		room.Top = p.hang(number, p.words(p.count(1, 5), false), room, p.width(number, f.size)+f.size, f) + gap
		if number = number[:min(len(number), pick(p, 1, 3, 3))] + fmt.Sprint(".", i+1); p.chance(0.5) {
			room.Top = p.text(p.words(p.count(3, 25), false)+".", room, p.plain(), 0) + gap
		}
	}
	return room.Top
}

// lead sets a title and, at the end of its line, a number, with dots between them unless these are empty.
func (p *pen) lead(title, dots, number string, room page.Box, f face) {
	end := room.X1 - p.width(number, f.size)
	title = p.wrap(title, end-room.X0-2*f.size, f.size)[0]
	if dots != "" {
		title += " " + strings.Repeat(dots, max(int((end-room.X0-p.width(title+" 0", f.size))/p.width(dots, f.size))-1, 0))
	}
	p.put(title, room.X0, room.Top, f, 0)
	p.put(number, end, room.Top, f, 0)
}

func (p *pen) contents(room page.Box) float64 {
	if p.chance(0.6) {
		room.Top = p.text(pick(p, "Contents", "Table of Contents", p.words(2, true)), room, face{size: 1.4 * p.size, bold: true}, pick(p, 0, 0.5)) + p.size
	}
	folio, front, deepest, at := pick(p, 1, p.count(1, 300)), pick(p, 0, 0, 2), p.IntN(3), []int{p.IntN(12), 1, 0}
	prefix, dots, gap, ruled := pick(p, "none", "none", "", "", "", "Chapter ", "Chapter ", "Figure "), pick(p, "", "", ".", ". ", ".  "), pick(p, 0, 0, 0.4, 1)*p.size, p.chance(0.25)
	linked := dots == "" && p.chance(0.2)
	for i := range p.count(4, 30) {
		level := min(deepest, pick(p, 0, 1, 1, 1, 2, 2, 2))
		at[level]++
		clear(at[level+1:])
		line, f, number := room, face{size: p.size, bold: level == 0 && deepest > 0, underlined: linked}, fmt.Sprint(folio)
		if line.X0, line.Top = room.X0+2*p.size*float64(level), room.Top+p.size*truly(f.bold); i < front {
			number = []string{"v", "ix"}[i]
		} else if prefix != "none" {
			p.put(prefix+strings.ReplaceAll(strings.Trim(fmt.Sprint(at[:level+1]), "[]"), " ", "."), line.X0, line.Top, f, 0)
			line.X0 += p.width(prefix, p.size) + p.size*float64(2+level)
		}
		if p.chance(0.07) {
			p.lead(p.words(20, false), "", "", line, f)
			line.Top += p.leading
		}
		p.lead(p.words(p.count(1, 8), false), dots[:len(dots)*int(truly(!f.bold))], number[:len(number)*int(truly(!f.bold || p.chance(0.8)))], line, f)
		if room.Top, folio = line.Top+p.leading+gap, folio+pick(p, 0, 1, p.IntN(12)); ruled {
			p.rule(room.X0, room.Top-gap/2, room.X1, room.Top-gap/2)
		}
	}
	return room.Top
}

// index is terms in alphabetical order with their pages, in columns.
func (p *pen) index(room page.Box) float64 {
	columns, dots, bottom := strips(room, max(min(p.count(2, 3), int(room.Width()/p.size/15)), 1), 2*p.size), pick(p, "", ". ", ". "), room.Top
	terms, letters := make([]string, len(columns)*p.count(4, 35)), p.chance(0.6)
	for i := range terms {
		terms[i] = strings.ToLower(p.words(p.count(1, 2+len(terms)%3), false))
	}
	slices.Sort(terms)
	for c, own := range slices.Collect(slices.Chunk(terms, len(terms)/len(columns))) {
		line := columns[c]
		for i, term := range own {
			if letters && !p.han && (i == 0 || own[i-1][0] != term[0]) {
				line.Top = p.text(strings.ToUpper(term[:1]), line.Grow(0, -p.size), face{size: p.size * (1 + 0.4*float64(len(own)%2)), bold: true}, 0.5*float64(len(terms)%2))
			}
			pages := fmt.Sprint(p.count(1, 99))
			for len(pages) < 16 && p.chance(0.45) {
				pages += fmt.Sprint(", ", p.count(10, 400))
			}
			if dots == "" {
				p.put(term+", "+pages, line.X0+p.size*truly(p.chance(0.2)), line.Top, p.plain(), 0)
			} else {
				p.lead(term, dots, pages, line, p.plain())
			}
			line.Top += p.leading
		}
		bottom = max(bottom, line.Top)
	}
	return bottom
}
