package reconcile

import (
	"slices"

	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
	"github.com/crossfoot/crossfoot/table"
)

// checkKey identifies a check from one run to the next.
type checkKey struct {
	kind, printed, computed string
	target                  table.Position
}

func keyOf(c table.Check) checkKey {
	key := checkKey{c.Kind, c.Printed, c.Computed, table.Position{Row: -1}}
	if c.Target != nil {
		key.target = *c.Target
	}
	return key
}

func acceptedChecks(checks []table.Check) map[checkKey]bool {
	accepted := map[checkKey]bool{}
	for _, c := range checks {
		if c.Status == table.Accepted {
			accepted[keyOf(c)] = true
		}
	}
	return accepted
}

func (a *audit) isAccepted(r *relation.Relation) bool {
	return len(a.accepted) > 0 && a.accepted[keyOf(a.outline(r))]
}

// report adds a check, and says whether it stands as failed.
func (a *audit) report(c table.Check) bool {
	if c.Status == table.Failed && a.accepted[keyOf(c)] {
		c.Status = table.Accepted
	}
	a.Checks = append(a.Checks, c)
	return c.Status == table.Failed
}

func kindOf(r *relation.Relation) string {
	way := "column_"
	if r.Across {
		way = "row_"
	}
	switch {
	case r.Kind == relation.Sum && slices.ContainsFunc(r.Terms, func(t relation.Term) bool { return t.Minus }):
		return "difference"
	case r.Kind == relation.Sum:
		return way + "total"
	case r.Kind == relation.Mean:
		return way + "mean"
	}
	return kindNames[r.Kind]
}

var kindNames = map[relation.Kind]string{
	relation.Balance: "running_balance", relation.Carried: "carried_forward", relation.Brought: "brought_forward",
	relation.Whole: "shares_total", relation.Product: "product", relation.Tax: "tax", relation.Ratio: "ratio",
	relation.Share: "share", relation.Change: "percent_change",
}

// outline is a relation's check, less its cells and message.
func (a *audit) outline(r *relation.Relation) table.Check {
	c := table.Check{Kind: kindOf(r), Status: table.Passed, Rounded: r.Fit == relation.Rounded}
	step := a.grid.Entries[r.Terms[0].At].Step
	if r.Target != relation.NoTarget {
		target := a.position(r.Target)
		c.Target, step = &target, a.grid.Entries[r.Target].Step
	}
	c.Printed = a.exact(r.Printed, step)
	if c.Computed = c.Printed; r.Computed != r.Printed {
		computed := r.Computed
		if r.Period > 0 { // written as the table would, without its leading digit
			computed = (computed + r.Period) % r.Period
		}
		c.Computed, c.Difference = a.exact(computed, step), a.exact(r.Printed-r.Computed, step)
	}
	if r.Fit == relation.Miss {
		c.Status = table.Failed
	}
	return c
}

// describe is a relation's check, less its suspects.
func (a *audit) describe(r *relation.Relation) table.Check {
	c := a.outline(r)
	c.Cells = make([]table.Position, len(r.Terms))
	for i, t := range r.Terms {
		c.Cells[i] = a.position(t.At)
	}
	c.Message = a.message(r, c)
	return c
}

func (a *audit) reportRelations() {
	a.Checks = slices.Grow(a.Checks, len(a.relations))
	for i := range a.relations {
		r := &a.relations[i]
		c := a.describe(r)
		if r.Fit == relation.Miss {
			a.reportMiss(r, c)
			continue
		}
		a.report(c)
		for at := range members(r) {
			a.slots[at].Covered = a.slots[at].Value != ""
		}
	}
}

// Limits on the cells that one failed check names and flags. A file's own text is
// not misread, so that where many cells could be at fault the total stands for them.
const (
	maxSuspects       = 12
	maxPrintedFlagged = 3
)

func (a *audit) reportMiss(r *relation.Relation, c table.Check) {
	suspects := a.blame(r)
	lacksRow := a.lacksRow(r, suspects)
	if hint := a.hint(r, suspects, lacksRow); hint != "" {
		c.Message += ". " + hint
	}
	scanned := a.slots[r.Terms[0].At].Scanned
	misread := scanned && slices.ContainsFunc(suspects, func(s suspect) bool { return s.slip != anyChange })
	if vague := lacksRow || !misread && len(suspects) > maxPrintedFlagged; vague {
		suspects = a.standIns(r, suspects, scanned)
	}
	suspects = suspects[:min(len(suspects), maxSuspects)]
	for _, s := range suspects {
		c.Suspects = append(c.Suspects, a.position(s.at))
	}
	if !a.report(c) {
		return
	}
	for _, s := range suspects {
		cell := &a.slots[s.at]
		cell.raise(table.CheckFailed)
		// Much of the blame may belong to the document and not to its reading.
		if cell.Scanned {
			blame := min(s.weight, 0.9) * chance(100*cell.readOdds())
			cell.odds, cell.cleared = max(cell.odds, blame/(1-blame)), false
		}
	}
}

// standIns replaces a crowd of suspects with the total, and on a scan with those
// that the readers doubted too.
func (a *audit) standIns(r *relation.Relation, suspects []suspect, scanned bool) []suspect {
	kept := slices.DeleteFunc(slices.Clone(suspects), func(s suspect) bool {
		return s.at == r.Target || !scanned || a.slots[s.at].cleared || a.slots[s.at].ReadConfidence >= plainlyPrinted
	})
	if r.Target == relation.NoTarget || a.slots[r.Target].Review != nil {
		return kept
	}
	return slices.Insert(kept, 0, suspect{at: r.Target})
}
