package records

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
)

// readInvoice makes a record of each line, with the invoice's own number, date and totals.
func readInvoice(sources []*source, calendars calendars) {
	bills, footing := chooseBills(sources)
	if len(bills) == 0 {
		return
	}
	last := bills[len(bills)-1]
	number, date := identify(sources, bills, calendars)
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

// chooseBills gives the run of tables, and the column in each, whose lines the totals prove, or else the likeliest.
func chooseBills(sources []*source) (best []*bill, footing footing) {
	const mostStarts, mostColumns = 20, 4
	var most []int
	for k := range mostColumns {
		var bills []*bill
		for _, s := range sources {
			if cols := s.amountColumns(); len(cols) > 0 {
				bills = append(bills, newBill(s, cols[min(k, len(cols)-1)]))
			}
		}
		bills = slices.DeleteFunc(bills, func(b *bill) bool { return len(b.lines) == 0 })
		for to, last := range bills {
			after := last.after(sources)
			for from := range min(to+1, mostStarts) {
				run := bills[from : to+1]
				f := foot(sumOfLines(run), after)
				if rank := rankOf(run, f); slices.Compare(rank, most) > 0 {
					best, footing, most = run, f, rank
				}
			}
		}
	}
	return best, footing
}

// rankOf orders the readings of an invoice. A table of taxes adds up too, so what looks like the lines comes before a
// proof. Of two proofs, that of the larger total is the invoice's, and that which adds the tax has the net amounts.
func rankOf(run []*bill, f footing) []int {
	var named, priced, withPrice int
	for _, b := range run {
		n, p := b.worth()
		if len(run) > 1 && (n == 0 || !f.proved && len(b.Columns) != len(run[0].Columns)) {
			return nil
		}
		named, priced, withPrice = named+n, priced+p, max(withPrice, count(b.price >= 0 && b.quantity >= 0))
	}
	total := 0
	if f.proved {
		total = 1 + int(f.total.units().abs())
	}
	return []int{count(named > 0), withPrice, total, priced, count(f.added), named}
}

// footIn reads a row under the lines. Their total may have those of their tax and their gross amounts beside it.
func (b *bill) footIn(row int) []labelled {
	own, label := b.own(row, b.amount), b.label(row, 0, b.amount)
	switch in := b.labelledIn(row); {
	case own.Value == "":
		return in[max(0, len(in)-1):]
	case label == "":
		return []labelled{{role: lexicon.Subtotal, cell: own, in: b.source}}
	}
	found := []labelled{b.labelledAs(label, own)}
	for col := b.amount + 1; col < len(b.Columns) && row == b.end; col++ {
		l := b.labelledAs(b.Columns[col].Name, b.own(row, col))
		if col == len(b.Columns)-1 && (!l.isTax() || l.role.Has(lexicon.Total) || len(found) > 1) {
			l = b.labelledAs(label, l.cell)
		}
		found = append(found, l)
	}
	return found
}

// after lists the labelled amounts that follow a bill's lines, and then those that stand elsewhere.
func (b *bill) after(sources []*source) (found []labelled) {
	for row := b.end; row < len(b.Rows); row++ {
		found = append(found, b.footIn(row)...)
	}
	found = append(found, b.labelledAround()...)
	taxes := b.taxColumns(b.end)
	for _, s := range slices.Concat(sources[b.result.Index+1:], sources[:b.result.Index]) {
		if len(s.Rows) <= mostFooting {
			found, taxes = append(found, s.labelledCells()...), append(taxes, s.taxColumns(s.HeaderRows)...)
		}
		found = append(found, s.labelledAround()...)
	}
	cents := slices.ContainsFunc(b.lines, func(l line) bool { return strings.Contains(l.amount.Value, ".") })
	var amounts []labelled
	for _, l := range append(found, taxes...) {
		_, ok := unitsOf(l.cell.Value)
		l.role |= b.lexicon.In(lexicon.AnyLanguage).Read(l.label) & lexicon.Tax
		named := l.role.Has(lexicon.Total|lexicon.Subtotal|lexicon.Tax) && !l.role.Has(lexicon.Count|lexicon.ID)
		if ok && l.cell.Unit != "%" && (isMoney(l.cell) || named && !cents) &&
			!slices.ContainsFunc(amounts, func(seen labelled) bool {
				return seen.cell == l.cell && seen.isTax() == l.isTax() || seen.label == l.label && seen.cell.Value == l.cell.Value && (seen.in != l.in || l.in == nil)
			}) {
			amounts = append(amounts, l)
		}
	}
	return amounts
}
