package review

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/page"
)

func TestARiskyEntryWaitsToBeOverruled(t *testing.T) {
	for name, c := range map[string]struct {
		entry func(*desk) Entry
		risk  Risk
	}{
		"a letter in a figure":        {func(d *desk) Entry { return d.typing(3, 2, "96y.15") }, Slip},
		"a letter for a figure":       {func(d *desk) Entry { return d.typing(3, 2, "y") }, Slip},
		"a letter for a label":        {func(d *desk) Entry { return d.typing(3, 0, "y") }, Slip},
		"a figure one off":            {func(d *desk) Entry { return d.typing(1, 1, "121") }, Breaks},
		"a figure far off":            {func(d *desk) Entry { return d.typing(1, 1, "720") }, Breaks},
		"a failed total emptied":      {func(d *desk) Entry { return d.typing(4, 2, "") }, Ends},
		"two rows of figures merged":  {func(d *desk) Entry { return d.at(MergeRows, 2, 0) }, Ends},
		"the row of totals taken out": {func(d *desk) Entry { return d.at(DeleteRow, 4, 0) }, Ends},
	} {
		t.Run(name, func(t *testing.T) {
			d := sitDown(t, "Ada", newLog(t), scanned(misread))
			e := c.entry(d)
			var caution Caution
			for range 2 {
				if err := d.try(e); !errors.As(err, &caution) || !slices.Contains(caution.Risks, c.risk) || len(d.Entries) > 0 {
					t.Fatalf("got %v with %v", err, caution.Risks)
				}
			}
			if e.Despite = caution.Risks; d.try(e) != nil {
				t.Errorf("overruled, it gives %v", d.try(e))
			}
		})
	}
}

func TestEachSlipOfASheetIsNamed(t *testing.T) {
	d := sitDown(t, "Ada", newLog(t), scanned("Site|Rain\n===\nMill|148?\nFord|88?\nDale|57"))
	if err := d.try(d.answer(d.tasks()[0], map[string]string{"148": "14 B", "88": "y"})); err == nil || strings.Count(err.Error(), "“") != 2 {
		t.Errorf("got %v", err)
	}
}

func TestAnUnchangedReadingIsNeverRefused(t *testing.T) {
	d := sitDown(t, "Ada", newLog(t), scanned(strings.Replace(misread, "907.15", "9o7.l5", 1)))
	if err := d.try(d.typing(3, 2, "9o7.l5")); err != nil {
		t.Error(err)
	}
}

func TestAFailedCheckThatWasEndedLeavesARemark(t *testing.T) {
	d := sitDown(t, "Ada", newLog(t), scanned(misread))
	d.do(d.typing(4, 2, ""))
	if remarks := d.table().Remarks; len(d.Effect.Ended) != 1 || len(remarks) != 1 || !strings.Contains(remarks[0], "Ada ended a failed check") {
		t.Errorf("%+v, with the remarks %q", d.Effect, remarks)
	}
}

func TestADrawnBoxKeepsCorrectionsAndNamesWhatItDrops(t *testing.T) {
	const list = "Goods|Amount\n===\nFigs|12.00\nPears|459.20\nPlums|907.15\nLimes|8.40\nDates|77.10"
	d := sitDown(t, "Ada", newLog(t), scanned(list+"\nNuts|3.30"))
	d.do(d.typing(3, 1, "967.15"))
	e := Entry{Action: AddTable, Place: Place{Page: 1, BBox: page.Box{X0: 40, Top: 40, X1: 400, Bottom: 171}}, Table: &scanned(list).Tables[0]}
	if err := d.try(e); !errors.As(err, new(Caution)) || !strings.Contains(err.Error(), "leaves out 2 cells") {
		t.Errorf("got %v", err)
	}
	d.do(e)
	d.expect("Goods|Amount / Figs|12.00 / Pears|459.20 / Plums|967.15 / Limes|8.40 / Dates|77.10")
}
