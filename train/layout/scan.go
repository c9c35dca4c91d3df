package main

import (
	"math/rand/v2"
	"slices"

	"github.com/crossfoot/crossfoot/geometry/study"
	"github.com/crossfoot/crossfoot/page"
)

// scannedCopy is a born-digital page of the corpus as a good scan might give it, or nil if it is a scan or has little print.
func scannedCopy(l *lesson, seed uint64, number int) *lesson {
	if len(l.Words) < 20 || l.Source == page.SourceOCR || slices.ContainsFunc(l.Words, func(w page.Word) bool { return w.Text >= "⺀" && w.Text < "\ue000" }) {
		return nil
	}
	p := &pen{lesson: new(*l), Rand: rand.New(rand.NewPCG(seed+1, uint64(number)))}
	p.Words, p.Rules, p.Fills, p.Drawings, p.made = slices.Clone(l.Words), slices.Clone(l.Rules), nil, slices.Clone(l.Drawings), true
	p.Words = slices.DeleteFunc(p.Words, func(w page.Word) bool { return w.Text == "" })
	p.size = p.Words[len(p.Words)/2].Size
	p.scan(pick(p, 0.05, 0.15, 0.3))
	return p.lesson
}

// scan does to a page what a scanner and a reader do to print. wear is from 0 to 1.
func (p *pen) scan(wear float64) {
	tilt := p.between(-0.004, 0.004) * wear
	p.Words = slices.DeleteFunc(p.Words, func(page.Word) bool { return p.chance(0.015 * wear) })
	for i := range p.Words {
		p.misread(&p.Words[i], wear, tilt)
	}
	// A picture of a screen shows its shades, or most of them.
	p.Fills = slices.DeleteFunc(p.Fills, func(page.Fill) bool { return !p.report || p.chance(2*wear) })
	p.wearRules(wear, tilt)
	for range int(wear * p.between(0, 25)) {
		p.speck(p.between(0, p.Width), p.between(0, p.Height))
	}
	for _, b := range p.dividers {
		if p.chance(wear) {
			p.speck(b.X0, p.between(b.Top, b.Bottom)-p.size/2)
		}
	}
	// The edge of a book, or the cloth under a photographed page.
	if p.chance(0.25) {
		edge := pick(p, page.Box{X1: 3 * p.size, Bottom: p.Height}, page.Box{X1: p.Width, Bottom: 3 * p.size}, page.Box{X1: p.Width, Top: p.Height - 3*p.size, Bottom: p.Height})
		for range p.count(5, 40) {
			p.speck(p.between(edge.X0, edge.X1), p.between(edge.Top, edge.Bottom))
		}
	}
}

func (p *pen) misread(w *page.Word, wear, tilt float64) {
	w.Scanned, w.Confidence, w.Run, w.Mono, w.Italic = true, 0.9, 0, false, false
	w.Box.X1 -= min(p.between(0, 0.15)*p.size*truly(p.mono), w.Box.Width()/3)
	w.Spaced, w.Bold = w.Spaced && p.chance(0.5), w.Bold != p.chance(0.15*wear)
	dy, grown := tilt*w.Box.X0+p.NormFloat64()*0.07*wear*p.size, p.NormFloat64()*0.1*wear*p.size
	w.Box.X0, w.Box.X1 = w.Box.X0+p.between(0, 0.1)*p.size, w.Box.X1-p.between(0, 0.1)*p.size
	w.Box.Top, w.Box.Bottom, w.Size = w.Box.Top+dy-0.8*grown, w.Box.Bottom+dy+0.2*grown, w.Size+grown
	switch damage := p.Float64() / wear; {
	case damage < 0.03:
		w.Text, w.Doubts = "", []page.Doubt{page.Unreadable}
	case damage < 0.08:
		letters := []rune(w.Text)
		letters[p.IntN(len(letters))] = pick(p, 'l', 'o', 'S', '1', '.', 'i', '(')
		w.Text = string(letters)
		fallthrough
	case damage < 0.3:
		w.Doubts = []page.Doubt{page.DamagedPrint}
	}
}

// wearRules loses some rules, and pieces of others.
func (p *pen) wearRules(wear, tilt float64) {
	whole, pieces := map[[2]int]bool{}, pick(p, 0, 0.05, 0.15, 0.5)*wear
	lost := pick(p, 0, 0, 0.15, 0.6) * wear
	p.Rules = slices.DeleteFunc(p.Rules, func(r page.Rule) bool {
		line := [2]int{0, int(r.Box.MidX())}
		if r.Horizontal() {
			line = [2]int{1, int(r.Box.MidY())}
		}
		if _, seen := whole[line]; !seen {
			whole[line] = !p.chance(lost)
		}
		return !whole[line] || p.chance(pieces)
	})
	for i := range p.Rules {
		b := &p.Rules[i].Box
		b.Top, b.Bottom = b.Top+tilt*b.X0, b.Bottom+tilt*b.X0
	}
	// Folds, streaks and strokes of tall letters.
	for range int(wear * p.between(0, 4)) {
		x, y, length := p.between(0, p.Width), p.between(0, p.Height), p.between(1, 12)*p.size
		down := truly(p.chance(0.5))
		p.rule(x, y, x+length*(1-down), y+length*down)
	}
}

// speck adds a mark that was read as a word. It counts as part of a table that it falls into.
func (p *pen) speck(x, y float64) {
	size := p.size * p.between(0.6, 1.4)
	w := page.Word{Text: pick(p, "", "", "-", "1", "e", "i", "7", "~", "ai", "4"), Size: size, Scanned: true, Doubts: []page.Doubt{page.DamagedPrint}}
	w.Box = page.Box{X0: x, Top: y, X1: x + size*p.between(0.3, 1), Bottom: y + size}
	tables := map[int]page.Box{}
	for i := range p.Words {
		if p.Words[i].Box.Intersect(w.Box).Area() > 0 {
			return
		}
		if c := p.cellOf(&study.Word{Cell: p.Words[i].Cell}); c != nil {
			tables[c.Table] = tables[c.Table].Union(p.Words[i].Box)
		}
	}
	for _, box := range tables {
		if box.Contains(x, y) {
			w.Cell = stray
		}
	}
	p.Words = append(p.Words, w)
}
