package records

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/table"
)

// readInvoice makes a record of each line, with the invoice's own number, date and totals.
func readInvoice(sources []*source, calendars calendars) {
	bills, footing := chooseBills(sources)
	if len(bills) == 0 {
		return
	}
	last := bills[len(bills)-1]
	number, date := identify(sources, last, calendars)
	net, tax, total := footing.cells()
	for _, b := range bills {
		for _, line := range b.lines {
			amount := numbered(line.amount, line.amount.Value)
			if amount.Value == "" {
				b.fail(line.row, fmt.Sprintf("amount is %q, which is not a number", amount.Text), &amount)
			}
			b.add(line.row, number, date, b.joined(line.texts...), line.quantity, line.price, amount, net, tax, total)
		}
	}
	for _, l := range slices.Concat(footing.taxes, []labelled{footing.total}) {
		if l.in != nil {
			l.in.used = true
		}
	}
	switch {
	case footing.proved || slices.ContainsFunc(sources, func(s *source) bool { return s.used && s.disputed(Whole) }):
	case footing.total.cell == nil:
		last.fail(Whole, "no total was found that could prove the lines")
	default:
		last.fail(Whole, fmt.Sprintf("the lines come to %s, and what is printed after them does not lead from there to the total of %s",
			sumOfLines(bills).like(total.Value), footing.total.cell.Text))
	}
}

func sumOfLines(bills []*bill) (sum units) {
	for _, b := range bills {
		for _, line := range b.lines {
			amount, _ := unitsOf(line.amount.Value)
			sum += amount
		}
	}
	return sum
}

// chooseBills gives the run of tables whose lines the totals prove, or else the likeliest table.
func chooseBills(sources []*source) (best []*bill, footing footing) {
	const mostStarts = 20
	var bills []*bill
	for _, s := range sources {
		if b := newBill(s); len(b.lines) > 0 {
			bills = append(bills, b)
		}
	}
	most := -1
	for from := range min(len(bills), mostStarts) {
		lines := 0
		for to := from + 1; to <= len(bills); to++ {
			run, last := bills[from:to], bills[to-1]
			f := foot(sumOfLines(run), last.after(sources))
			for _, line := range last.lines {
				lines += 1 + 2*count(line.price.Value != "")
			}
			alike := !slices.ContainsFunc(run, func(b *bill) bool { return len(b.Columns) != len(last.Columns) })
			if worth := lines + count(f.proved)<<20; worth > most && (alike || f.proved) {
				best, footing, most = run, f, worth
			}
		}
	}
	return best, footing
}

// after lists the labelled amounts that follow a bill's lines, and then those that stand elsewhere.
func (b *bill) after(sources []*source) (found []labelled) {
	for row := b.end; row < len(b.Rows); row++ {
		if in := b.labelledIn(row); len(in) > 0 {
			if c := b.own(row, b.amount); c.Value != "" {
				in[len(in)-1].cell = c
			}
			found = append(found, in[len(in)-1])
		} else if c := b.own(row, b.amount); c.Value != "" {
			found = append(found, labelled{role: lexicon.Subtotal, cell: c, in: b.source})
		}
	}
	found = append(found, b.labelledAround()...)
	for _, s := range slices.Concat(sources[b.result.Index+1:], sources[:b.result.Index]) {
		if len(s.Rows) <= mostFooting {
			found = append(found, s.labelledCells()...)
		}
		found = append(found, s.labelledAround()...)
	}
	cents := slices.ContainsFunc(b.lines, func(l line) bool { return strings.Contains(l.amount.Value, ".") })
	var amounts []labelled
	for _, l := range found {
		_, ok := unitsOf(l.cell.Value)
		named := l.role.Has(lexicon.Total|lexicon.Subtotal|lexicon.Tax) && !l.role.Has(lexicon.Count|lexicon.ID)
		if ok && l.cell.Unit != "%" && (isMoney(l.cell) || named && !cents) &&
			!slices.ContainsFunc(amounts, func(seen labelled) bool { return seen.label == l.label && seen.cell.Value == l.cell.Value }) {
			amounts = append(amounts, l)
		}
	}
	return amounts
}

// identify finds the invoice's number and date, where they are labelled.
func identify(sources []*source, last *bill, calendars calendars) (number, date table.Cell) {
	number, date = table.Cell{Confidence: 1}, table.Cell{Confidence: 1}
	bestNumber, bestDate := 0, 0
	for _, s := range sources {
		for _, l := range s.particulars(s != last.source) {
			own, words := s.words.Holds(l.label, lexicon.Invoice), len(lexicon.Words(l.label))
			day := firstDate(l.cell)
			dating := l.role.Has(lexicon.Date) || own && words == 1
			// The fewer other words a label has, the less likely it is to name the day of payment or an order.
			if rank := 100*count(own) + 50 - words; day != nil && dating && (own || words == 1) && rank > bestDate {
				date, bestDate = *day, rank
			} else if day == nil && own && words <= 3 && rank > bestNumber && isNumber(l) {
				number, bestNumber = s.joined(l.cell), rank
			}
		}
	}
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

// particulars lists what is labelled around a table and in its header, and if wanted in its body.
func (s *source) particulars(body bool) []labelled {
	found := s.labelledAround()
	for _, line := range slices.Concat([]string{s.Title}, s.Nearby) {
		found = append(found, s.pairs(line)...)
	}
	for i := 1; i < len(s.Nearby); i++ {
		found = append(found, s.stacked(s.Nearby[i-1], s.Nearby[i])...)
	}
	for i := range s.Cells {
		for line := range strings.Lines(s.Cells[i].Text) {
			if c := &s.Cells[i]; body || c.Row < s.HeaderRows {
				for _, l := range s.pairs(line) {
					l.cell.Flags = c.Flags
					found = append(found, l)
				}
			}
		}
	}
	if body {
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
