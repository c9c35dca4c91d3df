package worker_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/extract"
	"github.com/crossfoot/crossfoot/internal/testkit/queuetest"
	"github.com/crossfoot/crossfoot/worker"
)

// There is no TestMain on purpose: importing the package must be enough.
func TestAProgramOfOnesOwnWorksOnTheQueue(t *testing.T) {
	const file = "../testdata/torque.pdf"
	r := queuetest.New(t)
	config, opts := worker.Config{Redis: r.Config.Redis, Store: r.Config.Store, Logger: r.Log}, extract.Options{Pages: "1"}
	good, err := worker.Submit(t.Context(), config, file, opts)
	queuetest.Must(t, err)
	bad, err := worker.Submit(t.Context(), config, "doc.go", opts)
	queuetest.Must(t, err)

	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error, 1)
	go func() { ended <- worker.Run(ctx, config) }()
	queued, err := worker.Wait(t.Context(), config, good)
	queuetest.Must(t, err)
	if _, err := worker.Wait(t.Context(), config, bad); err == nil || !strings.Contains(err.Error(), "no PDF") {
		t.Errorf("a file of another kind gave %v", err)
	}
	stop()
	queuetest.Must(t, <-ended)

	direct, err := extract.File(t.Context(), file, opts)
	queuetest.Must(t, err)
	got, err := json.Marshal(queued)
	queuetest.Must(t, err)
	if want, _ := json.Marshal(direct); !bytes.Equal(got, want) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func Example() {
	ctx := context.Background()
	config := worker.Config{Redis: "redis://127.0.0.1:6379", Store: "file:///var/lib/crossfoot/store"}
	go func() { log.Fatal(worker.Run(ctx, config)) }()

	id, err := worker.Submit(ctx, config, "statement.pdf", extract.Options{})
	if err != nil {
		log.Fatal(err)
	}
	doc, err := worker.Wait(ctx, config, id)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(doc.Status, len(doc.Tables))
}
