package main

import (
	"fmt"
	"strings"

	"github.com/crossfoot/crossfoot/page"
)

// details is a description whose further lines are references and addresses, and so read as new starts.
func (p *pen) details() field {
	more, coded := pick(p, 0, 0.3, 0.6, 1), p.chance(0.5)
	return field{filled: 1, widest: p.between(14, 28), value: func(int) string {
		text := p.words(p.count(1, 4), p.chance(0.5))
		for n := 0; n < 3 && p.chance(more/float64(1+2*n)); n++ {
			text += "\n" + p.words(p.count(1, 3), true)
			if coded {
				text = text[:strings.LastIndex(text, "\n")+1] + pick(p, fmt.Sprint("Ref ", p.IntN(1e5)), fmt.Sprintf("%d %s %d/%d", p.IntN(1e7), strings.ToUpper(p.word()), p.IntN(99), p.IntN(9)), p.words(2, true))
			}
		}
		return text
	}}
}

func (p *pen) moneyField(digits int) field {
	return field{align: 1, filled: 1, figure: true, value: func(int) string { return p.number(p.count(max(digits-2, 1), digits), 2, ",", ".") }}
}

func (p *pen) codeField(codes ...string) field {
	return field{filled: 1, widest: 6, value: func(int) string { return pick(p, codes...) }}
}

// planStatement makes movements that are each a debit or a credit, between two balances.
func (p *pen) planStatement(most int) *plan {
	t := newPlan([]field{p.keyField()})
	if most > 5 && p.chance(0.4) {
		t.fields = append(t.fields, p.codeField("DD", "CR", "SO", "VIS", "ATM"))
	}
	label, digits := len(t.fields), p.count(3, 5)
	t.fields = append(t.fields, p.details(), p.moneyField(digits), p.moneyField(digits))
	if p.chance(0.75) {
		t.fields = append(t.fields, p.moneyField(digits+1))
		t.fields[label+3].filled = pick(p, 1, 1, 0.4)
	}
	// A payment abroad has what it cost there under its amount.
	if paid := t.fields[label+1].value; p.chance(0.15) {
		t.fields[label+1].value = func(row int) string {
			return paid(row) + " EUR" + pick(p, "", "", "\n"+paid(row)+" USD", "\n"+paid(row)+" USD\n"+p.number(1, 4, "", ".")+" USD/EUR")
		}
	}
	t.ledger = true
	p.planHeader(t)
	t.rows = t.header
	last, credits, balances := len(t.fields)-1, pick(p, 0.1, 0.3, 0.5), p.chance(0.6)
	balance := func(names ...string) {
		t.add(t.rows, 0, 1, 1, pick(p, "", t.fields[0].value(0)), t.fields[0].align).figure = true
		t.add(t.rows, label, 1, 1, pick(p, names...), 0)
		t.add(t.rows, last, 1, 1, t.fields[last].value(0), 1).figure = true
		t.rows++
	}
	if balances {
		balance("Opening balance", "Balance brought forward", p.words(3, false))
	}
	for i := range pick(p, 3, 4, 6, 10, 18) {
		unused := label + 2 - int(truly(p.chance(credits)))
		for c, f := range t.fields {
			if c != unused && (i+c == 0 || p.chance(f.filled)) {
				t.add(t.rows, c, 1, 1, f.value(i), f.align).figure = f.figure
			}
		}
		t.rows++
	}
	if balances && p.chance(0.7) {
		balance("Closing balance", "Balance carried forward", p.words(3, false))
	}
	return t
}

// planInvoice makes items, and sums under them that fill only the last column.
func (p *pen) planInvoice(most int) *plan {
	t := newPlan([]field{p.keyField(), pick(p, p.details, p.labelField, p.textField)()}[p.IntN(2):])
	first := len(t.fields) - 1
	t.fields = append(t.fields, field{align: 1, filled: 1, figure: true, value: func(int) string { return p.number(p.count(1, 3), 0, "", "") }})
	if most > 5 && p.chance(0.5) {
		t.fields = append(t.fields, p.codeField("each", "box", "rolls", "kg", "tin", "pack", "hours"))
	}
	t.fields = append(t.fields, p.moneyField(3), p.moneyField(5))
	t.ledger = true
	p.planHeader(t)
	t.rows = t.header
	p.planRows(t, pick(p, 1, 2, 3, 5, 8, 15), sectionStyle{})
	last := len(t.fields) - 1
	at, bold := pick(p, first, last-1, last-1), p.chance(0.5)
	names := []string{"Subtotal", pick(p, "Delivery", "Discount", p.words(1, true)), pick(p, "VAT 20%", "Tax (7.5%)"), pick(p, "Total", "Total due", "Amount payable")}
	t.sums[t.rows], t.foot = true, t.rows
	for _, name := range names[pick(p, 0, 0, 2, 3):] {
		e := t.add(t.rows, at, 1, 1, name, truly(at != first))
		e.figure, e.bold = true, bold
		t.add(t.rows, last, 1, 1, t.fields[last].value(0), 1).figure = true
		t.rows++
	}
	return t
}

// planTariff makes a list of charges: long descriptions under the headings of sections, with remarks between them.
func (p *pen) planTariff() *plan {
	code, dots, remarks := p.count(100, 900), p.chance(0.4), pick(p, 0, 0.3, 0.6)
	t := newPlan([]field{p.keyField(), {widest: p.between(22, 40)}, pick(p, p.moneyField(3), p.figureFields(1)[0])}[p.IntN(2):])
	label := len(t.fields) - 2
	if t.ledger = true; p.chance(0.7) {
		p.planHeader(t)
	}
	t.rows, t.ledger = t.header, false
	for range p.count(1, 4) {
		t.add(t.rows, label, 1, 1, pick(p, "", "II. ", "B. ")+p.words(p.count(1, 4), false), 0).bold = true
		t.sections[t.rows] = true
		t.rows++
		for range p.count(1, 5) {
			if code += 10; label > 0 {
				t.add(t.rows, 0, 1, 1, fmt.Sprint("3", code), 0).figure = true
			}
			t.add(t.rows, label, 1, 1, p.words(p.count(3, 12), false)+strings.Repeat(" ......", int(truly(dots))), 0)
			t.add(t.rows, label+1, 1, 1, t.fields[label+1].value(t.rows), 1).figure = true
			if t.rows++; p.chance(remarks) {
				t.add(t.rows, label, 1, 1, pick(p, "", "(1) ", "- ")+p.sentences(1), 0)
				t.rows++
			}
		}
	}
	return t
}

// countFields makes the many columns of a return: small counts, often nought, some with a share beside them.
func (p *pen) countFields(n int) []field {
	digits, every, before, nought := p.count(1, 4), pick(p, 99, 99, 2, 2, 5), p.IntN(2), pick(p, 0, 0.2, 0.5)
	align, decimals, fields := pick(p, 1, 1, 0.5), pick(p, 0, 2), make([]field, n)
	for i := range fields {
		fields[i] = field{align: align, filled: 1, figure: true, value: func(row int) string {
			switch {
			case (i+1+before)%every == 0:
				return p.number(2, decimals, "", ".") + "%"
			case float64(row*7%10) < 10*nought && p.chance(0.9):
				return "0"
			}
			return p.number(digits, 0, "", "")
		}}
	}
	return fields
}

// receipt is a till's slip: the shop's name and address, its items with no header, and a word of thanks.
func (p *pen) receipt(room page.Box) float64 {
	defer p.typewriter()()
	defer func(own []ruling) { p.rulings, p.headless = own, false }(p.rulings)
	room.X1, p.rulings, p.headless = room.X0+min(room.Width(), p.between(22, 30)*p.size), []ruling{bare}, p.chance(0.7)
	align := pick(p, 0, 0.5, 0.5)
	room.Top = p.text(strings.ToUpper(p.words(p.count(1, 2), true)), room, p.plain(), align)
	for range p.count(0, 3) {
		room.Top = p.text(pick(p, fmt.Sprint(p.IntN(99), " ", p.words(2, true)), fmt.Sprint(p.words(1, true), " ", p.IntN(1e5)), "03/11/2020  10:41"), room, p.plain(), align)
	}
	room.Top += p.leading * float64(p.IntN(2))
	room.Top = p.table(room).Bottom + p.leading*float64(p.IntN(2))
	return p.text(p.words(p.count(2, 5), false), room, p.plain(), align)
}
