package jobs_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/internal/testkit/queuetest"
	"github.com/crossfoot/crossfoot/table"
)

// beforeCommand is a Redis hook that sees each command before it is sent.
type beforeCommand func(command string)

func (beforeCommand) DialHook(next redis.DialHook) redis.DialHook { return next }

func (beforeCommand) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}

func (see beforeCommand) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		see(fmt.Sprint(cmd.Args()))
		return next(ctx, cmd)
	}
}

// overtake runs slow on a connection of its own, and holds it up at its first command
// with key, for long enough that quick gets past unless a lock keeps it back.
func overtake(t *testing.T, r *queuetest.Rig, key string, slow func(*queuetest.Rig) error, quick func() error) {
	t.Helper()
	other, passed := r.As(""), make(chan error, 1)
	letPast := sync.OnceFunc(func() {
		go func() { passed <- quick() }()
		time.Sleep(300 * time.Millisecond)
	})
	held := false
	other.Redis.AddHook(beforeCommand(func(command string) {
		if strings.Contains(command, key) {
			held = true
			letPast()
		}
	}))
	if err := slow(other); err != nil || !held {
		t.Fatalf("held up: %v; %v", held, err)
	}
	queuetest.Must(t, <-passed)
}

func retally(t *testing.T, r *queuetest.Rig, id string, tally review.Tally) error {
	record, err := r.Load(t.Context(), id)
	if err != nil {
		return err
	}
	return r.Corrected(t.Context(), record, tally)
}

func TestNoOlderTallyLandsOnANewerOne(t *testing.T) {
	for name, c := range map[string]struct {
		key  string
		slow func(r *queuetest.Rig, id string) error
	}{
		"in the index": {"crossfoot:catalogue", func(r *queuetest.Rig, id string) error {
			_, err := r.Advance(t.Context(), id)
			return err
		}},
		"in the store": {"crossfoot:lock:ID", func(r *queuetest.Rig, _ string) error { return r.Recount(t.Context()) }},
	} {
		t.Run(name, func(t *testing.T) {
			r := queuetest.New(t)
			job := add(t, r, "a.pdf")
			finish(t, r, job.ID, table.NeedsReview)
			queuetest.Must(t, retally(t, r, job.ID, review.Tally{Status: table.NeedsReview, Flagged: 1}))
			queuetest.Must(t, r.Store.Put(t.Context(), "recounts/"+job.SHA256+"/00000001.json", nil))
			want := review.Tally{Status: table.Reviewed}
			overtake(t, r, strings.Replace(c.key, "ID", job.ID, 1),
				func(other *queuetest.Rig) error { return c.slow(other, job.ID) },
				func() error { return retally(t, r, job.ID, want) })
			if got := r.Ends(job.ID, jobs.Done).Summary.Tally; got != want {
				t.Errorf("the tally is %+v", got)
			}
		})
	}
}

func TestALaterTallyKeepsNothingOfTheFirst(t *testing.T) {
	r := queuetest.New(t)
	record, err := r.Load(t.Context(), add(t, r, "a.pdf").ID)
	queuetest.Must(t, err)
	queuetest.Must(t, r.Store.Put(t.Context(), "jobs/"+record.ID+"/end-1", []byte(`{"state":"done","summary":{"stuck":1,"problems":["kg is too large"]}}`)))
	queuetest.Must(t, retally(t, r, record.ID, review.Tally{Status: table.Reviewed}))
	if got := r.Ends(record.ID, jobs.Done).Summary; got.Stuck > 0 || len(got.Problems) > 0 {
		t.Errorf("the summary is %+v", got)
	}
}
