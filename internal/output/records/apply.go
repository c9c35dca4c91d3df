package records

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

// Headers is the Row of a problem that leaves a table without records, and Whole that of one with no row of its own.
const (
	Headers = -1
	Whole   = -2
)

// Problem is one way in which a table does not meet the schema.
type Problem struct {
	// Row counts from 0, as in the JSON, or is [Headers] or [Whole].
	Row     int
	Page    int
	Message string
}

func (p Problem) String() string {
	if p.Row < 0 {
		return fmt.Sprintf("page %d: %s", p.Page, p.Message)
	}
	return fmt.Sprintf("row %d, page %d: %s", p.Row, p.Page, p.Message)
}

// Apply gives t with a header row of field names, and under it a row a record.
// Each cell's Text is the field's value. The checks stay those of t, but without
// their positions. The schema must be valid.
func (s *Schema) Apply(t *table.Table, joiner *plaintext.Joiner) (table.Table, []Problem) {
	m := s.mapTable(t)
	b := newBuilder(m, joiner)
	for _, message := range b.problems() {
		b.found = append(b.found, Problem{Row: Headers, Page: firstPage(b.table), Message: message})
	}
	if len(b.found) == 0 && b.build() > 0 {
		other := newBuilder(m, joiner)
		other.reversals = true
		if other.build(); len(other.found) == 0 {
			b = other
		}
	}
	return b.out, b.found
}

// build adds the records, and counts the breaks in their running totals.
func (b *builder) build() (breaks int) {
	for row := b.table.HeaderRows; row < len(b.table.Rows); row++ {
		if kind := b.table.Rows[row].Kind; slices.Contains(b.schema.Rows, kind) || len(b.schema.Rows) == 0 && kind == table.Data {
			b.addRow(row)
		}
	}
	return b.holdToRunningTotals()
}

type builder struct {
	*mapping
	joiner    *plaintext.Joiner
	calendar  func() calendar
	rules     []rule
	patterns  []*regexp.Regexp
	signings  []signing
	sections  []string
	stepSigns []func() stepSigns
	// reversals takes a column's minus signs for reversals, though most figures have one.
	reversals bool
	// above holds, by field, the last cell that had a value.
	above []table.Cell

	out table.Table
	// sources holds, for each record, the row that it came from.
	sources []int
	found   []Problem
}

func newBuilder(m *mapping, joiner *plaintext.Joiner) *builder {
	b := &builder{mapping: m, joiner: joiner, signings: signings(m), sections: sections(m)}
	b.calendar = sync.OnceValue(func() calendar { return newCalendar(m.table, figure.NoOrder) })
	b.above = make([]table.Cell, len(m.schema.Fields))
	for _, text := range m.schema.Rules {
		r, _ := m.schema.parseRule(text)
		b.rules = append(b.rules, r)
	}
	var names []string
	for col, f := range m.schema.Fields {
		pattern, _ := f.pattern()
		b.patterns = append(b.patterns, pattern)
		b.stepSigns = append(b.stepSigns, sync.OnceValue(func() stepSigns { return b.signsFromTotal(col) }))
		names = append(names, f.Name)
	}
	b.out = recordTable(m.table, names)
	return b
}

func (b *builder) addRow(row int) {
	cells := make([]table.Cell, len(b.schema.Fields))
	faults := make([]string, len(cells))
	for field := range cells {
		cells[field], faults[field] = b.read(row, field)
	}
	skip := b.skips(cells)
	for field, f := range b.schema.Fields {
		switch c := &cells[field]; {
		case f.FillDown && (c.Text == "" || lexicon.Ditto(c.Text)) && b.above[field].Text != "":
			*c, faults[field] = b.above[field], ""
		case c.Text != "" && (!skip || f.Type == Date && faults[field] == ""):
			b.above[field] = *c
		}
	}
	if skip {
		return
	}
	page := pageOf(b.table, b.grid, row)
	fail := func(message string, fields ...int) {
		b.found = append(b.found, Problem{Row: row, Page: page, Message: message})
		for _, field := range fields {
			misfit(&cells[field])
		}
	}
	for field := range cells {
		if fault := cmp.Or(faults[field], b.constrain(field, &cells[field])); fault != "" {
			fail(fault, field)
		}
	}
	for _, r := range b.rules {
		if message := r.broken(cells); message != "" {
			fail(message, r.fields...)
		}
	}
	addRecord(&b.out, b.table.Rows[row].Kind, page, cells)
	b.sources = append(b.sources, row)
}

// record gives the cells that were made of a printed row, or nil.
func (b *builder) record(row int) []table.Cell {
	i, ok := slices.BinarySearch(b.sources, row)
	if width := len(b.schema.Fields); ok {
		return b.out.Cells[(i+1)*width:][:width]
	}
	return nil
}

func misfit(c *table.Cell) {
	if !slices.Contains(c.Flags, table.DoesNotFit) {
		c.Flags = append(slices.Clip(c.Flags), table.DoesNotFit)
	}
}

// skips reports whether a row is no record: it is blank, or a field says so.
func (b *builder) skips(cells []table.Cell) bool {
	blank, complete := true, true
	for field, c := range cells {
		if b.hasColumn(field) {
			blank, complete = blank && c.Text == "", complete && c.Text != ""
		}
	}
	for field, f := range b.schema.Fields {
		c := cells[field]
		if f.SkipEmpty && c.Text == "" && len(c.Flags) == 0 {
			return true
		}
		if !complete && len(f.Skip) > 0 {
			key := plaintext.Key(c.Text)
			blank = blank || slices.ContainsFunc(f.Skip, func(label string) bool { return matches(label, key) })
		}
	}
	return blank
}

// constrain holds a value to its field's demands, and gives it the listed spelling.
func (b *builder) constrain(field int, c *table.Cell) string {
	f := b.schema.Fields[field]
	if c.Text == "" {
		if f.Required {
			return fmt.Sprintf("the required field %s is empty", f.Name)
		}
		return ""
	}
	if len(f.OneOf) > 0 && !slices.Contains(f.OneOf, c.Text) {
		i := slices.IndexFunc(f.OneOf, func(allowed string) bool { return sameWord(allowed, c.Text) })
		if i < 0 {
			return fmt.Sprintf("%s is %q, which is not one of %s", f.Name, c.Text, strings.Join(f.OneOf, ", "))
		}
		c.Text = f.OneOf[i]
	}
	if pattern := b.patterns[field]; pattern != nil && !pattern.MatchString(c.Text) {
		return fmt.Sprintf("%s is %q, which does not match %s", f.Name, c.Text, f.Pattern)
	}
	return ""
}

func sameWord(a, b string) bool {
	return strings.EqualFold(strings.Join(strings.Fields(a), ""), strings.Join(strings.Fields(b), ""))
}
