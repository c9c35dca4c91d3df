package web

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/internal/testkit/queuetest"
	"github.com/crossfoot/crossfoot/internal/web/guard"
	"github.com/crossfoot/crossfoot/table"
)

func sameKeys[A, B any](t *testing.T, what string, served map[string]A, described map[string]B) {
	t.Helper()
	if a, b := slices.Sorted(maps.Keys(served)), slices.Sorted(maps.Keys(described)); !slices.Equal(a, b) {
		t.Errorf("%s:\nserved    %v\ndescribed %v", what, a, b)
	}
}

func TestOpenAPIDescribesEveryRouteAndParameter(t *testing.T) {
	s, doc := &Server{}, description(t)
	served, described := s.api(), map[string]map[string]bool{}
	maps.Copy(served, s.health())
	maps.Copy(served, s.status())
	for path, item := range doc.Paths.Map() {
		for method, operation := range item.Operations() {
			described[method+" "+path] = map[string]bool{}
			for _, parameter := range operation.Parameters {
				described[method+" "+path][parameter.Value.Name] = true
			}
		}
	}
	sameKeys(t, "routes", served, described)
	sameKeys(t, "list", listParameters, described["GET /v1/jobs"])
	sameKeys(t, "result", downloadParameters, described["GET /v1/jobs/{id}/result"])
	sameKeys(t, "batch result", batchParameters, described["GET /v1/batches/{batch}/result"])
	sameKeys(t, "delete", deleteParameters, described["DELETE /v1/jobs/{id}"])
	fields := doc.Paths.Find("/v1/jobs").Post.RequestBody.Value.Content["multipart/form-data"].Schema.Value.Properties
	delete(fields, "file")
	sameKeys(t, "submit", orderParameters, fields)
}

const schema = "records:\n  fields:\n    goods: {headers: [Goods]}\n    crates: {headers: [Crates]}\n    amount: {headers: [Amount]}\n"

func TestAnUploadComesOutInEveryFormat(t *testing.T) {
	c := serving(t, Config{})
	id := c.upload(`file:C:\scans\März.pdf=`+c.script(queuetest.Script{Pages: 3}), "pages=2", "profile:p.yaml="+schema, "set=site=north").ID
	c.Ends(id, jobs.Done)
	wantIn(t, c.ask("GET /v1/jobs/"+id, 200), `"pages":1,"pages_read":1`)
	for query, want := range map[string]string{
		"": `"file":"März.pdf"`, "format=csv": "Plums,102,967.15", "format=csv&delimiter=tab": "Plums\t102", "format=md": "| Plums",
		"format=html": "<table", "format=table": "Plums", "format=xlsx": "xl/workbook.xml", "format=records": `"north"`, "format=report": "Plums",
	} {
		wantIn(t, c.ask("GET /v1/jobs/"+id+"/result?"+query, 200), want)
	}
	header := c.do(request("GET /v1/jobs/"+id+"/result?format=html", nil), 200).Header()
	wantIn(t, header.Get("Content-Security-Policy"), "sandbox")
	wantIn(t, header.Get("Content-Disposition"), "M%C3%A4rz.html")
	wantIn(t, c.ask("GET /v1/openapi.yaml", 200), "openapi: 3")
}

func TestAJobsLife(t *testing.T) {
	c := serving(t, Config{})
	s := queuetest.Write(t, queuetest.Script{Pages: 1, Acts: map[int]queuetest.Act{1: queuetest.Hang}})
	id := c.Add("a.pdf", s, jobs.Auto).ID
	job := "/v1/jobs/" + id
	c.ask("GET "+job+"/result", 409)
	wantIn(t, c.ask("POST "+job+"/cancel", 200), `"state":"cancelled"`)
	s.Mend(t)
	wantIn(t, c.ask("POST "+job+"/retry", 200), `"round":2`)
	c.Ends(id, jobs.Done)
	c.ask("POST "+job+"/cancel", 409)
	wantIn(t, c.ask("POST "+job+"/rerun", 200), id)
	c.Add("b.pdf", s, jobs.Auto)
	wantIn(t, c.ask("GET "+job+"/result?name=b.pdf", 200), `"file":"b.pdf"`)
	c.ask("GET "+job+"/result?name=c.pdf", 400)

	junk := c.Ends(c.upload("file:junk.pdf=junk").ID, jobs.Failed)
	wantIn(t, c.ask("GET /v1/jobs/"+junk.ID+"/result", 409), "it is no script")
	first := decode[jobs.Page](t, c.ask("GET /v1/jobs?limit=1", 200))
	wantIn(t, c.ask("GET /v1/jobs?after="+first.Next, 200), id)
	c.ask("DELETE "+job, 204)
	c.ask("GET "+job, 404)
	wantIn(t, c.ask("GET /v1/jobs?state=done", 200), `{"jobs":[]}`)
}

func TestSeveralFilesAsOne(t *testing.T) {
	c := serving(t, Config{})
	job := c.upload("file:1.png="+c.script(queuetest.Script{Pages: 1}), "file:2.png="+c.script(queuetest.Script{Pages: 2}), "as_one=true", "name=book")
	if job = c.Ends(job.ID, jobs.Done); job.Pages != 3 || job.Names[0] != "book" {
		t.Errorf("got %+v", job)
	}
}

func TestBadRequestsNameTheirCauseAndLeaveNothing(t *testing.T) {
	c := serving(t, Config{UploadMB: 1})
	const file = "file:a.pdf=x"
	large := "file:a.pdf=" + strings.Repeat("x", 1<<20)
	chunked, cut := form(large), form("file:a.pdf="+strings.Repeat("x", 9000))
	chunked.ContentLength, cut.Body = -1, io.NopCloser(io.LimitReader(cut.Body, 5000))
	for _, bad := range []struct {
		r      *http.Request
		status int
		cause  string
	}{
		{request("POST /v1/jobs", strings.NewReader("%PDF")), 400, "multipart"},
		{form("pages=1"), 400, "no part named file"},
		{form("file=a.pdf"), 400, "put @"},
		{form("upload:a.pdf=x"), 400, "name that part file"},
		{form(file, file), 400, "as_one"},
		{form(file, "pgaes=1"), 400, "pgaes"},
		{form(file, "pages=x"), 400, "1,3-5"},
		{form(file, "priority=now"), 400, "urgent"},
		{form(file, "profile=../../testdata/torque.yaml"), 400, "text of a profile"},
		{form("file:a.pdf="), 422, "empty"},
		{form(large), 413, "--max-upload-mb"},
		{chunked, 413, "--max-upload-mb"},
		{cut, 400, "cut short"},
		{request("GET /v1/jobs?state=finished", nil), 400, "queued, running"},
		{request("GET /v1/jobs?limit=0", nil), 400, "1 to 1000"},
		{request("GET /v1/jobs?since=31.3.2026", nil), 400, "2026-03-31"},
		{request("GET /v1/jobs?after=x", nil), 400, "earlier page"},
		{request("GET /v1/jobs/..%2Fqueue.json", nil), 404, "no such job"},
	} {
		wantIn(t, c.do(bad.r, bad.status).Body.String(), bad.cause)
	}
	dir, _ := c.worker.Inputs.Dir()
	uploads, _ := os.ReadDir(dir)
	if stored, _ := c.Store.List(t.Context(), "inputs"); len(uploads)+len(stored) > 0 {
		t.Errorf("left behind: %v, %v", uploads, stored)
	}
}

func TestTheTokenGuardsAllButTheHealthChecks(t *testing.T) {
	c := serving(t, Config{Guard: guard.Options{Token: "sesame"}})
	for _, route := range append(slices.Collect(maps.Keys(c.server.api())), "GET /metrics", "GET /", "GET /station/documents", "GET /other") {
		c.ask(strings.Replace(route, "{id}", "1", 1), 401)
	}
	c.ask("GET /healthz", 200)
	c.ask("GET /readyz", 200)
	r := request("GET /metrics", nil)
	r.Header.Set("Authorization", "Bearer sesame")
	wantIn(t, c.do(r, 200).Body.String(), "crossfoot_queue_age_seconds")
}

func TestAWorkerServesItsStatusOnly(t *testing.T) {
	c := serving(t, Config{StatusOnly: true})
	c.ask("GET /metrics", 200)
	c.ask("GET /v1/jobs", 404)
	c.ask("GET /", 404)
}

func TestReadinessFollowsTheStoreAndDraining(t *testing.T) {
	c := serving(t, Config{})
	queuetest.Must(t, os.Rename(c.Config.Store, c.Config.Store+".away"))
	wantIn(t, c.ask("GET /readyz", 503), "no_store")
	c.do(form("file:a.pdf=x"), 503)
	c.ask("GET /healthz", 200)
	c.worker.Stop()
	wantIn(t, c.ask("GET /readyz", 503), "draining")
}

func TestACorrectionReachesEveryJobOfTheFileAndEveryWayOut(t *testing.T) {
	c := serving(t, Config{})
	file := "file:a.pdf=" + c.script(queuetest.Script{Pages: 1})
	one, two := c.Ends(c.upload(file).ID, jobs.Done).ID, c.Ends(c.upload(file, "no_stitch=true").ID, jobs.Done).ID
	cell := decode[table.Document](t, c.ask("GET /v1/jobs/"+one+"/result", 200)).Tables[0].Grid()[2][1]
	change, err := json.Marshal(review.Entry{
		Action: review.SetText, By: "Ann", Old: cell.Text, New: "84", Despite: []review.Risk{review.Breaks}, Place: review.Place{Page: 1, BBox: cell.BBox, Row: 2, Col: 1},
	})
	queuetest.Must(t, err)
	c.do(request("POST /station/documents/"+one+"/entries", bytes.NewReader(change)), 200)
	later := c.Ends(c.upload(file, "pages=1").ID, jobs.Done).ID

	queuetest.Must(t, c.Redis.FlushAll(t.Context()).Err())
	_, err = c.Reindex(t.Context())
	queuetest.Must(t, err)
	for _, id := range []string{one, two, later} {
		wantIn(t, c.ask("GET /v1/jobs/"+id+"/result?format=csv", 200), "Pears,84,")
		wantIn(t, c.ask("GET /station/documents/"+id+"/download?format=csv", 200), "Pears,84,")
		wantIn(t, c.ask("GET /v1/jobs?status=needs_review", 200), id)
		wantIn(t, c.ask("GET /station/documents", 200), id)
		queuetest.Eventually(t, "the output folder has the correction", func() bool {
			written, _ := os.ReadFile(filepath.Join(c.out, "a."+id[:12]+".json"))
			return bytes.Contains(written, []byte(`"text":"84"`))
		})
	}
}
