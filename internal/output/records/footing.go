package records

import (
	"slices"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/table"
)

// footing is how an invoice gets from the sum of its lines to its total.
type footing struct {
	total labelled
	taxes []labelled
	// net is the last sum before the total, where there is no tax.
	net labelled
	// added says that the taxes are added to the lines, and not part of them.
	proved, added bool
}

// mostFooting bounds the amounts among which every way of adding them is tried.
const mostFooting = 12

func (l labelled) units() units {
	u, _ := unitsOf(l.cell.Value)
	return u
}

func (l labelled) isTax() bool {
	return l.role.Has(lexicon.Tax) && !lexicon.Lexicon{}.Holds(l.label, lexicon.Discount)
}

// isPayment is also true of a balance brought forward. What follows either is about the account, and not this invoice.
func (l labelled) isPayment() bool {
	return lexicon.Lexicon{}.Holds(l.label, lexicon.Paid) && !l.role.Has(lexicon.Total) || l.role.Opens()
}

// path is one way through the amounts, of which each is added, taken off, passed over or the sum so far.
type path struct {
	footing
	sum    units
	passed int
	// beyond is the largest total that was passed over.
	beyond units
}

// foot finds the way to the total that adds tax, if any does, and passes over least.
func foot(lines units, printed []labelled) footing {
	printed = printed[:min(len(printed), mostFooting)]
	best, most := footing{}, -1<<30
	var walk func(i int, p path)
	walk = func(i int, p path) {
		const mostPassed = 4
		if i == len(printed) || p.passed > mostPassed {
			return
		}
		l, next := printed[i], p
		if l.units() == p.sum && !l.isPayment() {
			next.total, next.proved = l, true
			worth := 1000*count(len(p.taxes) > 0) + 100*count(l.role.Has(lexicon.Total) && !l.role.Has(lexicon.Subtotal)) - 10*p.passed - i
			if worth > most && (l.role.Has(lexicon.Total|lexicon.Subtotal|lexicon.Result) || len(p.taxes) > 0) && p.beyond <= p.sum.abs() && !outdone(l, printed[i+1:]) {
				best, most = next.footing, worth
			}
			next.net = l
			walk(i+1, next)
			return
		}
		if next.passed++; l.role.Has(lexicon.Total) && l.in != nil && !slices.ContainsFunc(printed[:i+1], labelled.isPayment) {
			next.beyond = max(p.beyond, l.units().abs())
		}
		walk(i+1, next)
		if next = p; l.isPayment() || l.role.Has(lexicon.Total|lexicon.Subtotal) && !l.role.Has(lexicon.Tax) {
			return
		}
		if l.isTax() {
			next.taxes = append(slices.Clip(p.taxes), l)
		} else if next.sum = p.sum - l.units(); l.units() > 0 {
			walk(i+1, next)
		}
		next.sum = p.sum + l.units()
		walk(i+1, next)
	}
	walk(0, path{sum: lines})
	if !best.proved {
		best.total = largestTotal(printed)
	}
	if best.added = len(best.taxes) > 0; !best.added && best.total.cell != nil {
		best.taxes = includedTaxes(best.total.units(), printed)
	}
	return best
}

// outdone reports whether a larger total follows, which the lines would have to prove.
func outdone(total labelled, later []labelled) bool {
	if paid := slices.IndexFunc(later, labelled.isPayment); paid >= 0 {
		later = later[:paid]
	}
	larger := largestTotal(later)
	return larger.cell != nil && larger.units().abs() > total.units().abs()
}

func largestTotal(printed []labelled) (total labelled) {
	for _, l := range printed {
		tendered := lexicon.Lexicon{}.Holds(l.label, lexicon.Paid)
		if l.role.Has(lexicon.Total) && !tendered && (total.cell == nil || l.units().abs() > total.units().abs()) {
			total = l
		}
	}
	return total
}

// includedTaxes finds the tax in a total that was not reached by adding it: what leaves a
// printed net, or else the only one.
func includedTaxes(total units, printed []labelled) []labelled {
	taxes := slices.DeleteFunc(slices.Clone(printed), func(l labelled) bool { return !l.isTax() || 2*l.units().abs() >= total.abs() })
	choices := slices.Collect(slices.Chunk(taxes, 1))
	for _, choice := range append(choices, taxes) {
		if slices.ContainsFunc(printed, func(l labelled) bool { return l.units() == total-sumOf(choice) }) && sumOf(choice) != 0 {
			return choice
		}
	}
	if len(taxes) > 1 {
		return nil
	}
	return taxes
}

func sumOf(amounts []labelled) (sum units) {
	for _, l := range amounts {
		sum += l.units()
	}
	return sum
}

// cells gives the net, which is the total less the tax, and the other two. What is not known is empty.
func (f footing) cells() (net, tax, total table.Cell) {
	net, tax, total = table.Cell{Confidence: 1}, table.Cell{Confidence: 1}, table.Cell{Confidence: 1}
	if f.total.cell == nil {
		return net, tax, total
	}
	if total = numbered(f.total.cell, f.total.cell.Value); !f.proved {
		misfit(&total)
	}
	if len(f.taxes) > 0 {
		tax = numbered(f.taxes[0].cell, sumOf(f.taxes).like(total.Value))
		net = numbered(&total, (f.total.units() - sumOf(f.taxes)).like(total.Value))
	} else if f.net.cell != nil {
		net = numbered(f.net.cell, f.net.cell.Value)
	}
	return net, tax, total
}
