package records

import (
	"cmp"
	"slices"
)

// lane is the amounts of one column, or of one section of it, that all count the same way.
type lane struct {
	postings []*posting
	// expected is the factor that headings and marks speak for, or 0. If relative, the amounts
	// have signs of their own, and it is turned round where the balance is a debt.
	expected units
	relative bool
	// turning and leaving are the costs of the other factor, and of none.
	turning, leaving int
	factor           units
	// part says that another column takes these amounts in.
	part bool
}

// The costs of going against the evidence. A reading that costs more than mostCost is
// not tried: among very many, one would add up by chance.
const (
	againstHint    = 1
	againstTitle   = 2
	againstHeading = 3
	mostCost       = 5
	mostLanes      = 10
)

// lanesOf parts a column of a list's movements by section or by kind, unless the amounts show their signs.
func lanesOf(entries []*entry, col int, bySection bool) []*lane {
	var all []*posting
	for _, e := range entries {
		if p := e.in(col); p != nil {
			all = append(all, p)
		}
	}
	if len(all) == 0 {
		return nil
	}
	l := entries[0].list
	whole := &lane{postings: all, turning: againstHeading, leaving: againstTitle}
	if whole.expect(l.direction(l.Columns[col].Name)); whole.expected != 0 {
		return []*lane{whole}
	}
	group := func(*entry) string { return "" }
	titled := cmp.Or(l.direction(l.Title), l.direction(l.Columns[l.from].Name)*units(count(l.to-l.from < len(l.Columns))))
	if sectioned := slices.ContainsFunc(entries, func(e *entry) bool { return e.section != "" }); bySection && sectioned {
		group = func(e *entry) string { return e.section }
	} else if kinds := l.kinds(); bySection && titled == 0 && kinds >= 0 && len(l.money) == 1 {
		group = func(e *entry) string { return e.own(e.row, kinds).Text }
	}
	var lanes []*lane
	at := map[string]*lane{}
	for _, e := range entries {
		if p, name := e.in(col), group(e); p != nil {
			if at[name] == nil {
				at[name] = &lane{expected: cmp.Or(l.direction(name), titled), turning: againstTitle, leaving: againstHint}
				if len(l.money) > 1 && at[name].expected == 0 {
					at[name].leaving = 0 // rates, limits and foreign amounts
				}
				lanes = append(lanes, at[name])
			}
			at[name].postings = append(at[name].postings, p)
		}
	}
	return lanes
}

// expect goes by the heading's direction, and else by the signs and marks that are printed.
func (l *lane) expect(heading units) {
	var negative, credits, debits int
	for _, p := range l.postings {
		negative, credits, debits = negative+count(p.side == 0 && p.printed < 0), credits+count(p.side > 0), debits+count(p.side < 0)
	}
	switch {
	case heading != 0 && 2*negative > len(l.postings):
		l.expected, l.turning = -heading, againstHint // or they are all reversals
	case heading != 0:
		l.expected = heading
	case negative > 0:
		l.expected, l.relative, l.turning = 1, true, againstTitle
	case credits > 0 && debits == 0:
		l.expected = -1
	case debits > 0:
		l.expected = 1
	}
}

func (l *lane) expectedFor(holding units) units {
	if l.relative {
		return holding
	}
	return l.expected
}

func (l *lane) cost(holding units) int {
	switch expected := l.expectedFor(holding); l.factor {
	case 0:
		return l.leaving
	case -expected:
		return l.turning
	}
	return 0
}

func (l *lane) sum(factor units) (sum units) {
	for _, p := range l.postings {
		sum += p.worth(factor)
	}
	return sum
}

func (l *lane) settle(factor units) {
	l.factor = factor
	for _, p := range l.postings {
		p.factor = factor
	}
}

// assume settles a lane that no balance speaks for.
func (l *lane) assume(holding units) {
	expected := l.expectedFor(holding)
	for _, p := range l.postings {
		p.factor, p.assumed, p.unsure = cmp.Or(expected, 1), true, expected == 0 && p.printed != 0
	}
}

// reading is a factor for each lane. holding is that of the balances: -1 where they are a debt.
type reading struct {
	factors    []units
	holding    units
	held, cost int
}

// bestReading tries the factors that the evidence allows, and gives the cheapest of those that hold most.
func bestReading(lanes []*lane, likely units, held func(holding units) int) reading {
	best := reading{held: -1}
	var try func(i, cost int, holding units)
	try = func(i, cost int, holding units) {
		if cost > mostCost {
			return
		}
		if i < len(lanes) {
			factors := []units{1, -1, 0}
			if len(lanes) > mostLanes {
				factors = []units{cmp.Or(lanes[i].expectedFor(holding), -1)}
			}
			for _, lanes[i].factor = range factors {
				try(i+1, cost+lanes[i].cost(holding), holding)
			}
		} else if n := held(holding); n > best.held || n == best.held && cost < best.cost {
			best = reading{best.factors[:0], holding, n, cost}
			for _, l := range lanes {
				best.factors = append(best.factors, l.factor)
			}
		}
	}
	try(0, 0, likely)
	try(0, againstHint, -likely)
	return best
}

func (r reading) settle(lanes []*lane) {
	for i, factor := range r.factors {
		lanes[i].settle(factor)
	}
}
