package layout

import (
	"cmp"
	"slices"
)

// What the order in which a file writes its text says, in log odds.
const (
	// inOrder is for or against a break between rows.
	inOrder = 4.0
	// ofTable is for a table that is written cell by cell, and against one of words that is written column by column.
	ofTable = 2.5
)

// written is a phrase and its line.
type written struct {
	*phrase
	line int
}

// sweeps lists the phrases of some lines in the order of the file, parted where that goes back to an earlier column.
// It is nil if the order is not known.
func sweeps(lines []*line) [][]written {
	all := make([]written, 0, phraseCount(lines))
	for i, l := range lines {
		for _, p := range l.phrases {
			if p.words[0].Run == 0 {
				return nil
			}
			all = append(all, written{p, i})
		}
	}
	slices.SortStableFunc(all, func(a, b written) int { return cmp.Compare(a.words[0].Run, b.words[0].Run) })
	var parts [][]written
	from := 0
	for i := 1; i <= len(all); i++ {
		if i == len(all) || all[i].last < all[i-1].first {
			parts, from = append(parts, all[from:i]), i
		}
	}
	return parts
}

// followOrder weighs the breaks by the order of the text, where that goes cell by cell and row by row. Word
// processors and browsers write all lines of a cell before the next cell, so going back up stays in the row.
func (w *rowing) followOrder(facts []lineFacts) {
	starts, inside := make([]bool, len(w.body)), make([]bool, len(w.body))
	rows, before := sweeps(w.body), -1
	for _, row := range rows {
		top := slices.MinFunc(row, func(a, b written) int { return a.line - b.line }).line
		if top <= before {
			return
		}
		starts[top], before = true, top
		for i := 1; i < len(row); i++ {
			for line := row[i].line + 1; line <= row[i-1].line; line++ {
				inside[line] = true
			}
		}
	}
	if len(rows) < 2 || !slices.Contains(inside, true) {
		return
	}
	w.cellwise = len(rows) >= leastLeftOut
	for i := 1; i < len(facts); i++ {
		switch {
		case starts[i]:
			facts[i].breaks += inOrder
		case inside[i] && w.ruled[i] == 0 && facts[i].clash < i-1:
			facts[i].breaks -= inOrder
		}
	}
}

// orderOdds is what the order says of a region being a table. Texts that stand side by side are each written in one go.
func (r *region) orderOdds() float64 {
	switch {
	case r.cellwise:
		return ofTable / 2
	case !r.framed() && r.figures() <= leastLeftOut && len(sweeps(r.lines)) == 1:
		return -ofTable
	}
	return 0
}

// writtenNext reports whether the file writes a phrase straight after another, and only then goes back up to the headings beside that.
func (r *region) writtenNext(last, p *phrase) bool {
	from, to, returns := last.words[0].Run, p.words[0].Run, false
	for _, l := range r.lines[:r.head] {
		for _, o := range l.phrases {
			run := o.words[0].Run
			if from < run && run < to {
				return false
			}
			returns = returns || run > to && o.box.MidY() < p.box.Top && o.first > p.last
		}
	}
	return from < to && returns
}
