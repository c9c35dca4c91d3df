package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/page"
)

// ruling is the way that a made table is ruled.
type ruling int

const (
	bare      ruling = iota
	underHead        // one rule, under the header
	book             // over and under the header, and at the foot
	levels           // between all rows
	grid             // around every cell
	uprights         // between columns and around the header, as in old statistics
	struts           // between columns, and nowhere else
	striped          // every other row is shaded
	tiled            // each cell is shaded, with white between
	boxed            // a frame, and a rule under the header
)

// setting is a planned table while it is set.
type setting struct {
	*pen
	*plan
	ruling ruling
	// pad is the white space at each side of a cell, and gap that between rows.
	pad, gap float64
	// seat is where a short cell stands in a tall row: 0 at the top, 0.5 midway and 1 at the foot.
	seat, headSeat, hanging float64
	edges, bands, heights   []float64
	// figuresLast says that a ledger has its dates on a row's first line, and its amounts on the last.
	figuresLast bool
	justified   bool
	// loose says that each cell is placed by itself, and drift how far a heading may start right of its place.
	loose bool
	drift float64
}

// table sets a made table in a box of the page, and gives where it ends.
func (p *pen) table(room page.Box) page.Box {
	s := &setting{pen: p, ruling: pick(p, p.rulings...)}
	s.seat, s.headSeat, s.hanging = pick(p, 0, 0, 0.5, 1), pick(p, 0, 0.5, 1, 1), pick(p, 0, 0, 0, 1.0)
	s.gap = p.size * pick(p, 0, 0, 0.1, 0.3, p.between(0.2, 1.3))
	if s.ruling == grid || s.ruling == levels {
		s.gap = max(s.gap, p.between(0, 0.3)*p.size)
	}
	if p.report {
		s.pace()
	}
	if p.typed {
		s.gap, s.seat, s.headSeat = p.leading*truly(p.chance(0.1)), pick(p, 0, 0, 0, 1, 0.5), pick(p, 0, 1.0, 1)
	}
	s.figuresLast = p.chance(0.3)
	blank := (s.ruling == grid || s.ruling == book || s.ruling == levels || s.ruling == tiled || s.ruling == striped && p.report) && p.chance(0.12+0.1*truly(p.report))
	s.fit(room, blank)
	if blank && p.report && p.chance(0.3) {
		s.gap = p.between(1, 4) * p.size
	}
	if p.headless && s.rows > s.header+1 {
		s.behead()
	}
	left := room.X0 + max(room.Width()-s.edges[len(s.edges)-1], 0)*pick(p, 0, 0.5)
	for i := range s.edges {
		s.edges[i] += left
	}
	inFrame := s.ruling == grid && p.chance(0.15)
	if inFrame && p.chance(0.7) {
		room.Top = s.boxed(fmt.Sprint("Table ", p.count(1, 9), ". ", p.words(p.count(1, 6), false)), room.Top)
	}
	s.stack(room.Top)
	if s.ruling != grid && s.ruling < uprights && p.chance(0.25) {
		s.overrun()
	}
	p.tables++
	s.writeAll()
	s.draw()
	box := page.Box{X0: left, Top: room.Top, X1: s.edges[len(s.edges)-1], Bottom: s.bands[s.rows]}
	if inFrame && p.chance(0.7) {
		box.Bottom = s.boxed(pick(p, "Source: ", "Note: ", "* ")+p.words(p.count(1, 12), false), box.Bottom)
	}
	return box
}

// fit plans tables with ever fewer columns, until one is no wider than its room.
func (s *setting) fit(room page.Box, blank bool) {
	p := s.pen
	for most := max(20-11*int(truly(p.report)), int(room.Width()/p.size/3)*int(truly(room.Width() > 100*p.size && !p.report))); s.edges == nil || s.edges[len(s.edges)-1] > room.Width() && most >= 2; most = len(s.fields) - 1 {
		s.plan, s.pad = p.planTable(most, blank, s.ruling != bare), p.size*pick(p, 0.2, 0.3, 0.4, 0.6, 0.6, 1, 1.5)
		if s.ruling == grid && len(s.fields) > 5 && p.chance(0.25) {
			s.divide(p.count(2, 5))
		}
		if s.ruling != grid && s.ruling != uprights {
			s.pad = max(s.pad, 0.3*p.size)
		}
		if p.typed {
			s.pad = p.size * pick(p, 0.3, 0.3, 0.6, 0.9)
		}
		if p.report {
			s.vary(blank)
		}
		if s.measure(room.Width()); p.report {
			s.squeeze(room.Width())
		}
	}
}

// pace sets the rows as word processors do.
func (s *setting) pace() {
	s.gap, s.seat, s.hanging = s.size*pick(s.pen, 0, 0.15, 0.3, 0.5, s.between(0.3, 1.8)), pick(s.pen, 0, 0, 0.5), pick(s.pen, 0, 0, 0, 0, 1.0)
	s.justified = s.chance(0.2)
	// Rows of wrapped text that nothing else parts are spaced.
	if s.ruling != grid && s.ruling != levels && s.ruling != striped && s.ruling != tiled && s.chance(0.7) {
		s.gap = max(s.gap, 0.3*s.size)
	}
}

// vary departs from even setting, as tables do that were put together by hand.
func (s *setting) vary(blank bool) {
	parted := s.ruling == grid || s.ruling == levels || s.ruling == striped || s.ruling == tiled
	if s.loose = parted && s.chance(0.15); s.loose {
		for c := range s.fields {
			s.fields[c].smaller, s.fields[c].looser = pick(s.pen, 0, 0, 0.15), pick(s.pen, 0, 0, 0.2, s.between(0.2, 0.6))
		}
	}
	// Headings may fill their columns to within a space, or be typed in a line of their own accord.
	if short := blank || s.fields[len(s.fields)-1].figure; short && s.header == 1 && s.ruling != grid && s.chance(0.15) {
		s.pad, s.drift = s.size*s.between(0.13, 0.3), s.size*truly(s.ruling == bare)*pick(s.pen, 0, 2.0)
	}
}

// typeOf is the type size and the leading of a cell.
func (s *setting) typeOf(e *entry) (size, leading float64) {
	if f := s.fields[e.Col]; !e.Header {
		return s.size * (1 - f.smaller), s.leading * (1 + f.looser)
	}
	return s.size, s.leading
}

// boxed sets a title or a note in a frame as wide as the table, and gives where that ends.
func (s *setting) boxed(text string, top float64) float64 {
	box, margin := page.Box{X0: s.edges[0], X1: s.edges[len(s.edges)-1], Top: top}, (s.gap+s.leading-s.size)/2
	box.Bottom = s.text(text, box.Grow(-s.pad, -margin), s.plain(), 0) + s.gap - margin
	s.frame(box)
	return box.Bottom
}

func (s *setting) behead() {
	s.entries = slices.DeleteFunc(s.entries, func(e *entry) bool { return e.Header })
	for _, e := range s.entries {
		e.Row -= s.header
	}
	s.rows, s.header, s.foot = s.rows-s.header, 0, 0
	clear(s.sums)
	clear(s.sections)
}

// overrun lengthens one label until only a space parts it from the figure after it.
func (s *setting) overrun() {
	at := s.IntN(max(len(s.entries)-1, 1))
	for i, e := range s.entries[at:max(len(s.entries)-1, 0)] {
		next := s.entries[at+i+1]
		if e.Header || e.figure || e.align > 0 || len(e.lines) > 1 || e.RowSpan > 1 || next.Row != e.Row || !next.figure || next.align < 1 || next.sign != "" || len(next.lines) > 1 {
			continue
		}
		room := s.edges[next.Col+1] - s.edges[e.Col] - 2*s.pad - e.indent*s.size - s.width(" "+next.text, s.size)
		for more := []rune(" " + strings.ToLower(s.words(30, false))); len(more) > 0 && s.width(e.lines[0]+string(more[0]), s.size) <= room+1e-6; more = more[1:] {
			e.lines[0] += string(more[0])
		}
		return
	}
}

// divide empties every so many columns, to be the dark bars between a spreadsheet's groups of columns.
func (s *setting) divide(every int) {
	for c := 1 + s.IntN(2); c+1 < len(s.fields); c += every + 1 {
		s.fields[c].divider = true
		s.entries = slices.DeleteFunc(s.entries, func(e *entry) bool { return e.Col <= c && c < e.Col+e.ColSpan && (e.Header || e.ColSpan == 1) })
	}
}

// measure sets the columns' edges, from zero.
func (s *setting) measure(room float64) {
	widths, heads := make([]float64, len(s.fields)), pick(s.pen, 0, 5.0, 9, 30)*s.size
	for _, e := range s.entries {
		if e.ColSpan > 1 {
			continue
		}
		limit := s.fields[e.Col].widest * s.size
		if e.Header {
			limit = heads
		} else if e.figure {
			limit = room
		}
		for _, line := range s.wrap(e.text, max(limit, 2*s.size), s.size) {
			width := s.width(line, s.size) + e.indent*s.size + 1.2*s.width(e.sign, s.size)
			if e.turned {
				width = s.size
			}
			widths[e.Col] = max(widths[e.Col], width)
		}
	}
	total := 0.0
	for c := range widths {
		if widths[c] = max(widths[c], s.size) + 2*s.pad; s.typed && (c == 0 || s.fields[c].align > 0 || s.fields[c-1].align < 1 || s.chance(0.5)) {
			widths[c] += s.width(" ", s.size) * pick(s.pen, 0, 0, 1, 2, 3, 6.0)
		}
		total += widths[c]
	}
	spare := max(room-total, 0) * max(pick(s.pen, 0, 0.3, 1, 1), truly(s.wide)) * 0.999 * truly(!s.typed)
	stub := pick(s.pen, 0, 0, 0.6)
	s.edges = []float64{0}
	for c, width := range widths {
		s.edges = append(s.edges, s.edges[c]+width+spare*((1-stub)/float64(len(widths))+stub*truly(c == 0)))
	}
}

// stack wraps the cells, and sets the rows' boundaries.
func (s *setting) stack(top float64) {
	heights, broken := make([]float64, s.rows), s.ruling == grid && s.chance(0.08)
	for _, e := range s.entries {
		size, leading := s.typeOf(e)
		e.lines = s.wrap(e.text, s.edges[e.Col+e.ColSpan]-s.edges[e.Col]-2*s.pad-e.indent*s.size, size)
		if e.figure {
			e.lines = strings.Split(e.text, "\n")
		}
		// A figure that is too long for a ruled cell wraps anywhere.
		if cut := pick(s.pen, len(e.text)-1, len(e.text)-2, len(e.text)-3); broken && e.figure && len(e.text) > 7 && len(e.lines) == 1 && !strings.ContainsAny(e.text, " ±") {
			if e.text[0] == '-' {
				cut = 1
			}
			e.lines = []string{e.text[:cut], e.text[cut:]}
		}
		height := float64(len(e.lines)) * leading
		if e.turned {
			height = s.width(e.text, s.size) + s.size
		}
		for r := range e.RowSpan {
			heights[e.Row+r] = max(heights[e.Row+r], height/float64(e.RowSpan), s.leading)
		}
	}
	s.bands = []float64{top}
	every, apart := pick(s.pen, 5, 99, 99, 99, 99), pick(s.pen, 0, 0, 0.5, 1, 2)*s.size
	if s.typed {
		apart = s.leading * pick(s.pen, 0, 0, 0, 1, 1, 3.0)
	}
	// Rows may be given a least height.
	least := s.leading * truly(s.report && s.chance(0.12)) * s.between(1.5, 4)
	for r := s.header; r < s.rows; r++ {
		heights[r] = max(heights[r], least)
	}
	for r, height := range heights {
		if s.ruling != grid && s.ruling != levels && (s.sections[r+1] || s.sums[r+1] || r+1 == s.header || (r+1-s.header)%every == 0) {
			height += apart
		}
		s.bands = append(s.bands, s.bands[r]+max(height, s.leading)+s.gap)
		s.heights = append(s.heights, max(heights[r], s.leading))
	}
}

func (s *setting) write(e *entry) {
	e.Table = s.tables
	s.Tagged = append(s.Tagged, e.TaggedCell)
	size, leading := s.typeOf(e)
	f := face{size: size, bold: e.bold, mono: s.fields[e.Col].mono && !e.Header, cell: len(s.Tagged)}
	x0, x1 := s.edges[e.Col]+s.pad+e.indent*s.size, s.edges[e.Col+e.ColSpan]-s.pad
	last := e.Row + e.RowSpan - 1
	top, bottom := s.bands[e.Row]+s.gap/2+(s.leading-s.size)/2, s.bands[last]+s.gap/2+s.heights[last]+(s.leading-s.size)/2
	if e.turned {
		from := len(s.Words)
		s.put(strings.ReplaceAll(e.text, "\n", " "), 0, 0, f, 0)
		s.turn(from, (x0+x1-s.size)/2, bottom-s.size/2)
		return
	}
	seat := s.seat
	if e.Header {
		seat = s.headSeat
	} else if s.ledger && s.figuresLast {
		seat = truly(e.figure && e.Col > 0)
	} else if e.RowSpan > 1 || e.Col == 0 && e.figure && s.hanging == 0 {
		seat = min(seat, 0.5) * truly(seat == 0.5)
	}
	if s.loose && !e.Header && !e.figure && s.chance(0.3) {
		seat = s.Float64()
	}
	y := top + seat*(bottom-top-float64(len(e.lines))*leading)
	if e.Header && s.drift > 0 && len(e.lines) == 1 {
		x0, e.align = min(x0+s.Float64()*s.drift, x1-s.width(e.text, size)), 0
	}
	if e.sign != "" {
		s.put(e.sign, x0, y, f, 0)
	}
	for i, line := range e.lines {
		x := x0 + e.align*(x1-x0-s.width(line, size))
		if i > 0 && e.align == 0 && !e.Header {
			x += s.hanging * s.size * 0.7
		}
		stretch := 0.0
		if spaces := strings.Count(line, " "); s.justified && e.align == 0 && spaces > 0 && i+1 < len(e.lines) && !strings.Contains(e.text, "\n") {
			stretch = (x1 - x - s.width(line, size)) / float64(spaces)
		}
		s.put(line, x, y+float64(i)*leading, f, stretch)
	}
}
