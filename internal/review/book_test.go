package review

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/queue/store"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/reconcile"
	"github.com/crossfoot/crossfoot/table"
)

func TestACorrectionMendsTheCheckAndClearsItsOtherFlags(t *testing.T) {
	machine := scanned(misread)
	before, _ := json.Marshal(machine)
	d := sitDown(t, "Ada", newLog(t), machine)
	if tally := d.Tally(); tally.Flagged < 2 || tally.FailedChecks != 1 {
		t.Fatalf("at first: %+v", tally)
	}
	d.do(d.typing(3, 2, " 967.15\r\n"))
	c := d.cell(3, 2)
	if c.Value != "967.15" || c.Review.Verdict != table.Corrected || c.Review.Was != "907.15" || c.Review.By != "Ada" || c.Review.At == "" {
		t.Errorf("the cell is %+v with %+v", c, c.Review)
	}
	if d.Document.Status != table.Reviewed || len(d.tasks()) > 0 {
		t.Errorf("%s, with %+v left", d.Document.Status, d.tasks())
	}
	d.do(Entry{Action: Undo, Undoes: 1})
	for name, doc := range map[string]table.Document{"machine's": machine, "undone": d.Document} {
		if after, _ := json.Marshal(doc); string(after) != string(before) {
			t.Errorf("the %s reading has changed", name)
		}
	}
	if len(d.Entries) != 2 || d.try(Entry{Action: Undo, Undoes: 1}) == nil {
		t.Errorf("the log is %+v", d.Entries)
	}
}

func TestVerdicts(t *testing.T) {
	d := sitDown(t, "Ada", newLog(t), scanned(misread))
	d.do(d.at(MarkIllegible, 3, 2))
	if c := d.cell(3, 2); c.Text != illegibleText || c.Value != "" || c.Review.Was != "907.15" || d.Tally().FailedChecks > 0 {
		t.Errorf("illegible: %+v, %+v", c, d.Tally())
	}
	d.do(d.typing(3, 2, "907.15"))
	if r := d.cell(3, 2).Review; r.Verdict != table.Confirmed || r.Was != "" {
		t.Errorf("back at the machine's text: %+v", r)
	}
	d.do(d.typing(0, 2, "Net\namount"))
	if name := d.table().Columns[2].Name; name != "Net amount" {
		t.Errorf("the column is named %q", name)
	}
	if err := d.try(d.typing(1, 0, strings.Repeat("é", maxText+1))); err == nil {
		t.Error("an endless text was taken")
	}
}

func TestAnAcceptedCheckOpensAgainWithOtherFigures(t *testing.T) {
	d := sitDown(t, "Ada", newLog(t), scanned(strings.ReplaceAll(misread, "?", "")))
	d.do(Entry{Action: Sheet, Parts: []Part{Acceptance(d.table(), d.tasks()[0].Checks[0])}})
	if d.Tally().FailedChecks > 0 || d.Document.Status != table.Reviewed {
		t.Errorf("%s, with %+v", d.Document.Status, d.table().Checks)
	}
	d.do(d.typing(3, 2, "917.15"))
	if d.Tally().FailedChecks != 1 {
		t.Errorf("the checks are %+v", d.table().Checks)
	}
}

func TestFlagsOfTablesAndPagesAreSettled(t *testing.T) {
	doc := scanned("Goods|Crates\n===\nApples|120\nPears|48")
	doc.Pages[0].Doubts, doc.Tables[0].Doubts = []page.Doubt{page.DamagedPage}, []page.Doubt{page.StrayText}
	reconcile.Document(&doc, reconcile.Options{})
	d := sitDown(t, "Ada", newLog(t), doc)
	if tally := d.Tally(); tally.Notes != 2 || tally.Unflagged != 0 {
		t.Errorf("at first: %+v", tally)
	}
	for _, task := range d.tasks() {
		d.do(Entry{Action: Action("settle_" + task.Kind), Place: task.Place, Kind: string(task.Flag)})
	}
	if d.Document.Status != table.Reviewed {
		t.Errorf("it is %s", d.Document.Status)
	}
}

func TestTwoReviewers(t *testing.T) {
	for name, c := range map[string]struct {
		second   func(*desk) Entry
		conflict bool
	}{
		"another text in the cell": {func(d *desk) Entry { return d.typing(3, 2, "987.15") }, true},
		"the old text confirmed":   {func(d *desk) Entry { return d.typing(3, 2, "907.15") }, true},
		"the row deleted":          {func(d *desk) Entry { return d.at(DeleteRow, 3, 0) }, true},
		"the table discarded":      {func(d *desk) Entry { return Entry{Action: DiscardTable, Place: tablePlace(d.table())} }, true},
		"the same text":            {func(d *desk) Entry { return d.typing(3, 2, "967.15") }, false},
		"another cell":             {func(d *desk) Entry { return d.typing(2, 0, "Peas") }, false},
	} {
		t.Run(name, func(t *testing.T) {
			log := newLog(t)
			ada, grace := sitDown(t, "Ada", log, scanned(misread)), sitDown(t, "Grace", log, scanned(misread))
			ada.do(ada.typing(3, 2, "967.15"))
			err := grace.try(c.second(grace))
			if _, is := errors.AsType[Conflict](err); is != c.conflict || !is && err != nil || grace.cell(3, 2).Text != "967.15" {
				t.Fatalf("%v, and the cell is %q", err, grace.cell(3, 2).Text)
			}
			// Having seen it, she may overrule it.
			grace.do(c.second(grace))
		})
	}
}

func TestWritersAtOnceLoseNothing(t *testing.T) {
	log, writers := newLog(t), sync.WaitGroup{}
	for i := range 12 {
		d := sitDown(t, fmt.Sprint("reviewer ", i), log, scanned(misread))
		writers.Go(func() {
			e := d.typing(1+i/3, i%3, string(rune('a'+i)))
			e.Despite = []Risk{Slip, Breaks, Ends}
			if err := d.try(e); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	sitDown(t, "Ada", log, scanned(misread)).expect("Goods|Crates|Amount / a|b|c / d|e|f / g|h|i / j|k|l")
}

func TestADeletedLogStartsAgainWithNoGap(t *testing.T) {
	blobs, doc := store.Folder(t.TempDir()), scanned(misread)
	d := sitDown(t, "Ada", NewLog(blobs), doc)
	d.do(d.typing(1, 0, "Figs"))
	d.do(d.typing(2, 0, "Peas"))
	if err := blobs.DeleteAll(t.Context(), Prefix(doc.SHA256)); err != nil {
		t.Fatal(err)
	}
	d.do(d.typing(3, 2, "967.15"))
	if entries := sitDown(t, "Grace", NewLog(blobs), doc).Entries; len(entries) != 1 || entries[0].New != "967.15" {
		t.Errorf("the log is %+v", entries)
	}
}

func TestALogThatCannotBeReadIsAnError(t *testing.T) {
	for content, says := range map[string]string{`{"version":2}`: "upgrade", `{"vers`: "damaged"} {
		blobs, doc := store.Folder(t.TempDir()), scanned(misread)
		if err := blobs.Put(t.Context(), key(doc.SHA256, 1), []byte(content)); err != nil {
			t.Fatal(err)
		}
		if _, err := NewLog(blobs).Correct(t.Context(), doc, pipeline.Options{}); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: %v", content, err)
		}
	}
}

func TestAnEntrySentAgainIsKeptOnce(t *testing.T) {
	d := sitDown(t, "Ada", newLog(t), scanned(misread))
	e := d.typing(3, 2, "967.15")
	e.Key = "one press"
	d.do(e)
	if d.do(e); d.Seq != 1 || len(d.Entries) != 1 {
		t.Errorf("the receipt is %+v, and the log %+v", d.Receipt, d.Entries)
	}
}

func TestToUndoAnUndoIsToRedo(t *testing.T) {
	d := sitDown(t, "Ada", newLog(t), scanned(misread))
	d.do(d.typing(3, 2, "967.15"))
	for _, want := range []string{"907.15", "967.15", "907.15", "967.15"} {
		if d.do(Entry{Action: Undo, Undoes: d.Seq}); d.cell(3, 2).Text != want {
			t.Fatalf("after entry %d the cell is %q", d.Seq, d.cell(3, 2).Text)
		}
	}
}

func TestAnEntryOfTheFirstReleaseStillApplies(t *testing.T) {
	const stored = `{"version":1,"seq":1,"by":"reviewer","at":"2026-03-04T10:00:00Z","client":"c","action":"set_text",` +
		`"page":1,"bbox":[250,110,350,130],"row":3,"col":2,"old":"907.15","new":"967.15","as_text":true,"audit":"all"}`
	blobs, doc := store.Folder(t.TempDir()), scanned(misread)
	if err := blobs.Put(t.Context(), key(doc.SHA256, 1), []byte(stored)); err != nil {
		t.Fatal(err)
	}
	d := sitDown(t, "Ada", NewLog(blobs), doc)
	if d.cell(3, 2).Text != "967.15" || d.Tally().Audit.Sample != (Sample{1, 1}) {
		t.Errorf("%s, with %+v", drawn(d.table()), d.Tally())
	}
}

func TestALongDocumentTakesAnswersAheadOfItsChecks(t *testing.T) {
	d := sitDown(t, "Ada", newLog(t), scanned(misread))
	d.book.long = true
	record := func(e Entry) (Receipt, error) {
		e.By, e.Client = "Ada", "Ada"
		return d.book.Record(t.Context(), e, 0)
	}
	for _, risky := range []Entry{d.typing(3, 2, "y"), d.typing(1, 1, "121"), d.typing(4, 2, "")} {
		if _, err := record(risky); !errors.As(err, new(Caution)) {
			t.Errorf("%q for %q gives %v", risky.New, risky.Old, err)
		}
	}
	answer := d.typing(3, 2, "967.15")
	if receipt, err := record(answer); err != nil || !receipt.Pending {
		t.Fatalf("%+v, %v", receipt, err)
	}
	if soon, pending, err := d.book.Glance(t.Context()); err != nil || !pending.Has(answer.Place) || len(Tasks(&soon.Document, pending)) > 0 {
		t.Errorf("what waits for the answer is asked meanwhile: %v, %v", pending, err)
	}
	if result, err := d.book.Result(t.Context()); err != nil || result.Document.Status != table.Reviewed {
		t.Errorf("in the end it is %s: %v", result.Document.Status, err)
	}
}
