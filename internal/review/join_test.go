package review

import (
	"testing"

	"github.com/crossfoot/crossfoot/reconcile"
	"github.com/crossfoot/crossfoot/table"
)

// onTwoPages reads each drawing as a table on a page of its own.
func onTwoPages(first, second string) table.Document {
	doc, next := scanned(first), scanned(second)
	t := next.Tables[0]
	t.Pages[0], t.Regions[0].Page, next.Pages[0].Page = 2, 2, 2
	for i := range t.Cells {
		t.Cells[i].Page = 2
	}
	doc.Pages, doc.Tables = append(doc.Pages, next.Pages[0]), append(doc.Tables, t)
	reconcile.Document(&doc, reconcile.Options{})
	return doc
}

func TestJoiningKeepsCorrections(t *testing.T) {
	const first = "Goods|Crates\n===\nPears|48\nPlums|35"
	for name, c := range map[string]struct {
		action       Action
		second, want string
	}{
		"below, under one heading": {JoinBelow, "Goods|Crates\n===\nFigs|11\nTotal|100", "Goods|Crates / Pears|48 / Plums|35 / Figs|17 / Total|100"},
		"below, with other headings": {
			JoinBelow, "Goods|Crates|Note\n===\nFigs|11|ripe", "Goods|Crates| / Pears|48| / Plums|35| / Goods|Crates|Note / Figs|17|ripe",
		},
		"beside, with one stub": {JoinBeside, "Goods|Sacks\n===\nPears|11\nPlums|9", "Goods|Crates|Sacks / Pears|48|17 / Plums|35|9"},
		"beside, with no stub":  {JoinBeside, "Bags|Sacks\n===\n4|11\n6|9", "Goods|Crates|Bags|Sacks / Pears|48|4|17 / Plums|35|6|9"},
	} {
		t.Run(name, func(t *testing.T) {
			d := sitDown(t, "Ada", newLog(t), onTwoPages(first, c.second))
			second := &d.Document.Tables[1]
			d.do(Entry{Action: SetText, Place: placeOf(CellAt(second, 1, 1)), Old: "11", New: "17"})
			d.do(Entry{Action: c.action, Place: tablePlace(d.table()), Beside: new(tablePlace(second))})
			d.expect(c.want)
			if len(d.Document.Tables) != 1 || len(d.table().Pages) != 2 || d.Tally().FailedChecks > 0 {
				t.Errorf("%+v on the pages %v", d.Tally(), d.table().Pages)
			}
		})
	}
}

func TestPartingKeepsCorrections(t *testing.T) {
	d := sitDown(t, "Ada", newLog(t), scanned("Goods|Crates\n===\nPears|48\nPlums|35\nShip|Tons\nAnna|11\nBerta|70"))
	d.do(d.typing(4, 1, "17"))
	if d.try(d.at(PartTable, 1, 0)) == nil {
		t.Error("a table was parted from its heading")
	}
	d.do(d.at(PartTable, 3, 0))
	d.do(Entry{Action: SetTitle, Place: tablePlace(&d.Document.Tables[1]), New: " Ships "})
	d.expect("Goods|Crates / Pears|48 / Plums|35")
	if lower := &d.Document.Tables[1]; drawn(lower) != "Ship|Tons / Anna|17 / Berta|70" || lower.Columns[1].Name != "Tons" || lower.Title != "Ships" {
		t.Errorf("the lower table is %q: %s", lower.Title, drawn(lower))
	}
}
