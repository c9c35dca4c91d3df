package main

import (
	"cmp"
	"slices"
)

// writeAll sets a table's cells, in one of the orders that files have.
func (s *setting) writeAll() {
	// Most go row by row. Some people type several rows into one cell, or a whole column into one text box.
	together := 1
	if s.chance(0.025) {
		together = pick(s.pen, 2, 3, s.rows)
	}
	turn := func(e *entry) int { return min(e.Row, s.header+(e.Row-s.header)/together) }
	from := len(s.Words)
	for _, e := range slices.SortedStableFunc(slices.Values(s.entries), func(a, b *entry) int { return cmp.Or(turn(a)-turn(b), a.Col-b.Col) }) {
		s.write(e)
	}
	if s.typed || s.chance(0.4-0.25*truly(s.report)) {
		s.writeByLine(from)
	}
}

// writeByLine numbers the runs from some word on again, from the top and from the left, as report writers and printer drivers have them.
func (p *pen) writeByLine(from int) {
	var starts []int
	words := p.Words[from:]
	for i, w := range words {
		if w.Run > 0 && (i == 0 || words[i-1].Run != w.Run) {
			starts = append(starts, i)
		}
	}
	slices.SortStableFunc(starts, func(a, b int) int {
		return cmp.Or(cmp.Compare(words[a].Box.Top, words[b].Box.Top), cmp.Compare(words[a].Box.X0, words[b].Box.X0))
	})
	runs := map[int]int{}
	for n, at := range starts {
		runs[words[at].Run] = p.run - len(starts) + n + 1
	}
	for i := range words {
		words[i].Run = runs[words[i].Run]
	}
}
