package reconcile

import (
	"math/rand/v2"
	"syscall"
	"testing"
	"time"

	"github.com/crossfoot/crossfoot/table"
)

// cpuTime is steadier than the clock on a busy machine.
func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func BenchmarkDocument(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	summed := func(rows, cols int) *table.Document {
		return printed(footed(figures(rng, rows-1, cols-2, 2, 5), true), true, true)
	}
	edited := func(doc *table.Document, edit func(c *table.Cell)) *table.Document {
		for i := range doc.Tables[0].Cells {
			edit(&doc.Tables[0].Cells[i])
		}
		return doc
	}
	for _, c := range []struct {
		name string
		make func() *table.Document
	}{
		{"invoice", func() *table.Document { return draw(invoice) }},
		{"30x6", func() *table.Document { return summed(30, 6) }},
		{"10000x30", func() *table.Document { return summed(10000, 30) }},
		{"10000x30 no sums", func() *table.Document { return printed(figures(rng, 10000, 29, 2, 5), false, false) }},
		{"10000x30 digits", func() *table.Document { return printed(figures(rng, 10000, 29, 0, 1), false, false) }},
		{"10000x30 faults", func() *table.Document {
			return edited(summed(10000, 30), func(c *table.Cell) {
				if c.Row > 0 && c.Col > 0 && rng.IntN(1000) == 0 {
					c.Text += "0"
				}
			})
		}},
		{"10000x30 false totals", func() *table.Document {
			return edited(summed(10000, 30), func(c *table.Cell) {
				if c.Col == 0 && c.Row%10 == 9 {
					c.Text = "Total"
				}
			})
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			doc := c.make()
			b.ReportAllocs()
			start := cpuTime(b)
			for b.Loop() {
				Document(doc, Options{})
			}
			b.ReportMetric((cpuTime(b)-start).Seconds()*1000/float64(b.N), "cpu-ms/op")
		})
	}
}
