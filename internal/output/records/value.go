package records

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/plaintext"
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
	// A value that makes its row a record counts once, however many rows it spans.
	once := b.schema.Fields[field].SkipEmpty && b.schema.Fields[field].Type.numeric()
	if col := b.columns[field][r]; col >= 0 && b.grid[row][col] != nil && (!once || b.grid[row][col].Row == row) {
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
var bareNumber = regexp.MustCompile(`^(?:0|-?[1-9]\d*)$`)

func (b *builder) typed(f Field, from *table.Cell) (table.Cell, string) {
	c := *from
	c.Text, c.Value, c.Date, c.Unit, c.Mark, c.Bold = b.joiner.Text(from), "", "", "", "", false
	switch {
	case f.Type == "" || f.Type == Text:
	case plaintext.IsNil(c.Text):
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
		value := cmp.Or(from.Value, bareNumber.FindString(c.Text))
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
