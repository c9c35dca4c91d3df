package jobs

import (
	"cmp"
	"fmt"
	"log/slog"
	"strconv"
	"testing"
	"time"

	"github.com/crossfoot/crossfoot/internal/queue/redisd"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/table"
)

// FillIndex lists jobs that have nothing in the store, one a second from start and 1,000 a batch.
func FillIndex(b *testing.B, q *Queue, jobs int, start time.Time) {
	ctx := b.Context()
	indexScript.Load(ctx, q.Redis)
	pipe := q.Redis.Pipeline()
	for i := range jobs {
		id, at := digest(strconv.Itoa(i)), start.Add(time.Duration(i)*time.Second)
		job := Job{ID: id, State: Failed, Names: []string{fmt.Sprintf("archive/box %d.pdf", i)}, SHA256: id + id, Created: at, Started: at, Ended: at}
		if i%500 != 0 {
			job.State, job.Summary = Done, &Summary{Tally: review.Tally{Status: table.Verified}}
		}
		if i%3 == 1 && job.State == Done {
			job.Summary.Tally = review.Tally{Status: table.NeedsReview, Flagged: 1}
		}
		batch := Member{Batch: fmt.Sprint("year ", i/1000), At: at}
		if q.write(ctx, pipe, job, []Member{batch}, 1); i%1000 == 999 {
			_, err := pipe.Exec(ctx)
			if err := cmp.Or(err, q.listBatch(ctx, batch)); err != nil {
				b.Fatal(err)
			}
		}
	}
}

// BenchmarkList lists pages of 100 from an index of 100,000 jobs.
func BenchmarkList(b *testing.B) {
	const jobs = 100_000
	ctx, start := b.Context(), now()
	server, err := redisd.Start(ctx, b.TempDir(), slog.Default())
	if err != nil {
		b.Fatal(err)
	}
	defer server.Close()
	q, err := Open(ctx, Config{Redis: server.URL(), Store: b.TempDir()})
	if err != nil {
		b.Fatal(err)
	}
	defer q.Close()
	FillIndex(b, q, jobs, start)
	held, err := strconv.ParseFloat(q.Redis.InfoMap(ctx, "memory").Item("Memory", "used_memory"), 64)
	if err != nil {
		b.Fatal(err)
	}
	for _, c := range []struct {
		name string
		Filter
		want int
	}{
		{"newest", Filter{}, 100},
		{"oldest", Filter{After: place(start.Add(100*time.Second), digest("100"))}, 100},
		{"rare state", Filter{State: Failed}, 100},
		{"one name", Filter{Name: "box 7.pdf"}, 1},
		{"oldest batch", Filter{Batch: "year 0", Status: table.Verified}, 100},
		{"common name in the oldest batch", Filter{Batch: "year 0", Name: "box"}, 100},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if page, err := q.List(ctx, c.Filter, 100); err != nil || len(page.Jobs) != c.want {
					b.Fatalf("got %d jobs, %v", len(page.Jobs), err)
				}
			}
			b.ReportMetric(held/jobs, "redis-bytes/job")
		})
	}
}
