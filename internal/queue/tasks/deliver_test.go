package tasks_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/queue/tasks"
	"github.com/crossfoot/crossfoot/internal/testkit/queuetest"
)

func metric(t *testing.T, w queuetest.Worker, series string) float64 {
	t.Helper()
	scrape := httptest.NewRecorder()
	w.Metrics().ServeHTTP(scrape, httptest.NewRequest("GET", "/metrics", nil))
	_, rest, found := strings.Cut(scrape.Body.String(), "\n"+series+" ")
	text, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(text, 64)
	if !found || err != nil {
		t.Fatalf("there is no %s in\n%s", series, scrape.Body)
	}
	return value
}

func TestMetricsCountPagesFailuresAndWaiting(t *testing.T) {
	t.Parallel()
	r := queuetest.New(t)
	w := r.Work(tasks.Config{}, pipeline.File{})
	r.Ends(r.Add("a.pdf", queuetest.Write(t, queuetest.Script{Pages: 2, Acts: map[int]queuetest.Act{2: queuetest.Crash}}), jobs.Auto).ID, jobs.Done)
	w.Stop()
	r.Add("waiting.pdf", queuetest.Write(t, queuetest.Script{Pages: 1}), jobs.Bulk)
	for series, want := range map[string]float64{
		`crossfoot_pages_total{source="text"}`: 1, `crossfoot_pages_failed_total`: 1, `crossfoot_cells_total`: 15,
		`crossfoot_jobs_ended_total{state="done"}`: 1, `crossfoot_jobs{state="queued"}`: 1, `crossfoot_queue_tasks{lane="bulk",state="waiting"}`: 1,
	} {
		if got := metric(t, w, series); got != want {
			t.Errorf("%s is %v, want %v", series, got, want)
		}
	}
	if metric(t, w, `crossfoot_queue_age_seconds{lane="bulk"}`) <= 0 {
		t.Error("the waiting task has no age")
	}
}

func TestTheWebhookIsSignedAndRetriedWhoeverEndsTheJob(t *testing.T) {
	t.Parallel()
	var calls atomic.Int32
	bodies := make(chan []byte, 10)
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		mac := hmac.New(sha256.New, []byte("sesame"))
		fmt.Fprintf(mac, "%s.%s", r.Header.Get("Crossfoot-Timestamp"), body)
		if got := r.Header.Get("Crossfoot-Signature"); got != fmt.Sprintf("sha256=%x", mac.Sum(nil)) || r.URL.Path != "/hook" {
			t.Errorf("%s was called with the signature %q", r.URL, got)
		}
		bodies <- body
		switch calls.Add(1) {
		case 1:
			w.WriteHeader(http.StatusBadGateway)
		case 2:
			http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
		}
	}))
	defer receiver.Close()
	r := queuetest.New(t)
	hooked := tasks.Config{Webhook: receiver.URL + "/hook", WebhookSecret: "sesame"}
	r.Work(hooked, pipeline.File{}).Stop()
	r.Work(tasks.Config{}, pipeline.File{})
	id := r.Ends(r.Add("a.pdf", queuetest.Write(t, queuetest.Script{Pages: 1}), jobs.Auto).ID, jobs.Done).ID

	r.Work(hooked, pipeline.File{})
	queuetest.Eventually(t, "nothing is owed", func() bool {
		open, err := r.Store.List(t.Context(), "open")
		return err == nil && len(open) == 0
	})
	var news struct {
		ID, Type string
		Job      jobs.Job
	}
	first := <-bodies
	queuetest.Must(t, json.Unmarshal(first, &news))
	if calls.Load() != 3 || news.Type != "job.done" || news.Job.ID != id || string(<-bodies) != string(first) {
		t.Errorf("%d calls, the first with %s", calls.Load(), first)
	}
}

func TestAWebhookNeedsAnAddressAndASecret(t *testing.T) {
	for _, c := range []tasks.Config{{Webhook: "http://127.0.0.1/"}, {Webhook: "hooks", WebhookSecret: "x"}} {
		if _, err := tasks.New(c); fault.KindOf(err) != fault.BadOption {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestTheOutputFolderKeepsEveryResultInsideIt(t *testing.T) {
	t.Parallel()
	r, root := queuetest.New(t), t.TempDir()
	r.Work(tasks.Config{Out: filepath.Join(root, "out"), Format: export.CSV}, pipeline.File{})
	monday, tuesday := queuetest.Write(t, queuetest.Script{Pages: 1}), queuetest.Write(t, queuetest.Script{Pages: 1})
	a := r.Ends(r.Add("scan.pdf", monday, jobs.Auto).ID, jobs.Done).ID[:12]
	b := r.Add("scan.pdf", tuesday, jobs.Auto).ID[:12]
	locked := r.Add("März.pdf", queuetest.Write(t, queuetest.Script{Password: "x"}), jobs.Auto).ID[:12]
	r.Add("../../up.pdf", monday, jobs.Auto)
	want := []string{"out/März." + locked + ".error.txt", "out/scan." + a + ".csv", "out/scan." + b + ".csv", "out/up." + a + ".csv"}
	slices.Sort(want)
	queuetest.Eventually(t, fmt.Sprint("the folder holds ", want), func() bool { return slices.Equal(filesIn(root), want) })
	for name, text := range map[string]string{want[0]: "März.pdf: it is locked", want[3]: "Pears,48,1459.20"} {
		if got, _ := os.ReadFile(filepath.Join(root, name)); !strings.Contains(string(got), text) {
			t.Errorf("%s holds %q", name, got)
		}
	}
}
