package records

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/shopspring/decimal"

	"github.com/crossfoot/crossfoot/internal/plain"
	"github.com/crossfoot/crossfoot/table"
)

// read gives one field of one row, and what is wrong with it. A value of the
// wrong type keeps its printed text.
func (b *builder) read(row, field int) (table.Cell, string) {
	f := b.schema.Fields[field]
	switch {
	case !b.hasColumn(field):
		return b.typed(f, &table.Cell{Text: cmp.Or(b.printedUnit(row, f), b.constant(field)), Confidence: 1})
	case f.Type.numeric():
		return b.signedNumber(row, field)
	}
	return b.typed(f, b.cell(row, field, asValue))
}

func (b *builder) cell(row, field int, r role) *table.Cell {
	if col := b.columns[field][r]; col >= 0 && b.grid[row][col] != nil {
		return b.grid[row][col]
	}
	return &table.Cell{Confidence: 1}
}

func (b *builder) printedUnit(row int, f Field) string {
	if of := b.schema.index(f.UnitOf); of >= 0 {
		return b.cell(row, of, asValue).Unit
	}
	return ""
}

// bareNumber matches what is a number in any convention, even where reconcile
// took the column for years or ids.
var bareNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:0|-?[1-9]\d*)$`) })

func (b *builder) typed(f Field, from *table.Cell) (table.Cell, string) {
	c := *from
	c.Text, c.Value, c.Date, c.Unit, c.Mark, c.Bold = b.joiner.Text(from), "", "", "", "", false
	switch {
	case f.Type == "" || f.Type == Text:
	case plain.IsNil(c.Text):
		c.Text = ""
	case f.Type == Date:
		if c.Date = from.Date; c.Date == "" {
			c.Date = b.calendar().complete(c.Text)
		}
		if c.Date == "" {
			return c, fmt.Sprintf("%s is %q, which is not a full date, and the dates around the table do not settle it", f.Name, c.Text)
		}
		c.Text = c.Date
	default:
		value := cmp.Or(from.Value, bareNumber().FindString(c.Text))
		if value == "" {
			return c, fmt.Sprintf("%s is %q, which is not a number", f.Name, c.Text)
		}
		if f.Type == Integer && strings.Contains(value, ".") {
			return c, fmt.Sprintf("%s is %q, which is not a whole number", f.Name, c.Text)
		}
		c.Text, c.Value = value, value
	}
	return c, ""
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
		return b.marked(f, own, b.cell(row, field, asSign))
	}
	sum := own
	for _, r := range []role{asPlus, asMinus} {
		part, fault := b.typed(f, b.cell(row, field, r))
		if fault != "" {
			return part, fault
		}
		flags := slices.Concat(sum.Flags, part.Flags)
		if part.Value != "" {
			if r == asMinus && !b.signed[b.columns[field][r]] {
				part.Value = negate(part.Value)
			}
			part.Value = add(sum.Value, part.Value)
			sum = part
		}
		sum.Text, sum.Flags = sum.Value, flags
	}
	return sum, ""
}

// marked gives a number the sign that a column of marks has for it.
func (b *builder) marked(f Field, c table.Cell, mark *table.Cell) (table.Cell, string) {
	c.Flags = slices.Concat(c.Flags, mark.Flags)
	is := func(listed string) bool { return sameWord(listed, strings.TrimSuffix(mark.Text, ".")) }
	switch {
	case slices.ContainsFunc(f.Negative, is):
		c.Value = negate(strings.TrimPrefix(c.Value, "-"))
		c.Text = c.Value
	case mark.Text != "" && len(f.Positive) > 0 && !slices.ContainsFunc(f.Positive, is):
		return c, fmt.Sprintf("the sign of %s is %q, which is under neither negative nor positive", f.Name, mark.Text)
	}
	return c, ""
}

// mostlyNegative tells the columns in which a bank prints its debits with a minus
// sign from those in which a minus sign marks the odd reversal.
func mostlyNegative(t *table.Table) []bool {
	lead := make([]int, len(t.Columns))
	for i := range t.Cells {
		switch c := &t.Cells[i]; {
		case strings.HasPrefix(c.Value, "-"):
			lead[c.Col]++
		case strings.ContainsAny(c.Value, "123456789"):
			lead[c.Col]--
		}
	}
	negative := make([]bool, len(lead))
	for col := range lead {
		negative[col] = lead[col] > 0
	}
	return negative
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
