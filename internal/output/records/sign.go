package records

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/shopspring/decimal"

	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

// signing counts the ways in which the figures of one column show their sign.
type signing struct {
	// negative and positive count the figures by their value, and minus and plus those
	// that are printed with one of a field's marks, as in "40.00 DR".
	negative, positive, minus, plus int
}

func signings(m *mapping) []signing {
	all := make([]signing, len(m.table.Columns))
	for field, f := range m.schema.Fields {
		for _, col := range m.columns[field][:asSign] {
			if col < 0 || !f.Type.numeric() {
				continue
			}
			for _, row := range m.grid[m.table.HeaderRows:] {
				all[col].count(f, row[col])
			}
		}
	}
	return all
}

func (s *signing) count(f Field, c *table.Cell) {
	if c == nil || !strings.ContainsAny(c.Value, "123456789") {
		return
	}
	switch sign := f.signOf(lettersOf(c)); {
	case sign < 0:
		s.minus++
	case sign > 0:
		s.plus++
	case strings.HasPrefix(c.Value, "-"):
		s.negative++
	default:
		s.positive++
	}
}

// lettersOf gives the word that is printed with a figure, short of its currency.
func lettersOf(c *table.Cell) string {
	text := strings.Replace(strings.TrimSuffix(c.Text, c.Mark), c.Unit, "", 1)
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }), "")
}

// signOf is -1 or 1 for one of the field's marks, and 0 for any other text.
func (f Field) signOf(mark string) int {
	is := func(listed string) bool { return sameWord(listed, strings.TrimSuffix(mark, ".")) }
	switch {
	case slices.ContainsFunc(f.Negative, is):
		return -1
	case slices.ContainsFunc(f.Positive, is):
		return 1
	}
	return 0
}

// signedNumber makes one number of a field's columns: its own if that is filled,
// or else the plus column less the minus column.
func (b *builder) signedNumber(row, field int) (table.Cell, string) {
	f := b.schema.Fields[field]
	own, fault := b.typed(f, b.cell(row, field, asValue))
	if fault != "" {
		return own, fault
	}
	if own.Value != "" {
		own.Flags = slices.Concat(own.Flags, b.cell(row, field, asSign).Flags)
		sign, fault := b.sign(row, field)
		own.Value = withSign(own.Value, sign)
		own.Text = own.Value
		return own, fault
	}
	sum := own
	for _, r := range []role{asPlus, asMinus} {
		printed := b.cell(row, field, r)
		part, fault := b.typed(f, printed)
		if fault != "" {
			return part, fault
		}
		flags := slices.Concat(sum.Flags, part.Flags)
		if part.Value != "" {
			if r == asMinus && !b.printsMinus(b.columns[field][r]) {
				part.Value = negate(part.Value)
			}
			part.Value = add(sum.Value, withSign(part.Value, f.signOf(lettersOf(printed))))
			sum = part
		}
		sum.Text, sum.Flags = sum.Value, flags
	}
	return sum, ""
}

// printsMinus tells a column in which a bank prints its debits with a minus sign
// from one in which a minus sign marks the odd reversal.
func (b *builder) printsMinus(col int) bool {
	return b.signings[col].negative > b.signings[col].positive && !b.reversals
}

// sign is -1 or 1 where something beside its digits settles the sign of the figure
// in a field's own column, and otherwise 0.
func (b *builder) sign(row, field int) (sign int, fault string) {
	f, column := b.schema.Fields[field], b.signings[b.columns[field][asValue]]
	if sign = f.signOf(lettersOf(b.cell(row, field, asValue))); sign != 0 {
		return sign, ""
	}
	switch mark := b.cell(row, field, asSign).Text; {
	case f.signOf(mark) < 0:
		return -1, ""
	case mark != "" && len(f.Positive) > 0 && f.signOf(mark) == 0:
		return 0, fmt.Sprintf("the sign of %s is %q, which is under neither negative nor positive", f.Name, mark)
	case b.columns[field][asSign] >= 0, column.negative > 0, column.minus > 0:
		return 0, ""
	case column.plus > 0:
		// Where only credits are marked, the rest are debits.
		return -1, ""
	}
	return b.unprintedSign(row, field)
}

// unprintedSign goes by the running total, the section or the title, for a column that
// shows no sign at all.
func (b *builder) unprintedSign(row, field int) (sign int, fault string) {
	f, steps := b.schema.Fields[field], b.stepSigns[field]()
	if sign, ok := steps.byRow[row]; ok || !steps.falls && (steps.known || len(f.NegativeUnder) == 0) {
		return sign, ""
	}
	for _, heading := range []string{b.sections[row], b.table.Title} {
		holds := func(word string) bool { return strings.Contains(plaintext.Key(heading), plaintext.Key(word)) }
		switch negative, positive := slices.ContainsFunc(f.NegativeUnder, holds), slices.ContainsFunc(f.PositiveUnder, holds); {
		case negative && !positive:
			return -1, ""
		case positive && !negative:
			return 1, ""
		}
	}
	return 0, fmt.Sprintf("nothing shows whether %s is positive or negative; if the table's title does, add its word to positive_under or negative_under", f.Name)
}

// sections gives, by row, the label of the section that it lies in.
func sections(m *mapping) []string {
	labels, label := make([]string, len(m.grid)), ""
	for row, cells := range m.grid {
		first := slices.IndexFunc(cells, func(c *table.Cell) bool { return c != nil && c.Text != "" })
		if m.table.Rows[row].Kind == table.Section && first >= 0 {
			label = cells[first].Text
		}
		labels[row] = label
	}
	return labels
}

// withSign leaves the value as it is for a sign of 0.
func withSign(value string, sign int) string {
	if sign != 0 && strings.HasPrefix(value, "-") != (sign < 0) {
		return negate(value)
	}
	return value
}

func negate(value string) string {
	if positive, ok := strings.CutPrefix(value, "-"); ok || !strings.ContainsAny(value, "123456789") {
		return positive
	}
	return "-" + value
}

// add keeps the printed decimals.
func add(a, b string) string {
	if a == "" {
		return b
	}
	x, _ := decimal.NewFromString(a)
	y, _ := decimal.NewFromString(b)
	sum := x.Add(y)
	return sum.StringFixed(max(-sum.Exponent(), 0))
}
