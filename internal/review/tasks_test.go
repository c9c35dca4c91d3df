package review

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/pipeline"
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
	tasks := Tasks(&doc)
	first, last := tasks[0], tasks[len(tasks)-1]
	if first.Row != 3 || first.Col != 2 || last.Row != 1 || last.Col != 0 {
		t.Errorf("the tasks are %+v", tasks)
	}
	if name := RowName(&doc.Tables[0], CellAt(&doc.Tables[0], 3, 2)); name != "Ridge" {
		t.Errorf("the row is named %q", name)
	}
}

func TestEveryUnflaggedFigureIsAsLikelyToBeDrawn(t *testing.T) {
	doc := scanned("Site|Rain|Snow\n===\nMill|41.5|2.5?\nFord|88.1|31.9\nDale|57.3|7.2")
	times, chance := map[string]int{}, rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		for _, task := range Draw(&doc, 2, chance) {
			times[CellAt(&doc.Tables[0], task.Row, task.Col).Text]++
		}
	}
	for text, n := range times {
		if len(times) != 5 || text == "2.5" || n < 720 || n > 880 {
			t.Fatalf("drawn: %v", times)
		}
	}
}

func TestTheSampleCountsAuditedFiguresOnly(t *testing.T) {
	d := sitDown(t, "Ada", newLog(t), scanned("Site|Rain|Snow\n===\nMill|41.5|2.5\nFord|88.1|31.9"))
	audit := func(e Entry, scope Scope) {
		e.Audit = scope
		d.do(e)
	}
	audit(d.typing(1, 1, "41.5"), AllDocuments)
	audit(d.typing(1, 2, "2.6"), AllDocuments)
	audit(d.at(MarkIllegible, 2, 1), OneDocument)
	d.do(d.typing(2, 2, "31.0"))
	if all, one := d.Sample(AllDocuments), d.Sample(OneDocument); all != (Sample{2, 1}) || one != (Sample{3, 2}) {
		t.Errorf("all documents: %+v; this one: %+v", all, one)
	}
	d.do(d.typing(1, 2, "2.5"))
	if all := d.Sample(AllDocuments); all != (Sample{2, 0}) {
		t.Errorf("after a second look: %+v", all)
	}
}

func TestEstimate(t *testing.T) {
	for sample, want := range map[Sample][2]float64{{100, 0}: {0, 0.0370}, {100, 10}: {0.0552, 0.1744}, {10, 10}: {0.7225, 1}, {}: {0, 1}} {
		if got := sample.Estimate(); math.Abs(got.Low-want[0]) > 1e-4 || math.Abs(got.High-want[1]) > 1e-4 {
			t.Errorf("%+v", got)
		}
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
