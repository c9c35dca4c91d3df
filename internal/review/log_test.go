package review

import (
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/queue/store"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

func TestAGapInTheLogIsReportedAndCostsOnlyItself(t *testing.T) {
	blobs, doc := store.Folder(t.TempDir()), scanned(misread)
	log, second := NewLog(blobs), key(doc.SHA256, 2)
	ada := sitDown(t, "Ada", log, doc)
	ada.do(ada.typing(1, 0, "Figs"))
	ada.do(ada.typing(2, 0, "Peas"))
	ada.do(ada.typing(3, 2, "967.15"))
	backup, err := blobs.Get(t.Context(), second)
	if err != nil || blobs.Delete(t.Context(), second) != nil {
		t.Fatal(err)
	}
	check := func(want int) {
		t.Helper()
		if logs, faults, err := log.Check(t.Context()); logs != 1 || len(faults) != want || err != nil {
			t.Errorf("the check gives %d logs, %q, %v", logs, faults, err)
		}
	}

	d := sitDown(t, "Grace", log, doc)
	lost := d.Document.Unplaced
	if d.cell(3, 2).Text != "967.15" || d.Document.Status != table.NeedsReview || len(lost) != 1 || !strings.Contains(lost[0].Reason, second) {
		t.Fatalf("%s, with %s and %+v", d.Document.Status, drawn(d.table()), lost)
	}
	check(1)
	if d.do(d.typing(4, 0, "Sum")); d.Seen() != 4 || len(d.Document.Unplaced) != 1 {
		t.Errorf("a new entry filled the gap: %+v", d.Entries)
	}
	if d.do(Entry{Action: Withdraw, Undoes: 2}); d.Document.Status != table.Reviewed {
		t.Errorf("with the loss accepted, it is %s", d.Document.Status)
	}
	check(0)

	if err := blobs.Put(t.Context(), second, backup); err != nil {
		t.Fatal(err)
	}
	if d.do(d.typing(4, 0, "Total")); d.cell(2, 0).Text != "Peas" {
		t.Errorf("once restored: %s", drawn(d.table()))
	}
	if err := blobs.Put(t.Context(), second, backup[:20]); err != nil {
		t.Fatal(err)
	}
	check(1)
}

func TestTwoReadingsOfOneFile(t *testing.T) {
	const whole = "Goods|Amount\n===\nPears|459.20\nPlums|907.15"
	topOnly := pipeline.Options{Geometry: geometry.Options{Area: page.Box{X1: 400, Bottom: 91}}}
	oneColumn := pipeline.Options{Geometry: geometry.Options{Columns: []float64{10}}}
	log := newLog(t)
	a := sitDown(t, "Ada", log, scanned(whole))
	a.do(a.typing(2, 1, "967.15"))

	b := sitDownWith(t, "Grace", log, scanned("Goods|Amount\n===\nPears|459.20"), topOnly)
	if len(b.Document.Unplaced) > 0 || b.try(Entry{Action: Undo, Undoes: 1}) == nil {
		t.Errorf("a correction outside the area is shown or can be undone: %+v", b.Document.Unplaced)
	}

	c := sitDownWith(t, "Grace", log, scanned("Goods|Amount\n===\nPears|459.20\nPlums 907.15|<"), oneColumn)
	if len(c.Document.Unplaced) != 1 {
		t.Fatalf("a misread figure lost its correction in silence")
	}
	if c.do(Entry{Action: Undo, Undoes: 1}); len(c.Document.Unplaced) > 0 {
		t.Errorf("once withdrawn: %+v", c.Document.Unplaced)
	}
	sitDown(t, "Ada", log, scanned(whole)).expect("Goods|Amount / Pears|459.20 / Plums|967.15")
	if later := sitDown(t, "Ada", log, scanned("Goods|Amount\n===\nPears|459.20")); len(later.Document.Unplaced) != 1 {
		t.Error("the withdrawal reached another reading")
	}
}
