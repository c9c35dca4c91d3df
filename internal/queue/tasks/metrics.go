package tasks

import (
	"context"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// metrics count what this process did. The gauges describe the whole queue.
type metrics struct {
	registry                         *prometheus.Registry
	pages, jobs, retries, deliveries *prometheus.CounterVec
	pagesFailed, cells, flaggedCells prometheus.Counter
	pageSeconds                      *prometheus.HistogramVec
}

func newMetrics(q *jobs.Queue) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(gauges{q}, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return promauto.With(registry).NewCounterVec(prometheus.CounterOpts{Namespace: "crossfoot", Name: name, Help: help}, labels)
	}
	m := &metrics{
		registry:     registry,
		pages:        counter("pages_total", "Pages read, by source.", "source"),
		pagesFailed:  counter("pages_failed_total", "Pages that could not be read.").WithLabelValues(),
		jobs:         counter("jobs_ended_total", "Jobs that this process ended, by state.", "state"),
		retries:      counter("task_retries_total", "Tasks put back, for a mishap or an outage.", "reason"),
		deliveries:   counter("deliveries_total", "Tries to deliver an ending.", "outlet", "outcome"),
		cells:        counter("cells_total", "Cells in the results of jobs that ended.").WithLabelValues(),
		flaggedCells: counter("cells_flagged_total", "Those of them that are flagged, or whose table or page is.").WithLabelValues(),
		pageSeconds: promauto.With(registry).NewHistogramVec(prometheus.HistogramOpts{
			Namespace: "crossfoot", Name: "page_seconds", Help: "Time to read a page, with the wait for a child.",
			Buckets: prometheus.ExponentialBuckets(0.004, 4, 9),
		}, []string{"source"}),
	}
	// A series that starts at zero lets rate() see its first event.
	for series, values := range map[*prometheus.CounterVec][]string{
		m.pages: {"tags", "text", "ocr"}, m.jobs: {"done", "failed"}, m.retries: {"mishap", "outage"},
	} {
		for _, value := range values {
			series.WithLabelValues(value)
		}
	}
	return m
}

// Metrics serves the worker's and the queue's figures to Prometheus.
func (w *Worker) Metrics() http.Handler {
	return promhttp.HandlerFor(w.metrics.registry, promhttp.HandlerOpts{})
}

func (m *metrics) pageRead(p page.Page, took time.Duration) {
	if p.Error != "" {
		m.pagesFailed.Inc()
		return
	}
	m.pages.WithLabelValues(string(p.Source)).Inc()
	m.pageSeconds.WithLabelValues(string(p.Source)).Observe(took.Seconds())
}

func (m *metrics) jobDone(cells, flagged int) {
	m.jobs.WithLabelValues(string(jobs.Done)).Inc()
	m.cells.Add(float64(cells))
	m.flaggedCells.Add(float64(flagged))
}

func countCells(doc *table.Document) (cells, flagged int) {
	inDoubt := map[int]bool{}
	for _, p := range doc.Pages {
		inDoubt[p.Page] = len(p.Flags) > 0
	}
	for _, t := range doc.Tables {
		cells += len(t.Cells)
		for _, c := range t.Cells {
			if len(c.Flags)+len(t.Flags) > 0 || inDoubt[c.Page] {
				flagged++
			}
		}
	}
	return cells, flagged
}

// gauges asks Redis at each scrape.
type gauges struct{ queue *jobs.Queue }

var (
	redisUp   = prometheus.NewDesc("crossfoot_redis_up", "Whether Redis answered this scrape.", nil, nil)
	queueAge  = prometheus.NewDesc("crossfoot_queue_age_seconds", "How long a lane's oldest task has waited.", []string{"lane"}, nil)
	queueSize = prometheus.NewDesc("crossfoot_queue_tasks", "Tasks in a lane.", []string{"lane", "state"}, nil)
	jobCount  = prometheus.NewDesc("crossfoot_jobs", "Jobs in each state.", []string{"state"}, nil)
)

func (gauges) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{redisUp, queueAge, queueSize, jobCount} {
		out <- desc
	}
}

func (g gauges) Collect(out chan<- prometheus.Metric) {
	set := func(desc *prometheus.Desc, value float64, labels ...string) {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	backlogs, err := g.queue.Backlogs(ctx)
	counts, countErr := g.queue.Counts(ctx)
	if err != nil || countErr != nil {
		set(redisUp, 0)
		return
	}
	set(redisUp, 1)
	for _, b := range backlogs {
		set(queueAge, b.Age.Seconds(), string(b.Lane))
		set(queueSize, float64(b.Waiting), string(b.Lane), "waiting")
		set(queueSize, float64(b.Active), string(b.Lane), "active")
		set(queueSize, float64(b.Retrying), string(b.Lane), "retrying")
	}
	for state, count := range counts {
		set(jobCount, float64(count), string(state))
	}
}
