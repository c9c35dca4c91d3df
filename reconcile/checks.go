package reconcile

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/plaintext"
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
	repeats := a.repeats()
	var cures []suspect
	for i := range a.relations {
		r := &a.relations[i]
		var c table.Check
		if r.Kind == relation.Tie {
			c, a.ties = a.ties[0], a.ties[1:]
		} else {
			c = a.describe(r)
		}
		if r.Fit == relation.Miss {
			cures = append(cures, a.reportMiss(r, c, repeats)...)
			continue
		}
		a.report(c)
		for at := range r.Members {
			a.slots[at].Covered = a.slots[at].Value != ""
		}
	}
	// Only now, so that no cure passes for one of its cell's readings.
	for _, s := range cures {
		a.offerCure(s)
	}
}

// way is how a relation fails: in which line, and by how much. A missing row has no amount.
type way struct {
	kind   relation.Kind
	across bool
	line   int
	off    int64
}

func (a *audit) wayOf(r *relation.Relation) way {
	w := way{r.Kind, r.Across, r.Target / a.width, r.Printed - r.Computed}
	if r.Across {
		w.line = r.Target % a.width
	}
	return w
}

// repeat counts the relations that fail in one way, and holds whether the first was reported, and as failed.
type repeat struct {
	count            int
	reported, failed bool
}

// repeats finds the ways in which most of a line's relations fail alike. Such a fault
// has one cause, and is reported once.
func (a *audit) repeats() map[way]*repeat {
	const fewest = 3
	found, lines := map[way]*repeat{}, map[way]int{}
	for i := range a.relations {
		if r := &a.relations[i]; r.Fit == relation.Miss && r.Target != relation.NoTarget {
			found[a.wayOf(r)] = &repeat{count: 1 + cmp.Or(found[a.wayOf(r)], &repeat{}).count}
		}
	}
	for i := 0; i < len(a.relations) && len(found) > 0; i++ {
		w := a.wayOf(&a.relations[i])
		w.off = 0
		lines[w]++
	}
	maps.DeleteFunc(found, func(w way, r *repeat) bool {
		w.off = 0
		return r.count < fewest || 2*r.count <= lines[w]
	})
	return found
}

// Limits on the cells that one failed check names and flags. A file's own text is
// not misread, so that where many cells could be at fault the total stands for them.
const (
	maxSuspects       = 12
	maxPrintedFlagged = 3
)

// reportMiss reports a failed check and flags its suspects. It gives those that deserve a cure.
func (a *audit) reportMiss(r *relation.Relation, c table.Check, repeats map[way]*repeat) (cures []suspect) {
	suspects := a.blame(r)
	lacksRow, alike := a.lacksRow(r, suspects)
	hint, w := a.hint(r, suspects), a.wayOf(r)
	switch {
	case alike > 0:
		hint, w.off = a.rowHint(r, alike), 0
		repeats[w] = cmp.Or(repeats[w], &repeat{})
	case repeats[w] != nil:
		hint = strings.TrimSpace(plaintext.Count(repeats[w].count, "check") + " fail by just this much. " + hint)
	case lacksRow && hint == "":
		hint = a.rowHint(r, 0)
	}
	if hint != "" {
		c.Message += ". " + hint
	}
	for i, s := range suspects {
		if alike == 0 && i < maxPrintedFlagged && (s.weight > 0.5 || s.slip != anyChange && len(suspects) <= maxPrintedFlagged) {
			cures = append(cures, s)
		}
	}
	scanned := a.slots[r.Terms[0].At].Scanned
	misread := scanned && slices.ContainsFunc(suspects, func(s suspect) bool { return s.slip != anyChange })
	flagged := suspects
	if vague := lacksRow || !misread && len(suspects) > maxPrintedFlagged; vague {
		flagged = a.standIns(r, suspects, scanned)
	}
	flagged = slices.Concat(a.strayMinuses(r), flagged[:min(len(flagged), maxSuspects)])
	for _, s := range slices.Concat(cures, flagged) {
		if at := a.position(s.at); !slices.Contains(c.Suspects, at) {
			c.Suspects = append(c.Suspects, at)
		}
	}
	once := cmp.Or(repeats[w], &repeat{})
	if !once.reported {
		once.reported, once.failed = true, a.report(c)
	} else if !scanned {
		return nil
	}
	if !once.failed {
		return nil
	}
	for _, s := range slices.Concat(cures, flagged) {
		cell := &a.slots[s.at]
		cell.raise(table.CheckFailed)
		// Much of the blame may belong to the document and not to its reading.
		if cell.Scanned && cell.Review == nil {
			blame := min(s.weight, 0.9) * chance(100*cell.readOdds())
			cell.odds, cell.cleared = max(cell.odds, blame/(1-blame)), false
		}
	}
	return cures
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
