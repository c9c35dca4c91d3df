package station_test

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/internal/web/station"
	"github.com/crossfoot/crossfoot/table"
)

type change struct {
	review.Entry
	Seen int `json:"seen"`
}

type document struct{ address string }

func ask(method, address string, body []byte, headers ...string) (status int, answer string) {
	request := must(http.NewRequest(method, address, bytes.NewReader(body)))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	return response.StatusCode, string(must(io.ReadAll(response.Body)))
}

func get[T any](t testing.TB, address string) (value T) {
	t.Helper()
	if status, body := ask("GET", address, nil); status != 200 || json.Unmarshal([]byte(body), &value) != nil {
		t.Fatalf("%s answers %d: %s", address, status, body)
	}
	return value
}

// settled gives the first page of the inbox once no document is being read.
func settled(t testing.TB, address string) []station.Item {
	t.Helper()
	for start := time.Now(); time.Since(start) < patience; time.Sleep(20 * time.Millisecond) {
		if account := get[struct{ Account review.Account }](t, address+"station/documents").Account; account.Queued+account.Running == 0 {
			return get[struct{ Items []station.Item }](t, address+"station/documents").Items
		}
	}
	t.Fatal("the inbox is still busy")
	return nil
}

func onlyDocument(t testing.TB, address string) document {
	t.Helper()
	return document{address + "station/documents/" + settled(t, address)[0].ID}
}

func (d document) firstTable(t testing.TB) *table.Table {
	t.Helper()
	return new(get[table.Table](t, d.address+"/tables/0"))
}

func (d document) entries(t testing.TB) []review.Entry {
	t.Helper()
	return get[struct{ Entries []review.Entry }](t, d.address+"/entries").Entries
}

// byGrace makes a colleague's change to a cell of the first table.
func (d document) byGrace(t testing.TB, action review.Action, row, col int, text string) {
	t.Helper()
	cell := review.Ref{Cell: review.CellAt(d.firstTable(t), row, col)}
	e := review.Entry{Action: action, Place: cell.Place(), Old: cell.Text, New: text, By: "Grace", Despite: []review.Risk{review.Breaks, review.Ends}}
	if status, body := ask("POST", d.address+"/entries", must(json.Marshal(change{e, len(d.entries(t))}))); status != 200 {
		t.Fatalf("%d: %s", status, body)
	}
}

func TestBadRequestsAreRefusedWithTheirCause(t *testing.T) {
	address, _ := startReview(t, t.TempDir(), "--max-file-mb", "1", typedPDF(t, "wrong.pdf", wrongSum))
	doc := onlyDocument(t, address).address
	for _, c := range []struct {
		method, address, body string
		status                int
		says                  string
	}{
		{"GET", address + "station/documents/unknown", "", 404, "not here"},
		{"GET", doc + "/tables/7", "", 404, "not here"},
		{"GET", doc + "/pages/2", "", 404, "not here"},
		{"GET", doc + "/pages/1?box=900,900,950,950", "", 422, "outside the page"},
		{"GET", doc + "/pages/1?box=left", "", 422, "x0,top,x1,bottom"},
		{"GET", doc + "/download?format=doc", "", 422, "no format"},
		{"GET", doc + "/download?format=records", "", 422, "needs a schema"},
		{"GET", address + "station/audit?document=unknown", "", 404, "not here"},
		{"POST", address + "station/deal", "{", 422, "cannot be read"},
		{"POST", address + "station/documents?name=a.pdf", "", 422, "empty"},
		{"POST", address + "station/documents?name=a.pdf", strings.Repeat("x", 1<<20+1), 413, "--max-file-mb"},
		{"POST", doc + "/entries", "{", 422, "cannot be read"},
		{"POST", doc + "/entries", `{"action":"set_text","page":1}`, 422, "your name"},
		{"POST", doc + "/entries", `{"by":"Ada","action":"set_text","page":1,"bbox":[1,1,2,2]}`, 422, "No cell"},
		{"POST", doc + "/entries", `{"by":"Ada","action":"sing","page":1}`, 422, "no action"},
		{"POST", doc + "/entries", `{"by":"Ada","action":"undo","undoes":4}`, 422, "nothing left"},
		{"POST", doc + "/entries", `{"by":"Ada","action":"add_table","page":3,"bbox":[0,0,90,90]}`, 422, "no such page"},
		{"POST", doc + "/entries", `{"by":"Ada","action":"add_table","page":1,"bbox":[50,600,300,700]}`, 422, "No table was found"},
	} {
		if status, body := ask(c.method, c.address, []byte(c.body)); status != c.status || !strings.Contains(body, c.says) {
			t.Errorf("%s %s %.60s: %d %s", c.method, c.address, c.body, status, body)
		}
	}
	if status, _ := ask("POST", doc+"/entries", nil, "Origin", "http://other.test"); status != http.StatusForbidden {
		t.Errorf("another site's page gets %d", status)
	}
	if entries := (document{doc}).entries(t); len(entries) > 0 {
		t.Errorf("refused changes were kept: %+v", entries)
	}
}

func TestCommandsRefuseWhatWouldLoseWork(t *testing.T) {
	file, folder := typedPDF(t, "good.pdf", stores), t.TempDir()
	for says, args := range map[string][]string{
		"no such file":               {"review", "--corrections", folder, file + ".gone"},
		"corrections cannot be kept": {"review", "--corrections", file},
		"is no folder":               {"extract", "--corrections", folder + "/typo", file},
	} {
		if out, err := exec.CommandContext(t.Context(), crossfoot, args...).CombinedOutput(); err == nil || !strings.Contains(string(out), says) {
			t.Errorf("%v: %v: %s", args, err, out)
		}
	}
}
