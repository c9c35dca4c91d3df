package records

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/table"
)

// identify finds the invoice's number and date, where they are labelled.
func identify(sources []*source, bills []*bill, calendars calendars) (number, date table.Cell) {
	number, date = table.Cell{Confidence: 1}, table.Cell{Confidence: 1}
	bestNumber, bestDate, last := 0, 0, bills[len(bills)-1]
	for _, s := range sources {
		from, to := 0, 0
		if at := slices.IndexFunc(bills, func(b *bill) bool { return b.source == s }); at >= 0 {
			from, to = bills[at].lines[0].row, bills[at].end
		}
		for _, l := range s.particulars(from, to) {
			own, words := s.lexicon.Holds(l.label, lexicon.Invoice), len(lexicon.Words(l.label))
			day := firstDate(l.cell)
			dating := s.lexicon.In(lexicon.AnyLanguage).Read(l.label).Has(lexicon.Date) || own && (words == 1 || lexicon.Is(l.label, lexicon.Invoice))
			numbers := strings.Contains(l.label, "#") || s.lexicon.Holds(l.label, lexicon.Counting|lexicon.Code)
			if numbers && !l.role.Has(lexicon.Date) && len(strings.Fields(l.cell.Text)) == 1 {
				day = nil // the twelfth of March's invoices may be number 12/03/2024
			}
			// The fewer other words a label has, the less likely it is to name the day of payment or an order.
			if rank := 100*count(own) + 50 - words; day != nil && dating && (own || words == 1) && rank > bestDate {
				date, bestDate = *day, rank
			} else if rank += 10 * count(numbers); day == nil && own && words <= 3 && rank > bestNumber && isNumber(l) {
				number, bestNumber = s.joined(l.cell), rank
			}
		}
	}
	number.Text = strings.TrimPrefix(number.Text, "#")
	if date.Text != "" {
		var fault string
		if date, fault = dated(&date, func() []calendar { return calendars.of(last.Table) }); fault != "" {
			last.fail(Whole, fault, &date)
		}
	}
	for _, c := range []table.Cell{number, date} {
		if len(c.Flags) > 0 && !slices.Contains(c.Flags, table.DoesNotFit) {
			last.fail(Whole, fmt.Sprintf("the reading of %q needs review", c.Text))
		}
	}
	return number, date
}

// particulars lists what is labelled in and around a table, but for the rows of its lines.
func (s *source) particulars(from, to int) []labelled {
	inLines := func(lines []string) (found []labelled) {
		for i, line := range lines {
			if found = append(found, s.pairs(line)...); i > 0 {
				found = append(found, s.stacked(lines[i-1], line)...)
			}
		}
		return found
	}
	above := []string{}
	for _, field := range s.Context {
		if field.Label == "heading" {
			above = append(above, field.Value)
		}
	}
	found := slices.Concat(s.labelledAround(), inLines(append(above, s.Title)), inLines(s.Nearby))
	for _, c := range s.Cells {
		if c.Row < from || c.Row >= to {
			for _, l := range inLines(strings.Split(c.Text, "\n")) {
				l.cell.Flags = c.Flags
				found = append(found, l)
			}
		}
	}
	if from == to {
		found = append(found, s.labelledCells()...)
	}
	return found
}

func isNumber(l labelled) bool {
	return figure.HasDigit(l.cell.Text) && !isMoney(l.cell) && len(strings.Fields(l.cell.Text)) <= 2 &&
		!l.role.Has(lexicon.Date|lexicon.Total|lexicon.Year) && (l.role.Has(lexicon.ID) || len(lexicon.Words(l.label)) <= 2)
}

// firstDate gives the date that a cell starts with, or nil.
func firstDate(c *table.Cell) *table.Cell {
	day, _ := dayIn(c)
	if day == nil {
		return nil
	}
	if _, full := figure.ParseDate(day.Text); !full {
		return nil
	}
	return day
}
