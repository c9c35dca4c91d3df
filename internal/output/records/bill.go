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

func newBill(s *source) *bill {
	b := &bill{source: s, quantity: -1, price: -1, amount: -1}
	if b.findColumns(); b.amount >= 0 {
		b.findEnd()
		b.readLines()
		b.takeCountsFromTexts()
	}
	return b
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

// findColumns takes the three that multiply in most rows. Headings settle ties, and stand in for arithmetic.
func (b *bill) findColumns() {
	const mostColumns, enough = 16, 50
	money, most := b.moneyColumns(), 0
	for _, col := range money {
		// Of two columns that are as full, the later has the amounts.
		if filled := b.count(col, standsForFigure); 4*filled >= 3*most && !b.heading(col).Has(lexicon.Balance) {
			b.amount, most = col, max(most, filled)
		}
	}
	best := 0
	for at := 0; len(b.Columns) <= mostColumns && at < len(b.Columns)*len(money)*len(money); at++ {
		quantity, price, amount := at/len(money)/len(money), money[at/len(money)%len(money)], money[at%len(money)]
		held := 0
		for row := b.HeaderRows; row < min(len(b.Rows), enough) && quantity != price && quantity < amount && price < amount; row++ {
			held += count(multiplies(quantityIn(b.own(row, quantity)), b.own(row, price).Value, b.own(row, amount).Value))
		}
		worth := 8*held + 2*count(b.heading(quantity).Has(lexicon.Count)) + 2*count(b.heading(price).Has(lexicon.Price)) + count(!slices.Contains(money, quantity))
		if held > 0 && worth > best {
			b.quantity, b.price, best = quantity, price, worth
			// A later column may have the same amounts less a discount, or with tax.
			if b.heading(b.amount).Has(lexicon.Tax) && !b.heading(b.amount).Has(lexicon.Total) || b.amount < amount {
				b.amount = amount
			}
		}
	}
	for col := 0; col < b.amount && best == 0; col++ {
		if role := b.heading(col); role.Has(lexicon.Count) && b.quantity < 0 {
			b.quantity = col
		} else if role.Has(lexicon.Rate) && !role.Has(lexicon.Tax|lexicon.Share) && slices.Contains(money, col) && b.price < 0 {
			b.price = col
		}
	}
}

// itemised reports whether a row has what only a line has: a quantity with its price, or a date.
func (b *bill) itemised(row int) bool {
	return quantityIn(b.own(row, b.quantity)) != "" && (b.own(row, b.price).Value != "" || b.price < 0 && !b.sums(row)) || isDay(b.own(row, 0))
}

func (b *bill) sums(row int) bool {
	role := b.words.Read(b.label(row, 0, len(b.Columns)))
	kind := b.Rows[row]
	return kind.Kind != table.Data && kind.Kind != table.Section ||
		!kind.Fixed && (role.Has(lexicon.Subtotal|lexicon.Carried) || role.Has(lexicon.Total) && role.Has(lexicon.Alone|lexicon.TotalOf|lexicon.Tax|lexicon.Count|lexicon.Result))
}

// findEnd finds the first total or tax that no line follows. A total before a section is only that of the last.
func (b *bill) findEnd() {
	b.end = len(b.Rows)
	for row := len(b.Rows) - 1; row >= b.HeaderRows && !b.itemised(row); row-- {
		label := b.label(row, 0, len(b.Columns))
		taxes := b.words.Read(label).Has(lexicon.Tax) && !b.words.Holds(label, lexicon.Discount) && !b.Rows[row].Fixed
		nextSection := row+2 < b.end && b.Rows[row+1].Kind == table.Section && b.Rows[row+2].Kind == table.Data && !b.sums(row+2)
		if b.Rows[row].Kind != table.Carried && standsForFigure(b.own(row, b.amount)) && (b.sums(row) && !nextSection || taxes && (b.end == row+1 || row == len(b.Rows)-1)) {
			b.end = row
		}
	}
}

// readLines gives the words of a row with no amount to the line above, or below if that has none of its own.
func (b *bill) readLines() {
	taken := []int{b.quantity, b.price, b.amount}
	description := b.describing(0, len(b.Columns), taken)
	dated := make([]bool, len(b.Columns))
	for col := range dated {
		dated[col] = b.count(col, isDay) > b.count(col, isWords)
	}
	var loose []*table.Cell
	for row := range b.body {
		var texts []*table.Cell
		for col := range b.Columns {
			c := b.own(row, col)
			beside := len(description) > 0 && col < description[0] && !slices.Contains(taken, col) && !dated[col] && (len(c.Text) > len("999") || !figure.Like(c.Text))
			if c.Text != "" && (slices.Contains(description, col) || beside || c.ColSpan > 1 && isWords(c)) {
				texts = append(texts, c)
			}
		}
		switch amount := b.own(row, b.amount); {
		case row >= b.end || b.sums(row) && !b.itemised(row):
		case isDay(amount) || strings.Contains(amount.Text, ":"):
			// The day and time, in a receipt's head.
		case standsForFigure(amount):
			if n, named := len(b.lines), slices.ContainsFunc(texts, isWords); named && n > 0 {
				b.lines[n-1].texts, loose = append(b.lines[n-1].texts, loose...), nil
			} else if n == 0 {
				loose = withoutHead(loose, row)
			}
			quantity, price := b.own(row, b.quantity), b.own(row, b.price)
			b.lines = append(b.lines, line{row, slices.Concat(loose, texts), numbered(quantity, quantityIn(quantity)), numbered(price, price.Value), amount})
			loose = nil
		case slices.ContainsFunc(b.grid[row], func(c *table.Cell) bool { return c != nil && c.Row == row && c.Col > b.amount && isMoney(c) }):
			// A payment, in a column of its own.
		case b.Rows[row].Kind != table.Section || !b.headsSection(row):
			loose = append(loose, texts...)
		}
	}
	if n := len(b.lines); n > 0 {
		b.lines[n-1].texts = append(b.lines[n-1].texts, loose...)
	}
}

// withoutHead keeps those words above the first amount that may be its item's: a few lines, after any label or time.
func withoutHead(above []*table.Cell, row int) []*table.Cell {
	const mostLines = 3
	for i, c := range slices.Backward(above) {
		if c.Row < row-mostLines || strings.Contains(c.Text, ":") {
			return above[i+1:]
		}
	}
	return above
}

// headsSection tells a section's title from more words of a line: it stands first, after a subtotal,
// or in bold. A receipt, which has no header, has no sections.
func (b *bill) headsSection(row int) bool {
	named := row+1 < len(b.Rows) && b.label(row+1, 0, len(b.Columns)) != ""
	return named && b.HeaderRows > 0 && (row == b.HeaderRows || b.sums(row-1) || b.own(row, 0).Bold)
}

// takeCountsFromTexts reads a receipt's "2 x 3.50" among an item's words, and a count that starts every item.
func (b *bill) takeCountsFromTexts() {
	counted := b.quantity < 0
	for _, l := range b.lines {
		words := strings.Fields(b.joined(l.texts...).Text)
		counted = counted && len(words) > 1 && len(words[0]) <= len("12x") && quantityIn(&table.Cell{Text: words[0]}) != ""
	}
	for i := range b.lines {
		l := &b.lines[i]
		text := b.joined(l.texts...)
		words := strings.Fields(text.Text)
		if counted {
			l.quantity = numbered(&text, quantityIn(&table.Cell{Text: words[0]}))
			text.Text = strings.TrimPrefix(strings.Join(words[1:], " "), "x ")
			l.texts = []*table.Cell{&text}
		}
		for k := 0; k+2 < len(words) && l.price.Value == ""; k++ {
			quantity, price := cellOf(words[k]).Value, cellOf(words[k+2]).Value
			if len([]rune(words[k+1])) == 1 && multiplies(quantity, price, l.amount.Value) {
				l.quantity, l.price = numbered(&text, quantity), numbered(&text, price)
			}
		}
	}
}
