package layout

import (
	"cmp"
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/odds"
)

// Word processors and browsers write all lines of a cell before the next cell, and a row before
// the next row. Texts that merely stand side by side are each written in one go.

// written is a phrase and its line.
type written struct {
	*phrase
	line int
}

func (p *phrase) run() int { return p.words[0].Run }

// sweeps lists the phrases of some lines in the order of the file, parted where that goes back to an earlier column.
// It is nil if the order is not known.
func sweeps(lines []*line) [][]written {
	all := make([]written, 0, phraseCount(lines))
	for i, l := range lines {
		for _, p := range l.phrases {
			if p.run() == 0 {
				return nil
			}
			all = append(all, written{p, i})
		}
	}
	slices.SortStableFunc(all, func(a, b written) int { return cmp.Compare(a.run(), b.run()) })
	var parts [][]written
	from := 0
	for i := 1; i <= len(all); i++ {
		if i == len(all) || all[i].last < all[i-1].first {
			parts, from = append(parts, all[from:i]), i
		}
	}
	return parts
}

// order is what a file that is written cell by cell says of a body's lines. It is zero for other files.
type order struct {
	rows [][]written
	// starts marks the lines at which it comes back for a row, and inside those from which it goes up again.
	starts, inside []bool
}

func orderOf(body []*line) order {
	o, before := order{sweeps(body), make([]bool, len(body)), make([]bool, len(body))}, -1
	for _, row := range o.rows {
		top := slices.MinFunc(row, func(a, b written) int { return a.line - b.line }).line
		if top <= before {
			return order{}
		}
		o.starts[top], before = true, top
		for i := 1; i < len(row); i++ {
			for line := row[i].line + 1; line <= row[i-1].line; line++ {
				o.inside[line] = true
			}
		}
	}
	if len(o.rows) < 2 || !slices.Contains(o.inside, true) {
		return order{}
	}
	return o
}

// note measures the break before line i.
func (o order) note(e *odds.Evidence, i int) {
	known := o.rows != nil
	e.Count("rows written by cell", len(o.rows))
	e.Is("written as a new row", known && o.starts[i])
	e.Is("written on in its row", known && !o.starts[i])
	e.Is("written before the line over it", known && o.inside[i])
}

// follows reports whether q is written straight after p, within a row.
func (o order) follows(p, q *phrase) bool {
	at, _ := slices.BinarySearchFunc(o.rows, p.run(), func(row []written, run int) int { return cmp.Compare(row[len(row)-1].run(), run) })
	if at == len(o.rows) {
		return false
	}
	row := o.rows[at]
	i := slices.IndexFunc(row, func(w written) bool { return w.phrase == p })
	return i >= 0 && i+1 < len(row) && row[i+1].phrase == q
}

// noteOrder measures how far a region is written as a table is.
func (r *region) noteOrder(e *odds.Evidence) {
	e.Count("rows written by cell", r.byCell)
	// By column: the first and the last run of the body.
	firsts, lasts := slices.Repeat([]int{math.MaxInt}, len(r.cols)), make([]int, len(r.cols))
	for _, l := range r.lines[min(r.head, len(r.lines)-1):] {
		for _, p := range l.phrases {
			firsts[p.first], lasts[p.first] = min(firsts[p.first], p.run()), max(lasts[p.first], p.run())
		}
	}
	apart := 0
	for c := 1; c < len(r.cols); c++ {
		left, right := extent{float64(slices.Min(firsts[:c])), float64(slices.Max(lasts[:c]))}, extent{float64(slices.Min(firsts[c:])), float64(slices.Max(lasts[c:]))}
		apart += one(left.length() > 0 && right.length() > 0 && left.overlap(right) < 0)
	}
	e.Count("columns written apart", apart)
}

// runs is the range of the runs of some lines.
func runs(lines []*line) extent {
	all := extent{math.Inf(1), 0}
	for _, l := range lines {
		for _, p := range l.phrases {
			all = extent{min(all.from, float64(p.run())), max(all.to, float64(p.run()))}
		}
	}
	return all
}

// noteOrder measures whether the file comes to a paragraph from its left, or leaves it for its right, as it does with a cell.
func (para *paragraph) noteOrder(e *odds.Evidence, lines []*line) {
	first, last := para.phrases[0], para.phrases[len(para.phrases)-1]
	reach := para.box.Grow(0, first.size)
	from, _ := slices.BinarySearchFunc(lines, reach.Top, func(l *line, y float64) int { return cmp.Compare(l.mid(), y) })
	after, before, broken := false, false, false
	for i := from; i < len(lines) && lines[i].mid() < reach.Bottom; i++ {
		for _, p := range lines[i].phrases {
			if p.across().overlap(across(para.box)) < 0 {
				after = after || p.box.X0 < para.box.X0 && p.leadsTo(first) && !marker(p.text) && !bullet(p.text)
				before = before || p.box.X0 > para.box.X0 && last.leadsTo(p)
				broken = broken || first.run() < p.run() && p.run() < last.run()
			}
		}
	}
	e.Is("written after one at its left", after && !broken)
	e.Is("written before one at its right", before && !broken)
	e.Is("written line by line", broken)
}

// leadsTo reports whether q is written straight after p. A space at the end of a line may have a run of its own.
func (p *phrase) leadsTo(q *phrase) bool {
	steps := q.run() - p.words[len(p.words)-1].Run
	return steps == 1 || steps == 2
}

// writtenByBox reports whether the file finishes each box before it starts another.
func writtenByBox(boxes []*compartment) bool {
	spans := make([]extent, len(boxes))
	for i, c := range boxes {
		spans[i] = runs([]*line{{phrases: c.phrases}})
	}
	slices.SortFunc(spans, func(a, b extent) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) })
	for i, s := range spans[1:] {
		if s.from < spans[i].to {
			return false
		}
	}
	return spans[0].from > 0
}

// writtenNext reports whether the file writes a phrase straight after another, and only then goes back up to the headings beside that.
func (r *region) writtenNext(last, p *phrase) bool {
	from, to, returns := last.run(), p.run(), false
	for _, l := range r.lines[:r.head] {
		for _, o := range l.phrases {
			if from < o.run() && o.run() < to {
				return false
			}
			returns = returns || o.run() > to && o.box.MidY() < p.box.Top && o.first > p.last
		}
	}
	return from < to && returns
}
