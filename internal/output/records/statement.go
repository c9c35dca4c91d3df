package records

import (
	"fmt"
	"slices"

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
		for _, l := range lists {
			current, before = st.take(current, l), l
		}
	}
	st.holding = st.likelyHolding()
	st.settleLedgers()
	for _, p := range st.periods {
		st.prove(p)
	}
	for _, l := range st.lists {
		l.write(calendars, st.broken[l])
	}
}

func partNamed(role lexicon.Role) part {
	switch {
	case role.Opens() && !role.Has(lexicon.Closing):
		return opens
	case role.Has(lexicon.Closing) && role.Has(lexicon.Balance) && !role.Has(lexicon.Opening):
		return closes
	case role.Has(lexicon.Total | lexicon.Subtotal | lexicon.Balance):
		return totals
	}
	return moves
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

func (st *statement) take(current *period, l *list) *period {
	st.lists = append(st.lists, l)
	for i, e := range l.entries {
		part := e.part
		if part == opens && i == 0 && current.opening != nil && len(current.movements) > 0 && l.words.Read(l.label(e.row, l.from, l.to)).Has(lexicon.Carried) {
			part = carries // from the page before
		}
		if current = st.hear(current, part, e.postings[len(e.postings)-1]); part == moves {
			current.movements = append(current.movements, e)
		}
	}
	return current
}

// likelyHolding takes the balances for a debt if the document is a card's statement that
// prints its charges as positive. A bank may name a card once, so one sign is not enough.
func (st *statement) likelyHolding() units {
	var positive, negative, signs, refunds int
	for _, l := range st.lists {
		for _, e := range l.entries {
			for _, p := range e.postings {
				positive, negative = positive+count(p.printed > 0), negative+count(p.printed < 0 && p.side == 0)
				refunds += count(p.printed < 0 && p.side == 0 && e.part == moves && l.words.Holds(l.joined(e.texts...).Text, lexicon.Refund))
			}
		}
	}
	for _, p := range st.periods {
		for _, closing := range p.closings {
			positive, negative = positive+count(closing.printed > 0), negative+count(closing.printed < 0 && closing.side == 0)
		}
	}
	for _, text := range st.surroundings() {
		for range st.sources[0].words.Wordings(text, lexicon.Card) {
			signs++
		}
	}
	mostlyCharges := !slices.ContainsFunc(st.lists, func(l *list) bool { return len(l.money) > 1 }) && positive > 3*negative
	if positive >= negative && (signs > 1 || mostlyCharges && signs+refunds > 0) {
		return -1
	}
	return 1
}

// surroundings gives, once each, the texts that are no movements.
func (st *statement) surroundings() (texts []string) {
	for _, s := range st.sources {
		texts = append(append(texts, s.Title), s.Nearby...)
		for _, field := range s.Context {
			texts = append(texts, field.Label+": "+field.Value)
		}
		listed := slices.ContainsFunc(st.lists, func(l *list) bool { return l.source == s })
		for i := range s.Cells {
			if c := &s.Cells[i]; !listed || s.Rows[c.Row].Kind == table.Section || c.Row < s.HeaderRows {
				texts = append(texts, c.Text)
			}
		}
	}
	slices.Sort(texts)
	return slices.Compact(texts)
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
		if before != nil && l.parts(before, starts[count(len(starts) > 0):]) {
			l.fail(Whole, fmt.Sprintf("the balance does not go on from that of page %d; a movement or a page may be missing", before.pageOf(len(before.Rows)-1)))
		}
		before = l
	}
}

// parts reports whether a list fails to go on from the one before, or from an opening balance.
func (l *list) parts(before *list, starts []*posting) bool {
	follows := l.opening == before.closing || l.closing == before.opening || slices.ContainsFunc(starts, func(p *posting) bool { return p.printed.abs() == l.opening.abs() })
	opens := l.entries[0].part == opens && !l.words.Read(l.label(l.entries[0].row, l.from, l.to)).Has(lexicon.Carried)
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
				lanes = append(lanes, lanesOf(own, col, true)...)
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
		}
		return
	}
	for _, l := range lanes {
		l.assume(st.holding)
	}
	for _, l := range plain {
		l.leftOut = st.repeats(l)
	}
	if p.opening != nil && len(p.closings) > 0 && !st.ledgerSpans(p) {
		st.disprove(p)
	}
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
			return l.balance >= 0 && slices.ContainsFunc(balances, func(b *posting) bool { return b.printed.abs() == end(l).abs() })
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
