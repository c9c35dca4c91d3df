package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/page"
)

// entry is a cell of a made table.
type entry struct {
	page.TaggedCell
	text string
	// align is 0 for flush left, 0.5 for centred and 1 for flush right.
	align        float64
	bold, turned bool
	indent       float64
	// sign is a currency that stands at the left of the cell, apart from its figure.
	sign string
	// figure says that the text does not wrap at spaces.
	figure bool
	lines  []string
}

// field is a column of a made table.
type field struct {
	value func(row int) string
	align float64
	// filled is the share of rows that have a value, and nothing what the others show.
	filled  float64
	nothing string
	figure  bool
	// widest is the width, in ems, at which its text wraps.
	widest float64
	// divider says that it is a dark bar, which no rule crosses.
	divider bool
	// mono says that it is set in a typewriter's face.
	mono bool
	// bold, smaller and looser set its body apart. The last two are shares of the table's type size and leading.
	bold            bool
	smaller, looser float64
}

// plan is what a made table says.
type plan struct {
	fields       []field
	entries      []*entry
	header, rows int
	// sums and sections mark rows.
	sums, sections map[int]bool
	// ledger says that it is a statement or an invoice, and foot is the first row of an invoice's sums.
	ledger bool
	foot   int
}

func newPlan(fields []field) *plan {
	return &plan{fields: fields, sums: map[int]bool{}, sections: map[int]bool{}}
}

func (t *plan) add(row, col, rows, cols int, text string, align float64) *entry {
	e := &entry{TaggedCell: page.TaggedCell{Row: row, Col: col, RowSpan: rows, ColSpan: cols, Header: row < t.header}, text: text, align: align}
	if text != "" {
		t.entries = append(t.entries, e)
	}
	return e
}

func (p *pen) labelField() field {
	most, titled, long, numbered := pick(p, 1, 2, 2, 3, 4), p.chance(0.4), pick(p, 0, 0, 0.1, 0.3), p.chance(0.15)
	stem := p.words(1, false)
	f := field{align: pick(p, 0, 0, 0, 0, 0, 0.5), filled: 1, widest: p.between(8, 24)}
	f.value = func(row int) string {
		switch {
		case numbered && p.chance(0.9):
			return fmt.Sprint(stem, " ", row+1)
		case p.chance(long):
			return p.words(p.count(4, 11), titled) + pick(p, "", "", "", " ("+p.word()+")", " "+fmt.Sprint(p.IntN(99999)))
		}
		return p.words(p.count(1, most), titled)
	}
	if p.chance(0.05) {
		f.value = func(int) string { return strings.ToLower(p.words(p.count(1, most), false)) }
	}
	return f
}

func (p *pen) textField() field {
	f := p.labelField()
	f.filled, f.widest = pick(p, 1, 1, 1, 0.7, 0.3), p.between(9, 26)
	switch p.IntN(6) {
	case 0, 1:
		most, stop := p.count(6, 26), pick(p, "", ".")
		f.align, f.value = 0, func(int) string { return p.words(p.count(3, most), false) + stop }
	case 2:
		f.align, f.value = 0, func(int) string {
			return "• " + p.words(p.count(2, 7), false) + strings.Repeat("\n• "+p.words(p.count(2, 7), false), p.IntN(3))
		}
	case 3:
		marks := pick(p, []string{"Yes", "No"}, []string{"X"}, []string{"✓", "–"}, []string{"kg", "m", "each", "pcs"}, []string{"REP", "DEM", "LIB"})
		f.value = func(int) string { return pick(p, marks...) }
	}
	return f
}

func (p *pen) keyField() field {
	start, stop := p.IntN(2000), pick(p, "", "", ".")
	return field{align: pick(p, 0, 0, 0.5, 1), filled: pick(p, 1, 1, 1, 1, 0.6), figure: true, value: pick(p,
		func(row int) string { return fmt.Sprint(row+1, stop) },
		func(row int) string { return fmt.Sprint(1900 + start%110 + row) },
		func(row int) string { return fmt.Sprint(start%50+row, " ", []string{"years", "days", "mm"}[start%3]) },
		func(row int) string { return fmt.Sprintf("%04d", start+row) },
		func(row int) string { return fmt.Sprintf("%02d/%02d/20%02d", row%28+1, start%12+1, start%25) },
		func(row int) string { return fmt.Sprintf("%02d %s", row%28+1, []string{"May", "Jan", "Oct"}[start%3]) },
		func(row int) string { return fmt.Sprintf("%d - %d", 5*row, 5*row+4) },
		func(row int) string { return fmt.Sprintf("%d:30 -%s%d:00", row+6, []string{" ", "\n"}[start%2], row+8) },
		func(row int) string { return fmt.Sprintf("%c%s", 'A'+row%26, stop) },
		func(int) string { return fmt.Sprintf("%c%c-%d", 'A'+p.IntN(26), 'A'+p.IntN(26), p.IntN(9999)) },
	)}
}

// figureFields makes columns of figures that share a table's habits.
func (p *pen) figureFields(n int) []field {
	group, point := pick(p, ",", ",", ",", "", "", " "), "."
	if p.chance(0.1) {
		group, point = pick(p, ".", " "), ","
	}
	align, nothing, filled := pick(p, 1, 1, 1, 1, 0.5, 0.5, 0), pick(p, "", "", "", "-", "—", "0", "n/a", ".."), pick(p, 1, 1, 1, 0.9, 0.7, 0.4)
	digits, decimals, negative, spaced := pick(p, 1, 2, 2, 3, 3, 4, 5, 6, 8), pick(p, 0, 0, 0, 1, 2, 2), pick(p, 0, 0, 0.15), p.chance(0.025)
	yearly := group == "" && p.chance(0.2)
	mixed, fields, usual := p.chance(0.5), make([]field, n), "%s"
	if p.report && p.chance(0.2) {
		usual = pick(p, "%s%%", "%s "+pick(p, "ml", "g", "cm", p.word()), "$%s", "*%s g", "%s-40", "%s (12.5)")
	}
	for i := range fields {
		if mixed {
			digits, decimals = max(digits+p.count(-2, 2), 1), pick(p, decimals, decimals, 0, 1, 2)
		}
		digits, decimals := min(digits, 9), decimals
		shape := usual
		if mixed && p.chance(0.3) {
			shape = pick(p, "%s%%", "%s%%", "%s %%", "$%s", "%s ± 0.4", "%s (12.5)", "%s ml", "%s EUR", "%s CR", "%s\n(0.21)", "%s\nmg/l", "< %s")
		}
		brackets := pick(p, "(%s)", "-%s")
		fields[i] = field{align: align, filled: filled, nothing: nothing, figure: true, value: func(row int) string {
			s := p.number(digits, decimals, group, point)
			if yearly && (row%5 == 0 || p.chance(0.2)) {
				s = fmt.Sprint(p.count(1850, 2090))
			}
			if spaced {
				s = strings.Join(strings.Split(p.number(min(digits, 5), 0, "", ""), ""), " ")
			}
			if p.chance(negative) {
				s = fmt.Sprintf(brackets, s)
			}
			return fmt.Sprintf(shape, s)
		}}
		if mixed && p.chance(0.12) {
			fields[i].filled = pick(p, 0, 0.1, 0.5)
		}
	}
	return fields
}

func (p *pen) planFields(most int) []field {
	figures := p.figureFields(min(pick(p, 1, 2, 2, 3, 3, 4, 5, 6, 8, 12, 16), most-1))
	var fields []field
	switch kind := p.IntN(22); {
	case most > 20:
		fields = append([]field{p.labelField()}, p.countFields(p.count(most/3, most))...)
	case p.report && p.chance(0.15):
		fields = p.termFields()
	case p.report && p.chance(0.5):
		fields = p.wordyFields()
	case p.chance(0.04):
		fields = slices.Concat([]field{p.keyField(), p.labelField()}[p.IntN(2):], slices.Repeat([]field{p.measureField()}, p.count(1, 3)))
	case kind < 1:
		fields = append([]field{p.labelField()}, p.countFields(p.count(2, 12))...)
	case kind < 9:
		fields = append([]field{p.labelField()}, figures...)
	case kind < 12:
		fields = append([]field{p.keyField(), pick(p, p.labelField, p.textField)()}, figures[:min(len(figures), pick(p, 3, 9))]...)
	case kind < 13:
		fields = append([]field{p.keyField()}, figures...)
	case kind < 14:
		fields = slices.Concat(figures, []field{p.labelField()}, p.figureFields(p.IntN(2)))
	case kind < 16:
		fields = slices.Concat([]field{p.labelField(), pick(p, p.labelField, p.textField, p.keyField)()}, figures, []field{p.textField()}[:p.IntN(2)])
	case kind < 17:
		for range p.count(2, 5) {
			fields = append(fields, p.labelField())
		}
	default:
		fields = []field{pick(p, p.labelField, p.labelField, p.keyField)()}
		for range p.count(1, 4) {
			fields = append(fields, p.textField())
		}
	}
	return fields[:min(len(fields), most)]
}

// planTable makes a table of at most so many columns. A blank one is a form to fill in.
func (p *pen) planTable(most int, blank, ruled bool) *plan {
	if most > 4 && !blank && !p.report && p.chance(0.2) {
		return pick(p, p.planStatement, p.planInvoice)(most)
	}
	if most > 2 && !blank && p.chance(0.025) {
		return p.planTariff()
	}
	t, pairs := newPlan(p.planFields(most)), p.report && !blank && p.chance(0.16)
	if pairs {
		t.fields = p.pairFields(ruled)
	}
	t.fields[0].bold = p.report && p.chance(0.25)
	for i := 1; i < len(t.fields) && blank; i++ {
		t.fields[i].filled, t.fields[i].nothing = pick(p, 0, 0, 0, 0.3), ""
	}
	if blank || p.chance(0.9-0.65*truly(pairs)) {
		p.planHeader(t)
	}
	if p.report && p.chance(0.08) {
		t.entitle(p.words(p.count(1, 5), true), pick(p, 0, 0.5))
	}
	t.rows = t.header
	rows := pick(p, 1, 2, 3, 3, 4, 5, 6, 8, 10, 14, 22)
	if p.report {
		rows = pick(p, 1, 2, 2, 3, 3, 4, 5, 6, 8, 11)
	}
	if t.header == 0 || blank {
		rows = max(rows, 3)
	}
	sections, grouped := pick(p, 1, 1, 1, 1, 2, 3), len(t.fields) > 2 && !t.fields[1].figure && p.chance(0.25)
	if p.report && p.chance(0.7) {
		sections = 1
	}
	style := sectionStyle{centred: p.chance(0.2), bold: p.chance(0.5), colon: p.chance(0.3), indent: pick(p, 0, 1.0), total: p.chance(0.4) && (!p.report || t.fields[len(t.fields)-1].figure), signs: p.chance(0.1), bracketsApart: p.chance(0.3), grouped: grouped}
	for range sections {
		if sections > 1 && !grouped {
			p.planSection(t, style)
		} else {
			style.indent = 0
		}
		p.planRows(t, max(rows/sections, min(sections, 2)), style)
	}
	return t
}

type sectionStyle struct {
	centred, bold, colon, total, signs, bracketsApart, grouped bool
	indent                                                     float64
}

func (p *pen) planSection(t *plan, style sectionStyle) {
	e := t.add(t.rows, 0, 1, len(t.fields), p.words(p.count(1, 5), false), truly(style.centred)/2)
	if e.bold, t.sections[t.rows] = style.bold, true; style.colon {
		e.text += ":"
	}
	t.rows++
}

func (p *pen) planRows(t *plan, n int, style sectionStyle) {
	for i := range n + int(truly(style.total)) {
		sum := i == n
		t.sums[t.rows] = sum
		label := slices.IndexFunc(t.fields, func(f field) bool { return !f.figure })
		for c, f := range t.fields {
			text, rows := f.nothing, 1
			if p.chance(f.filled) || sum && f.filled > 0 {
				text = f.value(t.rows - t.header)
			}
			switch {
			case sum && c == max(label, 0):
				text = pick(p, "Total", "Total", "TOTAL", "Subtotal", "Total "+p.word(), p.words(1, false), "")
			case sum && (!f.figure || c < label), style.grouped && c == 0 && i > 0:
				text = ""
			case style.grouped && c == 0:
				rows = n
			}
			e := t.add(t.rows, c, rows, 1, text, f.align)
			e.figure, e.bold, e.indent = f.figure, sum && style.bold || f.bold, style.indent*truly(c == 0 && !sum)
			if style.signs && f.figure && c > label && f.align == 1 && (i == 0 || sum) {
				e.sign = "$"
			}
			if rest, negative := strings.CutPrefix(text, "("); negative && style.bracketsApart && f.figure && f.align == 1 {
				e.sign, e.text = "(", rest
			}
		}
		t.rows++
	}
}

// stubs counts the columns of labels at the left.
func (t *plan) stubs() int {
	n, first := len(t.fields), 1
	for first < n-1 && !t.fields[first].figure && !t.fields[first-1].figure || first == 1 && n > 2 && !t.fields[1].figure {
		first++
	}
	return first
}

// figuresHeading heads column c with a year, a number or a date in some kinds of table, and else with its name.
func (p *pen) figuresHeading(name string, kind, year, c int, lined bool) string {
	switch {
	case kind < 2:
		return fmt.Sprint(year + c)
	case kind == 2:
		return fmt.Sprintf([]string{"%d", "%d0%%", "%d5-%[1]d9", "June 30, 201%d", "Q%d"}[year%5], c)
	case kind == 4 && year%2 == 0:
		return fmt.Sprint(c*c/2 + c + year%9)
	case kind == 3 && lined:
		return fmt.Sprintf("%s %d, %d", pick(p, "March", "June"), p.count(28, 31), year-c)
	case p.chance(0.15):
		return name + pick(p, " (%)", " (kg)", "\n("+p.word()+")", " "+fmt.Sprint(year))
	}
	return name
}

func (p *pen) planHeader(t *plan) {
	n, first := len(t.fields), t.stubs()
	groups, top := n-first >= 2 && p.chance(0.35), n-first >= 4 && p.chance(0.12)
	if t.ledger {
		groups, top = false, false
	}
	lined, flush := p.chance(0.12), pick(p, 0.5, 0.5, 0.5, 0.5, 0)
	units, numbers := t.fields[n-1].figure && p.chance(0.08), n > 4 && p.chance(0.07)
	depth := 1 + int(truly(groups)+truly(top))
	t.header = depth + int(truly(units)+truly(numbers))
	align, most, kind, titled, year := pick(p, -1, -1, 0.5, 0.5, 0), pick(p, 1, 1, 2, 3, 5), p.IntN(14), p.chance(0.5), p.count(1890, 2024)
	if groups && p.chance(0.2) {
		kind = 0
	}
	span, turned := pick(p, 2, 2, 3, 3, 4, n), n > 5 && p.chance(0.12)
	if top {
		t.add(0, first, 1, n-first, p.words(p.count(1, 6), titled), 0.5)
	}
	var names []string
	for c, f := range t.fields {
		name, at := p.words(p.count(1, most), titled), (c-first)%span
		switch {
		case c == 0 && p.chance(0.25):
			name = ""
		case c < first || !f.figure || t.ledger:
		case groups && at < len(names):
			name = names[at]
		default:
			name = p.figuresHeading(name, kind, year, c, lined)
		}
		if lined && !turned {
			name = strings.Replace(name, " ", "\n", 1+year%2)
		}
		row := depth - 1
		if c < first || groups && at == 0 && c+1 == n {
			row = int(truly(top && c >= first))
		} else if names = append(names, name); groups && at == 0 {
			t.add(depth-2, c, 1, min(span, n-c), pick(p, p.words(p.count(1, 4), titled), p.words(1, true), fmt.Sprint(year-c)), flush)
		}
		e := t.add(row, c, depth-row, 1, name, align)
		if e.turned = turned && c >= first && !p.han; align < 0 || c == 0 && align > 0 && p.chance(0.5) {
			e.align = f.align
		}
		if units && f.figure && c >= first {
			t.add(depth, c, 1, 1, pick(p, "%", "kg", "$000", "No.", "(m)", "Tons"), e.align)
		}
		if numbers {
			t.add(t.header-1, c, 1, 1, fmt.Sprintf([]string{"%d", "(%d)"}[year%2], c+1), 0.5)
		}
	}
	p.styleHeader(t)
}

// styleHeader may set the headings in bold, or in lower case.
func (p *pen) styleHeader(t *plan) {
	lower, bold := p.report && p.chance(0.1), p.chance(0.45+0.2*truly(p.report))
	for _, e := range t.entries {
		if e.bold = bold; lower {
			e.text = strings.ToLower(e.text)
		}
	}
}
