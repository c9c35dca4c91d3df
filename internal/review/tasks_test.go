package review

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/reconcile"
	"github.com/crossfoot/crossfoot/table"
)

func TestTheCellWhereFailedChecksCrossComesFirst(t *testing.T) {
	doc := scanned(`
Site   | North  | South  | Total
===
Mi1l?  | 1,204? | 3,310  | 4,514
Ford   | 2,871  | 1,095? | 3,966
Ridge  | 4,433  | 2,860? | 7,593
Dale   | 1,762  | 5,148  | 6,910
Total  | 10,270 | 12,713 | 22,983`)
	tasks := Tasks(&doc, nil)
	first, last := tasks[0], tasks[len(tasks)-1]
	if first.Row != 3 || first.Col != 2 || last.Row != 1 || last.Col != 0 {
		t.Errorf("the tasks are %+v", tasks)
	}
	if name := RowName(&doc.Tables[0], CellAt(&doc.Tables[0], 3, 2)); name != "Ridge" {
		t.Errorf("the row is named %q", name)
	}
}

func TestAMisprintCostsTwoAnswers(t *testing.T) {
	d := sitDown(t, "Ada", newLog(t), scanned(`
Site   | North  | South  | Total
===
Mill   | 1,204  | 3,310  | 4,514
Ford   | 2,871  | 1,095  | 3,966
Ridge  | 4,433  | 2,860  | 7,593
Dale   | 1,762  | 5,148  | 6,910
Total  | 10,270 | 12,713 | 22,983`))
	culprit := d.tasks()[0]
	d.do(d.answer(culprit, nil))
	closing := d.tasks()[0]
	if culprit.Kind != CellTask || closing.Kind != CheckTask || len(closing.Checks) != 2 {
		t.Fatalf("first %+v, then %+v", culprit, closing)
	}
	e := d.answer(closing, nil)
	for _, check := range closing.Checks {
		e.Parts = append(e.Parts, Acceptance(d.table(), check))
	}
	if d.do(e); d.Document.Status != table.Reviewed {
		t.Errorf("left: %+v", d.tasks())
	}
}

func TestManyCulpritsShareASheet(t *testing.T) {
	lines := []string{"Site|North|South|Total", "==="}
	for row := range 20 {
		north, south := 1200+row*row*37, 3100+row*211
		misread := []string{fmt.Sprint(north), fmt.Sprint(north+500, "?")}[row%5/4]
		lines = append(lines, fmt.Sprintf("Gauge %c|%s|%d|%d", 'A'+row, misread, south, north+south))
	}
	doc := scanned(strings.Join(lines, "\n"))
	if tasks := Tasks(&doc, nil); len(tasks) != 1 || tasks[0].Alike != Suspected || len(tasks[0].Cells) != 4 {
		t.Errorf("the tasks are %+v", tasks)
	}
}

func TestAWrongAnswerIsAskedAboutBeforeInnocentCells(t *testing.T) {
	d := sitDown(t, "Ada", newLog(t), scanned(misread))
	d.do(d.typing(3, 2, "961.15"))
	if tasks := d.tasks(); len(d.Effect.Failing) != 1 || len(tasks) != 1 || tasks[0].Kind != CheckTask || tasks[0].Cells[0].Text != "961.15" {
		t.Errorf("%+v, then %+v", d.Effect, tasks)
	}
}

// rainfall has rows with no total, whose second cell is given by text.
func rainfall(rows int, text func(row int) string) table.Document {
	lines := []string{"Site|Rain|Snow", "==="}
	for row := range rows {
		lines = append(lines, fmt.Sprintf("Gauge %c%c|%s|%d.5", 'A'+row/26, 'a'+row%26, text(row), 10+row*37%80))
	}
	return scanned(strings.Join(lines, "\n"))
}

func TestLikeDoubtsShareASheet(t *testing.T) {
	doc := rainfall(60, func(row int) string { return []string{"3?", fmt.Sprintf("%d8?", 10+row), "41"}[row%3] })
	for row := 2; row < 30; row += 3 {
		c := CellAt(&doc.Tables[0], row, 1)
		c.Suggestions, c.Shapes = []string{c.Text[:2] + "6"}, &[]int{0, 0, 7}
	}
	var got []string
	for _, task := range Tasks(&doc, nil) {
		got = append(got, fmt.Sprint(task.Alike, " ", len(task.Cells)))
	}
	if want := []string{"text 20", "shape 10", "mixed 10"}; !slices.Equal(got, want) {
		t.Errorf("the sheets are %q", got)
	}
}

func TestBusyPlacesAreLeftOut(t *testing.T) {
	doc, busy := rainfall(90, func(row int) string { return []string{"3?", "17", "41"}[row%3] }), Places{}
	for _, at := range Tasks(&doc, busy)[0].Places() {
		busy.Add(at)
	}
	if tasks := Tasks(&doc, busy); len(tasks) != 1 || len(tasks[0].Cells) != 30-mostOnSheet || slices.ContainsFunc(tasks[0].Places(), busy.Has) {
		t.Errorf("the tasks are %+v", tasks)
	}
}

func TestACorrectionTeachesTheRestOfTheDocument(t *testing.T) {
	d := sitDown(t, "Ada", newLog(t), scanned("Site|Unit|Rain\n===\nMill|lns.?|41.5\nFord|lns.|88.1\nDale|cm|57.3"))
	d.do(d.typing(1, 1, "Ins."))
	if other := d.cell(2, 1); other.Text != "lns." || len(other.Flags) == 0 || Suggestions(other)[0] != "Ins." || d.Tally().Flagged != 1 {
		t.Errorf("the like cell is %+v", other)
	}
}

func TestSureReadingsThatProveWrongReopenTheirPage(t *testing.T) {
	doc := rainfall(40, func(row int) string { return []string{"", "17?", "52?", "41"}[min(row, 3)] })
	for row := 4; row <= 40; row++ {
		CellAt(&doc.Tables[0], row, 1).ReadConfidence = 0.95 + float64(row)/1000
	}
	d := sitDown(t, "Ada", newLog(t), doc)
	tasks := d.tasks()
	if len(tasks) != 1 || len(tasks[0].Cells) != mostOnSheet || tasks[0].Cells[2].Row != 4 {
		t.Fatalf("the tasks are %+v", tasks)
	}
	e := d.answer(tasks[0], nil)
	e.Parts[2].New = "415"
	if d.do(e); d.Tally().Flagged != 14 {
		t.Errorf("after one surprise: %+v", d.Tally())
	}
	if d.do(d.typing(5, 1, "418")); d.Document.Status != table.NeedsReview || d.Tally().Flagged != 16 || len(d.cell(1, 1).Flags) == 0 {
		t.Errorf("after two: %+v", d.Tally())
	}
}

func TestAFlagOpensOnItsPlace(t *testing.T) {
	doc, box := scanned("Goods|Crates\n===\nApples|120\nPears|48"), page.Box{X0: 50, Top: 300, X1: 400, Bottom: 500}
	doc.Pages[0].Doubts, doc.Pages[0].Spots = []page.Doubt{page.UnreadPicture}, []page.Spot{{Doubt: page.UnreadPicture, Box: box}}
	reconcile.Document(&doc, reconcile.Options{})
	if tasks := Tasks(&doc, nil); len(tasks) != 1 || tasks[0].Spot != (Place{Page: 1, BBox: box}) {
		t.Errorf("the tasks are %+v", tasks)
	}
}

func TestWhatAClerkIsTold(t *testing.T) {
	for _, flag := range []table.Flag{table.LocaleUnsure, table.DateOrderUnsure, table.Unchecked} {
		if said := ForClerk(flag.Reason()); strings.Contains(said, "--") || !strings.HasSuffix(said, ".") || len(said) < 20 {
			t.Errorf("%s: %q", flag, said)
		}
	}
	label := &table.Cell{Text: "Plums", Flags: []table.Flag{table.LowConfidence, table.Flag(page.PointUnsure)}}
	if got := Reasons(label); !slices.Equal(got, []string{"The reading is not sure."}) {
		t.Errorf("of a label: %q", got)
	}
	figure := &table.Cell{Text: "1,984.18", Value: "1984.18", Suggestions: []string{"1,9,84..18", "1,934.18"}}
	if got := Suggestions(figure); !slices.Equal(got, []string{"1,934.18"}) {
		t.Errorf("for a figure: %q", got)
	}
}

// BenchmarkApply is the work behind one keystroke, on a running balance of 2,000
// rows that has 200 corrections already.
func BenchmarkApply(b *testing.B) {
	lines, balance := []string{"Entry|Details|Amount|Balance", "==="}, 0
	for row := range 2000 {
		amount := 1000 + row*7919%90000
		balance += amount
		lines = append(lines, fmt.Sprintf("E-%d|Sale|%.2f|%.2f", row, float64(amount)/100, float64(balance)/100))
	}
	doc := scanned(strings.Join(lines, "\n"))
	var entries []Entry
	for i := range 200 {
		c := CellAt(&doc.Tables[0], 1+10*i, 2)
		entries = append(entries, Entry{Seq: i + 1, Action: SetText, Place: placeOf(c), Old: c.Text, New: c.Text})
	}
	for b.Loop() {
		Apply(doc, entries, pipeline.Options{})
	}
}
