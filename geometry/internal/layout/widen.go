package layout

import (
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/wording"
)

// room is the range of columns that a phrase of line i could take without meeting a neighbour.
func (r *region) room(p *phrase, i int) (first, last int) {
	first, last = 0, len(r.cols)-1
	for _, l := range r.lines[max(i-2, 0):min(i+3, len(r.lines))] {
		if l != r.lines[i] && down(l.box).overlap(down(r.lines[i].box)) < 0.25*r.em {
			continue
		}
		for _, o := range l.phrases {
			if o.last < p.first {
				first = max(first, o.last+1)
			} else if o.first > p.last {
				last = min(last, o.first-1)
			}
		}
	}
	return first, last
}

// widenHeadings gives the phrases of line i all the columns that they head.
func (r *region) widenHeadings(i int) {
	for _, p := range r.lines[i].phrases {
		first, last := r.room(p, i)
		if !r.widenToWalls(p, first, last) && !r.widenToUnderline(p, i, first, last) {
			r.widenToCentre(p, i, first, last)
		}
	}
}

// walled reports whether a rule runs along the left of column c at a height.
func (r *region) walled(c int, y float64) bool {
	x := r.cols[c].from
	return r.upright.passes(x-0.6*r.em, x+0.6*r.em, y)
}

// widenToWalls widens a phrase over ruled boundaries that are not drawn beside it,
// and reports whether that settles its columns.
func (r *region) widenToWalls(p *phrase, first, last int) bool {
	y, from, to := p.box.MidY(), p.first, p.last
	for from > 0 && !r.walled(from, y) {
		from--
	}
	for to+1 < len(r.cols) && !r.walled(to+1, y) {
		to++
	}
	if from < first || to > last || from == 0 && to == len(r.cols)-1 && !r.framed() {
		return false
	}
	ruled := count(r.cols[from+1:to+1], func(c column) bool { return c.ruled })
	centred := abs(p.box.MidX()-(r.cols[from].from+r.cols[to].to)/2) < r.em
	if ruled < to-from && !centred || !r.framed() && !centred && from != to {
		return false
	}
	p.first, p.last = from, to
	return true
}

// widenToUnderline widens a heading to the columns of a short rule under it, or to
// its share of them if other headings stand on the same rule.
func (r *region) widenToUnderline(p *phrase, i, first, last int) bool {
	under, reach := r.phraseUnder(p, i), p.box.Bottom+0.5*r.em
	if under != nil {
		reach = under.box.MidY()
	}
	for _, rule := range r.level.between(p.box.MidY(), reach) {
		if !rule.has(p.box.MidX()) || rule.length() > 0.97*r.box.Width() {
			continue
		}
		from, to := r.columnsOver(rule, p)
		if under == nil && (from == 0 || !r.onlyHeading(p, from, to)) {
			continue
		}
		if (from < first || to > last) && under != nil && from > 0 && to+1 < len(r.cols) {
			from, to = r.shareOf(p, r.lines[i], from, to)
		}
		if from >= first && to <= last && from <= p.first && to >= p.last {
			p.first, p.last = from, to
			return true
		}
	}
	return false
}

// columnsOver is the run of columns around a phrase that a rule lies under.
func (r *region) columnsOver(rule stroke, p *phrase) (from, to int) {
	covers := func(c int) bool { return rule.overlap(r.cols[c].ink) > 0.5*r.cols[c].ink.length() }
	for from = p.first; from > 0 && covers(from-1); {
		from--
	}
	for to = p.last; to+1 < len(r.cols) && covers(to+1); {
		to++
	}
	return from, to
}

// onlyHeading reports whether no other phrase of the header keeps to one of some columns beside p's.
func (r *region) onlyHeading(p *phrase, from, to int) bool {
	return !slices.ContainsFunc(r.lines[:r.head], func(l *line) bool {
		return slices.ContainsFunc(l.phrases, func(o *phrase) bool {
			return o.first >= from && o.last <= to && (o.last < p.first || o.first > p.last)
		})
	})
}

// shareOf deals some columns out to the phrases of a line, from the left, each
// those that it is best centred over. It gives the share of p.
func (r *region) shareOf(p *phrase, l *line, from, to int) (first, last int) {
	sharing := slices.DeleteFunc(slices.Clone(l.phrases), func(o *phrase) bool { return o.last < from || o.first > to })
	for i, o := range sharing[:len(sharing)-1] {
		end := o.last
		off := func(end int) float64 { return abs((r.cols[from].from+r.cols[end].to)/2 - o.box.MidX()) }
		for end+1 < sharing[i+1].first && off(end+1) < off(end) {
			end++
		}
		if o == p {
			return from, end
		}
		from = min(end+1, to)
	}
	return from, to
}

// phraseUnder is the nearest heading under a phrase of line i, in its columns.
func (r *region) phraseUnder(p *phrase, i int) *phrase {
	for _, l := range r.lines[min(i+1, r.head):r.head] {
		for _, o := range l.phrases {
			if o.first <= p.last && o.last >= p.first {
				return o
			}
		}
	}
	return nil
}

// widenToCentre widens a heading to the columns that it is centred over.
func (r *region) widenToCentre(p *phrase, i, first, last int) {
	under := r.phraseUnder(p, i)
	if under == nil || p.turned() || p.first == 0 && p.last == 0 {
		return
	}
	if from, to, ok := r.groupsAround(under, i); ok && from >= first && to <= last {
		p.first, p.last = from, to
		return
	}
	if under.first <= p.first && under.last >= p.last && (under.first < under.last || !r.headsSeveral(p, under, i)) {
		if under.first >= first && under.last <= last {
			p.first, p.last = under.first, under.last
		}
		return
	}
	if p.first > 0 {
		first = max(first, 1)
	}
	bestFrom, bestTo, best := p.first, p.last, 0.0
	for from := p.first; from >= first && r.headed(from, i); from-- {
		for to := p.last; to <= last && r.headed(to, i); to++ {
			span := extent{r.cols[from].ink.from, r.cols[to].ink.to}
			off := min(abs(span.mid()-p.box.MidX()), abs((r.cols[from].from+r.cols[to].to)/2-p.box.MidX()))
			score := 0.3*float64(to-from) - off/r.em + r.groupScore(from, to, i)
			if from == p.first && to == p.last || score > best && off < 2.5*r.em+0.05*span.length() && r.leavesRoom(p, i, to) {
				bestFrom, bestTo, best = from, to, score
			}
		}
	}
	if p.first, p.last = bestFrom, bestTo; r.lines[i].lone() && p.first == p.last && under.kind == year {
		r.widenToYears(p, i)
	}
}

// widenToYears widens a heading over the run of different years that it stands over one of.
func (r *region) widenToYears(p *phrase, i int) {
	names := r.leaves(i)
	another := func(c int) bool { return wording.Year(names[c]) && !slices.Contains(names[p.first:p.last+1], names[c]) }
	if !another(min(p.last+1, len(names)-1)) {
		return // it may be the first line of the last heading
	}
	for p.first > 1 && another(p.first-1) {
		p.first--
	}
	for p.last+1 < len(names) && another(p.last+1) {
		p.last++
	}
}

// leavesRoom reports whether a heading that ends at a column stays nearer to it than the next heading is.
func (r *region) leavesRoom(p *phrase, i, to int) bool {
	x := r.cols[to].ink.mid()
	return !slices.ContainsFunc(r.lines[i].phrases, func(o *phrase) bool { return o.first > to && o.box.MidX()-x < 0.45*(x-p.box.MidX()) })
}

// leaves are the headings under line i that keep to one column, by column.
func (r *region) leaves(i int) []string {
	names := make([]string, len(r.cols))
	for _, l := range r.lines[i+1 : r.head] {
		for _, p := range l.phrases {
			if p.first == p.last {
				names[p.first] += p.text
			}
		}
	}
	return names
}

// groupScore favours a run of columns whose headings come again beside it.
func (r *region) groupScore(from, to, i int) float64 {
	names, n := r.leaves(i), to-from+1
	group := names[from : to+1]
	if n < 2 || slices.Contains(group[1:], group[0]) {
		return 0
	}
	if to+n < len(names) && slices.Equal(group, names[to+1:to+1+n]) || from >= n && slices.Equal(group, names[from-n:from]) {
		return 2
	}
	return 0
}

// headed reports whether a column has a heading under line i.
func (r *region) headed(c, i int) bool { return r.phraseUnder(&phrase{first: c, last: c}, i) != nil }

// headsSeveral reports whether a phrase that stands over one heading is more than its first line.
func (r *region) headsSeveral(p, under *phrase, i int) bool {
	if r.level.passes(p.box.MidY(), under.box.MidY(), p.box.MidX()) || under.box.Top-p.box.Bottom > 0.55*r.em {
		return true
	}
	if r.overOneOfLike(p, under, i) {
		return true
	}
	names := r.leaves(i)
	wraps := slices.ContainsFunc(r.lines[i+1:r.head], func(l *line) bool { return l.box.Top > under.box.MidY() })
	repeats := count(r.lines[i].phrases, func(o *phrase) bool { return o.text == p.text }) > 1
	return !wraps && !repeats && !wording.Unfinished(p.words[len(p.words)-1].Text) && !lowerCase(under.text) && count(names, func(s string) bool { return s == names[under.first] }) > 1 && 2*len(r.lines[i].phrases) <= len(r.cols)
}

// overOneOfLike reports whether a phrase cannot be the first line of the heading under
// it: that is one of several years, or the two are not set close, and flush or centred.
func (r *region) overOneOfLike(p, under *phrase, i int) bool {
	if 2*len(r.lines[i].phrases) > len(r.cols) || lowerCase(under.text) {
		return false
	}
	if under.kind == year && count(r.leaves(i), wording.Year) > len(r.lines[i].phrases) {
		return true
	}
	if r.lines[i].lone() && len(r.cols) > 3 && under.box.Top-p.box.Bottom > 0.36*r.em {
		return true
	}
	off := min(abs(p.box.X0-under.box.X0), abs(p.box.MidX()-under.box.MidX()), abs(p.box.X1-under.box.X1))
	return off > 0.3*r.em && !p.words[0].Mono && !p.words[len(p.words)-1].Raised && !under.words[len(under.words)-1].Raised
}

// groupsAround gives the columns of the wide headings under line i, if that has a
// single phrase and the heading under it is the middle one of them.
func (r *region) groupsAround(under *phrase, i int) (first, last int, ok bool) {
	wide := slices.DeleteFunc(slices.Clone(r.lines[i+1].phrases), func(o *phrase) bool { return o.first == o.last })
	if n := len(wide); !r.lines[i].lone() || n < 3 || n%2 == 0 || wide[n/2] != under || lowerCase(under.text) {
		return 0, 0, false
	}
	return wide[0].first, wide[len(wide)-1].last, true
}
