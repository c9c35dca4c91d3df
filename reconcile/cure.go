package reconcile

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
)

// offerCure suggests the figure that would mend every failed check of a suspect, if one does.
func (a *audit) offerCure(s suspect) {
	cell, e := &a.slots[s.at], a.grid.Entries[s.at]
	if cell.WorkedOut || s.should == e.Value || s.should < 0 && e.Value >= 0 && s.slip != lostSign && !a.hasNegatives(cell.Col) {
		return
	}
	e.State, e.Value = relation.Number, s.should
	for _, i := range a.uses.of(s.at) {
		// A mean or a ratio leaves the last digits of its terms open.
		if r := &a.relations[i]; a.grid.TestWith(r, s.at, e).Fit == relation.Miss {
			return
		}
	}
	if !slices.ContainsFunc(a.uses.of(s.at), func(i int32) bool {
		r := &a.relations[i]
		return r.Fit == relation.Miss && (r.Additive() || r.Target == s.at || r.Kind == relation.Product)
	}) {
		return
	}
	if text := a.written(cell, s.should); len(cell.Suggestions) == 0 || cell.Suggestions[0] != text {
		cell.Note().Suggestions, cell.Note().WorkedOut = slices.Concat([]string{text}, cell.Suggestions), true
	}
}

func (a *audit) hasNegatives(col int) bool {
	for s := range a.column(col) {
		if strings.HasPrefix(s.Value, "-") {
			return true
		}
	}
	return false
}

// written prints a value for a cell, as the cell and its column print theirs.
func (a *audit) written(cell *slot, value int64) string {
	const enough = 60
	if cell.debit {
		value = -value
	}
	models := []string{strings.TrimSuffix(cell.Text, cell.Mark)}
	steps := map[int64]int{}
	for s := range a.column(cell.Col) {
		if len(models) < enough && s.Value != "" && s != cell {
			models = append(models, strings.TrimSuffix(s.Text, s.Mark))
			steps[a.grid.Entries[s.Row*a.width+s.Col].Step]++
		}
	}
	step := a.grid.Entries[cell.Row*a.width+cell.Col].Step
	for usual, n := range steps {
		if 4*n > 3*(len(models)-1) && cell.Unit != "%" {
			step = usual
		}
	}
	for _, s := range a.row(cell.Row) {
		if s.Cell != nil && s.Value != "" && s.Unit == cell.Unit {
			models = append(models, strings.TrimSuffix(s.Text, s.Mark))
		}
	}
	return figure.Write(a.exact(value, step), a.points[cell.Col].mark, models)
}

// withdrawCure takes back the last run's offer, which is no reading.
func withdrawCure(c *packed.Notes) {
	if c.WorkedOut && len(c.Suggestions) > 0 {
		if c.Suggestions = c.Suggestions[1:]; len(c.Suggestions) == 0 {
			c.Suggestions = nil
		}
	}
	c.WorkedOut = false
}
