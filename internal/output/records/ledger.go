package records

import (
	"slices"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
)

// stride leads from one printed balance to the next. The first has no from, and the last no to.
type stride struct {
	from, to  *posting
	movements []*entry
	row       int
	// opened says that from is an opening balance, and ended that to is a closing one.
	opened, ended bool
}

// ledger is a way to read a list with a running balance.
type ledger struct {
	reading
	balance int
	strides []stride
	lanes   []*lane
	// undirected says that the amounts have no signs, and move the balance either way.
	undirected bool
}

// mostUndirected bounds the movements of one stride among which every choice of signs is tried.
const mostUndirected = 12

func (l *list) strides(balance int, newestFirst bool) []stride {
	entries := slices.Clone(l.entries)
	if newestFirst {
		slices.Reverse(entries)
	}
	strides := []stride{{}}
	for _, e := range entries {
		s := &strides[len(strides)-1]
		p := e.in(balance)
		if e.part == moves && len(e.postings) > count(p != nil) {
			s.movements = append(s.movements, e)
		}
		if p == nil || !p.readable || e.part == totals {
			continue
		}
		if e.part != opens || s.from == nil || newestFirst {
			s.to, s.row, s.ended = p, e.row, e.part == closes
		}
		strides = append(strides, stride{from: p, opened: e.part == opens})
	}
	return strides
}

func (s stride) closed() bool { return s.from != nil && s.to != nil }

func (s stride) change(holding units) units { return s.to.worth(holding) - s.from.worth(holding) }

func (s stride) moved() (sum units) {
	for _, e := range s.movements {
		sum += e.amount()
	}
	return sum
}

// findBalance looks for the column that the others lead from row to row, and settles them by it.
// A heading is enough only where there is too little arithmetic to speak against it.
func (l *list) findBalance(likely units) (best ledger, ok bool) {
	const mostColumns = 6
	for _, col := range slices.Backward(l.money) {
		named := l.heading(col).Has(lexicon.Balance)
		for order := 0; order < 2 && len(l.money) > 1 && len(l.money) <= mostColumns && (named || l.parts() == nil); order++ {
			g := l.tryLedger(col, order == 1 != l.newestFirst, likely)
			closed := 0
			for _, s := range g.strides {
				closed += count(s.closed() && len(s.movements) > 0)
			}
			if (named || 2*g.held > closed && (g.held > 1 || l.direction(l.Columns[col].Name) == 0)) && (!ok || g.held > best.held) {
				best, ok = g, true
			}
		}
	}
	return best, ok
}

func (l *list) tryLedger(balance int, newestFirst bool, likely units) ledger {
	const enough = 200
	g := ledger{balance: balance, strides: l.strides(balance, newestFirst)}
	for _, col := range l.money {
		if col != balance {
			g.lanes = append(g.lanes, lanesOf(l.movements(), col, false)...)
		}
	}
	trial := slices.DeleteFunc(slices.Clone(g.strides), func(s stride) bool { return !s.closed() || len(s.movements) == 0 })
	trial = trial[:min(len(trial), enough)]
	g.reading = bestReading(g.lanes, likely, func(holding units) (held int) {
		for _, s := range trial {
			var moved units
			for _, lane := range g.lanes {
				moved += s.sum(lane)
			}
			held += count(moved == s.change(holding) && moved != 0)
		}
		return held
	})
	if len(g.lanes) == 1 && !g.lanes[0].relative && !slices.ContainsFunc(g.lanes[0].postings, func(p *posting) bool { return p.side != 0 }) {
		held := 0
		for _, s := range trial {
			_, ways := s.signs(g.lanes[0].column(), s.change(likely))
			held += count(ways > 0)
		}
		if held > g.held {
			g.held, g.holding, g.undirected = held, likely, true
		}
	}
	return g
}

func (l *lane) column() int { return l.postings[0].cell.Col }

func (s stride) sum(l *lane) (sum units) {
	for _, e := range s.movements {
		if p := e.in(l.column()); p != nil {
			sum += p.worth(l.factor)
		}
	}
	return sum
}

// signs counts the ways in which the amounts make a change. out has a bit for each that then goes out.
func (s stride) signs(col int, change units) (out, ways int) {
	for choice := 0; len(s.movements) <= mostUndirected && choice < 1<<len(s.movements); choice++ {
		var sum units
		repeated := false
		for i, e := range s.movements {
			bit, printed := choice>>i&1, e.in(col).printed
			sum, repeated = sum+printed*units(1-2*bit), repeated || bit == 1 && printed == 0
		}
		if sum == change && !repeated {
			out, ways = choice, ways+1
		}
	}
	return out, ways
}

// settle gives each movement its sign. starts are the balances that the list may go on from.
func (g ledger) settle(l *list, starts []*posting) {
	l.balance = g.balance
	for i, lane := range g.lanes {
		// Where the balance shows nothing of a lane, only a heading can.
		if lane.settle(g.factors[i]); g.undirected || !g.shows(lane) {
			lane.assume(g.holding)
		}
	}
	for _, s := range g.strides {
		if len(g.lanes) == 1 && (g.undirected || g.lanes[0].expected == 0 && !s.closed()) {
			s.direct(g, starts)
		}
	}
	first, last := g.strides[0], g.strides[len(g.strides)-1]
	if first.to != nil {
		l.opening, l.closing = first.to.worth(g.holding)-first.moved(), last.from.worth(g.holding)+last.moved()
	}
}

// shows reports whether a lane has a movement between two balances.
func (g ledger) shows(l *lane) bool {
	return g.held > 0 && slices.ContainsFunc(g.strides, func(s stride) bool {
		return s.closed() && slices.ContainsFunc(s.movements, func(e *entry) bool { return e.in(l.column()) != nil })
	})
}

// direct gives unsigned amounts the signs that lead to the next balance, if just one choice does.
func (s stride) direct(g ledger, starts []*posting) {
	col := g.lanes[0].column()
	if s.from != nil {
		starts = []*posting{s.from}
	}
	for _, e := range s.movements {
		e.in(col).unsure = true
	}
	for i := 0; i < len(starts) && s.to != nil; i++ {
		s.from = starts[i]
		if out, ways := s.signs(col, s.change(g.holding)); ways == 1 {
			for k, e := range s.movements {
				e.in(col).factor, e.in(col).unsure = units(1-2*(out>>k&1)), false
			}
			return
		}
	}
}

// breaks lists the rows whose balance does not follow.
func (g ledger) breaks() (rows []int) {
	for _, s := range g.strides {
		summary := s.opened && s.ended && len(s.movements) == 0 // which the whole statement must prove
		if s.closed() && !summary && s.moved() != s.change(g.holding) && !slices.ContainsFunc(s.movements, (*entry).doubtful) {
			rows = append(rows, s.row)
		}
	}
	return rows
}

// doubtful reports whether the row has a problem of its own.
func (e *entry) doubtful() bool {
	return slices.ContainsFunc(e.postings, func(p *posting) bool { return p.unsure || !p.readable && p.factor != 0 })
}
