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
		b.spanUnruled(c)
		b.spanCentred(c)
	}
	var blocks []*block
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
	if p.kind == figure && p.first < p.last && b.cols[p.last].body.overlap(p.across()) > b.cols[p.first].body.overlap(p.across()) && b.at[row][first] != nil {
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
		open := func(c int) bool { return b.cols[c].ruled && !b.walled(c, cell.box.MidY()) }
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
		case cell.valued() && !centred(first, last):
			continue
		}
		cell.first, cell.last, c = first, last, last
		b.mark(cell)
	}
}

// ruledOver reports whether a rule parts a row from the one before, at some x.
func (b *board) ruledOver(row int, x float64) bool {
	above, below := b.rows[row-1], b.rows[row]
	return b.level.passes(min(above.to, below.from)-0.5*b.em, max(above.to, below.from)+0.5*b.em, x)
}

// spanUnruled joins the positions of a column that no rule parts, where rules part the others.
func (b *board) spanUnruled(c int) {
	x := b.cols[c].body.mid()
	open := func(row int) bool {
		if b.ruledOver(row, x) {
			return false
		}
		ruled := count(b.cols, func(o column) bool {
			return b.ruledOver(row, o.body.mid()) && (b.ruledOver(row, o.body.from-0.25*b.em) || b.ruledOver(row, o.body.to+0.25*b.em))
		})
		return ruled > 0 && (b.framed() && b.walled(max(c, 1), b.rows[row].mid()) && !b.sumRule(row, c) || b.groupRule(row, c))
	}
	for from := b.header; from < len(b.rows); {
		to := from
		for to+1 < len(b.rows) && open(to+1) {
			to++
		}
		if to > from {
			b.join(c, from, to)
		}
		from = to + 1
	}
}

// join makes one cell of a column's rows, if they hold one text between them.
func (b *board) join(c, from, to int) {
	var cells []*block
	for _, row := range b.at[from : to+1] {
		if cell := row[c]; cell != nil && !slices.Contains(cells, cell) {
			cells = append(cells, cell)
		}
	}
	if len(cells) == 0 || cells[0].first != c {
		return
	}
	one := cells[0]
	for i, cell := range cells {
		if cell.first != c || cell.last != one.last || cell.top < from || cell.bottom > to ||
			i > 0 && (cell.valued() || !b.framed() && !lowerCase(cell.phrases[0].text) || cell.box.Top-cells[i-1].box.Bottom > 0.6*b.em) {
			return
		}
	}
	for _, row := range b.at[from : to+1] {
		if slices.ContainsFunc(row[c:one.last+1], func(o *block) bool { return o != nil && !slices.Contains(cells, o) }) {
			return
		}
	}
	for _, cell := range cells[1:] {
		one.add(cell.phrases...)
	}
	one.top, one.bottom = from, to
	b.mark(one)
}

// levelOf is the height of a row's figures, or of its last cell.
func (b *board) levelOf(row, except int) (extent, bool) {
	for c, cell := range slices.Backward(b.at[row]) {
		if cell != nil && c != except && cell.top == cell.bottom && (cell.first > except || cell.last < except) {
			return down(cell.box), true
		}
	}
	return extent{}, false
}

// spanCentred spans a label over the rows that it is centred beside.
func (b *board) spanCentred(c int) {
	free := func(row int) bool {
		return b.at[row][c] == nil && count(b.at[row], func(o *block) bool { return o != nil && o.top == row }) > min(1, len(b.cols)-2)
	}
	for row := b.header; row < len(b.rows); row++ {
		cell := b.at[row][c]
		if cell == nil || cell.top != cell.bottom || cell.first != cell.last {
			continue
		}
		x, top, bottom := cell.box.MidX(), row, row
		for top > b.header && free(top-1) && !b.ruledOver(top, x) {
			top--
		}
		for bottom+1 < len(b.rows) && free(bottom+1) && !b.ruledOver(bottom+1, x) {
			bottom++
		}
		if top < bottom && b.mayBeCentred(cell, top, bottom) {
			first, _ := b.levelOf(top, c)
			for end := bottom; end >= row && end > top; end-- {
				if last, _ := b.levelOf(end, c); abs((first.from+last.to)/2-cell.box.MidY()) < 0.45*b.em {
					cell.top, cell.bottom = top, end
					b.mark(cell)
					break
				}
			}
		}
		row = cell.bottom
	}
}

// mayBeCentred tells a cell that is centred on the empty rows around it from one in a sparse column.
func (b *board) mayBeCentred(cell *block, top, bottom int) bool {
	own, ok := b.levelOf(cell.top, cell.first)
	if !ok || abs(own.mid()-cell.box.MidY()) > 0.3*b.em && cell.box.Height() < own.length()+0.5*b.em {
		return ok
	}
	x, c := cell.box.MidX(), cell.first
	opens := top == b.header || b.ruledOver(top, x)
	if cell.valued() || c > 0 {
		closes := bottom+1 == len(b.rows) || b.ruledOver(bottom+1, x)
		return opens && closes && len(b.level) > 0 && (!cell.valued() || b.cols[c].filled*3 <= len(b.rows)-b.header)
	}
	above := b.at[max(top-1, b.header)][c]
	return opens || above == nil || above.top < above.bottom
}

// groupRule reports whether the rule over a row starts at a column of words right after column c.
func (b *board) groupRule(row, c int) bool {
	return c+1 < len(b.cols) && !b.cols[c].numeric() && !b.cols[c+1].numeric() && b.ruledOver(row, b.cols[c+1].body.mid()) && b.at[row][c+1] != nil
}

// sumRule reports whether the rule over a row is one under figures, in a table whose rows are not ruled.
func (b *board) sumRule(row, c int) bool {
	ruled := 0
	for i := max(b.header+1, row-6); i < min(len(b.rows), row+6); i++ {
		if b.ruledOver(i, b.cols[len(b.cols)-1].body.mid()) || b.ruledOver(i, b.cols[c].body.mid()) {
			ruled++
		}
	}
	return 2*ruled < min(len(b.rows), row+6)-max(b.header+1, row-6)
}

// joinUnwalled makes one cell of words that a ruled boundary would part, where it is not drawn.
func (b *board) joinUnwalled(at int) {
	cells := b.at[at]
	for c := 1; c < len(cells) && b.framed(); c++ {
		left, right := cells[c-1], cells[c]
		if left == nil || right == nil || left == right || left.valued() || right.valued() || !b.cols[c].ruled || b.walled(c, right.box.MidY()) {
			continue
		}
		if b.mostlyWalled(c) {
			left.add(right.phrases...)
			left.last = right.last
			b.mark(left)
		}
	}
}
