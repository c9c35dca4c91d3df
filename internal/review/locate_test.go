package review

import (
	"testing"

	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

func moved(doc table.Document, move func(page.Box) page.Box) table.Document {
	for i := range doc.Tables[0].Cells {
		c := &doc.Tables[0].Cells[i]
		c.BBox = move(c.BBox)
	}
	return doc
}

func TestACorrectionAfterANewExtraction(t *testing.T) {
	log := newLog(t)
	first := sitDown(t, "Ada", log, scanned("Goods|Amount\n===\nPears|459.20\nPlums|907.15"))
	first.do(first.typing(2, 1, "967.15"))
	for name, c := range map[string]struct {
		doc      table.Document
		want     string
		unplaced int
	}{
		"a row more on top": {
			moved(scanned("Fruit|<\nGoods|Amount\n===\nPears|459.20\nPlums|907.15"), func(b page.Box) page.Box {
				return page.Box{X0: b.X0 + 1, Top: b.Top - 20.5, X1: b.X1, Bottom: b.Bottom - 20}
			}),
			"Fruit|< / Goods|Amount / Pears|459.20 / Plums|967.15", 0,
		},
		"another misreading": {scanned("Goods|Amount\n===\nPears|459.20\nPlums|987.15"), "Goods|Amount / Pears|459.20 / Plums|967.15", 0},
		"tighter boxes": {
			moved(scanned("Goods|Amount\n===\nPears|459.20\nPlums|907.15"), func(b page.Box) page.Box { return b.Grow(-20, -4) }),
			"Goods|Amount / Pears|459.20 / Plums|967.15", 0,
		},
		"joined to its neighbour": {scanned("Goods|Amount\n===\nPears|459.20\nPlums 907.15|<"), "Goods|Amount / Pears|459.20 / Plums 907.15|<", 1},
		"the row is gone":         {scanned("Goods|Amount\n===\nPears|907.15"), "Goods|Amount / Pears|907.15", 1},
	} {
		t.Run(name, func(t *testing.T) {
			d := sitDown(t, "Ada", log, c.doc)
			d.expect(c.want)
			if len(d.Document.Unplaced) != c.unplaced || (d.Document.Status == table.NeedsReview) != (c.unplaced > 0) {
				t.Errorf("%s, with %+v", d.Document.Status, d.Document.Unplaced)
			}
		})
	}

	t.Run("its page was not asked for", func(t *testing.T) {
		doc := scanned("Goods|Amount\n===\nPears|459.20")
		doc.Pages[0].Page = 2
		if d := sitDown(t, "Ada", log, doc); len(d.Document.Unplaced) > 0 {
			t.Errorf("%+v", d.Document.Unplaced)
		}
	})
}

func TestAnInsertedRowIsNotDoubledByABetterReading(t *testing.T) {
	const whole = "Goods|Amount\n===\nPears|459.20\nPlums|967.15\nFigs|12.00"
	log, lacking := newLog(t), scanned(whole)
	if err := deleteRow(&lacking.Tables[0], 2); err != nil {
		t.Fatal(err)
	}
	d := sitDown(t, "Ada", log, lacking)
	d.do(d.at(InsertRowBelow, 1, 0))
	d.do(d.typing(2, 0, "Plums"))
	d.do(d.typing(2, 1, "967.15"))
	d = sitDown(t, "Ada", log, scanned(whole))
	d.expect("Goods|Amount / Pears|459.20 / Plums|967.15 / Figs|12.00")
	if lost := d.Document.Unplaced; len(lost) != 1 || lost[0].Action != string(InsertRowBelow) {
		t.Fatalf("unplaced: %+v", lost)
	}
	d.do(Entry{Action: Undo, Undoes: 1})
	if d.Document.Status != table.Reviewed {
		t.Errorf("once withdrawn, it is %s", d.Document.Status)
	}
}

func TestADrawnTableTakesThePlaceOfOneInsideIt(t *testing.T) {
	d := sitDown(t, "Ada", newLog(t), scanned(misread))
	read := scanned("Goods|Amount\n===\nPears|459.20").Tables[0]
	box := func(b page.Box) Entry { return Entry{Action: AddTable, Place: Place{Page: 1, BBox: b}, Table: &read} }
	if err := d.try(box(page.Box{X0: 40, Top: 40, X1: 200, Bottom: 200})); err == nil {
		t.Error("a box that cuts through a table was taken")
	}
	d.do(box(page.Box{X0: 40, Top: 40, X1: 400, Bottom: 200}))
	d.expect("Goods|Amount / Pears|459.20")
	d.do(Entry{Action: DiscardTable, Place: tablePlace(d.table())})
	if d.Document.Status != table.NoTables || d.Document.Pages[0].Outcome != table.PageNoTables {
		t.Errorf("%+v", d.Document)
	}
}
