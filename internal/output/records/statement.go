package records

import (
	"fmt"
	"slices"

	"github.com/shopspring/decimal"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/table"
)

// statement is a document's lists of movements, and the balances that they must lead between.
type statement struct {
	sources []*source
	lists   []*list
	periods []*period
	// holding is -1 if the balances are likely to be a debt, as on a card, and else 1.
	holding units
	// broken holds the rows whose running balance does not follow.
	broken map[*list][]int
}

// period is one account from its opening to its closing balance. Either may be missing.
type period struct {
	opening *posting
	// closings are called so. totals may be one, where none is.
	closings, totals []*posting
	movements        []*entry
	// mentioned says that it is a line in a summary of accounts, not all of which need be listed.
	mentioned bool
}

func readStatement(sources []*source, calendars calendars) {
	st := &statement{sources: sources, periods: []*period{{}}, broken: map[*list][]int{}}
	var before *list
	current := st.periods[0]
	for _, s := range sources {
		lists, printed := s.lists(before), s.labelledAround()
		if before = nil; len(lists) == 0 {
			printed = append(printed, s.labelledCells()...)
		}
		for _, l := range printed {
			current = st.hear(current, partNamed(l.role), newPosting(l.cell))
		}
		if len(lists) == 0 {
			current = st.hearAccounts(current, s)
		}
		for _, l := range lists {
			current, before = st.take(current, l), l
		}
	}
	var open bool
	st.holding, open = st.likelyHolding()
	st.settleLedgers()
	for _, p := range st.periods {
		st.prove(p)
	}
	if open {
		st.doubtHolding()
	}
	for _, l := range st.lists {
		l.write(calendars, st.broken[l])
	}
}

// hear takes in a balance, and gives the period that what follows belongs to.
func (st *statement) hear(current *period, part part, p *posting) *period {
	switch {
	case !p.readable:
	case part == closes:
		current.closings = append(current.closings, p)
	case part == totals || part == carries:
		current.totals = append(current.totals, p)
	case part != opens:
	case current.opening == nil:
		current.opening = p
	default:
		if i := slices.IndexFunc(st.periods, func(other *period) bool { return other.opening.printed.abs() == p.printed.abs() }); i >= 0 {
			return st.periods[i]
		}
		st.periods = append(st.periods, &period{opening: p})
		return st.periods[len(st.periods)-1]
	}
	return current
}

// hearAccounts takes in a summary that has a row for each account.
func (st *statement) hearAccounts(current *period, s *source) *period {
	headed := func(p part) int {
		return slices.IndexFunc(s.Columns, func(c table.Column) bool { return partNamed(s.lexicon.Read(c.Name)) == p })
	}
	opening, closing := headed(opens), headed(closes)
	for row := range s.body {
		if from, to := s.own(row, opening), s.own(row, closing); isMoney(from) && isMoney(to) && s.Rows[row].Kind == table.Data {
			current = st.hear(st.hear(current, opens, newPosting(from)), closes, newPosting(to))
			current.mentioned = true
		}
	}
	return current
}

func (st *statement) take(current *period, l *list) *period {
	st.lists = append(st.lists, l)
	entries := slices.Clone(l.entries)
	if l.newestFirst {
		slices.Reverse(entries)
	}
	for i, e := range entries {
		part := e.part
		if part == opens && i == 0 && current.opening != nil && len(current.movements) > 0 && e.role().Has(lexicon.Carried) {
			part = carries // from the page before
		}
		if current = st.hear(current, part, e.postings[len(e.postings)-1]); part == moves {
			current.movements = append(current.movements, e)
		}
	}
	return current
}

// settleLedgers settles the lists that have a running balance.
func (st *statement) settleLedgers() {
	var starts []*posting
	for _, p := range st.periods {
		if p.opening != nil {
			starts = append(starts, p.opening)
		}
	}
	var before *list
	for _, l := range st.lists {
		g, ok := l.findBalance(st.holding)
		if !ok {
			continue
		}
		g.settle(l, starts)
		st.broken[l] = g.breaks()
		if l.idle = g.held == 0 && slices.ContainsFunc(g.strides, stride.closed); l.idle {
			continue
		}
		if last := g.strides[len(g.strides)-1].from; last != nil {
			starts = slices.Insert(starts, 0, last)
		}
		if before != nil && l.breaksFrom(before, starts[count(len(starts) > 0):]) {
			l.fail(Whole, fmt.Sprintf("the balance does not go on from that of page %d; a movement or a page may be missing", before.pageOf(len(before.Rows)-1)))
		}
		before = l
	}
}

// breaksFrom reports whether a list fails to go on from the one before, or from an opening balance.
func (l *list) breaksFrom(before *list, starts []*posting) bool {
	follows := l.opening == before.closing || l.closing == before.opening || slices.ContainsFunc(starts, func(p *posting) bool { return p.printed.abs() == l.opening.abs() })
	opens := l.entries[0].part == opens && !l.entries[0].role().Has(lexicon.Carried)
	return !follows && !opens && len(l.Columns) == len(before.Columns) && !l.disputed(Whole) && !slices.ContainsFunc(l.entries, (*entry).doubtful)
}

// prove settles the lists with no running balance so that the period adds up, or says that it does not.
func (st *statement) prove(p *period) {
	var lanes []*lane
	var plain, idle []*list
	var known units
	for _, l := range st.lists {
		own := slices.DeleteFunc(slices.Clone(p.movements), func(e *entry) bool { return e.list != l })
		for i := 0; i < len(own) && l.balance >= 0 && !l.idle; i++ {
			known += own[i].amount()
		}
		if len(own) > 0 && l.idle {
			idle = append(idle, l)
		}
		if len(own) > 0 && l.balance < 0 {
			plain = append(plain, l)
			for _, col := range l.money {
				for _, lane := range lanesOf(own, col, true) {
					lane.part, lanes = slices.Contains(l.parts(), col), append(lanes, lane)
				}
			}
		}
	}
	leads := func(moved, holding units, closings []*posting) bool {
		return p.opening != nil && slices.ContainsFunc(closings, func(c *posting) bool { return p.opening.worth(holding)+moved == c.worth(holding) })
	}
	if known != 0 && (leads(known, 1, p.closings) || leads(known, -1, p.closings)) {
		leaveOut(idle)
		return // the other lists keep no factor, and so are left out
	}
	best := bestReading(lanes, st.holding, func(holding units) int {
		moved, whole := known, true
		for _, l := range lanes {
			moved, whole = moved+l.sum(l.factor), whole && l.factor != 0
		}
		return count(leads(moved, holding, p.closings) && (whole || moved != 0) || whole && len(p.closings) == 0 && leads(moved, holding, p.totals))
	})
	if best.held > 0 {
		best.settle(lanes)
		if len(lanes) > 0 {
			leaveOut(idle)
			plain[0].result.Span = p.span(best.holding)
		}
		return
	}
	for _, l := range lanes {
		if l.assume(st.holding); l.part {
			l.settle(0)
		}
	}
	for _, l := range plain {
		l.leftOut = st.repeats(l)
	}
	switch {
	case p.opening == nil, p.mentioned && len(p.movements) == 0 && len(st.periods) > 1:
	case len(p.closings) > 0 && !st.ledgerSpans(p):
		st.disprove(p)
	case len(p.closings) == 0 && known == 0 && len(plain) > 0 && !plain[len(plain)-1].disputed(Whole):
		plain[len(plain)-1].fail(Whole, fmt.Sprintf("the movements lead from the opening balance of %s to no balance that was found", p.opening.cell.Text))
	}
}

func (p *period) span(holding units) *Span {
	opening := p.opening.worth(holding)
	closing := opening
	for _, e := range p.movements {
		closing += e.amount() * units(count(!e.leftOut))
	}
	return &Span{decimal.RequireFromString(opening.like(p.opening.cell.Value)), decimal.RequireFromString(closing.like(p.opening.cell.Value))}
}

func leaveOut(lists []*list) {
	for _, l := range lists {
		l.leftOut = true
	}
}

// ledgerSpans reports whether some running balance leads from the one balance to the other,
// as where a summary of several accounts stands before their lists.
func (st *statement) ledgerSpans(p *period) bool {
	spans := func(end func(*list) units, balances ...*posting) bool {
		return slices.ContainsFunc(st.lists, func(l *list) bool {
			return l.balance >= 0 && len(l.movements()) > 0 && slices.ContainsFunc(balances, func(b *posting) bool { return b.printed.abs() == end(l).abs() })
		})
	}
	return spans(func(l *list) units { return l.opening }, p.opening) && spans(func(l *list) units { return l.closing }, p.closings...)
}

// repeats reports whether each amount of a list is also in one that has a running balance.
func (st *statement) repeats(l *list) bool {
	booked := map[units]int{}
	for _, other := range st.lists {
		for _, e := range other.movements() {
			booked[e.amount().abs()] += count(other.balance >= 0)
		}
	}
	return !slices.ContainsFunc(l.movements(), func(e *entry) bool {
		booked[e.amount().abs()]--
		return booked[e.amount().abs()] < 0
	})
}

func (st *statement) disprove(p *period) {
	blamed, moved, n := st.sources[0], units(0), 0
	if len(st.lists) > 0 {
		blamed = st.lists[0].source
	}
	for _, e := range p.movements {
		if e.disputed(Whole) {
			return
		}
		if !e.leftOut {
			blamed, moved, n = e.source, moved+e.amount(), n+1
		}
	}
	closing := p.closings[len(p.closings)-1]
	off := closing.worth(st.holding) - p.opening.worth(st.holding) - moved
	blamed.fail(Whole, fmt.Sprintf("the %d movements found do not lead from the opening balance of %s to the closing balance of %s, by %s",
		n, p.opening.cell.Text, closing.cell.Text, off.abs().like(closing.cell.Value)))
}
