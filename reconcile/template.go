package reconcile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/table"
)

// Column is one that every page of a series has.
type Column struct {
	Name string `json:"name"`
	// Heading is what the pages print over it, where that is not Name.
	Heading string     `json:"heading,omitempty"`
	Type    ColumnType `json:"type,omitempty"`
}

// ColumnType says what a column holds. Empty leaves that to be found.
type ColumnType string

// A TextColumn gets no values, even if it holds digits. A NumberColumn is never taken for ids or years.
const (
	TextColumn   ColumnType = "text"
	NumberColumn ColumnType = "number"
	DateColumn   ColumnType = "date"
)

func (c Column) validate() error {
	if plaintext.Key(c.Name) == "" {
		return fmt.Errorf("%q cannot be the name of a column", c.Name)
	}
	if !slices.Contains([]ColumnType{"", TextColumn, NumberColumn, DateColumn}, c.Type) {
		return fmt.Errorf("column %s has the type %q; use text, number or date", c.Name, c.Type)
	}
	return nil
}

// fitTemplate gives a table the template's names, if it has those columns. A scanned heading
// that speaks against its name is flagged, where most others agree.
func (a *audit) fitTemplate() {
	template := a.opts.Template
	if len(template) == 0 || len(template) != a.width {
		return
	}
	var odd []*slot
	agreeing := 0
	for col, want := range template {
		cells := a.headingCells(col)
		switch {
		case want.Type == NumberColumn && a.holdsWords(col):
			return
		case len(cells) == 0:
		case want.heads(cells, true):
			agreeing++
		case slices.ContainsFunc(template, func(other Column) bool { return other.heads(cells, false) }) && !want.heads(cells, false):
			return // the columns stand in another order
		case want.heads(cells, false):
			agreeing++
		case !slices.ContainsFunc(cells, func(s *slot) bool { return s.Scanned }):
			return
		case !slices.ContainsFunc(cells, func(s *slot) bool { return s.Review == nil && len(s.Doubts) > 0 }):
			odd = append(odd, cells[len(cells)-1])
		}
	}
	if a.fitted = agreeing >= len(odd); !a.fitted {
		return
	}
	for _, s := range odd {
		s.raise(table.DoesNotFit)
	}
	for col, want := range template {
		a.Columns[col].Name = want.Name
	}
}

// headingCells lists the cells over a column, from the top, but for its unit.
func (a *audit) headingCells(col int) (cells []*slot) {
	for at := range min(a.HeaderRows, len(a.Rows)) * a.width {
		s := &a.slots[at]
		if s.Cell != nil && s.Col <= col && col < s.Col+max(s.ColSpan, 1) && plaintext.Key(s.Text) != "" && s.Text != a.Columns[col].Unit {
			cells = append(cells, s)
		}
	}
	return cells
}

// heads reports whether cells say the column's heading, or some of its levels. Unless
// exact, a letter of a long word may differ, but no digit.
func (c Column) heads(cells []*slot, exact bool) bool {
	const shortest, lettersPerSlip = 5, 12
	alike := func(printed, want string) bool {
		printed, want = plaintext.Key(printed), plaintext.Key(want)
		return printed == want || !exact && len(want) >= shortest && digitsOf(printed) == digitsOf(want) &&
			wording.Distance(strings.ReplaceAll(printed, "rn", "m"), strings.ReplaceAll(want, "rn", "m")) <= 1+len(want)/lettersPerSlip
	}
	heading, all, levelled := cmp.Or(c.Heading, c.Name), "", true
	for _, s := range cells {
		text := strings.TrimSuffix(s.Text, s.Mark)
		all, levelled = all+text, levelled && slices.ContainsFunc(strings.Split(heading, ": "), func(level string) bool { return alike(text, level) })
	}
	return levelled || alike(all, heading)
}

// digitsOf leaves out the lone 0 or 1 that a misread o or l leaves in a word.
func digitsOf(key string) string {
	digits := strings.Join(strings.FieldsFunc(key, func(r rune) bool { return r < '0' || r > '9' }), " ")
	if (digits == "0" || digits == "1") && strings.Trim(key, "01") == key {
		return ""
	}
	return digits
}

func (a *audit) holdsWords(col int) bool {
	lead := 0
	for s := range a.column(col) {
		if s.figure.Kind != figure.Empty && s.ColSpan <= 1 && len(s.Doubts) == 0 {
			lead += 2*count(s.figure.Kind == figure.Words && !figure.Like(s.Text)) - 1
		}
	}
	return lead > 0
}

// declaredType is that of a column of a table which fits the template.
func (a *audit) declaredType(col int) ColumnType {
	if !a.fitted {
		return ""
	}
	return a.opts.Template[col].Type
}

// flagMisfits flags the tables that should fit the template and do not, and the pages with none.
// A small table beside one that fits is something else.
func flagMisfits(doc *table.Document, audits []*audit, opts Options) {
	if len(opts.Template) == 0 {
		return
	}
	fits := map[int]bool{}
	for _, a := range audits {
		for _, number := range a.Pages {
			fits[number] = fits[number] || a.fitted
		}
	}
	for _, a := range audits {
		if alone := slices.ContainsFunc(a.Pages, func(number int) bool { return !fits[number] }); !a.fitted && (alone || 2*a.width > len(opts.Template)) {
			a.raise(table.DoesNotFit)
		}
	}
	for i := range doc.Pages {
		if p := &doc.Pages[i]; p.Outcome == table.PageNoTables && !slices.Contains(p.Settled, table.DoesNotFit) {
			p.Flags = append(p.Flags, table.DoesNotFit)
		}
	}
}
