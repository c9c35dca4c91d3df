package records

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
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
