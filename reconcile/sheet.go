package reconcile

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/crossfoot/crossfoot/internal/figure"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/reconcile/internal/label"
	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
	"github.com/crossfoot/crossfoot/table"
)

func (a *audit) findRelations() {
	a.choosePlaces()
	a.sheet.Scaled = a.Scale != ""
	a.sheet.Entries = make([]relation.Entry, len(a.slots))
	for at := range a.slots {
		if s := &a.slots[at]; s.Cell != nil && !a.isHeader(s.Row) {
			a.sheet.Entries[at] = a.entry(s, s.figure, s.Value)
		}
	}
	a.coarsenSteps()
	a.describeRows()
	a.coarsenRoundedRows()
	a.relations = a.sheet.Find()
	a.indexUses()
}

// maxDigits is the length of the longest figure that sums can hold without
// overflow. A longer one keeps its value, but takes part in no check.
func (a *audit) maxDigits() int {
	return int(math.Log10(math.MaxInt64 / 8 / float64(max(len(a.Rows), a.width, 100))))
}

// choosePlaces finds the number of decimals at which most figures fit.
func (a *audit) choosePlaces() {
	const maxPlaces = 12
	var fitting [maxPlaces + 1]int
	digits := a.maxDigits()
	for at := range a.slots {
		if s := &a.slots[at]; s.Cell != nil && s.Value != "" {
			whole, fraction, _ := strings.Cut(strings.TrimPrefix(s.Value, "-"), ".")
			for places := len(fraction); places <= min(maxPlaces, digits-len(whole)); places++ {
				fitting[places]++
			}
		}
	}
	a.places = slices.Index(fitting[:], slices.Max(fitting[:]))
	a.sheet.One = int64(math.Pow10(a.places))
}

func (a *audit) entry(s *slot, f figure.Figure, value string) relation.Entry {
	unreadable := s.Review == nil && slices.Contains(s.Doubts, page.Unreadable)
	switch {
	case f.Kind == figure.Empty && !unreadable:
		return relation.Entry{}
	case f.Kind == figure.Nil:
		return relation.Entry{State: relation.Nil}
	}
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(value, "-"), ".")
	if value == "" || len(fraction) > a.places || len(whole)+a.places > a.maxDigits() {
		return relation.Entry{State: relation.Unknown}
	}
	e := relation.Entry{State: relation.Number, Step: int64(math.Pow10(a.places - len(fraction))), Percent: f.Unit == "%"}
	for _, digit := range []byte(value) {
		if digit >= '0' {
			e.Value = 10*e.Value + int64(digit-'0')
		}
	}
	if e.Value *= e.Step; value[0] == '-' {
		e.Value = -e.Value
	}
	return e
}

// coarsenSteps notes that a table is rounded to tens, hundreds or thousands.
func (a *audit) coarsenSteps() {
	const enough = 8
	step, figures := 1000*a.sheet.One, 0
	whole := func(e relation.Entry) bool { return e.Step == a.sheet.One && !e.Percent }
	for _, e := range a.sheet.Entries {
		if whole(e) && e.Value != 0 {
			for figures++; e.Value%step != 0; {
				step /= 10
			}
		}
	}
	for at, e := range a.sheet.Entries {
		if figures >= enough && whole(e) {
			a.sheet.Entries[at].Step = step
		}
	}
}

// coarsenRoundedRows takes the last zeros of a "Total (rounded)" for rounding.
func (a *audit) coarsenRoundedRows() {
	for at := range a.sheet.Entries {
		if e := &a.sheet.Entries[at]; e.Value != 0 && a.sheet.Rows[at/a.width].Role.Has(label.Rounded) {
			for e.Value%(10*e.Step) == 0 && abs(e.Value) >= 100*e.Step {
				e.Step *= 10
			}
		}
	}
}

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
	group, heading, named, unnamed := 0, "", 0, 0
	for row := range a.Rows {
		if a.isHeader(row) {
			group += count(row > a.HeaderRows)
			continue
		}
		line := a.describeRow(row)
		if line.Key != "" && !a.hasFigures(row) {
			group, heading = group+1, line.Key
		} else if a.hasFigures(row) {
			named, unnamed = named+count(!line.Unnamed), unnamed+count(line.Unnamed)
		}
		line.Group, line.Heading = group, heading
		a.sheet.Rows[row] = line
	}
	a.dropCommonMarks(named <= unnamed)
}

func (a *audit) hasFigures(row int) bool {
	return slices.ContainsFunc(a.sheet.Entries[row*a.width:(row+1)*a.width], func(e relation.Entry) bool {
		return e.State == relation.Number || e.State == relation.Nil
	})
}

var percentage = regexp.MustCompile(`(\d{1,2}(?:[.,]\d+)?)[\s\x{a0}\x{202f}]*%`)

func (a *audit) describeRow(row int) relation.Line {
	r, text := a.Rows[row], a.rowLabel(row)
	line := relation.Line{Key: strings.Join(label.Words(text), " "), Role: a.words.Read(text), Indent: r.Indent, Marked: r.Ruled, Unnamed: text == ""}
	keyed, figures := false, 0
	for _, s := range a.row(row) {
		if s.Cell != nil {
			line.Marked = line.Marked || s.Bold && s.Value != ""
			keyed, figures = keyed || s.key, figures+count(s.Value != "")
		}
	}
	if line.Unnamed = line.Unnamed && !keyed; keyed && !line.Role.Has(label.Alone) && !line.Marked {
		// An entry with its own date or id is no total, whatever its words.
		line.Role &^= label.Total | label.Subtotal | label.Mean | label.Part | label.Rate | label.Result
		if figures > 1 {
			line.Role &^= label.Opening | label.Closing | label.Balance
		}
	}
	if line.Role.Has(label.Share) {
		if m := percentage.FindStringSubmatch(text); m != nil {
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

// members yields the positions that a relation is made of.
func members(r *relation.Relation) func(yield func(at int) bool) {
	return func(yield func(int) bool) {
		for _, t := range r.Terms {
			if !yield(t.At) {
				return
			}
		}
		if r.Target != relation.NoTarget {
			yield(r.Target)
		}
	}
}

func (a *audit) indexUses() {
	counts, all := make([]int32, len(a.slots)), 0
	for i := range a.relations {
		for at := range members(&a.relations[i]) {
			counts[at]++
			all++
		}
	}
	store := make([]int32, all)
	a.uses = make([][]int32, len(a.slots))
	for at, n := range counts {
		a.uses[at], store = store[:0:n], store[n:]
	}
	for i := range a.relations {
		for at := range members(&a.relations[i]) {
			a.uses[at] = append(a.uses[at], int32(i))
		}
	}
}

// exact writes a value of the sheet with the decimals of the given step.
func (a *audit) exact(value, step int64) string {
	places := a.places
	for unit := int64(10); places > 0 && step%unit == 0 && value%unit == 0; unit *= 10 {
		places--
	}
	return decimal.New(value, int32(-a.places)).StringFixed(int32(places))
}
