package main

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"syscall"
	"testing"
	"time"

	"github.com/pdfcpu/pdfcpu/pkg/api"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"

	"github.com/crossfoot/crossfoot/internal/testkit/queuetest"
)

var queuePages = flag.Int("queue-pages", 100, "the length of the scan in BenchmarkQueueScan, and the number of files in BenchmarkQueueText")

func longScan(b *testing.B, pages int) []byte {
	parts := make([]io.ReadSeeker, pages)
	for i := range parts {
		parts[i] = bytes.NewReader(scan(b, i))
	}
	var merged bytes.Buffer
	queuetest.Must(b, api.MergeRaw(b.Context(), parts, &merged, false, model.NewStatelessConfiguration()))
	return merged.Bytes()
}

// throughQueue gives the time from submitting to the last result, and the CPU time
// of submit, Redis, the workers and their children from start to end.
func throughQueue(b *testing.B, in string, workers int) (wall, cpu time.Duration) {
	s := newSite(b)
	daemons := []daemon{s.shareRedis()()}
	for range workers {
		daemons = append(daemons, s.working("worker --concurrency 1"))
	}
	start := time.Now()
	cpu = s.run("submit --wait --out out " + in).cpu
	wall = time.Since(start)
	s.want(0, "jobs list", " done ")
	for i := range daemons {
		d := daemons[len(daemons)-1-i]
		d.end(syscall.SIGTERM)
		cpu += cpuOf(d.Cmd)
	}
	return wall, cpu
}

func compare(b *testing.B, s *site, pages float64) {
	var direct, queued, one, two time.Duration
	for b.Loop() {
		direct += s.run("extract --jobs 1 --out out in").cpu
		wall, cpu := throughQueue(b, s.path("in"), 1)
		one, queued = one+wall, queued+cpu
		wall, _ = throughQueue(b, s.path("in"), 2)
		two += wall
	}
	pages *= float64(b.N)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*direct.Seconds()/pages, "extract-cpu-ms/page")
	b.ReportMetric(1000*queued.Seconds()/pages, "queue-cpu-ms/page")
	b.ReportMetric(100*(queued.Seconds()/direct.Seconds()-1), "%-more-cpu")
	b.ReportMetric(pages/one.Seconds(), "1-worker-pages/s")
	b.ReportMetric(pages/two.Seconds(), "2-workers-pages/s")
	b.ReportMetric(one.Seconds()/two.Seconds(), "speed-up")
}

// BenchmarkQueueScan reads one long scan. It needs two idle cores.
func BenchmarkQueueScan(b *testing.B) {
	s := newSite(b)
	s.write("in/scan.pdf", longScan(b, *queuePages))
	compare(b, s, float64(*queuePages))
}

// BenchmarkQueueText reads many text files of 3 pages, where the queue weighs most.
func BenchmarkQueueText(b *testing.B) {
	s := newSite(b)
	for i := range *queuePages {
		s.write(fmt.Sprintf("in/%d.pdf", i), ledger(i, 3))
	}
	compare(b, s, float64(3**queuePages))
}
