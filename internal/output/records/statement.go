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
	// others are the labelled amounts outside the lists. One may be an opening balance under an unknown name.
	others []*posting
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
			part, p := s.partNamed(l.label), newPosting(l.cell)
			if current = st.hear(current, part, p); part != closes && p.readable && isMoney(l.cell) {
				st.others = append(st.others, p)
			}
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
		return slices.IndexFunc(s.Columns, func(c table.Column) bool { return s.partNamed(c.Name) == p })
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
