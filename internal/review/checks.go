package review

import (
	"fmt"

	"github.com/crossfoot/crossfoot/table"
)

// acceptChecks closes the failed checks that people saw to be printed that way,
// and reports whether there was one. An acceptance holds for the two figures that
// the person saw. With other figures the check is open again, or has passed, and
// speaks for itself.
func (d *draft) acceptChecks(entries []Entry) bool {
	accepted := false
	for _, e := range entries {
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
			if at.Page == e.Page && (at.BBox == e.BBox || max(inside(at.BBox, e.BBox), inside(e.BBox, at.BBox)) >= mostlyInside) {
				return check
			}
		}
	}
	return nil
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
