package reconcile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/crossfoot/crossfoot/internal/cores"
	"github.com/crossfoot/crossfoot/internal/lazy"
	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/reconcile/internal/label"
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
	a.sheet.Rows = make([]relation.Line, len(a.Rows))
	cores.Rows(len(a.Rows), func(row int) {
		if !a.isHeader(row) {
			a.sheet.Rows[row] = a.describeRow(row)
		}
	})
	group, heading, named, unnamed := 0, "", 0, 0
	for row := range a.Rows {
		if a.isHeader(row) {
			group += count(row > a.HeaderRows)
			continue
		}
		line := &a.sheet.Rows[row]
		if line.Key != "" && !a.hasFigures(row) {
			group, heading = group+1, line.Key
		} else if a.hasFigures(row) {
			named, unnamed = named+count(!line.Unnamed), unnamed+count(line.Unnamed)
		}
		line.Group, line.Heading = group, heading
	}
	a.dropCommonMarks(named <= unnamed)
	a.markPeriods()
}

// markPeriods finds the rows that give one stock at several dates, as "Outstanding
// at 1 January" does. Each closes a period of movements, and opens the next.
func (a *audit) markPeriods() {
	dated := make([]bool, len(a.Rows))
	cores.Rows(len(dated), func(row int) { dated[row] = a.hasFigures(row) && namesDate(a.rowLabel(row)) })
	last := map[string]int{}
	for row := range a.sheet.Rows {
		line := &a.sheet.Rows[row]
		if line.Role.Has(label.Rate|label.Carried) || !dated[row] {
			continue
		}
		stock, _, _ := strings.Cut(line.Key, " ")
		if before, ok := last[stock]; ok && row-before > 2 && !a.hasKey(row) && !a.hasKey(before) {
			a.sheet.Rows[before].Role |= label.Opening
			line.Role |= label.Closing
		}
		last[stock] = row
	}
}

var dateInLabel = lazy.Regexp(`(?i)^(?:\pL+ ){0,3}(?:at|as of|on|am|zum|au|al|balances?,?) (?:\pL+\.? )?\d\d?(?:st|er|th)?[ .,/]`)

func namesDate(text string) bool { return hasDigit(text) && dateInLabel().MatchString(text) }

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

func (a *audit) hasKey(row int) bool {
	return slices.ContainsFunc(a.row(row), func(s slot) bool { return s.key })
}

func (a *audit) hasFigures(row int) bool {
	return slices.ContainsFunc(a.sheet.Entries[row*a.width:(row+1)*a.width], func(e relation.Entry) bool {
		return e.State == relation.Number || e.State == relation.Nil || e.Unread
	})
}

var percentage = lazy.Regexp(`(\d{1,2}(?:[.,]\d+)?)[\s\x{a0}\x{202f}]*%`)

func (a *audit) describeRow(row int) relation.Line {
	r, text := a.Rows[row], a.rowLabel(row)
	line := relation.Line{Key: strings.Join(label.Words(text), " "), Role: a.words.Read(text), Indent: r.Indent, Marked: r.Ruled, Unnamed: text == ""}
	keyed, figures := a.hasKey(row), 0
	for _, s := range a.row(row) {
		if s.Cell != nil {
			line.Marked = line.Marked || s.Bold && s.Value != ""
			figures += count(s.Value != "")
			if s.Unit == "%" && line.Role.Has(label.Tax) {
				text += " " + s.Text // the rate may stand in a cell of its own
			}
		}
	}
	if line.Unnamed = line.Unnamed && !keyed; keyed && !line.Role.Has(label.Alone) && !line.Marked && !strings.HasPrefix(line.Key, "total for ") {
		// An entry with its own date or id is no total, whatever its words.
		line.Role &^= label.Total | label.Subtotal | label.Mean | label.Part | label.Rate | label.Result
		if figures > 1 {
			line.Role &^= label.Opening | label.Closing | label.Balance
		}
	}
	if line.Role.Has(label.Share | label.Tax) {
		if m := percentage().FindStringSubmatch(text); m != nil {
			line.Percentage, _ = strconv.ParseFloat(strings.Replace(m[1], ",", ".", 1), 64)
		}
	}
	if r.Fixed {
		line.Role = line.Role&^(label.Total|label.Subtotal|label.Carried) | fixedRoles[r.Kind]
		line.Plain = fixedRoles[r.Kind] == 0
		if !line.Plain {
			line.Role &= fixedRoles[r.Kind] | label.Mean
		}
	}
	return line
}

var fixedRoles = map[table.RowKind]label.Role{
	table.Total:    label.Total | label.Alone,
	table.Subtotal: label.Subtotal | label.Alone,
	table.Carried:  label.Carried | label.Alone,
}

// dropCommonMarks forgets rules and missing labels where they are the norm.
func (a *audit) dropCommonMarks(mostlyUnnamed bool) {
	marked, rows := 0, 0
	for row, line := range a.sheet.Rows {
		if a.hasFigures(row) {
			rows, marked = rows+1, marked+count(line.Marked)
		}
	}
	for row := range a.sheet.Rows {
		line := &a.sheet.Rows[row]
		line.Marked = line.Marked && 3*marked <= 2*rows
		line.Unnamed = line.Unnamed && !mostlyUnnamed
	}
}
