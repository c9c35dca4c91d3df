package layout

import "slices"

// ruledOver reports whether a rule parts a row from the one before, at some x.
func (b *board) ruledOver(row int, x float64) bool {
	above, below := b.rows[row-1], b.rows[row]
	from, to := min(above.to, below.from)-b.em/2, max(above.to, below.from)+b.em/2
	// A part of a scanned rule is enough.
	return b.level.passes(from, to, x) || b.scanned && b.level.cover(from, to, b.cols[b.columnAt(x)].extent) > 0.3
}

// spanUnruled joins the positions of a column that no rule parts, where rules part the others.
func (b *board) spanUnruled(c int) {
	x := b.cols[c].body.mid()
	open := func(row int) bool {
		if b.ruledOver(row, x) {
			return false
		}
		ruled := count(b.cols, func(o column) bool {
			return b.ruledOver(row, o.body.mid()) && (b.ruledOver(row, o.body.from-graze*b.em) || b.ruledOver(row, o.body.to+graze*b.em))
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
	// The rule under a scanned figure may only have faded.
	if len(cells) == 0 || cells[0].first != c || b.scanned && cells[0].valued() && b.cols[c].numeric() {
		return
	}
	one := cells[0]
	for i, cell := range cells {
		if cell.first != c || cell.last != one.last || cell.top < from || cell.bottom > to ||
			i > 0 && (cell.valued() && (b.cols[c].numeric() || one.valued()) || (!b.framed() || b.scanned && c == 0 && (b.entries(cell.top) && b.entries(one.top) || opening(cell.phrases[0].text) == inDigits)) && !lowerCase(cell.phrases[0].text) || cell.box.Top-cells[i-1].box.Bottom > padding*b.em) {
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

// entries reports whether a row has a label and straight after it a figure, and so is complete in itself.
func (b *board) entries(row int) bool {
	return len(b.cols) > 1 && b.cols[1].numeric() && b.at[row][0] != nil && b.at[row][1] != nil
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
				if last, _ := b.levelOf(end, c); abs((first.from+last.to)/2-cell.box.MidY()) < touching*b.em {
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
	if b.inTallRow(cell) || cell.valued() && b.entry(cell) {
		return false
	}
	own, ok := b.levelOf(cell.top, cell.first)
	if !ok || abs(own.mid()-cell.box.MidY()) > graze*b.em && cell.box.Height() < own.length()+b.em/2 {
		return ok
	}
	x, c := cell.box.MidX(), cell.first
	opens := top == b.header || b.ruledOver(top, x)
	if cell.valued() || c > 0 {
		closes := bottom+1 == len(b.rows) || b.ruledOver(bottom+1, x)
		// The one figure of a column, level with a row, is that row's.
		return opens && closes && len(b.level) > 0 && (!cell.valued() || b.cols[c].filled > 1 && b.cols[c].filled*3 <= len(b.rows)-b.header)
	}
	above := b.at[max(top-1, b.header)][c]
	// Under a label that is centred itself, not one that hangs from its first row.
	return opens || above == nil || above.top < above.bottom && !above.hangs
}

// inTallRow reports whether a cell stands on the first or last line of a wrapped cell beside it.
func (b *board) inTallRow(cell *block) bool {
	return slices.ContainsFunc(b.at[cell.top], func(o *block) bool {
		return o != nil && o.top == o.bottom && o.box.Height() > cell.box.Height()+padding*b.em &&
			min(abs(o.box.Top-cell.box.Top), abs(o.box.Bottom-cell.box.Bottom)) < graze*b.em
	})
}

// entry reports whether a figure that happens to lie midway in some rows belongs to its
// own row, as the only credit among debits does: it takes the place of a figure beside it.
func (b *board) entry(cell *block) bool {
	for _, c := range []int{cell.first - 1, cell.last + 1} {
		if c > 0 && c < len(b.cols) && b.cols[c].numeric() && b.at[cell.top][c] == nil && b.cols[c].filled > b.cols[cell.first].filled {
			return true
		}
	}
	return false
}

// joinRunOn makes one cell of a label that wraps down beside the rows that it heads.
func (b *board) joinRunOn() {
	if b.cols[0].numeric() || len(b.cols) < 3 || b.cols[1].numeric() {
		return
	}
	starts := count(b.at[b.header:], func(row []*block) bool { return row[0] != nil && !lowerCase(row[0].phrases[0].text) })
	for row := b.header + 1; row < len(b.rows) && 2*starts <= len(b.rows)-b.header; row++ {
		over, cell := b.at[row-1][0], b.at[row][0]
		if over != nil && cell != nil && over != cell && lowerCase(cell.phrases[0].text) && !lowerCase(over.phrases[0].text) && b.at[over.top][1] != nil &&
			b.at[row][1] != nil &&
			!b.ruledOver(row, cell.box.MidX()) && over.box.X1+cell.phrases[0].words[0].Box.Width()+b.em > b.cols[0].body.to {
			b.join(0, over.top, cell.bottom)
			over.hangs = true
		}
	}
}

// groupRule reports whether the rule over a row starts at a column of words right after column c.
func (b *board) groupRule(row, c int) bool {
	return c+1 < len(b.cols) && !b.cols[c].numeric() && !b.cols[c+1].numeric() && b.ruledOver(row, b.cols[c+1].body.mid()) && b.at[row][c+1] != nil
}

// sumRule reports whether the rule over a row is one under figures, in a table whose rows are not ruled.
func (b *board) sumRule(row, c int) bool {
	ruled, from, to := 0, max(b.header+1, row-mostSkipped/2), min(len(b.rows), row+mostSkipped/2)
	for i := from; i < to; i++ {
		if b.ruledOver(i, b.cols[len(b.cols)-1].body.mid()) || b.ruledOver(i, b.cols[c].body.mid()) {
			ruled++
		}
	}
	return 2*ruled < to-from
}
