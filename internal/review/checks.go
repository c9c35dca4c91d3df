package review

import (
	"fmt"
	"slices"

	"github.com/crossfoot/crossfoot/table"
)

// acceptChecks closes the failed checks that people saw to be printed that way,
// and reports whether there was one. An acceptance holds for the two figures that
// the person saw. With other figures the check is open again, or has passed, and
// speaks for itself.
func (d *draft) acceptChecks() bool {
	accepted := false
	for _, e := range d.accepted {
		if check := d.locateCheck(e); check != nil {
			check.Status, accepted = table.Accepted, true
		}
	}
	return accepted
}

func (d *draft) locateCheck(e Entry) *table.Check {
	for i := range d.Tables {
		t := &d.Tables[i]
		for j := range t.Checks {
			check := &t.Checks[j]
			if check.Status != table.Failed || check.Kind != e.Kind || check.Printed != e.Old || check.Computed != e.New {
				continue
			}
			at := checkPlace(t, check)
			if at.Page == e.Page && nested(at.BBox, e.BBox) {
				return check
			}
		}
	}
	return nil
}

// remarkOnEndedChecks keeps a failed check from vanishing without a trace.
func (d *draft) remarkOnEndedChecks(e Entry) {
	for i := range d.Tables {
		if t := &d.Tables[i]; len(e.Ended) > 0 && touches(t, e.Place) {
			for _, message := range e.Ended {
				t.Remarks = append(t.Remarks, fmt.Sprintf("A change by %s ended a failed check: %s", e.By, message))
			}
			return
		}
	}
}

// members gives the cells of a check, with its printed figure last.
func members(t *table.Table, check *table.Check) []*table.Cell {
	var cells []*table.Cell
	for _, at := range check.Cells {
		cells = append(cells, CellAt(t, at.Row, at.Col))
	}
	if check.Target != nil {
		cells = append(cells, CellAt(t, check.Target.Row, check.Target.Col))
	}
	return slices.DeleteFunc(cells, func(c *table.Cell) bool { return c == nil })
}

// Acceptance is the answer that closes a failed check as printed that way.
func Acceptance(t *table.Table, check *table.Check) Part {
	return Part{Action: AcceptCheck, Place: checkPlace(t, check), Kind: check.Kind, Old: check.Printed, New: check.Computed}
}

// checkPlace is where entries about a check belong.
func checkPlace(t *table.Table, check *table.Check) Place {
	if check.Target != nil {
		if c := CellAt(t, check.Target.Row, check.Target.Col); c != nil {
			return placeOf(c)
		}
	}
	return tablePlace(t)
}

// pageSpan describes a table by its pages, which a discard must agree on.
func pageSpan(t *table.Table) string {
	switch len(t.Pages) {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("page %d", t.Pages[0])
	}
	return fmt.Sprintf("pages %d-%d", t.Pages[0], t.Pages[len(t.Pages)-1])
}
