package station_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/crossfoot/crossfoot/internal/review"
)

// BenchmarkAnswer times an answer and the deal of the next card, in a running balance of
// 500 pages with a wrong amount on each. Give it a -benchtime of 400x at most.
func BenchmarkAnswer(b *testing.B) {
	pages := ledger(20_000)
	for i, page := range pages {
		lines := strings.Split(page, "\n")
		at := strings.Index(lines[20], ".") + 1
		lines[20] = lines[20][:at] + string('0'+(lines[20][at]-'0'+3+byte(i%4))%10) + lines[20][at+1:]
		pages[i] = strings.Join(lines, "\n")
	}
	address, _ := startServe(b, b.TempDir(), "")
	submit(b, address, "long", typedPDF(b, "ledger.pdf", pages...))
	doc := onlyDocument(b, address)
	deal := func() change {
		var hand struct {
			Cards []struct {
				Seen  int
				Cells []struct {
					review.Place
					Text, Cure string
				}
			}
		}
		_, body := ask("POST", address+"station/deal", []byte(`{"client":"a"}`))
		if err := json.Unmarshal([]byte(body), &hand); err != nil || len(hand.Cards) == 0 || len(hand.Cards[0].Cells) == 0 {
			b.Fatalf("%v: %.300s", err, body)
		}
		cell := hand.Cards[0].Cells[0]
		e := review.Entry{Action: review.SetText, By: "Ada", Client: "a", Place: cell.Place, Old: cell.Text, New: cell.Text}
		if cell.Cure != "" {
			e.New = cell.Cure
		}
		return change{e, hand.Cards[0].Seen}
	}
	next := deal()
	var slowest, saving time.Duration
	for b.Loop() {
		start := time.Now()
		if status, body := ask("POST", doc.address+"/entries", must(json.Marshal(next))); status != 200 {
			b.Fatalf("%d: %s", status, body)
		}
		saving += time.Since(start)
		next = deal()
		slowest = max(slowest, time.Since(start))
		b.StopTimer()
		time.Sleep(400 * time.Millisecond) // No card takes an answer sooner.
		b.StartTimer()
	}
	b.ReportMetric(float64(saving.Milliseconds())/float64(b.N), "ms-saving/op")
	b.ReportMetric(float64(slowest.Milliseconds()), "ms-slowest")
}
