package records

import (
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/table"
)

// bill is a table read as the lines of an invoice.
type bill struct {
	*source
	// quantity and price are columns, or -1.
	quantity, price, amount int
	lines                   []line
	// end is the first row after the lines.
	end int
}

type line struct {
	row             int
	texts           []*table.Cell
	quantity, price table.Cell
	amount          *table.Cell
}

// newBill takes one of the table's columns of money for the lines' amounts.
func newBill(s *source, amount int) *bill {
	b := &bill{source: s, quantity: -1, price: -1, amount: amount}
	b.findColumns()
	b.findEnd()
	b.readLines()
	b.takeCountsFromTexts()
	return b
}

// amountColumns lists the columns that may have the lines' amounts, from the last: they are about as full as any.
func (s *source) amountColumns() []int {
	money, most := s.moneyColumns(), 0
	money = slices.DeleteFunc(money, func(col int) bool { return s.heading(col).Has(lexicon.Balance) })
	for _, col := range money {
		most = max(most, s.count(col, standsForFigure))
	}
	slices.Reverse(money)
	return slices.DeleteFunc(money, func(col int) bool { return 2*s.count(col, standsForFigure) <= most })
}

// quantityIn reads "2", "2 x" or "1.5 kg", also where reconcile took the column for ids.
func quantityIn(c *table.Cell) string {
	if words := strings.Fields(c.Text); c.Value == "" && len(words) > 0 && len(words) <= 2 {
		if f := figure.Parse(strings.Trim(words[0], "xX×")); !f.Ambiguous() && !f.Padded() && f.Unit == "" {
			return f.Value(figure.NoPoint)
		}
	}
	return c.Value
}

// multiplies reports whether quantity times price is the amount, to its last digit.
func multiplies(quantity, price, amount string) bool {
	q, errQ := decimal.NewFromString(quantity)
	p, errP := decimal.NewFromString(price)
	a, errA := decimal.NewFromString(amount)
	return errQ == nil && errP == nil && errA == nil && !a.IsZero() && q.Mul(p).Sub(a).Abs().LessThan(decimal.New(1, min(a.Exponent(), -2)).Add(decimal.New(1, -unitPlaces)))
}

// findColumns takes the two that multiply to the amount in most rows, or else to a column before it, which
// a discount or a tax parts from the amount. Headings settle ties, and stand in for arithmetic.
func (b *bill) findColumns() {
	const mostColumns, enough = 16, 50
	money, best := slices.DeleteFunc(b.moneyColumns(), func(col int) bool { return col > b.amount }), 0
	for at := 0; len(b.Columns) <= mostColumns && at < b.amount*len(money)*len(money); at++ {
		quantity, price, amount := at/len(money)/len(money), money[at/len(money)%len(money)], money[at%len(money)]
		held := 0
		for row := b.HeaderRows; row < min(len(b.Rows), enough) && quantity != price && quantity < amount && price < amount; row++ {
			held += count(multiplies(quantityIn(b.own(row, quantity)), b.own(row, price).Value, b.own(row, amount).Value))
		}
		worth := 8*held + 2*count(b.heading(quantity).Has(lexicon.Count)) + 2*count(b.heading(price).Has(lexicon.Price)) + count(!slices.Contains(money, quantity))
		if held > 0 && worth > best {
			b.quantity, b.price, best = quantity, price, worth
		}
	}
	for col := 0; col < b.amount && best == 0; col++ {
		if role := b.heading(col); role.Has(lexicon.Count) && b.quantity < 0 && b.countsIn(col) {
			b.quantity = col
		} else if role.Has(lexicon.Rate) && !role.Has(lexicon.Tax|lexicon.Share) && slices.Contains(money, col) && b.price < 0 {
			b.price = col
		}
	}
	if b.quantity >= 0 && !b.countsIn(b.quantity) {
		b.quantity = -1
	}
}

// countsIn reports whether a column has quantities alone, and not each item's words after them.
func (b *bill) countsIn(col int) bool {
	const longestUnit = len("10 pieces")
	return b.count(col, func(c *table.Cell) bool { return quantityIn(c) != "" && (c.Value != "" || len(c.Text) <= longestUnit) }) >
		b.count(col, func(c *table.Cell) bool {
			return isWords(c) && len(c.Text) > longestUnit && figure.HasDigit(c.Text[:1])
		})
}

// itemised reports whether a row has what only a line has: a quantity with its price, or a date.
func (b *bill) itemised(row int) bool {
	return quantityIn(b.own(row, b.quantity)) != "" && (b.own(row, b.price).Value != "" || b.price < 0 && !b.sums(row)) || isDay(b.own(row, 0)) && isMoney(b.own(row, b.amount))
}

func (b *bill) sums(row int) bool {
	role := b.lexicon.Read(b.label(row, 0, len(b.Columns)))
	kind := b.Rows[row]
	return kind.Kind != table.Data && kind.Kind != table.Section ||
		!kind.Fixed && (role.Has(lexicon.Subtotal|lexicon.Carried) || role.Has(lexicon.Total) && role.Has(lexicon.Alone|lexicon.TotalOf|lexicon.Tax|lexicon.Count|lexicon.Result))
}

// followsTotal reports whether a row stands under a total that is proved, and has no price of its own that gives its amount.
func (b *bill) followsTotal(row int) bool {
	return !multiplies(quantityIn(b.own(row, b.quantity)), b.own(row, b.price).Value, b.own(row, b.amount).Value) && !isDay(b.own(row, 0)) &&
		slices.ContainsFunc(b.Rows[:row], func(r table.Row) bool { return r.Kind == table.Total })
}

// findEnd finds the first total or tax that no line follows. A total before a section is only that of the last.
func (b *bill) findEnd() {
	b.end = len(b.Rows)
	for row := len(b.Rows) - 1; row >= b.HeaderRows && (!b.itemised(row) || b.followsTotal(row)); row-- {
		label := b.label(row, 0, len(b.Columns))
		taxes := b.lexicon.Read(label).Has(lexicon.Tax) && !b.lexicon.Holds(label, lexicon.Discount) && !b.Rows[row].Fixed
		nextSection := row+2 < b.end && b.Rows[row+1].Kind == table.Section && b.Rows[row+2].Kind == table.Data && !b.sums(row+2)
		if b.Rows[row].Kind != table.Carried && standsForFigure(b.own(row, b.amount)) && (b.sums(row) && !nextSection || taxes && (b.end == row+1 || row == len(b.Rows)-1)) {
			b.end = row
		}
	}
}

// worth counts the lines that say what they are, and most those whose price gives their amount. A table of taxes has none.
func (b *bill) worth() (named, priced int) {
	for _, l := range b.lines {
		text := b.joined(l.texts...).Text
		if own := b.own(l.row, 0).Text; figure.Percentage(own) > 0 {
			text = own
		}
		worded := slices.ContainsFunc(lexicon.Words(text), func(word string) bool { return len(word) > 2 })
		named += count(worded && !b.heading(0).Has(lexicon.Tax) && (figure.Percentage(text) == 0 || !b.lexicon.Read(text).Has(lexicon.Tax|lexicon.Rate)))
		priced += count(multiplies(l.quantity.Value, l.price.Value, l.amount.Value))
	}
	return named, priced
}
