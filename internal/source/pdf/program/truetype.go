package program

func (p *Program) readTrueType(data block) {
	directory := data
	if string(data[:4]) == "ttcf" {
		directory = data.from(data.u32(12))
	}
	tables := map[string]block{}
	for i := range min(directory.u16(4), 64) {
		entry := directory.from(12 + 16*i)
		tables[string(entry.part(0, 4))] = data.part(entry.u32(8), entry.u32(8)+entry.u32(12))
	}
	p.readCharacterMaps(tables["cmap"])
	if cff := tables["CFF "]; len(cff) > 0 {
		p.readCFF(cff)
		return
	}
	p.readPost(tables["post"])
	head, loca, glyf := tables["head"], tables["loca"], tables["glyf"]
	if head.u16(18) == 0 || len(glyf) == 0 {
		return
	}
	find := func(glyph int) (block, bool) {
		from, to, need := 2*loca.u16(2*glyph), 2*loca.u16(2*glyph+2), 2*glyph+4
		if head.u16(50) != 0 {
			from, to, need = loca.u32(4*glyph), loca.u32(4*glyph+4), 4*glyph+8
		}
		if need > len(loca) || from > to || to > len(glyf) {
			return nil, false
		}
		return glyf[from:to], true
	}
	p.outline = func(glyph int, pen *pen) Shape {
		g, ok := find(glyph)
		// A glyph that is just another one, moved, has the same sketch.
		const scaledOrMore = 0xe8
		if pen.keeps && g.i16(0) < 0 && g.u16(10)&scaledOrMore == 0 {
			g, ok = find(g.u16(12))
		}
		if !ok {
			return Shape{}
		}
		return trueTypeShape(g, pen, 1/float64(head.u16(18)))
	}
}

// readPost takes the names of format 2. Of the standard Macintosh names it knows
// those of ASCII, which it spells as "uniXXXX".
func (p *Program) readPost(post block) {
	if post.u32(0) != 0x20000 {
		return
	}
	count := min(post.u16(32), len(post)/2)
	var own []string
	for rest := post.from(34 + 2*count); len(rest) > 0; rest = rest.from(1 + rest.u8(0)) {
		own = append(own, string(rest.part(1, 1+rest.u8(0))))
	}
	const hex = "0123456789ABCDEF"
	p.names = make([]string, count)
	for glyph := range p.names {
		switch i := post.u16(34 + 2*glyph); {
		case i >= 3 && i <= 97:
			p.names[glyph] = "uni00" + string([]byte{hex[(i+29)>>4], hex[(i+29)&15]})
		case i >= 258 && i-258 < len(own):
			p.names[glyph] = own[i-258]
		}
	}
}

// Flags of a point in the glyf table. Those for y are one bit higher.
const (
	shortX     = 2
	repeatFlag = 8
	sameX      = 16
)

func trueTypeShape(g block, pen *pen, scale float64) Shape {
	count := g.i16(0)
	// A no-break space is often made of a space.
	if count < 0 && g.i16(2) < g.i16(6) {
		edge := func(at int) float64 { return float64(g.i16(at)) * scale }
		return Shape{Known: true, Contours: -1, Left: edge(2), Bottom: edge(4), Right: edge(6), Top: edge(8)}
	}
	if count <= 0 {
		return Shape{Known: true}
	}
	total := g.u16(8+2*count) + 1
	if count > 200 || total > 5000 {
		return Shape{}
	}
	at := 12 + 2*count + g.u16(10+2*count)
	flags := make([]int, 0, 128)
	for len(flags) < total {
		flag, times := g.u8(at), 1
		if at++; flag&repeatFlag != 0 {
			times += g.u8(at)
			at++
		}
		for range min(times, total-len(flags)) {
			flags = append(flags, flag)
		}
	}
	step := func(flag int) float64 {
		switch flag & (shortX | sameX) {
		case sameX:
			return 0
		case shortX | sameX:
			at++
			return float64(g.u8(at - 1))
		case shortX:
			at++
			return -float64(g.u8(at - 1))
		}
		at += 2
		return float64(g.i16(at - 2))
	}
	steps := make([]float64, 0, 128)
	for _, flag := range flags {
		steps = append(steps, step(flag))
	}
	var here point
	for i, flag := range flags {
		here = point{here.x + steps[i], here.y + step(flag>>1)}
		if i == 0 || i > g.u16(8+2*len(pen.contours)) {
			pen.move(here)
		} else {
			pen.line(here)
		}
	}
	return pen.shape(scale)
}
