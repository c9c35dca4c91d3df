package queue_test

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
	"time"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/queue"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/internal/rig"
	"github.com/crossfoot/crossfoot/table"
)

func add(t *testing.T, r *rig.Rig, name string) queue.Job {
	t.Helper()
	return r.Add(name, rig.Write(t, rig.Script{Pages: 1}), queue.Bulk)
}

func submit(t *testing.T, r *rig.Rig, s rig.Script, opts pipeline.Options) queue.Job {
	t.Helper()
	job, err := r.Submit(t.Context(), queue.Submission{Name: "a.pdf", Paths: []string{s.Path()}, Settings: queue.Settings{Options: opts}})
	rig.Must(t, err)
	return job
}

func finish(t *testing.T, r *rig.Rig, id string, status table.Status) {
	t.Helper()
	record, err := r.Load(t.Context(), id)
	rig.Must(t, err)
	rig.Must(t, r.Begin(t.Context(), record, []int{1}, []int{1}))
	_, err = r.Finish(t.Context(), record, table.Document{SHA256: record.Spec.SHA256(), Status: status})
	rig.Must(t, err)
}

func names(t *testing.T, r *rig.Rig, f queue.Filter) string {
	t.Helper()
	var all []string
	for job, err := range r.All(t.Context(), f) {
		rig.Must(t, err)
		all = append(all, job.Names[0])
	}
	return strings.Join(all, " ")
}

func TestAnIDComesOfBytesOptionsAndEngine(t *testing.T) {
	r, s := rig.New(t), rig.Write(t, rig.Script{Pages: 1})
	first := r.Add("a.pdf", s, queue.Auto)
	r.Add("c.pdf", s, queue.Bulk)
	r.Add("b.pdf", s, queue.Urgent)
	again := submit(t, r, s, pipeline.Options{OCR: "auto", Lang: "eng"})
	if again.ID != first.ID || !slices.Equal(again.Names, []string{"a.pdf", "c.pdf", "b.pdf"}) {
		t.Errorf("the same file gave %+v, then %+v", first, again)
	}
	for what, job := range map[string]queue.Job{
		"bytes": add(t, r, "a.pdf"), "options": submit(t, r, s, pipeline.Options{Pages: "1"}), "engine": r.As("9").Add("a.pdf", s, queue.Auto),
	} {
		if job.ID == first.ID {
			t.Errorf("other %s gave the same id", what)
		}
	}
}

func TestOfRacingEndingsOneCounts(t *testing.T) {
	r := rig.New(t)
	record, err := r.Load(t.Context(), add(t, r, "a.pdf").ID)
	rig.Must(t, err)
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
	rig.Must(t, r.Begin(t.Context(), record, []int{1}, []int{1}))
	if job := r.Ends(record.ID, queue.Failed); !slices.Equal(winners, []string{job.Error}) {
		t.Errorf("%v won, and the job says %q", winners, job.Error)
	}
}

func TestWhatAStateRefuses(t *testing.T) {
	r := rig.New(t)
	id := add(t, r, "a.pdf").ID
	finish(t, r, id, table.Verified)
	_, cancel := r.Cancel(t.Context(), id)
	_, retry := r.Retry(t.Context(), id)
	if !errors.As(cancel, new(queue.StateError)) || !errors.As(retry, new(queue.StateError)) {
		t.Errorf("cancel: %v; retry: %v", cancel, retry)
	}
	for _, id := range []string{strings.Repeat("0", 32), "../inputs", ""} {
		if _, err := r.Get(t.Context(), id); !errors.Is(err, queue.ErrNoJob) {
			t.Errorf("%q: %v", id, err)
		}
	}
	if got, err := r.Resolve(t.Context(), " "+strings.ToUpper(id[:6])); got != id {
		t.Errorf("the start of an id gave %q, %v", got, err)
	}
}

func TestListFilters(t *testing.T) {
	r := rig.New(t)
	finish(t, r, add(t, r, "Ämter<1>.pdf").ID, table.NeedsReview)
	middle := add(t, r, "b.pdf")
	finish(t, r, middle.ID, table.Verified)
	add(t, r, "done.pdf")
	for want, filters := range map[string][]queue.Filter{
		"done.pdf b.pdf Ämter<1>.pdf": {{}},
		"b.pdf Ämter<1>.pdf":          {{State: queue.Done}},
		"Ämter<1>.pdf":                {{Status: table.NeedsReview}, {Name: "äMTER<"}, {Before: middle.Created}},
		"done.pdf b.pdf":              {{Since: middle.Created}},
		"b.pdf":                       {{SHA256: middle.SHA256}},
		"done.pdf":                    {{Name: "done"}, {State: queue.Queued}},
		"":                            {{State: queue.Queued, Status: table.Verified}, {State: queue.Failed}},
	} {
		for _, f := range filters {
			if got := names(t, r, f); got != want {
				t.Errorf("%+v gave %q, want %q", f, got, want)
			}
		}
	}
}

func TestPagingSkipsAndRepeatsNothingWhileJobsComeAndGo(t *testing.T) {
	r := rig.New(t)
	var want, got []string
	for range 140 {
		want = append(want, add(t, r, "a.pdf").ID)
	}
	slices.Reverse(want)
	if all, _ := r.List(t.Context(), queue.Filter{}, 0); len(all.Jobs) != 140 {
		t.Errorf("one page of all has %d jobs", len(all.Jobs))
	}
	for f := (queue.Filter{}); len(got) == 0 || f.After != ""; {
		page, err := r.List(t.Context(), f, 35)
		rig.Must(t, err)
		for _, job := range page.Jobs {
			got = append(got, job.ID)
		}
		add(t, r, "late.pdf")
		rig.Must(t, r.Delete(t.Context(), got[len(got)-1]))
		f.After = page.Next
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %d jobs, or another order", len(got))
	}
}

func TestReindexFollowsTheStore(t *testing.T) {
	r, ctx := rig.New(t), t.Context()
	restored, gone, damaged := add(t, r, "restored.pdf"), add(t, r, "gone.pdf"), add(t, r, "damaged.pdf")
	finish(t, r, restored.ID, table.Verified)
	rig.Must(t, errors.Join(
		r.Store.Delete(ctx, "jobs/"+restored.ID+"/end-1"),
		r.Store.DeleteAll(ctx, "jobs/"+gone.ID),
		r.Store.Put(ctx, "jobs/"+damaged.ID+"/spec", []byte("{")),
	))
	survey, err := r.Reindex(ctx)
	if err != nil || survey.Jobs != 1 || survey.Unfinished != 1 || len(survey.Damaged) != 1 {
		t.Errorf("got %+v, %v", survey, err)
	}
	rig.Must(t, r.Delete(ctx, damaged.ID))
	if all, running := names(t, r, queue.Filter{}), names(t, r, queue.Filter{State: queue.Running}); all != "restored.pdf" || running != all {
		t.Errorf("listed %q, running %q", all, running)
	}
}

func TestAFileAndItsCorrectionsGoWithItsLastJob(t *testing.T) {
	r, s, ctx := rig.New(t), rig.Write(t, rig.Script{Pages: 1}), t.Context()
	one, two := submit(t, r, s, pipeline.Options{}), submit(t, r, s, pipeline.Options{Pages: "1"})
	correction := review.Prefix(one.SHA256) + "00000001.json"
	rig.Must(t, r.Store.Put(ctx, correction, nil))
	for i, job := range []queue.Job{one, two} {
		rig.Must(t, r.Delete(ctx, job.ID))
		for _, key := range []string{correction, queue.InputKey(one.SHA256)} {
			if there, _ := r.Store.Exists(ctx, key); there != (i == 0) {
				t.Errorf("after delete %d, %s is there: %v", i+1, key, there)
			}
		}
	}
}

func TestADeletedJobStartsAfreshWhenItComesAgain(t *testing.T) {
	r, s, ctx := rig.New(t), rig.Write(t, rig.Script{Pages: 2}), t.Context()
	for _, number := range []int{1, 2} {
		record, err := r.Load(ctx, r.Add("a.pdf", s, queue.Auto).ID)
		rig.Must(t, err)
		rig.Must(t, r.Begin(ctx, record, []int{2}, []int{1, 2}))
		if complete, err := r.Progress(ctx, record, number); complete || err != nil {
			t.Errorf("page %d alone completes the job: %v, %v", number, complete, err)
		}
		rig.Must(t, r.Delete(ctx, record.ID))
	}
}

func TestExpireSparesUnfinishedAndLatelyEndedJobs(t *testing.T) {
	r := rig.New(t)
	finish(t, r, add(t, r, "done.pdf").ID, table.Verified)
	add(t, r, "queued.pdf")
	for _, c := range []struct {
		age  time.Duration
		want string
	}{{time.Hour, "queued.pdf done.pdf"}, {0, "queued.pdf"}} {
		rig.Must(t, r.Expire(t.Context(), c.age, func(queue.Job) {}))
		if got := names(t, r, queue.Filter{}); got != c.want {
			t.Errorf("at %v: %q are left", c.age, got)
		}
	}
}

func TestARedisServesOneStore(t *testing.T) {
	r := rig.New(t)
	unused := t.TempDir()
	for _, store := range []string{unused, rig.New(t).Config.Store} {
		if _, err := queue.Open(t.Context(), queue.Config{Redis: r.Config.Redis, Store: store}); fault.KindOf(err) != fault.BadOption {
			t.Errorf("got %v", err)
		}
	}
	if made, _ := os.ReadDir(unused); len(made) > 0 {
		t.Errorf("the wrong store was written to: %v", made)
	}
}

func TestAChoreIsDueAgainAfterAFailureOrAWipe(t *testing.T) {
	r := rig.New(t)
	var runs atomic.Int32
	chore := func(err error) int32 {
		_ = r.Chore(t.Context(), "sweep", queue.Once, func(context.Context) error { runs.Add(1); return err })
		return runs.Load()
	}
	got := []int32{chore(errors.New("no")), chore(nil), chore(nil)}
	rig.Must(t, r.Redis.FlushAll(t.Context()).Err())
	if got = append(got, chore(nil)); !slices.Equal(got, []int32{1, 2, 2, 3}) {
		t.Errorf("the runs went %v", got)
	}
}

func TestSafeStem(t *testing.T) {
	for name, want := range map[string]string{
		"März 2026.pdf": "März 2026", "a/b.tiff": "a_b", `..\..\x.pdf`: "x", "../../etc/passwd": "etc_passwd", "..": "document",
		"": "document", "-rf\n\x00.png": "rf", strings.Repeat("é", 400) + "x.pdf": strings.Repeat("é", 74) + "x",
	} {
		if got := queue.SafeStem(name); got != want {
			t.Errorf("%q gave %q, want %q", name, got, want)
		}
	}
}
