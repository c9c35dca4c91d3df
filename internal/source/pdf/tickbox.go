package pdf

import (
	"math"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/page"
)

const (
	emptyBox, tickedBox, bareTick = "☐", "☑", "✓"
	// smallestTickBox and largestTickBox bound a side, in points.
	smallestTickBox, largestTickBox = 5.5, 22
	// mostScraps is more than a form has. Past it the page is a map or a chart.
	mostScraps = 6000
)

// scrap is paint that is small enough to be a part of a tick box.
type scrap struct {
	box   page.Box
	kind  scrapKind
	grey  float64
	order int32
	mark  Mark
}

type scrapKind uint8

const (
	// A side is a level or upright line, a frame a square outline, and a block a square fill.
	side scrapKind = iota
	frame
	block
	// A tick is a line of two strokes, down and then further up. A squiggle is anything else.
	tick
	squiggle
)

// noteScrap takes an outline that is stroked, or with a pen of 0 filled.
func (in *interpreter) noteScrap(o outline, pen float64, ink colour) {
	box := bounds(o.points...)
	if max(box.Width(), box.Height()) > largestTickBox || len(in.scraps) > mostScraps || !holds(in.clip.Grow(1, 1), box) {
		return
	}
	s := scrap{box: box.Grow(pen, pen), kind: squiggle, grey: ink.grey(), order: in.order, mark: in.marks[len(in.marks)-1].mark}
	switch p, full := o.points, o.fullness(box) > 0.9; {
	case full && min(box.Width(), box.Height()) < 2:
		s.kind = side
	case full && (pen > 0 || len(in.path.starts) == 2):
		s.kind = frame
	case full:
		s.kind = block
	case pen > 0 && len(p) == 3 && !o.curved[1] && (isTick(p[0], p[1], p[2]) || isTick(p[2], p[1], p[0])):
		s.kind = tick
	}
	in.scraps = append(in.scraps, s)
}

func isTick(a, b, c point) bool {
	return a.x < b.x && b.x < c.x && a.y < b.y && b.y-c.y > 1.4*(b.y-a.y) && c.x-a.x > smallestTickBox/2
}

// readTickBoxes turns drawn tick boxes into words, and takes their lines out of the rules.
func (in *interpreter) readTickBoxes(l *layers) {
	p := &in.content.Page
	if len(in.scraps) > mostScraps || len(p.Words) == 0 {
		return
	}
	boxes := slices.DeleteFunc(in.squares(), func(s scrap) bool {
		return l.sight(s.box, patterned, s.order+1) == covered || isSwatch(s.box, l) && !in.isTicked(s.box) || slices.ContainsFunc(p.Rules, func(r page.Rule) bool {
			return meets(r.Box.Intersect(s.box.Grow(0.5, 0.5))) && !holds(s.box.Grow(1, 1), r.Box)
		})
	})
	for _, s := range boxes {
		// One square alone is as likely an ornament, and one with no text in its line a part of a chart.
		alike := func(o scrap) bool {
			return o != s && math.Abs(o.box.Width()-s.box.Width()) < 1.5 && min(math.Abs(o.box.MidX()-s.box.MidX()), math.Abs(o.box.MidY()-s.box.MidY())) < 1
		}
		inLine := func(w page.Word) bool { return w.Turn == 0 && math.Abs(w.Box.MidY()-s.box.MidY()) < w.Size }
		if slices.ContainsFunc(boxes, alike) && slices.ContainsFunc(p.Words, inLine) {
			in.readTickBox(s)
		}
	}
	for i := range p.Words {
		// A box that is a character is ticked by drawing or typing over it.
		if w := &p.Words[i]; len(w.Text) == len(emptyBox) && strings.Contains("☐□❑❏", w.Text) && in.isTicked(w.Box) {
			in.content.respell(i, tickedBox)
		}
	}
}

// squares finds the frames and blocks, also those of four separate sides, and the ticks that stand alone.
func (in *interpreter) squares() (found []scrap) {
	for i, s := range in.scraps {
		if sides := in.scraps[i:min(i+4, len(in.scraps))]; s.kind == side && len(sides) == 4 {
			shortest := math.Inf(1)
			for _, other := range sides {
				if s.box, shortest = s.box.Union(other.box), min(shortest, max(other.box.Width(), other.box.Height())); other.kind != side {
					shortest = 0
				}
			}
			across := len(slices.DeleteFunc(slices.Clone(sides), func(o scrap) bool { return o.box.Width() < o.box.Height() }))
			if across == 2 && shortest > 0.7*s.box.Width() {
				s.kind = frame
			}
		}
		isSquare := s.box.Width() >= smallestTickBox && math.Abs(s.box.Width()-s.box.Height()) < 0.15*s.box.Width()
		if s.kind != tick && (!isSquare || s.kind != frame && s.kind != block) {
			continue
		}
		at := slices.IndexFunc(found, func(o scrap) bool { return holds(o.box.Grow(2, 2), s.box) })
		switch {
		case at < 0:
			found = append(found, s)
		case s.box.Width() < 0.8*found[at].box.Width() || s.kind == tick:
		case s.kind == frame:
			found[at].kind, found[at].order = frame, s.order
		default:
			found[at].order = s.order
		}
	}
	return found
}

// isSwatch is true of a square that is filled with a colour of its own, as in the key to a chart.
func isSwatch(box page.Box, l *layers) bool {
	for _, i := range slices.Backward(l.bandAt(box.MidY())) {
		if a := &l.areas[i]; holds(box.Grow(2, 2), a.box) && a.box.Area() > 0.5*box.Area() {
			return !a.flat || a.ink.grey() < 0.9
		}
	}
	return false
}

func (in *interpreter) isTicked(box page.Box) bool {
	return slices.ContainsFunc(in.scraps, func(s scrap) bool {
		size := max(s.box.Width(), s.box.Height()) / box.Width()
		return box.Contains(s.box.MidX(), s.box.MidY()) && size > 0.3 && (s.kind >= tick && size < 1.8 || s.kind == block && size < 0.8 && s.grey < 0.6)
	})
}

func (in *interpreter) readTickBox(s scrap) {
	c, p, text := in.content, &in.content.Page, emptyBox
	typed := slices.IndexFunc(p.Words, func(w page.Word) bool { return w.Box.Intersect(s.box).Area() > 0.25*min(w.Box.Area(), s.box.Area()) })
	switch {
	case typed >= 0 && slices.Contains(strings.Fields("x X × ✓ ✔ ✗ ✘ ✕ ✖ √ ■ ●"), p.Words[typed].Text):
		c.respell(typed, tickedBox)
	case typed >= 0 && (p.Words[typed].Text == emptyBox || p.Words[typed].Text == tickedBox):
	case typed >= 0:
		return
	case s.kind == tick:
		text = bareTick
	case in.isTicked(s.box):
		text = tickedBox
	case s.kind == block:
		return
	}
	around := s.box.Grow(1, 1)
	p.Rules = slices.DeleteFunc(p.Rules, func(r page.Rule) bool { return holds(around, r.Box) })
	p.Fills = slices.DeleteFunc(p.Fills, func(f page.Fill) bool { return holds(around, f.Box) })
	p.Drawings = slices.DeleteFunc(p.Drawings, func(b page.Box) bool { return holds(around.Grow(3, 3), b) })
	if typed < 0 {
		if in.tagged {
			c.Parts = append(c.Parts, Part{Word: len(p.Words), Mark: s.mark, Text: text, Box: s.box})
		}
		p.Words = append(p.Words, page.Word{Text: text, Box: s.box.Round(), Size: hundredths(s.box.Height())})
	}
}
