package reconcile

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
	"github.com/crossfoot/crossfoot/table"
)

// rowLabel joins the words of a row.
func (a *audit) rowLabel(row int) string {
	text := ""
	for _, s := range a.row(row) {
		if s.Cell != nil && s.figure.Kind == figure.Words && !s.key {
			text = strings.TrimSpace(text + " " + strings.TrimSuffix(s.Text, s.Mark))
		}
	}
	return text
}

func (a *audit) describeRows() {
	a.grid.Rows = make([]relation.Line, len(a.Rows))
	group, heading, totals, named, unnamed, ruled := 0, "", false, 0, 0, 0
	for _, r := range a.Rows {
		ruled += count(r.Ruled)
	}
	for row := range a.Rows {
		if a.isHeader(row) {
			group += count(row > a.HeaderRows)
			continue
		}
		line := &a.grid.Rows[row]
		if *line = a.describeRow(row, 3*ruled > 2*len(a.Rows)); line.Key != "" && !a.hasFigures(row) {
			group, heading, totals = group+1, line.Key, line.Role.Has(lexicon.Leading) && a.row(row)[0].figure.Kind == figure.Words
		} else if a.hasFigures(row) {
			named, unnamed = named+count(!line.Unnamed), unnamed+count(line.Unnamed)
		}
		if a.headsColumns(row) {
			group++
			line.Role, line.Plain = 0, true
		}
		line.Group, line.Heading, line.Usual = group, heading, totals
	}
	a.dropCommonMarks(named <= unnamed)
	a.markPeriods()
}

// headsColumns reports whether a row has headings over most columns of figures, beside a figure of its own.
func (a *audit) headsColumns(row int) bool {
	words, figures := 0, 0
	for col, s := range a.row(row) {
		if s.Cell != nil && a.surveys[col].numeric && col > 0 {
			words, figures = words+count(s.figure.Kind == figure.Words && !figure.Like(s.Text) && len(s.Text) > 3), figures+count(s.Value != "")
		}
	}
	return figures > 0 && words > 2*figures && !a.Rows[row].Fixed
}

// markPeriods finds the rows that give one stock at several dates, as "Outstanding
// at 1 January" does. Each closes a period of movements, and opens the next.
func (a *audit) markPeriods() {
	last := map[string]int{}
	for row := range a.grid.Rows {
		line := &a.grid.Rows[row]
		if line.Role.Has(lexicon.Rate|lexicon.Carried) || !a.hasFigures(row) || !wording.AsAt(a.rowLabel(row)) {
			continue
		}
		stock, _, _ := strings.Cut(line.Key, " ")
		if before, ok := last[stock]; ok && row-before > 2 && !a.hasKey(row) && !a.hasKey(before) {
			a.grid.Rows[before].Role |= lexicon.Opening
			line.Role |= lexicon.Closing
		}
		last[stock] = row
	}
}

func (a *audit) hasKey(row int) bool {
	return slices.ContainsFunc(a.row(row), func(s slot) bool { return s.key })
}

func (a *audit) startsWithDay(row int) bool {
	s := a.row(row)[0]
	return s.Cell != nil && s.figure.Kind == figure.Words && a.grid.Cols[0].Role.Has(lexicon.Date) && figure.IsDay(s.Text)
}

// hasRateForLabel reports whether a row is named by a percentage, as a rate of tax is.
func (a *audit) hasRateForLabel(row int) bool {
	return a.row(row)[0].figure.Unit == "%" && !a.surveys[0].numeric
}

func (a *audit) hasFigures(row int) bool {
	return slices.ContainsFunc(a.grid.Entries[row*a.width:(row+1)*a.width], func(e relation.Entry) bool {
		return e.State == relation.Number || e.State == relation.Nil || e.Unread
	})
}

func (a *audit) describeRow(row int, allRuled bool) relation.Line {
	r, text := a.Rows[row], a.rowLabel(row)
	line := relation.Line{Key: strings.Join(lexicon.Words(text), " "), Role: a.words.Read(text), Indent: r.Indent, Marked: r.Ruled, Unnamed: text == ""}
	keyed, bold, figures := a.hasKey(row), false, 0
	for _, s := range a.row(row) {
		if s.Cell != nil {
			bold = bold || s.Bold && s.Value != ""
			figures += count(s.Value != "")
			if s.Unit == "%" && line.Role.Has(lexicon.Tax) {
				text += " " + s.Text // the rate may stand in a cell of its own
			}
		}
	}
	line.Marked = line.Marked || bold
	keyed = keyed || line.Role != 0 && a.startsWithDay(row)
	if line.Unnamed = line.Unnamed && !keyed && !a.hasRateForLabel(row); keyed && !line.Role.Has(lexicon.Alone|lexicon.TotalOf) && !bold && (!r.Ruled || allRuled) {
		// An entry with its own date or id is no total, whatever its words.
		line.Role &^= lexicon.Total | lexicon.Subtotal | lexicon.Mean | lexicon.Part | lexicon.Rate | lexicon.Result
		if figures > 1 {
			line.Role &^= lexicon.Opening | lexicon.Closing | lexicon.Balance
		}
	}
	if line.Role.Has(lexicon.Share | lexicon.Tax) {
		line.Percentage = figure.Percentage(text)
	}
	if r.Fixed {
		line.Role = line.Role&^(lexicon.Total|lexicon.Subtotal|lexicon.Carried) | fixedRoles[r.Kind]
		line.Plain = fixedRoles[r.Kind] == 0
		if !line.Plain {
			line.Role &= fixedRoles[r.Kind] | lexicon.Mean
		}
	}
	return line
}

var fixedRoles = map[table.RowKind]lexicon.Role{
	table.Total:    lexicon.Total | lexicon.Alone,
	table.Subtotal: lexicon.Subtotal | lexicon.Alone,
	table.Carried:  lexicon.Carried | lexicon.Alone,
}

// dropCommonMarks forgets rules and missing labels where they are the norm.
func (a *audit) dropCommonMarks(mostlyUnnamed bool) {
	marked, rows := 0, 0
	for row, line := range a.grid.Rows {
		if a.hasFigures(row) {
			rows, marked = rows+1, marked+count(line.Marked)
		}
	}
	for row := range a.grid.Rows {
		line := &a.grid.Rows[row]
		line.Marked = line.Marked && 3*marked <= 2*rows
		line.Unnamed = line.Unnamed && !mostlyUnnamed
	}
}
