package review

import (
	"slices"

	"github.com/crossfoot/crossfoot/table"
)

// grazes is the share of a table that may lie in a drawn box and stay apart from it.
const grazes = 0.1

func (d *draft) discardTable(e Entry) error {
	i, err := d.locateTable(e.Place)
	if err != nil {
		return err
	}
	if e.Old != pageSpan(&d.Tables[i]) {
		return Misfit("The table at that place now runs over other pages.")
	}
	d.Tables = slices.Delete(d.Tables, i, i+1)
	d.tablesChanged()
	return nil
}

// addTable puts in what was read in a drawn box. It takes the place of the tables
// inside the box, so a later reading that finds the table does not double it.
func (d *draft) addTable(e Entry) error {
	if e.Table == nil || len(e.Table.Cells) == 0 {
		return Misfit("No table was found in the box.")
	}
	var kept, replaced []table.Table
	for _, t := range d.Tables {
		share, filled := 0.0, 0.0
		for _, r := range t.Regions {
			if r.Page == e.Page {
				share, filled = max(share, inside(r.BBox, e.BBox)), max(filled, inside(e.BBox, r.BBox))
			}
		}
		switch {
		case share <= grazes && filled < mostlyInside:
			kept = append(kept, t)
		case share < sameBox || len(t.Regions) > 1:
			return Misfit("The box takes in only part of another table. Draw it round all of that one, or part or discard it first.")
		default:
			replaced = append(replaced, t)
		}
	}
	added := cloneTable(*e.Table)
	added.Edited = true
	carryCorrections(replaced, &added)
	before := slices.IndexFunc(kept, func(t table.Table) bool {
		at := tablePlace(&t)
		return at.Page > e.Page || at.Page == e.Page && at.BBox.Top > e.BBox.Top
	})
	if before < 0 {
		before = len(kept)
	}
	d.Tables = slices.Insert(kept, before, added)
	d.tablesChanged()
	return nil
}

// carryCorrections gives a table that was read anew what people settled in the old ones.
func carryCorrections(old []table.Table, t *table.Table) {
	fresh := &draft{Document: table.Document{Tables: []table.Table{*t}}}
	for _, from := range old {
		for _, c := range from.Cells {
			if c.Review == nil {
				continue
			}
			s, err := fresh.locate(placeOf(&c), c.Text, c.Review.Was)
			if err != nil {
				continue
			}
			e := Entry{Action: SetText, New: c.Text, By: c.Review.By, At: c.Review.At}
			if c.Review.Verdict == table.Illegible {
				e.Action = MarkIllegible
			}
			s.set(e)
		}
	}
}

func (d *draft) setTitle(e Entry) error {
	i, err := d.locateTable(e.Place)
	if err == nil {
		d.Tables[i].Title = e.New
	}
	return err
}

func (d *draft) tablesChanged() {
	d.byPage = nil
	hasTable := map[int]bool{}
	for _, t := range d.Tables {
		for _, number := range t.Pages {
			hasTable[number] = true
		}
	}
	for i := range d.Pages {
		if p := &d.Pages[i]; hasTable[p.Page] && p.Outcome != table.PageFailed {
			p.Outcome = table.PageTables
		} else if p.Outcome == table.PageTables {
			p.Outcome = table.PageNoTables
		}
	}
}

func (d *draft) settleTable(e Entry) error {
	i, err := d.locateTable(e.Place)
	if err == nil {
		d.Tables[i].Settled = appendNew(d.Tables[i].Settled, table.Flag(e.Kind))
	}
	return err
}

func (d *draft) settlePage(e Entry) error {
	i := slices.IndexFunc(d.Pages, func(p table.Page) bool { return p.Page == e.Page })
	if i < 0 {
		return Misfit("The document has no such page.")
	}
	d.Pages[i].Settled = appendNew(d.Pages[i].Settled, table.Flag(e.Kind))
	return nil
}
