package records

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

// role is what a column does for a field.
type role int

const (
	asValue role = iota
	asPlus
	asMinus
	asSign
	roles
)

// mapping ties the columns of one table to the fields of a schema.
type mapping struct {
	schema   *Schema
	table    *table.Table
	grid     [][]*table.Cell
	headings []heading
	// columns holds, by field and role, a column's index or -1.
	columns [][roles]int
	// claimed says, by column, that a field takes it or the schema ignores it.
	claimed []bool
	// rival holds, by column, the column that beat it to a field, or -1.
	rival []int
}

type claim struct {
	fit
	col, field int
	role       role
}

func (s *Schema) mapTable(t *table.Table) *mapping {
	m := &mapping{schema: s, table: t, grid: t.Grid(), claimed: make([]bool, len(t.Columns))}
	m.headings = headings(t, m.grid)
	m.columns = slices.Repeat([][roles]int{{-1, -1, -1, -1}}, len(s.Fields))
	m.rival = slices.Repeat([]int{-1}, len(t.Columns))
	for _, c := range m.claims() {
		switch {
		case m.claimed[c.col]:
		case c.field < 0:
			m.claimed[c.col] = true
		case m.columns[c.field][c.role] >= 0:
			m.rival[c.col] = m.columns[c.field][c.role]
		default:
			m.claimed[c.col], m.columns[c.field][c.role] = true, c.col
		}
	}
	return m
}

// claims lists who wants which column, best first. Field -1 is the ignore list.
func (m *mapping) claims() []claim {
	var claims []claim
	for col, h := range m.headings {
		for field, f := range m.schema.Fields {
			for r, names := range [roles][]string{append(slices.Clip(f.Headers), f.Name), f.Plus, f.Minus, f.Sign} {
				if fit, ok := h.fit(names); ok {
					claims = append(claims, claim{fit, col, field, role(r)})
				}
			}
		}
		if ignored, ok := h.fit(m.schema.Ignore); ok {
			// A wildcard gives way to every field; a name only to one that fits as well.
			if strings.HasSuffix(m.schema.Ignore[ignored.name], "*") {
				ignored.key = 1 << 30
			}
			claims = append(claims, claim{fit{ignored.key, 1 << 30}, col, -1, asValue})
		}
	}
	slices.SortStableFunc(claims, func(a, b claim) int { return cmp.Or(a.key-b.key, a.name-b.name) })
	return claims
}

// hasColumn reports whether some column gives the field its value.
func (m *mapping) hasColumn(field int) bool {
	return slices.Max(m.columns[field][:asSign]) >= 0
}

// constant is the value of a field that has no column.
func (m *mapping) constant(field int) string {
	f := m.schema.Fields[field]
	for _, name := range f.Context {
		for _, near := range m.table.Context {
			if matches(name, plaintext.Key(near.Label)) {
				return near.Value
			}
		}
	}
	if of := m.schema.index(f.UnitOf); of >= 0 && m.columns[of][asValue] >= 0 {
		return m.headings[m.columns[of][asValue]].unit
	}
	return ""
}

// problems lists the columns without a field, and the required fields without a column.
func (m *mapping) problems() []string {
	var problems []string
	for col, h := range m.headings {
		switch {
		case m.claimed[col] || m.mayIgnore(col):
		case m.rival[col] >= 0:
			problems = append(problems, fmt.Sprintf("the headers %q and %q map to the same field; name one of them under ignore", m.headings[m.rival[col]].name, h.name))
		case h.name == "":
			problems = append(problems, fmt.Sprintf("column %d has no header; add \"\" to a field's headers or to ignore", col))
		default:
			problems = append(problems, fmt.Sprintf("the header %q maps to no field; add it to a field's headers or to ignore", h.name))
		}
	}
	for field, f := range m.schema.Fields {
		if (f.Required || f.SkipEmpty) && !m.hasColumn(field) && m.constant(field) == "" && f.UnitOf == "" {
			problems = append(problems, fmt.Sprintf("no header maps to the required field %s", f.Name))
		}
	}
	return problems
}

func (m *mapping) mayIgnore(col int) bool {
	policy := m.schema.OtherColumns
	body := m.grid[min(m.table.HeaderRows, len(m.grid)):]
	holds := func(test func(*table.Cell) bool) bool {
		return slices.ContainsFunc(body, func(row []*table.Cell) bool { return row[col] != nil && test(row[col]) })
	}
	return policy == OthersIgnore ||
		policy == OthersIgnoreText && !holds(func(c *table.Cell) bool { return c.Value != "" }) ||
		m.headings[col].name == "" && !holds(func(c *table.Cell) bool { return plaintext.Printed(c) != "" })
}

// share is the part of the required fields, or of all if none is, that have a column.
func (m *mapping) share() float64 {
	anyRequired := slices.ContainsFunc(m.schema.Fields, func(f Field) bool { return f.Required })
	var found, wanted float64
	for field, f := range m.schema.Fields {
		if (f.Required || !anyRequired) && (m.hasColumn(field) || len(f.Context) == 0) {
			wanted++
			if m.hasColumn(field) {
				found++
			}
		}
	}
	return found / max(wanted, 1)
}

// Pick gives the indexes of the tables that the schema is meant for. It errs
// towards taking a table, since one taken wrongly is an error that names its
// headers, and one passed over is records lost. So it takes each table with half
// of the required fields, each that goes on from such a table without a header,
// and failing all, the nearest miss.
func (s *Schema) Pick(tables []table.Table) []int {
	var picked []int
	nearest, nearestShare := -1, -1.0
	for i := range tables {
		t := &tables[i]
		share := s.mapTable(t).share()
		goesOn := slices.Contains(picked, i-1) && t.HeaderRows == 0 && len(t.Columns) == len(tables[i-1].Columns)
		if share >= 0.5 || goesOn {
			picked = append(picked, i)
		}
		if share > nearestShare || share == nearestShare && len(t.Cells) > len(tables[nearest].Cells) {
			nearest, nearestShare = i, share
		}
	}
	if len(picked) == 0 && nearest >= 0 {
		return []int{nearest}
	}
	return picked
}
