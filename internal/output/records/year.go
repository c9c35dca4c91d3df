package records

import (
	"slices"
	"strconv"
	"strings"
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

func newCalendar(t *table.Table) calendar {
	var c calendar
	var printed []figure.Date
	var known []string
	texts := append([]string{t.Title}, t.Nearby...)
	for _, field := range t.Context {
		texts = append(texts, field.Value)
	}
	for _, text := range texts {
		printed = append(printed, datesIn(text)...)
	}
	witnesses := slices.Clone(printed)
	for i := range t.Cells {
		if cell := &t.Cells[i]; cell.Date != "" {
			known = append(known, cell.Date)
		} else if date, ok := withYear(cell.Text, 2000); ok && cell.Value == "" {
			witnesses = append(witnesses, date)
		}
	}
	c.order = orderOf(witnesses)
	for _, date := range printed {
		known = append(known, c.iso(date))
	}
	if known = slices.DeleteFunc(known, func(iso string) bool { return iso == "" }); len(known) > 0 {
		c.first, _ = time.Parse(time.DateOnly, slices.Min(known))
		c.last, _ = time.Parse(time.DateOnly, slices.Max(known))
	}
	return c
}

// datesIn takes "March 2024" for the middle of that month.
func datesIn(text string) []figure.Date {
	const mostWords = 5 // 4 de marzo de 2021
	var dates []figure.Date
	words := strings.Fields(strings.NewReplacer("(", " ", ")", " ", "–", " - ").Replace(text))
	for len(words) > 0 {
		taken := 1
		for n := 1; n <= min(mostWords, len(words)); n++ {
			phrase := strings.TrimRight(strings.Join(words[:n], " "), ".,;")
			date, ok := figure.ParseDate(phrase)
			if !ok && n == 2 && len(words[1]) >= len("2024") {
				date, ok = figure.ParseDate("15 " + phrase)
			}
			// In "1 March 24 April", 24 is no year.
			if ok && (n == 1 || len(words[n-1]) >= len("2024")) {
				dates, taken = append(dates, date), n
				break
			}
		}
		words = words[taken:]
	}
	return dates
}

func withYear(text string, year int) (figure.Date, bool) {
	for _, separator := range []string{"", " ", "/", ".", "-"} {
		if separator == "" && !strings.HasSuffix(text, ".") {
			continue
		}
		if date, ok := figure.ParseDate(text + separator + strconv.Itoa(year)); ok {
			return date, true
		}
	}
	return figure.Date{}, false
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
		date, ok := withYear(text, year)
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
