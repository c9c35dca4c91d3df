package reconcile

import (
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/table"
)

func (s *slot) date() (figure.Date, bool) {
	if s.figure.Kind != figure.Words {
		return figure.Date{}, false
	}
	return figure.ParseDate(strings.TrimSuffix(s.Text, s.Mark))
}

// dated is a cell that looks like a date.
type dated struct {
	*slot
	figure.Date
}

func (a *audit) readDates(u usage) {
	for col := range a.surveys {
		dates, plain, possible := a.surveys[col].dates, 0, 0
		a.surveys[col].dates = nil // A long ledger needs the room.
		for _, d := range dates {
			plain += count(d.Plain)
			possible += count(d.Possible(figure.DayFirst) || d.Possible(figure.MonthFirst))
		}
		// Codes such as sort codes and section numbers can look like dates.
		if 3*possible < 2*len(dates) && (len(dates) > 2 || plain == 0) || plain == 0 && len(dates) < 3 || possible == 0 && a.surveys[col].filled > 4*len(dates) {
			continue
		}
		order, sure := u.order(dates)
		for _, d := range dates {
			if d.Cell.Date, d.key = d.ISO(order), true; d.Cell.Date == "" {
				d.raise(table.ImpossibleDate)
			} else if !sure && d.ISO(figure.DayFirst) != d.ISO(figure.MonthFirst) {
				a.raise(table.DateOrderUnsure)
			}
		}
		flagDisorder(dates)
	}
}

// order takes the order of day and month from the column's days above 12, then
// from which order keeps the column sorted, then from the document.
func (u usage) order(dates []dated) (order figure.Order, sure bool) {
	column := map[figure.Order]int{}
	for _, d := range dates {
		if d.Numeric() {
			column[d.Evidence()]++
		}
	}
	byBreaks := map[figure.Order]int{}
	if len(dates) > 2 && column[figure.DayFirst] == column[figure.MonthFirst] {
		byBreaks[figure.DayFirst] = count(breaks(dates, figure.DayFirst) == 0)
		byBreaks[figure.MonthFirst] = count(breaks(dates, figure.MonthFirst) == 0)
	}
	for _, votes := range []map[figure.Order]int{column, {u.given.Order: 1}, u.orders, byBreaks} {
		if lead := votes[figure.DayFirst] - votes[figure.MonthFirst]; lead > 0 {
			return figure.DayFirst, true
		} else if lead < 0 {
			return figure.MonthFirst, true
		}
	}
	switch {
	case len(dates) > 0 && dates[0].Dotted || u.points.winner() == figure.Comma || u.language != "" && u.language != "en" ||
		u.currency != figure.NoPoint && !u.dollars:
		return figure.DayFirst, true
	case u.declared.Order != figure.NoOrder:
		return u.declared.Order, true
	case u.dollars:
		return figure.MonthFirst, false
	}
	return figure.DayFirst, false
}

// dateOrder serves the dates that stand in no column, or have no year.
func (u usage) dateOrder() table.DateOrder {
	switch order, sure := u.order(nil); {
	case !sure:
		return ""
	case order == figure.MonthFirst:
		return table.MonthFirst
	}
	return table.DayFirst
}

// breaks counts the steps that go against the main direction of the dates.
func breaks(dates []dated, order figure.Order) int {
	var up, down int
	previous := ""
	for _, d := range dates {
		if iso := d.ISO(order); iso != "" {
			up, down = up+count(previous != "" && iso > previous), down+count(iso < previous)
			previous = iso
		}
	}
	return min(up, down)
}

// flagDisorder flags a scanned date that is out of place in a sorted column: one
// whose neighbours are in order without it.
func flagDisorder(dates []dated) {
	var valid []*slot
	var up, down int
	for _, d := range dates {
		if d.Cell.Date != "" && d.Scanned {
			if n := len(valid); n > 0 {
				up, down = up+count(d.Cell.Date > valid[n-1].Date), down+count(d.Cell.Date < valid[n-1].Date)
			}
			valid = append(valid, d.slot)
		}
	}
	if max(up, down) < 4 || 5*min(up, down) > max(up, down) {
		return
	}
	inOrder := func(i, j int) bool {
		return i < 0 || j >= len(valid) || valid[i].Date == valid[j].Date || valid[i].Date < valid[j].Date == (up > down)
	}
	for i, s := range valid {
		if (!inOrder(i-1, i) || !inOrder(i, i+1)) && inOrder(i-1, i+1) {
			s.raise(table.OutOfOrder)
		}
	}
}
