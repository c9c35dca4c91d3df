package jobs_test

import (
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/internal/testkit/queuetest"
	"github.com/crossfoot/crossfoot/table"
)

func correct(t *testing.T, r *queuetest.Rig, job jobs.Job, at time.Time) {
	t.Helper()
	entry := fmt.Sprintf(`{"version":1,"seq":1,"at":%q,"action":"set_text","page":1}`, at.Format(time.RFC3339))
	queuetest.Must(t, r.Store.Put(t.Context(), review.Prefix(job.SHA256)+"00000001.json", []byte(entry)))
}

func stored(t *testing.T, r *queuetest.Rig, dir string) int {
	t.Helper()
	keys, err := r.Store.List(t.Context(), dir)
	queuetest.Must(t, err)
	return len(keys)
}

func TestAFileGoesWithItsLastJobAndItsCorrectionsOnlyIfAsked(t *testing.T) {
	r, s, ctx := queuetest.New(t), queuetest.Write(t, queuetest.Script{Pages: 1}), t.Context()
	one, two := submit(t, r, s, pipeline.Options{}), submit(t, r, s, pipeline.Options{Pages: "1"})
	correct(t, r, one, time.Now())
	remove := func(id string, how jobs.Removal, want string) {
		t.Helper()
		loss, err := r.Remove(ctx, id, how)
		got := fmt.Sprintf("lost %d files and %d corrections; %d and %d are left", loss.Files, loss.Corrections, stored(t, r, "inputs"), stored(t, r, "corrections"))
		if err != nil || got != want {
			t.Errorf("%+v: %s, %v", how, got, err)
		}
	}
	remove(two.ID, jobs.Removal{DryRun: true, Corrections: true, Gone: map[string]bool{one.ID: true}}, "lost 1 files and 1 corrections; 1 and 1 are left")
	remove(one.ID, jobs.Removal{Corrections: true}, "lost 0 files and 0 corrections; 1 and 1 are left")
	remove(two.ID, jobs.Removal{}, "lost 1 files and 0 corrections; 0 and 1 are left")
	remove(submit(t, r, s, pipeline.Options{}).ID, jobs.Removal{Corrections: true}, "lost 1 files and 1 corrections; 0 and 0 are left")
}

func TestAgeCountsFromTheLastActivityAndSparesTheUndelivered(t *testing.T) {
	r, ctx := queuetest.New(t), t.Context()
	again := queuetest.Write(t, queuetest.Script{Pages: 1})
	all := map[string]jobs.Job{"again": r.Add("again", again, jobs.Bulk), "queued": add(t, r, "queued")}
	finish(t, r, all["again"].ID, table.Verified)
	for _, name := range []string{"idle", "corrected", "owed", "given up", "delivered"} {
		if name == "owed" {
			queuetest.Must(t, r.Announce(ctx, jobs.Webhook))
		}
		all[name] = add(t, r, name)
		finish(t, r, all[name].ID, table.Verified)
	}
	for name, made := range map[string]bool{"given up": false, "delivered": true} {
		record, err := r.Load(ctx, all[name].ID)
		queuetest.Must(t, errors.Join(err, r.MarkSent(ctx, record, jobs.Task{Outlet: jobs.Webhook}, made)))
	}
	since := time.Now()
	r.Add("again", again, jobs.Bulk)
	correct(t, r, all["idle"], since.Add(-time.Hour))
	correct(t, r, all["corrected"], time.Now())
	for name, job := range all {
		if _, err := r.Remove(ctx, job.ID, jobs.Removal{IdleSince: since}); (name == "idle" || name == "delivered") != (err == nil) || err != nil && !errors.Is(err, jobs.ErrActive) {
			t.Errorf("%s: %v", name, err)
		}
	}
	if left := stored(t, r, "corrections"); left != 2 {
		t.Errorf("%d corrections are left", left)
	}
}

func TestDeletingAndSubmittingOneFileAtOnce(t *testing.T) {
	r, s, ctx := queuetest.New(t), queuetest.Write(t, queuetest.Script{Pages: 1}), t.Context()
	for round := range 30 {
		old := submit(t, r, s, pipeline.Options{})
		var racing sync.WaitGroup
		racing.Go(func() {
			if err := r.Delete(ctx, old.ID); err != nil {
				t.Error(err)
			}
		})
		time.Sleep(time.Duration(round) * 100 * time.Microsecond)
		job := submit(t, r, s, pipeline.Options{Pages: []string{"", "1"}[round%2]})
		racing.Wait()
		if got, err := r.Get(ctx, job.ID); err == nil && (got.State != jobs.Queued || stored(t, r, "inputs") != 1) || err != nil && !job.Known {
			t.Fatalf("round %d: the job is %+v (%v), with %d files", round, got, err, stored(t, r, "inputs"))
		}
		_ = r.Delete(ctx, job.ID)
	}
}

func TestAWorkerOfADeletedJobCannotEndTheOneThatCameAgain(t *testing.T) {
	r, s, ctx := queuetest.New(t), queuetest.Write(t, queuetest.Script{Pages: 1}), t.Context()
	old, err := r.Load(ctx, r.Add("a.pdf", s, jobs.Auto).ID)
	queuetest.Must(t, errors.Join(err, r.Delete(ctx, old.ID)))
	r.Add("a.pdf", s, jobs.Auto)
	ended, err := r.Fail(ctx, old, errors.New("the file is gone"))
	if job, _ := r.Get(ctx, old.ID); ended || !errors.Is(err, jobs.ErrNoJob) || job.State != jobs.Queued {
		t.Errorf("the job is %+v after %v", job, err)
	}
}
