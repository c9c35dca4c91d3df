package records

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/crossfoot/crossfoot/table"
)

// write makes a record of each movement.
func (l *list) write(calendars calendars, broken []int) {
	if l.leftOut {
		return
	}
	calendar := sync.OnceValue(func() []calendar { return calendars.of(l.Table) })
	for _, row := range broken {
		if !l.disputed(row) {
			l.fail(row, "balance does not follow from the one before and amount; a sign may be wrong, or a movement missing")
		}
	}
	l.used = l.used || l.balance >= 0 || len(l.movements()) == 0
	for _, e := range l.movements() {
		moving := slices.DeleteFunc(slices.Clone(e.postings), func(p *posting) bool { return p.factor == 0 })
		if len(moving) == 0 {
			continue
		}
		date, fault := dated(cmp.Or(e.day, &table.Cell{Confidence: 1}), calendar)
		if fault != "" {
			l.fail(e.row, fault, &date)
		}
		amount, fault := e.amountCell(moving)
		if fault != "" {
			l.fail(e.row, fault, &amount)
		}
		if e.unclear && fault == "" && moving[0].assumed {
			l.fail(e.row, "nothing shows whether this row is a movement, or a sum or a balance", &amount)
		}
		balance := table.Cell{Confidence: 1}
		if p := e.in(l.balance); p != nil {
			if balance = numbered(p.cell, withSign(p.cell.Value, int(p.side))); !p.readable {
				l.fail(e.row, fmt.Sprintf("balance is %q, which is not a number", balance.Text), &balance)
			}
		}
		if slices.Contains(broken, e.row) && !l.disputed(e.row) {
			misfit(&amount)
			misfit(&balance)
		}
		l.add(e.row, date, e.descriptionCell(), amount, balance)
	}
}

func (e *entry) amountCell(moving []*posting) (amount table.Cell, fault string) {
	filled := slices.DeleteFunc(slices.Clone(moving), func(p *posting) bool { return p.readable && p.printed == 0 })
	first := slices.Concat(filled, moving)[0].cell
	amount = numbered(first, e.amount().like(first.Value))
	for _, p := range filled {
		name := e.Columns[p.cell.Col].Name
		switch {
		case !p.readable:
			amount = numbered(p.cell, "")
			return amount, fmt.Sprintf("amount is %q, which is not a number", amount.Text)
		case len(filled) > 1 && p.assumed && e.direction(name) == 0:
			fault = fmt.Sprintf("nothing shows whether the figure under %q is a movement; if it is, add that heading to labels as debit or credit", name)
		case p.unsure && fault == "":
			fault = "nothing shows whether amount is positive or negative; if a title or a heading does, add its word to labels as debit or credit"
		}
	}
	for _, p := range moving {
		if p.cell != first {
			amount.Flags = slices.Concat(amount.Flags, p.cell.Flags)
		}
	}
	if at, ok := e.marks[first.Col]; ok {
		amount.Flags = slices.Concat(amount.Flags, e.own(e.row, at).Flags)
	}
	return amount, fault
}

// descriptionCell names a cheque, which has no words of its own, by its list and its number.
func (e *entry) descriptionCell() table.Cell {
	if len(e.description) > 0 || len(e.texts) > 0 {
		return e.joined(e.texts...)
	}
	cells := []*table.Cell{{Text: strings.TrimSpace(cmp.Or(e.section, e.Title)), Confidence: 1}}
	for col := e.from; col < e.to; col++ {
		if c := e.own(e.row, col); !slices.Contains(e.money, col) && !isDay(c) && col != e.date {
			cells = append(cells, c)
		}
	}
	return e.joined(cells...)
}
