package review

import (
	"math"
	"strconv"
	"testing"
)

const gauges = "Site|Rain|Snow\n===\nMill|41.5|2.5?\nFord|88.1|31.9\nDale|57.3|7.2"

func TestEveryFigureIsAsLikelyToComeFirst(t *testing.T) {
	result, times := Result{Document: scanned(gauges)}, map[string]int{}
	for i := range 3000 {
		result.Document.SHA256 = strconv.Itoa(i)
		times[result.AuditOrder()[0].Text]++
	}
	for _, n := range times {
		if len(times) != 6 || n < 420 || n > 580 {
			t.Fatalf("drawn: %v", times)
		}
	}
}

func TestFilesAreDrawnFromByTheirFigures(t *testing.T) {
	// The last third of the files hold half of the figures.
	stocks := make([]Stock, 3000)
	for i := range stocks {
		stocks[i] = Stock{SHA256: strconv.Itoa(i), Tally: Tally{Figures: 10 + 10*(i/2000)}}
	}
	drawn, late := map[Draw]bool{}, 0
	for draw := range Unanswered(stocks) {
		if drawn[draw] = true; len(drawn) <= 1000 && draw.Stock >= 2000 {
			late++
		}
	}
	if len(drawn) != 40_000 || late < 450 || late > 550 {
		t.Errorf("%d figures in all, and %d of the first 1,000 from the last files", len(drawn), late)
	}
}

func TestTheSampleIsTheAnsweredStartOfTheOrder(t *testing.T) {
	d := sitDown(t, "Ada", newLog(t), scanned(gauges))
	order := d.AuditOrder()
	answer := func(rank int, text, audit string) Sample {
		e := d.typing(order[rank].Row, order[rank].Col, text)
		e.Audit = audit
		d.do(e)
		return FairSample([]Stock{{d.Document.SHA256, d.Tally()}})
	}
	for _, c := range []struct {
		what      string
		got, want Sample
	}{
		{"a right figure", answer(0, order[0].Text, "all"), Sample{1, 0}},
		{"one beyond a gap", answer(2, "1.0", "document"), Sample{1, 0}},
		{"a correction outside the audit", answer(3, "2.0", ""), Sample{1, 0}},
		{"the gap, which is no figure at all", answer(1, "", "all"), Sample{3, 2}},
		{"a second look", answer(2, order[2].Text, ""), Sample{3, 1}},
	} {
		if c.got != c.want {
			t.Errorf("after %s the sample is %+v", c.what, c.got)
		}
	}
}

func TestEstimate(t *testing.T) {
	for sample, want := range map[Sample][2]float64{{100, 0}: {0, 0.0370}, {100, 10}: {0.0552, 0.1744}, {10, 10}: {0.7225, 1}, {}: {0, 1}} {
		if got := sample.Estimate(); math.Abs(got.Low-want[0]) > 1e-4 || math.Abs(got.High-want[1]) > 1e-4 {
			t.Errorf("%+v", got)
		}
	}
}
