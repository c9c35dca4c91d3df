package jobs_test

import (
	"fmt"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/queue/tasks"
	"github.com/crossfoot/crossfoot/internal/testkit/queuetest"
	"github.com/crossfoot/crossfoot/internal/web"
)

func TestMain(m *testing.M) { queuetest.Main(m) }

// BenchmarkStation is what the review page asks of a queue of 100,000 jobs, a third of them to review.
func BenchmarkStation(b *testing.B) {
	rig := queuetest.New(b)
	worker := rig.Work(tasks.Config{}, pipeline.File{})
	for i := range 4 {
		rig.Ends(rig.Add(fmt.Sprint("misprint ", i), queuetest.Write(b, queuetest.Script{Pages: 1, Misprint: true}), "").ID, jobs.Done)
	}
	worker.Stop()
	jobs.FillIndex(b, rig.Queue, 100_000, time.Now().Add(-48*time.Hour))
	server := web.New(web.Config{Queue: rig.Queue, Worker: worker.Worker, Inputs: worker.Inputs, Log: rig.Log})
	defer server.Close()
	for _, c := range []struct{ name, method, path, want string }{
		{"inbox", "GET", "documents", "misprint 3"},
		{"inbox of a batch", "GET", "documents?batch=year+0&status=needs_review", "box 997.pdf"},
		{"search", "GET", "documents?name=box+7.pdf", "box 7.pdf"},
		{"batches", "GET", "batches", "year 99"},
		{"next card", "POST", "deal", "5851.05"},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				w := httptest.NewRecorder()
				server.ServeHTTP(w, httptest.NewRequest(c.method, "http://127.0.0.1/station/"+c.path, strings.NewReader(`{"client":"a"}`)))
				if !strings.Contains(w.Body.String(), c.want) {
					b.Fatalf("%d: %.300s", w.Code, w.Body)
				}
			}
		})
	}
}
