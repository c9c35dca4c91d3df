package records

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/table"
)

// readLines gives the words of a row with no amount to the line above, or below if that has none of its own.
func (b *bill) readLines() {
	taken := []int{b.quantity, b.price, b.amount}
	description := b.describing(0, len(b.Columns), taken)
	dated := make([]bool, len(b.Columns))
	for col := range dated {
		dated[col] = b.count(col, isDay) > b.count(col, isWords)
	}
	var loose []*table.Cell
	for row := b.firstRow(); row < len(b.Rows); row++ {
		var texts []*table.Cell
		for col := range b.Columns {
			c := b.own(row, col)
			beside := len(description) > 0 && col < description[0] && !slices.Contains(taken, col) && !dated[col] && (len(c.Text) > len("999") || !figure.Like(c.Text))
			if c.Text != "" && (slices.Contains(description, col) || beside || c.ColSpan > 1 && isWords(c)) {
				texts = append(texts, c)
			}
		}
		switch amount := b.own(row, b.amount); {
		case row >= b.end || row >= b.HeaderRows && b.sums(row) && !b.itemised(row):
		case isDay(amount) || strings.Contains(amount.Text, ":") || amount.Value == "" && len(amount.Flags) == 0 && figure.Measured(amount.Text).Kind == figure.Number:
			// The day and time, or a distance, in a receipt's head.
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

// firstRow is that of the body, unless a receipt's first item has passed for its header.
func (b *bill) firstRow() int {
	if row := b.HeaderRows - 1; row >= 0 && isMoney(b.own(row, b.amount)) && !b.lexicon.Read(b.label(row, 0, b.amount)).Has(lexicon.Total|lexicon.Subtotal|lexicon.Balance) {
		return row
	}
	return b.HeaderRows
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
		numbers := figure.Within(text.Text)
		for k := 0; k+1 < len(numbers) && l.price.Value == ""; k++ {
			if quantity, price := cellOf(numbers[k]).Value, cellOf(numbers[k+1]); isMoney(price) && multiplies(quantity, price.Value, l.amount.Value) {
				l.quantity, l.price = numbered(&text, quantity), numbered(&text, price.Value)
			}
		}
	}
}
