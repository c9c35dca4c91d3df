package records

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/table"
)

// list is a table of dated amounts, or one of its panels.
type list struct {
	*source
	from, to int
	// date and balance are columns, or -1.
	date, balance int
	money         []int
	// marks gives, for a column of money, the column that has its DR and CR.
	marks       map[int]int
	description []int
	entries     []*entry
	// opening and closing are those that a running balance leads from and to.
	opening, closing units
	newestFirst      bool
	// idle says that a column is headed as a balance, but follows from no movement.
	idle bool
	// leftOut says that the list only repeats or explains the movements of others.
	leftOut bool
}

// direction is 1 or -1 if a heading speaks of money in or of money out alone.
func (s *source) direction(text string) units {
	var in, out units
	for role := range s.lexicon.Wordings(text, lexicon.Debit|lexicon.Credit|lexicon.Spent|lexicon.Earned|lexicon.Card|lexicon.In) {
		if role.Has(lexicon.Debit | lexicon.Spent) {
			out = 1
		} else if role.Has(lexicon.Earned) || role.Has(lexicon.Credit) && !role.Has(lexicon.In) {
			in = 1
		}
	}
	return in - out
}

// markOf reads a cell that holds nothing but the side of an amount.
func (s *source) markOf(c *table.Cell) units {
	switch text := strings.TrimSuffix(c.Text, "."); {
	case text == "+":
		return 1
	case figure.Parse(text).Kind == figure.Nil:
		return -1
	case figure.SideOf(text) != figure.NoSide:
		return sideOf(figure.SideOf(text))
	case lexicon.Is(text, lexicon.Debit|lexicon.Credit|lexicon.Spent|lexicon.Earned):
		return s.direction(text)
	}
	return 0
}

// dayIn parts the day that a cell starts with from the rest of its text.
func dayIn(c *table.Cell) (day, rest *table.Cell) {
	const mostWords = 4
	if c.Value != "" || isDay(c) {
		if day = c; c.Value != "" {
			day = nil
		}
		return day, nil
	}
	words := strings.Fields(c.Text)
	for n := min(mostWords, len(words)-1); n > 0; n-- {
		if text := strings.Join(words[:n], " "); namesDay(text) && figure.Parse(text).Kind != figure.Number {
			day, rest = new(*c), new(*c)
			day.Text, rest.Text = text, strings.Join(words[n:], " ")
			return day, rest
		}
	}
	return nil, c
}

func startsWithDay(c *table.Cell) bool {
	day, _ := dayIn(c)
	return day != nil
}

// lists finds a table's movements. before is the last list of the table before it, if that has one.
func (s *source) lists(before *list) []*list {
	money := s.moneyColumns()
	width := s.panelWidth(money)
	var lists []*list
	for from := 0; from < len(s.Columns); from += width {
		l := &list{source: s, from: from, to: from + width, balance: -1}
		l.money = slices.DeleteFunc(slices.Clone(money), func(col int) bool { return col < l.from || col >= l.to })
		if l.findColumns(); len(l.money) == 0 {
			continue
		}
		if l.readEntries(); l.listsMovements(before) || len(lists) > 0 {
			lists = append(lists, l)
		}
	}
	return lists
}

// panelWidth is the number of columns after which dates and amounts start again, as in a table of cheques.
func (s *source) panelWidth(money []int) int {
	all := len(s.Columns)
	for width := 2; 2*width <= all; width++ {
		repeats, dated := all%width == 0 && len(money) > 1, false
		for col := width; col < all && repeats; col++ {
			days, empty := s.count(col, isDay) > 0, s.count(col, standsForFigure) == 0
			dated = dated || days
			repeats = empty || slices.Contains(money, col) == slices.Contains(money, col%width) && days == (s.count(col%width, isDay) > 0)
		}
		if repeats && dated {
			return width
		}
	}
	return max(all, 1)
}

func (l *list) findColumns() {
	l.date, l.marks = -1, map[int]int{}
	taken, most := slices.Clone(l.money), 0
	for col := l.from; col < l.to; col++ {
		if slices.Contains(l.money, col) || len(l.money) == 0 {
			continue
		}
		filled, days := l.count(col, func(*table.Cell) bool { return true }), l.count(col, startsWithDay)
		// A column further right, or of value dates, must have many more days to be preferred.
		if weight := days * (3 - 2*count(l.lexicon.Holds(l.Columns[col].Name, lexicon.ValueDate))); days > 0 && (l.date < 0 || 2*weight >= 3*most && 2*days > filled) {
			l.date, most = col, weight
		}
		marked := l.count(col, func(c *table.Cell) bool { return l.markOf(c) != 0 })
		dashes := l.count(col, func(c *table.Cell) bool { return figure.Parse(c.Text).Kind == figure.Nil })
		if 5*marked > 4*filled && marked > dashes {
			at, _ := slices.BinarySearch(l.money, col)
			if l.marks[l.money[max(at-1, 0)]] = col; !l.lexicon.Holds(l.Columns[col].Name, lexicon.Description) {
				taken = append(taken, col)
			}
		}
	}
	l.description = l.describing(l.from, l.to, taken)
}

func count(is bool) int {
	if is {
		return 1
	}
	return 0
}

func (l *list) movements() []*entry {
	return slices.DeleteFunc(slices.Clone(l.entries), func(e *entry) bool { return e.part != moves })
}

// listsMovements tells a list from a summary, a box of due dates and a table of daily balances.
func (l *list) listsMovements(before *list) bool {
	days, movements := l.count(l.date, startsWithDay), len(l.movements())
	headed := l.date >= 0 && l.heading(l.date).Has(lexicon.Date)
	balances := !slices.ContainsFunc(l.money, func(col int) bool { return !l.heading(col).Has(lexicon.Balance) })
	switch {
	case len(l.entries) == 0 || balances && movements > 0 || days < 2 && l.count(l.money[0], l.namesBalance) > 1:
		return false
	case before != nil && l.HeaderRows == 0 && before.to-before.from == l.to-l.from && slices.Equal(before.money, l.money):
		return true
	case len(l.description) == 0:
		return days > 0 && !l.lexicon.Read(l.Title).Has(lexicon.Balance) && (days > 1 || l.direction(l.Title) != 0)
	}
	return days > 0 && (headed || days > 2 || 2*days >= movements && movements > 0) || l.datedSections()
}

func (l *list) datedSections() bool {
	return slices.ContainsFunc(l.entries, func(e *entry) bool {
		return e.day != nil && (e.day.ColSpan > 1 || l.Rows[e.day.Row].Kind == table.Section)
	})
}

// kinds gives the column that sorts the movements into a few kinds, such as "Sent" and "Added", or -1.
func (l *list) kinds() int {
	const most = 4
	movements := l.movements()
	for col := l.to - 1; col >= l.from; col-- {
		seen := map[string]bool{}
		for _, e := range movements {
			seen[l.own(e.row, col).Text] = true
		}
		if len(seen) > 1 && len(seen) <= min(most, len(movements)/2) && !seen[""] && l.count(col, isWords) >= len(movements) {
			return col
		}
	}
	return -1
}

// parts gives the two columns of which the last is the sum or the difference in every row, as the net is of gross and fee.
func (l *list) parts() []int {
	movements, n := l.movements(), len(l.money)
	printed := func(e *entry, k int) units { return cmp.Or(e.in(l.money[n-k]), &posting{}).printed.abs() }
	if n < 3 || len(movements) < 2 || slices.ContainsFunc(movements, func(e *entry) bool {
		gross, fee, net := printed(e, 3), printed(e, 2), printed(e, 1)
		return net != gross+fee && net != (gross-fee).abs()
	}) {
		return nil
	}
	return l.money[n-3 : n-1]
}

func (l *list) namesBalance(c *table.Cell) bool {
	return isWords(c) && l.lexicon.Read(c.Text).Has(lexicon.Balance)
}
