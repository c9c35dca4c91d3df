package records

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

// entry is a row with money in it.
type entry struct {
	*list
	row     int
	part    part
	day     *table.Cell
	texts   []*table.Cell
	section string
	// dated says that the day is the row's own, and not that of one above.
	dated bool
	// unclear says that the row may be a sum or a balance, and no movement.
	unclear bool
	// postings has one element for each column of money that is filled.
	postings []*posting
}

// posting is a printed amount.
type posting struct {
	cell *table.Cell
	// side is 1 or -1 where a mark such as CR says that it is money in or out.
	printed, side units
	readable      bool
	// factor turns an unmarked amount into money in. It is 0 for one that is no movement.
	factor units
	// assumed says that no balance shows the factor, and unsure that nothing else does either.
	assumed, unsure bool
}

func newPosting(c *table.Cell) *posting {
	p := &posting{cell: c, side: sideOf(figure.Parse(strings.TrimSuffix(c.Text, c.Mark)).Side)}
	if _, letter := figure.Lettered(c.Text); p.side == 0 {
		p.side = sideOf(figure.SideOf(letter))
	}
	p.printed, p.readable = unitsOf(c.Value)
	return p
}

func sideOf(side figure.Side) units {
	return map[figure.Side]units{figure.Credit: 1, figure.Debit: -1}[side]
}

// worth is the amount as the account's holder sees it: positive if it is theirs.
func (p *posting) worth(factor units) units {
	if p.side != 0 && factor != 0 {
		return p.side * p.printed.abs()
	}
	return factor * p.printed
}

func (e *entry) in(col int) *posting {
	if i := slices.IndexFunc(e.postings, func(p *posting) bool { return p.cell.Col == col }); i >= 0 {
		return e.postings[i]
	}
	return nil
}

func (e *entry) amount() (sum units) {
	for _, p := range e.postings {
		sum += p.worth(p.factor)
	}
	return sum
}

func (e *entry) words() string { return e.label(e.row, e.from, e.to) }

func (e *entry) role() lexicon.Role { return e.lexicon.Read(e.words()) }

// readEntries gives each row with money the last date, and the words of the rows without.
func (l *list) readEntries() {
	var day *table.Cell
	var loose []*table.Cell
	section, ahead := "", false
	if l.date >= 0 && namesDay(l.Title) && l.count(l.date, isDay) == l.count(l.date, func(c *table.Cell) bool { return isDay(c) && l.Rows[c.Row].Kind == table.Section }) {
		day = &table.Cell{Text: l.Title, Confidence: 1} // the first of the days that head the sections
	}
	for row := range l.body {
		e := &entry{list: l, row: row, section: section, postings: l.postingsIn(row)}
		own, texts := l.dayAndTexts(row)
		if own != nil {
			day = own
		}
		switch label := l.label(row, 0, len(l.Columns)); {
		case len(e.postings) > 0:
			e.dated = own != nil
			e.part = l.namedPart(e)
			// Where a dated line has no amount, entries end with theirs.
			if ahead = ahead && (own == nil || len(loose) == 0); ahead {
				texts = slices.Concat(loose, texts)
			} else {
				l.continueLast(loose)
			}
			e.day, e.texts, loose = day, texts, nil
			l.entries = append(l.entries, e)
		case day == nil && lexicon.Is(l.own(row, l.date).Text, lexicon.Date):
			// The list's own header: the rows so far were a summary that is joined to it.
			l.entries, loose = slices.DeleteFunc(l.entries, func(e *entry) bool { return e.part == moves || e.part == totals }), nil
		case own != nil:
			l.continueLast(loose)
			loose, ahead = texts, ahead || len(texts) > 0
		case l.Rows[row].Kind == table.Section && (l.own(row, 0).Text != "" || len(l.entries) == 0 || l.direction(label) != 0):
			section = label
		default:
			loose = append(loose, texts...)
		}
	}
	l.continueLast(loose)
	l.settleParts()
	l.markPluses()
}

func (l *list) continueLast(texts []*table.Cell) {
	if n := len(l.entries); n > 0 {
		l.entries[n-1].texts = append(l.entries[n-1].texts, texts...)
	}
}

func (l *list) dayAndTexts(row int) (day *table.Cell, texts []*table.Cell) {
	c := l.own(row, l.date)
	day, rest := dayIn(c)
	switch {
	case day == nil && c.ColSpan == 1 && (figure.Like(c.Text) || mayBeDay(c) && !slices.Contains(l.description, l.date)):
		day = c // misread, which must not pass for the day before
	case day != nil && rest != nil:
		texts = append(texts, rest)
	}
	for _, col := range l.description {
		if c := l.own(row, col); c.Text != "" && (col != l.date || day == nil) {
			texts = append(texts, c)
		}
	}
	return day, texts
}

func mayBeDay(c *table.Cell) bool {
	return len(c.Flags) > 0 || figure.HasDigit(c.Text) && len(c.Text) <= len("30 Sept 2024")
}

func (l *list) postingsIn(row int) (postings []*posting) {
	for _, col := range l.money {
		if c := l.own(row, col); standsForFigure(c) {
			p := newPosting(c)
			if at, ok := l.marks[col]; ok && p.side == 0 {
				p.side = l.markOf(l.own(row, at))
			}
			postings = append(postings, p)
		}
	}
	// Beside an amount, a blank cell whose place is in doubt is still blank.
	for _, p := range postings {
		if plaintext.Printed(p.cell) == "" && slices.ContainsFunc(postings, func(other *posting) bool { return other.cell.Value != "" }) {
			p.readable = l.direction(l.Columns[p.cell.Col].Name) != 0
		}
	}
	return postings
}

// markPluses takes a plus sign for CR in a column where the other amounts have no sign.
func (l *list) markPluses() {
	for _, col := range l.money {
		if l.count(col, func(c *table.Cell) bool { return strings.HasPrefix(c.Value, "-") }) > 0 {
			continue
		}
		for _, e := range l.entries {
			if p := e.in(col); p != nil && strings.Contains(p.cell.Text, "+") {
				p.side = 1
			}
		}
	}
}
