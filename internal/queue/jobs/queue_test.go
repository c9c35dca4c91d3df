package jobs_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/testkit/queuetest"
	"github.com/crossfoot/crossfoot/table"
)

func add(t *testing.T, r *queuetest.Rig, name string) jobs.Job {
	t.Helper()
	return r.Add(name, queuetest.Write(t, queuetest.Script{Pages: 1}), jobs.Bulk)
}

func submit(t *testing.T, r *queuetest.Rig, s queuetest.Script, opts pipeline.Options) jobs.Job {
	t.Helper()
	job, err := r.Submit(t.Context(), jobs.Submission{Name: "a.pdf", Paths: []string{s.Path()}, Settings: jobs.Settings{Options: opts}})
	queuetest.Must(t, err)
	return job
}

func finish(t *testing.T, r *queuetest.Rig, id string, status table.Status) {
	t.Helper()
	record, err := r.Load(t.Context(), id)
	queuetest.Must(t, err)
	queuetest.Must(t, r.Begin(t.Context(), record, jobs.Plan{Counts: []int{1}, Pages: []int{1}}))
	_, err = r.Finish(t.Context(), record, table.Document{SHA256: record.Spec.SHA256(), Status: status})
	queuetest.Must(t, err)
}

func names(t *testing.T, r *queuetest.Rig, f jobs.Filter) string {
	t.Helper()
	var all []string
	for job, err := range r.All(t.Context(), f) {
		queuetest.Must(t, err)
		all = append(all, job.Names[0])
	}
	return strings.Join(all, " ")
}

func TestAnIDComesOfBytesOptionsAndEngine(t *testing.T) {
	r, s := queuetest.New(t), queuetest.Write(t, queuetest.Script{Pages: 1})
	first := r.Add("a.pdf", s, jobs.Auto)
	r.Add("c.pdf", s, jobs.Bulk)
	r.Add("b.pdf", s, jobs.Urgent)
	again := submit(t, r, s, pipeline.Options{OCR: "auto", Lang: "eng"})
	if again.ID != first.ID || !slices.Equal(again.Names, []string{"a.pdf", "c.pdf", "b.pdf"}) {
		t.Errorf("the same file gave %+v, then %+v", first, again)
	}
	for what, job := range map[string]jobs.Job{
		"bytes": add(t, r, "a.pdf"), "options": submit(t, r, s, pipeline.Options{Pages: "1"}), "engine": r.As("9").Add("a.pdf", s, jobs.Auto),
	} {
		if job.ID == first.ID {
			t.Errorf("other %s gave the same id", what)
		}
	}
}

func TestOfRacingEndingsOneCounts(t *testing.T) {
	r := queuetest.New(t)
	record, err := r.Load(t.Context(), add(t, r, "a.pdf").ID)
	queuetest.Must(t, err)
	var winners []string
	var mu sync.Mutex
	var racers sync.WaitGroup
	for i := range 8 {
		racers.Go(func() {
			if ended, _ := r.Fail(t.Context(), record, fmt.Errorf("racer %d", i)); ended {
				mu.Lock()
				defer mu.Unlock()
				winners = append(winners, fmt.Sprint("racer ", i))
			}
		})
	}
	racers.Wait()
	// A worker that is late with its start must not bring the job back to life.
	queuetest.Must(t, r.Begin(t.Context(), record, jobs.Plan{Counts: []int{1}, Pages: []int{1}}))
	if job := r.Ends(record.ID, jobs.Failed); !slices.Equal(winners, []string{job.Error}) {
		t.Errorf("%v won, and the job says %q", winners, job.Error)
	}
}

func TestWhatAStateRefuses(t *testing.T) {
	r := queuetest.New(t)
	id := add(t, r, "a.pdf").ID
	finish(t, r, id, table.Verified)
	_, cancel := r.Cancel(t.Context(), id)
	_, retry := r.Retry(t.Context(), id)
	if !errors.As(cancel, new(jobs.StateError)) || !errors.As(retry, new(jobs.StateError)) {
		t.Errorf("cancel: %v; retry: %v", cancel, retry)
	}
	for _, id := range []string{strings.Repeat("0", 32), "../inputs", ""} {
		if _, err := r.Get(t.Context(), id); !errors.Is(err, jobs.ErrNoJob) {
			t.Errorf("%q: %v", id, err)
		}
	}
	if got, err := r.Resolve(t.Context(), " "+strings.ToUpper(id[:6])); got != id {
		t.Errorf("the start of an id gave %q, %v", got, err)
	}
}

func TestListFilters(t *testing.T) {
	r := queuetest.New(t)
	finish(t, r, add(t, r, "Ämter<1>.pdf").ID, table.NeedsReview)
	middle := add(t, r, "b.pdf")
	finish(t, r, middle.ID, table.Verified)
	add(t, r, "done.pdf")
	for want, filters := range map[string][]jobs.Filter{
		"done.pdf b.pdf Ämter<1>.pdf": {{}},
		"b.pdf Ämter<1>.pdf":          {{State: jobs.Done}},
		"Ämter<1>.pdf":                {{Status: table.NeedsReview}, {Name: "äMTER<"}, {Before: middle.Created}},
		"done.pdf b.pdf":              {{Since: middle.Created}},
		"b.pdf":                       {{SHA256: middle.SHA256}},
		"done.pdf":                    {{Name: "done"}, {State: jobs.Queued}},
		"":                            {{State: jobs.Queued, Status: table.Verified}, {State: jobs.Failed}},
	} {
		for _, f := range filters {
			if got := names(t, r, f); got != want {
				t.Errorf("%+v gave %q, want %q", f, got, want)
			}
		}
	}
}

func TestPagingSkipsAndRepeatsNothingWhileJobsComeAndGo(t *testing.T) {
	r := queuetest.New(t)
	var want, got []string
	for range 140 {
		want = append(want, add(t, r, "a.pdf").ID)
	}
	slices.Reverse(want)
	if all, _ := r.List(t.Context(), jobs.Filter{}, 0); len(all.Jobs) != 140 {
		t.Errorf("one page of all has %d jobs", len(all.Jobs))
	}
	for f := (jobs.Filter{}); len(got) == 0 || f.After != ""; {
		page, err := r.List(t.Context(), f, 35)
		queuetest.Must(t, err)
		for _, job := range page.Jobs {
			got = append(got, job.ID)
		}
		add(t, r, "late.pdf")
		queuetest.Must(t, r.Delete(t.Context(), got[len(got)-1]))
		f.After = page.Next
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %d jobs, or another order", len(got))
	}
}

func TestReindexFollowsTheStore(t *testing.T) {
	r, ctx := queuetest.New(t), t.Context()
	restored, gone, damaged := add(t, r, "restored.pdf"), add(t, r, "gone.pdf"), add(t, r, "damaged.pdf")
	finish(t, r, restored.ID, table.Verified)
	queuetest.Must(t, errors.Join(
		r.Store.Delete(ctx, "jobs/"+restored.ID+"/end-1"),
		r.Store.DeleteAll(ctx, "jobs/"+gone.ID),
		r.Store.Put(ctx, "jobs/"+damaged.ID+"/spec", []byte("{")),
	))
	survey, err := r.Reindex(ctx)
	if err != nil || survey.Jobs != 1 || survey.Unfinished != 1 || len(survey.Damaged) != 1 {
		t.Errorf("got %+v, %v", survey, err)
	}
	queuetest.Must(t, r.Delete(ctx, damaged.ID))
	if all, running := names(t, r, jobs.Filter{}), names(t, r, jobs.Filter{State: jobs.Running}); all != "restored.pdf" || running != all {
		t.Errorf("listed %q, running %q", all, running)
	}
}

func TestADeletedJobStartsAfreshWhenItComesAgain(t *testing.T) {
	r, s, ctx := queuetest.New(t), queuetest.Write(t, queuetest.Script{Pages: 2}), t.Context()
	for _, number := range []int{1, 2} {
		record, err := r.Load(ctx, r.Add("a.pdf", s, jobs.Auto).ID)
		queuetest.Must(t, err)
		queuetest.Must(t, r.Begin(ctx, record, jobs.Plan{Counts: []int{2}, Pages: []int{1, 2}}))
		if complete, err := r.Progress(ctx, record, number); complete || err != nil {
			t.Errorf("page %d alone completes the job: %v, %v", number, complete, err)
		}
		queuetest.Must(t, r.Delete(ctx, record.ID))
	}
}

func TestARedisServesOneStore(t *testing.T) {
	r := queuetest.New(t)
	unused := t.TempDir()
	for _, store := range []string{unused, queuetest.New(t).Config.Store} {
		if _, err := jobs.Open(t.Context(), jobs.Config{Redis: r.Config.Redis, Store: store}); fault.KindOf(err) != fault.BadOption {
			t.Errorf("got %v", err)
		}
	}
	if made, _ := os.ReadDir(unused); len(made) > 0 {
		t.Errorf("the wrong store was written to: %v", made)
	}
}

func TestAChoreIsDueAgainAfterAFailureOrAWipe(t *testing.T) {
	r := queuetest.New(t)
	var runs atomic.Int32
	chore := func(err error) int32 {
		_ = r.Chore(t.Context(), "sweep", jobs.Once, func(context.Context) error { runs.Add(1); return err })
		return runs.Load()
	}
	got := []int32{chore(errors.New("no")), chore(nil), chore(nil)}
	queuetest.Must(t, r.Redis.FlushAll(t.Context()).Err())
	if got = append(got, chore(nil)); !slices.Equal(got, []int32{1, 2, 2, 3}) {
		t.Errorf("the runs went %v", got)
	}
}
