package relation

import (
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
)

// links is how the formulas of a statement hang together.
type links struct {
	*axis
	// user gives the formula that takes each line in.
	user []*formula
	// results counts the profits and the like that hold.
	results int
}

// brokenLinks finds the sums that hold nowhere and that no label calls a total.
// The rest of the statement gives them away: it goes on from such a line, and
// leaves the lines above it out of every sum.
func (a *axis) brokenLinks(found []formula) []formula {
	l := links{axis: a, user: make([]*formula, len(a.lines))}
	for i, f := range found {
		for _, p := range f.parts {
			l.user[p.line] = &found[i]
		}
		if f.held > f.copies && a.lines[f.target].Role.Has(lexicon.Result) {
			l.results++
		}
	}
	var broken []formula
	for i, line := range a.filled {
		if i == 0 || a.derived[line] || a.masked[line] || a.rate(line) || !a.hinted(line) || a.carried(line) ||
			a.lines[line].Plain || a.lines[a.filled[i-1]].Group != a.lines[line].Group {
			continue
		}
		f := formula{target: line, parts: l.section(i)}
		if f.parts == nil {
			f.parts = l.sinceResult(i)
			f = a.closer(f, f.firstLessRest())
		}
		if f.tally = a.try(line, f.parts); f.missed > 0 {
			broken, a.derived[line] = append(broken, f), true
			for _, p := range f.parts {
				l.user[p.line] = &f
			}
		}
	}
	return broken
}

func (l links) loose(line int) bool {
	return l.user[line] == nil && !l.rate(line) && !l.masked[line] && !l.carried(line) && !l.lines[line].Role.Has(lexicon.Part)
}

// section gives the lines from a heading down to the i-th filled line, if that
// line stands for them in a later sum. It must be set off at their end, or be called
// a total in a full statement.
func (l links) section(i int) []part {
	line := l.filled[i]
	if user := l.user[line]; user == nil || user.held <= user.copies || user.target < line {
		return nil
	}
	next := l.filled[i+1]
	ends := (l.lines[line].Marked || l.lines[line].Unnamed) && (l.lines[next].Group != l.lines[line].Group || l.derived[next])
	named := l.totalled(line) && l.results >= 2
	if !ends && !named {
		return nil
	}
	from := i
	for from > 0 && l.loose(l.filled[from-1]) && !l.derived[l.filled[from-1]] {
		from--
	}
	for from < i && !l.startsGroup(l.filled[from]) && (from > 0 || !named) {
		from++
	}
	if i-from < 2 {
		return nil
	}
	return added(l.filled[from:i])
}

// sinceResult gives the last result and the lines after it, if the i-th filled
// line is the next result: the one from which the statement goes on, or its last.
func (l links) sinceResult(i int) []part {
	line := l.filled[i]
	if !l.lines[line].Role.Has(lexicon.Result) || l.results < 2 {
		return nil
	}
	from := i - 1
	for from > 0 && i-from < maxSigned && l.loose(l.filled[from]) && !l.derived[l.filled[from]] {
		from--
	}
	first := l.filled[from]
	user := l.user[line]
	goesOn := user != nil && user.held > user.copies && user.parts[0].line == line && l.lines[user.target].Role.Has(lexicon.Result)
	ends := user == nil && l.lines[first].Role.Has(lexicon.Before) && (i == len(l.filled)-1 || l.rate(l.filled[i+1]))
	if !l.derived[first] || !l.loose(first) || !goesOn && !ends {
		return nil
	}
	return added(l.filled[from:i])
}

func added(lines []int) []part {
	parts := make([]part, len(lines))
	for i, line := range lines {
		parts[i].line = line
	}
	return parts
}

// closer gives the formula that misses by less.
func (a *axis) closer(f, g formula) formula {
	lead := 0.0
	for _, lane := range top(a.other.filled, fewLanes) {
		lead += a.sample(g.target, g.parts, lane).gap() - a.sample(f.target, f.parts, lane).gap()
	}
	if lead < 0 {
		return g
	}
	return f
}
