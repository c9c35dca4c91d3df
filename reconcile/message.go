package reconcile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
	"github.com/crossfoot/crossfoot/table"
)

// message says what was worked out and what is printed. Rows and columns count
// from 0, as they do everywhere in a result.
func (a *audit) message(r *relation.Relation, c table.Check) string {
	first := a.position(r.Terms[0].At)
	subject := a.columnName(first.Col)
	if r.Across {
		subject = a.rowName(first.Row)
	}
	if r.Kind == relation.Share {
		subject = a.cellName(r.Target)
	}
	work, noun := a.working(r)
	text := capitalised(subject) + ": " + work + " " + c.Computed + "; " + noun + " " + c.Printed
	switch r.Fit {
	case relation.Rounded:
		text += ", which rounding explains"
	case relation.Miss:
		text += ", a difference of " + strings.TrimPrefix(c.Difference, "-")
	}
	return text
}

// working gives the words before the computed figure and before the printed one.
func (a *audit) working(r *relation.Relation) (work, noun string) {
	value := func(i int) string { return a.slots[r.Terms[i].At].Value }
	factor := ""
	if r.Factor != 1 {
		factor = " × " + strconv.FormatFloat(r.Factor, 'f', -1, 64)
	}
	row := strconv.Itoa(r.Target / a.width)
	switch r.Kind {
	case relation.Balance:
		return a.postings(r) + " gives", "the balance printed in row " + row + " is"
	case relation.Brought:
		return "row " + strconv.Itoa(r.Terms[0].At/a.width) + " gives", "row " + row + " carries"
	case relation.Carried:
		return a.addition(r), "the sum carried forward is"
	case relation.Whole:
		return a.addition(r), "shares should make"
	case relation.Mean:
		return "the mean of " + a.lineList(r.Terms, r.Across) + " is", "the printed mean is"
	case relation.Product:
		return value(0) + " × " + value(1) + factor + a.adjustment(r) + " is", "the printed amount is"
	case relation.Tax:
		percent := strconv.FormatFloat(max(r.Factor, -r.Factor)*100, 'g', 8, 64)
		return percent + "% of " + value(0) + " is", "the amount printed in row " + row + " is"
	case relation.Ratio:
		return value(0) + " / " + value(1) + factor + " is", "the printed ratio is"
	case relation.Share:
		return value(0) + " as a percentage of " + value(1) + " is", "the printed share is"
	case relation.Change:
		return "the percentage change from " + value(1) + " to " + value(0) + " is", "the printed change is"
	}
	return a.addition(r), "the printed total is"
}

func (a *audit) adjustment(r *relation.Relation) string {
	if len(r.Terms) < 3 {
		return ""
	}
	if r.Percentage {
		return a.movement(r.Terms[2]) + "%"
	}
	return a.movement(r.Terms[2])
}

func (a *audit) movement(t relation.Term) string {
	value, negative := strings.CutPrefix(a.slots[t.At].Value, "-")
	if negative != a.slots[t.At].debit != t.Minus {
		return " less " + value
	}
	return " plus " + value
}

func (a *audit) addition(r *relation.Relation) string {
	added := slices.DeleteFunc(slices.Clone(r.Terms), func(t relation.Term) bool { return t.Minus })
	taken := slices.DeleteFunc(slices.Clone(r.Terms), func(t relation.Term) bool { return !t.Minus })
	switch {
	case len(added) == 0:
		return "nothing less " + a.lineList(taken, r.Across) + " leaves"
	case len(taken) > 0:
		return a.lineList(added, r.Across) + " less " + a.lineList(taken, r.Across) + " leaves"
	case len(added) == 1:
		return a.lineList(added, r.Across) + " comes to"
	}
	return a.lineList(added, r.Across) + " add up to"
}

func (a *audit) postings(r *relation.Relation) string {
	const maxShown = 4
	text := "the previous balance of " + a.exact(a.grid.Entries[r.Terms[0].At].Value, a.grid.Entries[r.Target].Step)
	if r.Terms[0].Minus {
		text += " on the other side"
	}
	if len(r.Terms) > maxShown {
		return text + " with " + plaintext.Count(len(r.Terms)-1, "movement")
	}
	for _, t := range r.Terms[1:] {
		text += a.movement(t)
	}
	return text
}

// lineList writes "rows 3-9 and 12". A run goes on over cells that are empty.
func (a *audit) lineList(terms []relation.Term, across bool) string {
	noun, stride, number := "row", a.width, func(at int) string { return strconv.Itoa(at / a.width) }
	if across {
		noun, stride, number = "column", 1, func(at int) string { return strconv.Itoa(at % a.width) }
	}
	if !across && terms[0].At%a.width != terms[len(terms)-1].At%a.width {
		return plaintext.Count(len(terms), "figure") + " of several panels"
	}
	var runs []string
	for from, i := 0, 1; i <= len(terms); i++ {
		if i < len(terms) && a.blankBetween(terms[i-1].At, terms[i].At, stride) {
			continue
		}
		run := number(terms[from].At)
		if i-1 > from {
			run += "-" + number(terms[i-1].At)
		}
		runs, from = append(runs, run), i
	}
	const maxRuns = 8
	switch last := len(runs) - 1; {
	case len(terms) == 1:
		return noun + " " + runs[0]
	case last == 0:
		return noun + "s " + runs[0]
	case last >= maxRuns:
		return plaintext.Count(len(terms), noun) + " from " + number(terms[0].At) + " to " + number(terms[len(terms)-1].At)
	default:
		return noun + "s " + strings.Join(runs[:last], ", ") + " and " + runs[last]
	}
}

func (a *audit) blankBetween(from, to, stride int) bool {
	for at := from + stride; at < to; at += stride {
		if a.grid.Entries[at].State != relation.Blank {
			return false
		}
	}
	return true
}

func (a *audit) columnName(col int) string {
	if name := wording.OneLine(a.Columns[col].Name); name != "" {
		return name
	}
	return "column " + strconv.Itoa(col)
}

func (a *audit) rowName(row int) string {
	const maxLetters = 40
	name := []rune(wording.OneLine(a.rowLabel(row)))
	if len(name) == 0 {
		return "row " + strconv.Itoa(row)
	}
	if len(name) > maxLetters {
		name = append(name[:maxLetters-1], '…')
	}
	return "row " + strconv.Itoa(row) + " (" + string(name) + ")"
}

func (a *audit) cellName(at int) string {
	return a.rowName(at/a.width) + ", " + a.columnName(at%a.width)
}

// capitalised starts a sentence with one of our own words, and leaves a heading be.
func capitalised(subject string) string {
	if strings.HasPrefix(subject, "row ") || strings.HasPrefix(subject, "column ") {
		return strings.ToUpper(subject[:1]) + subject[1:]
	}
	return subject
}
