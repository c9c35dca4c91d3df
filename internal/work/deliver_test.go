package work_test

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

	"github.com/crossfoot/crossfoot/internal/export"
	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/queue"
	"github.com/crossfoot/crossfoot/internal/rig"
	"github.com/crossfoot/crossfoot/internal/work"
)

func metric(t *testing.T, w rig.Worker, series string) float64 {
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
	r := rig.New(t)
	w := r.Work(work.Config{}, pipeline.File{})
	r.Ends(r.Add("a.pdf", rig.Write(t, rig.Script{Pages: 2, Acts: map[int]rig.Act{2: rig.Crash}}), queue.Auto).ID, queue.Done)
	w.Stop()
	r.Add("waiting.pdf", rig.Write(t, rig.Script{Pages: 1}), queue.Bulk)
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
	r := rig.New(t)
	hooked := work.Config{Webhook: receiver.URL + "/hook", WebhookSecret: "sesame"}
	r.Work(hooked, pipeline.File{}).Stop()
	r.Work(work.Config{}, pipeline.File{})
	id := r.Ends(r.Add("a.pdf", rig.Write(t, rig.Script{Pages: 1}), queue.Auto).ID, queue.Done).ID

	r.Work(hooked, pipeline.File{})
	rig.Eventually(t, "nothing is owed", func() bool {
		open, err := r.Store.List(t.Context(), "open")
		return err == nil && len(open) == 0
	})
	var news struct {
		ID, Type string
		Job      queue.Job
	}
	first := <-bodies
	rig.Must(t, json.Unmarshal(first, &news))
	if calls.Load() != 3 || news.Type != "job.done" || news.Job.ID != id || string(<-bodies) != string(first) {
		t.Errorf("%d calls, the first with %s", calls.Load(), first)
	}
}

func TestAWebhookNeedsAnAddressAndASecret(t *testing.T) {
	for _, c := range []work.Config{{Webhook: "http://127.0.0.1/"}, {Webhook: "hooks", WebhookSecret: "x"}} {
		if _, err := work.New(c); fault.KindOf(err) != fault.BadOption {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestTheOutputFolderKeepsEveryResultInsideIt(t *testing.T) {
	t.Parallel()
	r, root := rig.New(t), t.TempDir()
	r.Work(work.Config{Out: filepath.Join(root, "out"), Format: export.CSV}, pipeline.File{})
	monday, tuesday := rig.Write(t, rig.Script{Pages: 1}), rig.Write(t, rig.Script{Pages: 1})
	a := r.Ends(r.Add("scan.pdf", monday, queue.Auto).ID, queue.Done).ID[:12]
	b := r.Add("scan.pdf", tuesday, queue.Auto).ID[:12]
	locked := r.Add("März.pdf", rig.Write(t, rig.Script{Password: "x"}), queue.Auto).ID[:12]
	r.Add("../../up.pdf", monday, queue.Auto)
	want := []string{"out/März." + locked + ".error.txt", "out/scan." + a + ".csv", "out/scan." + b + ".csv", "out/up." + a + ".csv"}
	slices.Sort(want)
	rig.Eventually(t, fmt.Sprint("the folder holds ", want), func() bool { return slices.Equal(filesIn(root), want) })
	for name, text := range map[string]string{want[0]: "März.pdf: it is locked", want[3]: "Pears,48,1459.20"} {
		if got, _ := os.ReadFile(filepath.Join(root, name)); !strings.Contains(string(got), text) {
			t.Errorf("%s holds %q", name, got)
		}
	}
}
