package web

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/queue/tasks"
	"github.com/crossfoot/crossfoot/internal/testkit/queuetest"
)

func TestABatchComesOutAsAZipOrCombined(t *testing.T) {
	c := serving(t, Config{})
	const batch, route = "batch=Box 7/März", "/v1/batches/Box%207%2FM%C3%A4rz"
	for _, name := range []string{"2025/p10.pdf", "2025/p2.pdf", "2025/P2.png", "../../up.pdf"} {
		c.Ends(c.upload("file:a="+c.script(queuetest.Script{Pages: 1}), "name="+name, batch).ID, jobs.Done)
	}
	c.Ends(c.upload("file:junk.pdf=junk", batch).ID, jobs.Failed)
	c.do(form("file:empty.pdf=", batch), 422)
	c.upload("file:other.pdf=" + c.script(queuetest.Script{Pages: 1}))
	queuetest.Eventually(t, "all is delivered", func() bool { return strings.Contains(c.ask("GET /v1/batches", 200), `"delivered":4`) })
	account := decode[batchDetail](t, c.ask("GET "+route, 200))
	if account.Found != 6 || account.Failed != 1 || account.Verified != 4 || account.Skips[0].Name != "empty.pdf" {
		t.Errorf("got %+v", account)
	}
	if page := decode[jobs.Page](t, c.ask("GET /v1/jobs?batch=Box+7%2FM%C3%A4rz&name=p2", 200)); len(page.Jobs) != 2 {
		t.Errorf("got %+v", page)
	}

	packed := c.ask("GET "+route+"/result?format=csv&delimiter=tab", 200)
	archive, err := zip.NewReader(strings.NewReader(packed), int64(len(packed)))
	queuetest.Must(t, err)
	var paths []string
	for _, file := range archive.File {
		paths = append(paths, regexp.MustCompile(`[0-9a-f]{12}`).ReplaceAllString(file.Name, "ID"))
	}
	if got := strings.Join(paths, " "); got != "document/document/up.csv 2025/P2.csv 2025/p2.ID.csv 2025/p10.csv batch.account.csv" {
		t.Errorf("the zip has %s", got)
	}
	for name, wants := range map[string][]string{"2025/p10.csv": {"Plums\t101"}, "batch.account.csv": {"\tfailed\t\tthe job failed: it is no script", "empty.pdf\t\tskipped", "\tverified\t2025/p10.csv"}} {
		text, _ := fs.ReadFile(archive, name)
		for _, want := range wants {
			wantIn(t, string(text), want)
		}
	}
	long := c.ask("GET "+route+"/result?format=long&combine=true", 200)
	if wantIn(t, long, "file:failed"); strings.Count(long, "\n") != 1+4*8+1 {
		t.Errorf("got\n%s", long)
	}
	wantIn(t, c.ask("GET "+route+"/result?format=md&combine=true", 200), "junk.pdf could not be read")
	c.ask("GET "+route+"/result?format=report&combine=true", 400)
	c.ask("GET /v1/batches/none/result", 404)
	c.do(form("file:a.pdf=x", "batch=a\nb"), 400)
}

func TestReadinessNamesWhatIsFull(t *testing.T) {
	bucket := queuetest.NewBucket(t)
	r := queuetest.On(t, bucket.Address)
	worker := r.Work(tasks.Config{}, pipeline.File{})
	var log strings.Builder
	server := New(Config{Queue: r.Queue, Worker: worker.Worker, Inputs: worker.Inputs, Log: slog.New(slog.NewTextHandler(&log, nil)), StatusOnly: true})
	ready := func() string {
		w := httptest.NewRecorder()
		server.ServeHTTP(w, request("GET /readyz", nil))
		return fmt.Sprint(w.Code, w.Body)
	}
	bucket.Troubled(func(string, string) queuetest.Trouble { return queuetest.Full })
	wantIn(t, ready(), `503 {"status":"store_full"}`)
	bucket.Troubled(nil)
	dir, _ := worker.Inputs.Dir()
	queuetest.Must(t, os.WriteFile(filepath.Join(dir, "probes"), nil, 0o600))
	wantIn(t, ready(), `503 {"status":"tmpdir_full"}`)
	queuetest.Must(t, os.Remove(filepath.Join(dir, "probes")))
	wantIn(t, ready(), "200")
	wantIn(t, log.String(), "the store takes no more")
	wantIn(t, log.String(), "TMPDIR takes no more")
}
