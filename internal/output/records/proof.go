package records

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/shopspring/decimal"
)

// mostOpenings bounds the amounts that are tried for an opening balance, since among very many one would do by chance.
const mostOpenings = 30

// proof is the attempt to lead a period's movements from its opening to its closing balance.
type proof struct {
	*period
	openings []*posting
	// plain are the lists with no running balance, whose signs are open, and lanes their amounts.
	plain, idle []*list
	lanes       []*lane
	// known is what the lists with a running balance come to.
	known units
}

func (st *statement) newProof(p *period) proof {
	f := proof{period: p, openings: []*posting{p.opening}}
	if p.opening == nil {
		f.openings = st.others[:min(len(st.others), mostOpenings)]
	}
	for _, l := range st.lists {
		own := slices.DeleteFunc(slices.Clone(p.movements), func(e *entry) bool { return e.list != l })
		switch {
		case len(own) == 0:
		case l.idle:
			f.idle = append(f.idle, l)
		case l.balance >= 0:
			for _, e := range own {
				f.known += e.amount()
			}
		default:
			f.plain = append(f.plain, l)
			for _, col := range l.money {
				for _, lane := range lanesOf(own, col, true) {
					lane.part, f.lanes = slices.Contains(l.parts(), col), append(f.lanes, lane)
				}
			}
		}
	}
	return f
}

// start gives the opening balance from which an amount leads to one of some balances, or nil.
func (f proof) start(moved, holding units, closings []*posting) *posting {
	for _, opening := range f.openings {
		if slices.ContainsFunc(closings, func(c *posting) bool { return opening.worth(holding)+moved == c.worth(holding) }) {
			return opening
		}
	}
	return nil
}

// span gives the balances that the lanes lead between with their present factors, or nil.
func (f proof) span(holding units) *Span {
	moved, whole := f.known, true
	for _, l := range f.lanes {
		moved, whole = moved+l.sum(l.factor), whole && l.factor != 0
	}
	var opening *posting
	if len(f.closings) > 0 && (whole || moved != 0) {
		opening = f.start(moved, holding, f.closings)
	} else if whole && f.opening != nil {
		opening = f.start(moved, holding, f.totals)
	}
	if opening == nil {
		return nil
	}
	exact := func(u units) decimal.Decimal { return decimal.RequireFromString(u.like(opening.cell.Value)) }
	return &Span{exact(opening.worth(holding)), exact(opening.worth(holding) + moved)}
}

// prove settles the lists with no running balance so that the period adds up, or says that it does not.
func (st *statement) prove(p *period) {
	f := st.newProof(p)
	if f.known != 0 && cmp.Or(f.start(f.known, 1, p.closings), f.start(f.known, -1, p.closings)) != nil {
		leaveOut(f.idle)
		return // the other lists keep no factor, and so are left out
	}
	if best := bestReading(f.lanes, st.holding, func(holding units) int { return count(f.span(holding) != nil) }); best.held > 0 {
		if best.settle(f.lanes); len(f.lanes) > 0 {
			leaveOut(f.idle)
			f.plain[0].result.Span = f.span(best.holding)
		}
		return
	}
	for _, l := range f.lanes {
		if l.assume(st.holding); l.part {
			l.settle(0)
		}
	}
	for _, l := range f.plain {
		l.leftOut = st.repeats(l)
	}
	switch opened, closed := p.opening != nil, len(p.closings) > 0; {
	case p.mentioned && len(p.movements) == 0 && len(st.periods) > 1:
	case opened && closed:
		if !st.ledgerSpans(p) {
			st.disprove(p)
		}
	case f.known != 0 || len(f.plain) == 0 || f.plain[0].disputed(Whole):
	case opened:
		f.plain[0].fail(Whole, fmt.Sprintf("the movements lead from the opening balance of %s to no balance that was found", p.opening.cell.Text))
	case closed && len(f.openings) > 0:
		f.plain[0].fail(Whole, fmt.Sprintf("the movements lead from no amount that was found to the closing balance of %s", p.closings[0].cell.Text))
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
