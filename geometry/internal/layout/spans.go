package layout

import "slices"

// board is the body's cells by row and column.
type board struct {
	*region
	at     [][]*block
	header int
}

// bodyBlocks gathers the phrases of the body's rows into cells, and finds their spans.
func (r *region) bodyBlocks(header int) []*block {
	b := board{region: r, at: make([][]*block, len(r.rows)), header: header}
	for i := header; i < len(r.rows); i++ {
		b.at[i] = make([]*block, len(r.cols))
		for _, l := range r.rows[i].lines {
			for _, p := range l.phrases {
				b.put(i, p)
			}
		}
		b.joinUnwalled(i)
		b.widen(i)
	}
	for c := range r.cols {
		if b.spanUnruled(c); c == 0 {
			b.joinRunOn()
		}
		b.spanCentred(c)
	}
	blocks := make([]*block, 0, phraseCount(r.lines))
	for i := header; i < len(r.rows); i++ {
		for c, cell := range b.at[i] {
			if cell != nil && cell.top == i && cell.first == c {
				blocks = append(blocks, cell)
			}
		}
	}
	return blocks
}

// put adds a phrase to the cell in its first column, and widens that over free columns.
func (b *board) put(row int, p *phrase) {
	first := p.first
	if p.kind == numeral && p.first < p.last && b.cols[p.last].body.overlap(p.across()) > b.cols[p.first].body.overlap(p.across()) && b.at[row][first] != nil {
		first = p.last
	}
	cell := b.at[row][first]
	if cell == nil {
		cell = &block{top: row, bottom: row, first: first, last: first}
	}
	cell.add(p)
	for cell.last < p.last && b.at[row][cell.last+1] == nil && !b.needed(row, cell.last+1) {
		cell.last++
	}
	b.mark(cell)
}

// needed reports whether a phrase of the row starts in a column.
func (b *board) needed(row, col int) bool {
	return slices.ContainsFunc(b.rows[row].lines, func(l *line) bool {
		return slices.ContainsFunc(l.phrases, func(p *phrase) bool { return p.first == col })
	})
}

func (b *board) mark(cell *block) {
	for _, row := range b.at[cell.top : cell.bottom+1] {
		for c := cell.first; c <= cell.last; c++ {
			row[c] = cell
		}
	}
}

// widen spans cells over empty neighbours where a ruled boundary is not drawn, and a
// label that is centred on the table over the whole row.
func (b *board) widen(row int) {
	cells := b.at[row]
	for c := 0; c < len(cells); c++ {
		cell := cells[c]
		if cell == nil {
			continue
		}
		open := func(c int) bool {
			return b.cols[c].ruled && (b.cols[c].walled || !b.scanned || c > 1) && !b.walled(c, cell.box.MidY())
		}
		first, last := cell.first, cell.last
		for first > 0 && cells[first-1] == nil && open(first) {
			first--
		}
		for last+1 < len(cells) && cells[last+1] == nil && open(last+1) {
			last++
		}
		centred := func(first, last int) bool {
			span := extent{b.cols[first].from, b.cols[last].to}
			return min(abs(cell.box.MidX()-span.mid()), abs(cell.box.MidX()-(b.cols[first].ink.from+span.to)/2)) < max(1.5*b.em, 0.06*span.length())
		}
		alone := count(cells, func(o *block) bool { return o != nil && o != cell }) == 0
		switch {
		case alone && !cell.valued() && cell.first > 0 && centred(0, len(cells)-1) && (cell.first < cell.last || b.cols[c].numeric()):
			first, last = 0, len(cells)-1
		case alone && !cell.valued() && cell.first > 0 && centred(1, len(cells)-1) && (cell.first < cell.last || b.cols[c].numeric()):
			first, last = 1, len(cells)-1
		// The rules of a scan may only have faded.
		case cell.valued() && (b.scanned || !centred(first, last) && !b.inOneBox(row, first, last, cell)):
			continue
		}
		cell.first, cell.last, c = first, last, last
		b.mark(cell)
	}
}

// narrowAmounts keeps an amount to the column that it stands in, where only the lack of a rule
// made it span others. It stays wide if it is centred, or under a heading of just those columns.
func (r *region) narrowAmounts(blocks []*block, header int) {
	for i, b := range blocks {
		if b.first == b.last || b.top < header || !b.valued() || !b.stated() {
			continue
		}
		c, wide := r.columnAt(b.box.MidX()), extent{r.cols[b.first].from, r.cols[b.last].to}
		if abs(b.box.MidX()-wide.mid()) < r.em || b.box.Width()-across(b.box).overlap(r.cols[c].extent) > graze*r.em {
			continue
		}
		for _, o := range slices.Backward(blocks[:i]) {
			if o.first <= c && c <= o.last && o.bottom < b.top && !o.valued() {
				if o.first != b.first || o.last != b.last {
					b.first, b.last = c, c
				}
				break
			}
		}
	}
}

// inOneBox reports whether drawn rules go round some columns of a row.
func (b *board) inOneBox(row, first, last int, cell *block) bool {
	y, x := cell.box.MidY(), cell.box.MidX()
	return b.framed() && b.walled(first, y) && (last+1 == len(b.cols) || b.walled(last+1, y)) &&
		row > 0 && b.ruledOver(row, x) && (row+1 == len(b.rows) || b.ruledOver(row+1, x)) && first > 0
}

// joinUnwalled makes one cell of words that a ruled boundary would part, where it is not drawn.
func (b *board) joinUnwalled(at int) {
	cells := b.at[at]
	for c := 1; c < len(cells) && b.framed(); c++ {
		left, right := cells[c-1], cells[c]
		if left == nil || right == nil || left == right || left.valued() || right.valued() || !b.cols[c].ruled || b.walled(c, right.box.MidY()) {
			continue
		}
		if b.cols[c].walled && (!b.scanned || lowerCase(right.phrases[0].text)) {
			left.add(right.phrases...)
			left.last = right.last
			b.mark(left)
		}
	}
}
