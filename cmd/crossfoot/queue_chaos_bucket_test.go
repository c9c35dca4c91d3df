package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/internal/testkit/queuetest"
	"github.com/crossfoot/crossfoot/table"
)

const chaosKeep = 15 * time.Second

// office is a serve with --keep and --out on a bucket that keeps failing, and a clerk.
type office struct {
	*site
	bucket *queuetest.Bucket
	serve  daemon
	pick   func(method, key string) queuetest.Trouble
	// inserted counts the rows that the clerk has put into each document.
	inserted map[int]int
}

func TestChaosWithCorrectionsOnABucket(t *testing.T) {
	if !*chaos {
		t.Skip("run it with make chaos")
	}
	o := &office{site: newSite(t), bucket: queuetest.NewBucket(t), inserted: map[int]int{}}
	o.shareRedis()()
	o.env = append(o.env, "CROSSFOOT_STORE="+o.bucket.Impatient)
	documents := max(*chaosDocuments/10, 2)
	for i := range documents {
		o.write(fmt.Sprintf("in/%d.pdf", i), ledger(i, 1+i%4))
	}
	o.restart()
	queuetest.Must(t, os.Remove(o.path("done")))
	o.write("done", nil)
	troubles := o.trouble()

	ids := strings.Fields(o.want(0, "submit --batch box in", "").stdout)
	for i, id := range ids {
		o.insertRow(i, id, false)
		o.insertRow(i, id, false)
	}
	time.Sleep(2 * chaosKeep)
	if kept := o.bucket.Keys("results/"); len(kept) != documents {
		t.Fatalf("while nothing can be delivered, %d of %d results are kept", len(kept), documents)
	}
	queuetest.Must(t, errors.Join(os.Remove(o.path("done")), os.Mkdir(o.path("done"), 0o700)))
	for i := 0; i < documents; i += 8 {
		o.want(0, fmt.Sprintf("submit --batch box in/%d.pdf", i), ids[i])
		o.await("it is delivered", func() bool { return strings.Contains(get(t, o.serve.url()+"/v1/jobs/"+ids[i]), `"delivered":true`) })
		o.insertRow(i, ids[i], true)
	}
	for _, when := range []string{"at first", "after it came again"} {
		o.await("every job has gone by age", func() bool { return len(o.bucket.Keys("jobs/")) == 0 })
		o.wantEveryRowOnce(ids, when)
		if when == "at first" {
			o.want(0, "submit --batch box in", ids[0])
		}
	}
	o.bucket.Troubled(nil)
	o.want(0, "doctor", fmt.Sprintf("0 jobs and %d logs", documents))
	t.Logf("%d corrections in %d documents; the bucket lost %d answers, gave 409 to %d writes and stalled %d reads", len(o.bucket.Keys("corrections/")),
		documents, troubles[queuetest.LostAnswer], troubles[queuetest.Conflict], troubles[queuetest.Stall])
}

// restart keeps the bucket sound meanwhile, since a serve that cannot start says so and ends.
func (o *office) restart() {
	o.bucket.Troubled(nil)
	o.serve = o.working(fmt.Sprintf("serve --listen 127.0.0.1:0 --concurrency 1 --out done --format csv --keep %v", chaosKeep))
}

// trouble loses the first answer to every correction, and troubles the rest at random.
func (o *office) trouble() (counts *[queuetest.Hidden]int) {
	counts = new([queuetest.Hidden]int)
	seen := map[string]bool{}
	o.pick = func(method, key string) (trouble queuetest.Trouble) {
		switch chance := rand.N(300); {
		case method == http.MethodPut && strings.HasPrefix(key, "corrections/") && !seen[key]:
			seen[key], trouble = true, queuetest.LostAnswer
		case method == http.MethodPut && chance < 15:
			trouble = queuetest.LostAnswer
		case method == http.MethodPut && chance < 30 && strings.Contains(key, "/end-"):
			trouble = queuetest.Conflict
		case method == http.MethodGet && chance < 10 && strings.HasPrefix(key, "inputs/"), method == http.MethodGet && chance < 3 && key != "queue.json" && key != "":
			trouble = queuetest.Stall
		}
		counts[trouble]++
		return trouble
	}
	o.bucket.Troubled(o.pick)
	return counts
}

func (o *office) await(what string, holds func() bool) {
	o.t.Helper()
	// A killed worker's tasks come back after up to two minutes.
	for deadline := time.Now().Add(6 * time.Minute); !holds(); time.Sleep(250 * time.Millisecond) {
		if time.Now().After(deadline) {
			o.t.Fatalf("gave up waiting until %s; open are %v; the log is\n%s", what, o.bucket.Keys("open/"), o.serve.log())
		}
	}
}

// insertRow asks for one more row under the first, and asks again only if the store has
// none. With kill, serve dies the moment that the store has the correction.
func (o *office) insertRow(document int, id string, kill bool) {
	var doc table.Document
	o.await("it has a result", func() bool {
		return json.Unmarshal([]byte(get(o.t, o.serve.url()+"/v1/jobs/"+id+"/result")), &doc) == nil && len(doc.Tables) > 0
	})
	cell := doc.Tables[0].Grid()[1][0]
	change, err := json.Marshal(review.Entry{Action: review.InsertRowBelow, By: "Ann", Client: "desk", Old: cell.Text, Place: review.Place{Page: 1, BBox: cell.BBox, Row: 1}})
	queuetest.Must(o.t, err)
	if victim := o.serve.Process; kill {
		o.bucket.OnStored(func(key string) {
			if strings.HasPrefix(key, "corrections/") {
				_ = victim.Kill()
			}
		})
	}
	before := len(o.bucket.Keys("corrections/"))
	o.await("the correction is stored", func() bool {
		if answer, err := http.Post(o.serve.url()+"/station/documents/"+id+"/entries", "application/json", bytes.NewReader(change)); err == nil {
			defer answer.Body.Close()
			if body, _ := io.ReadAll(answer.Body); answer.StatusCode/100 == 4 {
				o.t.Fatalf("the correction is refused: %s", body)
			}
		}
		return len(o.bucket.Keys("corrections/")) > before
	})
	if o.inserted[document]++; kill {
		o.bucket.OnStored(nil)
		o.serve.end(syscall.SIGKILL)
		o.restart()
		o.bucket.Troubled(o.pick)
	}
}

func (o *office) wantEveryRowOnce(ids []string, when string) {
	for i, id := range ids {
		written, err := os.ReadFile(o.path(fmt.Sprintf("done/%d.%s.csv", i, id[:12])))
		if empty := len(regexp.MustCompile(`(?m)^,+$`).FindAll(written, -1)); empty != o.inserted[i] {
			o.t.Errorf("%s: document %d has %d inserted rows, want %d (%v)", when, i, empty, o.inserted[i], err)
		}
	}
}
