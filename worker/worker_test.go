package worker_test

import (
	"context"
	"log"
	"os"
	"os/signal"
	"reflect"
	"testing"

	"github.com/crossfoot/crossfoot/extract"
	"github.com/crossfoot/crossfoot/internal/queue"
	"github.com/crossfoot/crossfoot/internal/rig"
	"github.com/crossfoot/crossfoot/worker"
)

// There is no TestMain on purpose: importing the package must be enough.
func TestAProgramOfOnesOwnWorksOnTheQueue(t *testing.T) {
	const file = "../testdata/torque.pdf"
	r := rig.New(t)
	config, opts := worker.Config{Redis: r.Config.Redis, Store: r.Config.Store, Logger: r.Log}, extract.Options{Pages: "1"}
	id, err := worker.Submit(t.Context(), config, file, opts)
	rig.Must(t, err)

	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error, 1)
	go func() { ended <- worker.Run(ctx, config) }()
	r.Ends(id, queue.Done)
	stop()
	rig.Must(t, <-ended)

	record, err := r.Load(t.Context(), id)
	rig.Must(t, err)
	got, err := r.Reading(t.Context(), record)
	rig.Must(t, err)
	want, err := extract.File(t.Context(), file, opts)
	rig.Must(t, err)
	if got.File != want.File || len(got.Tables) != 1 || !reflect.DeepEqual(got.Tables[0].Columns, want.Tables[0].Columns) {
		t.Errorf("got %+v", got)
	}
}

func ExampleRun() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	config := worker.Config{Redis: "redis://127.0.0.1:6379", Store: "file:///var/lib/crossfoot/store"}
	if _, err := worker.Submit(ctx, config, "statement.pdf", extract.Options{}); err != nil {
		log.Fatal(err)
	}
	if err := worker.Run(ctx, config); err != nil {
		log.Fatal(err)
	}
}
