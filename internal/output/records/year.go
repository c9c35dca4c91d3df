package records

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/table"
)

// nearby is how far a date may lie outside the period printed around its table.
const nearby = 100 * 24 * time.Hour

// calendar completes dates such as "15 Jan", which statements print without a
// year, from the full dates in and around their table.
type calendar struct {
	first, last time.Time
	// order is that of day and month in digits, where some date settles it.
	order figure.Order
}

// calendars gives the calendar of a whole document, for the tables whose own settles nothing.
type calendars func() calendar

func newCalendars(doc *table.Document) calendars {
	return sync.OnceValue(func() calendar {
		var all table.Table
		for _, t := range doc.Tables {
			all.Nearby, all.Context = append(append(all.Nearby, t.Title), t.Nearby...), append(all.Context, t.Context...)
			for _, c := range t.Cells {
				if c.Value == "" {
					all.Cells, all.Nearby = append(all.Cells, c), append(all.Nearby, c.Text)
				}
			}
		}
		return newCalendar(&all, map[table.DateOrder]figure.Order{table.DayFirst: figure.DayFirst, table.MonthFirst: figure.MonthFirst}[doc.DateOrder])
	})
}

func (whole calendars) of(t *table.Table) []calendar {
	return []calendar{newCalendar(t, whole().order), whole()}
}

// dated gives a copy of a cell that holds its ISO date, or else what is wrong with it.
func dated(from *table.Cell, calendars func() []calendar) (table.Cell, string) {
	c := *from
	c.Value, c.Unit, c.Mark, c.Bold = "", "", "", false
	for i := 0; c.Date == "" && i < len(calendars()); i++ {
		if date, full := figure.ParseDate(c.Text); full {
			c.Date = calendars()[i].iso(date)
		} else {
			c.Date = calendars()[i].complete(c.Text)
		}
	}
	if c.Date == "" {
		return c, fmt.Sprintf("date is %q, which the dates around the table do not settle; for the order of day and month, give --locale", c.Text)
	}
	c.Text = c.Date
	return c, ""
}

// newCalendar takes the given order of day and month if the table shows none.
func newCalendar(t *table.Table, given figure.Order) calendar {
	var c calendar
	var printed []figure.Date
	var known []string
	texts := append([]string{t.Title}, t.Nearby...)
	for _, field := range t.Context {
		texts = append(texts, field.Value)
	}
	for _, text := range texts {
		printed = append(printed, figure.DatesIn(text)...)
	}
	witnesses := slices.Clone(printed)
	for i := range t.Cells {
		if cell := &t.Cells[i]; cell.Date != "" {
			known = append(known, cell.Date)
		} else if date, ok := figure.InYear(cell.Text, 2000); ok && cell.Value == "" {
			witnesses = append(witnesses, date)
		}
	}
	c.order = cmp.Or(orderOf(witnesses), given)
	for _, date := range printed {
		known = append(known, c.iso(date))
	}
	if known = slices.DeleteFunc(known, func(iso string) bool { return iso == "" }); len(known) > 0 {
		c.first, _ = time.Parse(time.DateOnly, slices.Min(known))
		c.last, _ = time.Parse(time.DateOnly, slices.Max(known))
	}
	return c
}

// orderOf is NoOrder where the dates say nothing, or disagree.
func orderOf(dates []figure.Date) figure.Order {
	order := figure.NoOrder
	for _, date := range dates {
		evidence := date.Evidence()
		if evidence == figure.NoOrder && date.Dotted && date.Numeric() {
			evidence = figure.DayFirst
		}
		if evidence != figure.NoOrder && order != figure.NoOrder && evidence != order {
			return figure.NoOrder
		}
		order = max(order, evidence)
	}
	return order
}

func (c calendar) iso(date figure.Date) string {
	if c.order == figure.NoOrder && date.ISO(figure.DayFirst) != date.ISO(figure.MonthFirst) {
		return ""
	}
	return date.ISO(c.order)
}

// complete gives the one ISO date in or near the period that text can be, or "".
func (c calendar) complete(text string) string {
	var inside, near []string
	for year := c.first.Year() - 1; year <= c.last.Year()+1 && len(inside) < 2; year++ {
		date, ok := figure.InYear(text, year)
		day, err := time.Parse(time.DateOnly, c.iso(date))
		switch {
		case !ok || err != nil:
		case !day.Before(c.first) && !day.After(c.last):
			inside = append(inside, c.iso(date))
		case day.After(c.first.Add(-nearby)) && day.Before(c.last.Add(nearby)):
			near = append(near, c.iso(date))
		}
	}
	if len(inside) == 0 {
		inside = near
	}
	if len(inside) != 1 {
		return ""
	}
	return inside[0]
}
