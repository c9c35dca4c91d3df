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
	cells := make([][]*slot, a.width)
	printed, wanted := make([][]wording.Level, a.width), make([][]wording.Level, a.width)
	for col, want := range template {
		cells[col] = a.headingCells(col)
		for _, s := range cells[col] {
			printed[col] = append(printed[col], wording.Level{Text: strings.TrimSuffix(s.Text, s.Mark), Doubted: s.Review == nil && len(s.Doubts) > 0})
		}
		for level := range strings.SplitSeq(cmp.Or(want.Heading, want.Name), ": ") {
			wanted[col] = append(wanted[col], wording.Level{Text: level})
		}
	}
	var odd []*slot
	own, known, agreeing := wording.NewHeadings(printed), wording.NewHeadings(wanted), 0
	for col, want := range template {
		scanned := slices.ContainsFunc(cells[col], func(s *slot) bool { return s.Scanned })
		switch verdict := own.Against(known, col); {
		case want.Type == NumberColumn && a.holdsWords(col), verdict == wording.Moved, !scanned && !says(printed[col], wanted[col]):
			return
		case verdict == wording.Agrees:
			agreeing++
		case verdict == wording.Differs:
			odd = append(odd, cells[col][len(cells[col])-1])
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
		if s.Cell != nil && s.Col <= col && col < s.Col+max(int(s.ColSpan), 1) && plaintext.Key(s.Text) != "" && s.Text != a.Columns[col].Unit {
			cells = append(cells, s)
		}
	}
	return cells
}

// says reports whether a heading that was not scanned is the wanted one, or some of its levels. A letter of a long word may differ.
func says(printed, wanted []wording.Level) bool {
	alike := func(a, b string) bool { return a == b || wording.Misread(a, b, true) && len(b) >= len("males") }
	keys := func(levels []wording.Level) (keys []string) {
		for _, level := range levels {
			keys = append(keys, plaintext.Key(level.Text))
		}
		return keys
	}
	own, known := keys(printed), keys(wanted)
	return alike(strings.Join(own, ""), strings.Join(known, "")) || !slices.ContainsFunc(own, func(key string) bool {
		return !slices.ContainsFunc(known, func(level string) bool { return alike(key, level) })
	})
}

func (a *audit) holdsWords(col int) bool {
	lead := 0
	for s := range a.column(col) {
		if s.figure.Kind != figure.Empty && s.ColSpan <= 1 && len(s.Doubts) == 0 {
			lead += 2*count(s.figure.Kind == figure.Words && !figure.Like(s.Text)) - 1
		}
	}
	return lead > 1 // a column that is blank on this page may still have its unit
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
