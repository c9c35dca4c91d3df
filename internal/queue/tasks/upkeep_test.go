package tasks_test

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hibiken/asynq"
	"golang.org/x/sys/unix"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/queue/tasks"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/internal/testkit/queuetest"
	"github.com/crossfoot/crossfoot/table"
)

func TestAWipedRedisIsRebuiltUnasked(t *testing.T) {
	r := working(t)
	r.Ends(r.Add("done.pdf", queuetest.Write(t, queuetest.Script{Pages: 1}), jobs.Auto).ID, jobs.Done)
	s, _ := heldAt(t, r, 5, 12)
	r.Add("waiting.pdf", queuetest.Write(t, queuetest.Script{Pages: 3}), jobs.Bulk)
	queuetest.Must(t, r.Redis.FlushAll(t.Context()).Err())
	s.Mend(t)
	queuetest.Eventually(t, "all three are done", func() bool {
		counts, _ := r.Counts(t.Context())
		return counts[jobs.Done] == 3
	})
	wantReadOnce(t, s)
}

func TestALostTaskIsQueuedAgain(t *testing.T) {
	r := working(t)
	s, _ := heldAt(t, r, 1, 12)
	id := r.Add("lost.pdf", queuetest.Write(t, queuetest.Script{Pages: 1}), jobs.Bulk).ID
	if lost, err := asynq.NewInspectorFromRedisClient(r.Redis).DeleteAllPendingTasks(jobs.BulkLane.Name(r.Engine)); lost != 1 {
		t.Fatalf("lost %d tasks, %v", lost, err)
	}
	s.Mend(t)
	r.Ends(id, jobs.Done)
}

func TestATaskThatAsynqGaveUpOnFailsItsJob(t *testing.T) {
	t.Parallel()
	r := queuetest.New(t)
	id := r.Add("a.pdf", queuetest.Write(t, queuetest.Script{Pages: 1}), jobs.Bulk).ID
	_, err := asynq.NewInspectorFromRedisClient(r.Redis).ArchiveAllPendingTasks(jobs.BulkLane.Name(r.Engine))
	queuetest.Must(t, err)
	r.Work(tasks.Config{}, pipeline.File{})
	if job := r.Ends(id, jobs.Failed); !strings.Contains(job.Error, "one worker after another") {
		t.Errorf("got %+v", job)
	}
}

func TestAnOutageOfTheStoreFailsNothing(t *testing.T) {
	for name, standIn := range map[string]func(string) error{
		"broken":    func(path string) error { return os.WriteFile(path, nil, 0o600) },
		"unmounted": func(path string) error { return os.Mkdir(path, 0o700) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := queuetest.New(t)
			w := r.Work(tasks.Config{}, pipeline.File{})
			s, id := heldAt(t, r, 3, 12)
			dir := r.Config.Store
			queuetest.Must(t, standIn(dir+".other"))
			swap := func() {
				queuetest.Must(t, unix.Renameat2(unix.AT_FDCWD, dir, unix.AT_FDCWD, dir+".other", unix.RENAME_EXCHANGE))
			}
			swap()
			s.Mend(t)
			queuetest.Eventually(t, "tasks were put back more often than a mishap may be", func() bool {
				return metric(t, w, `crossfoot_task_retries_total{reason="outage"}`) > 50
			})
			swap()
			if job := r.Ends(id, jobs.Done); len(job.Summary.FailedPages) > 0 {
				t.Errorf("got %+v", job.Summary)
			}
			wantReadOnce(t, s, 3)
		})
	}
}

func TestADamagedStoredPageIsReadAgain(t *testing.T) {
	r := working(t)
	s, id := heldAt(t, r, 4, 4)
	queuetest.Must(t, r.Store.Put(t.Context(), "pages/"+id+"/000002", []byte("rot")))
	s.Mend(t)
	r.Ends(id, jobs.Done)
	if got := resultOf(t, r, id).Pages[1]; got.Error != "" || s.Reads(2) != 2 {
		t.Errorf("page 2 is %+v after %d reads", got, s.Reads(2))
	}
}

func filesIn(dir string) (names []string) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return nil
	})
	return names
}

func wantEmptyStore(t *testing.T, r *queuetest.Rig) {
	t.Helper()
	queuetest.Eventually(t, "only the store's identity is left", func() bool {
		page, _ := r.List(t.Context(), jobs.Filter{}, 1)
		return len(page.Jobs) == 0 && strings.Join(filesIn(r.Config.Store), " ") == "queue.json"
	})
}

func TestDeletingARunningJobLeavesNothing(t *testing.T) {
	r := working(t)
	s, id := heldAt(t, r, 3, 12)
	queuetest.Must(t, r.Delete(t.Context(), id))
	s.Mend(t)
	next := r.Ends(r.Add("next.pdf", queuetest.Write(t, queuetest.Script{Pages: 1}), jobs.Bulk).ID, jobs.Done)
	queuetest.Must(t, r.Delete(t.Context(), next.ID))
	wantEmptyStore(t, r)
}

func TestEndedJobsGoByAge(t *testing.T) {
	t.Parallel()
	r := queuetest.New(t)
	w := r.Work(tasks.Config{Keep: 200 * time.Millisecond}, pipeline.File{})
	s := queuetest.Write(t, queuetest.Script{Pages: 3})
	r.Add("a.pdf", s, jobs.Auto)
	wantEmptyStore(t, r)
	wantReadOnce(t, s)
	dir, _ := w.Inputs.Dir()
	queuetest.Eventually(t, "the local copy is gone too", func() bool {
		copies, _ := filepath.Glob(dir + "/*")
		return len(copies) == 0
	})
}

func TestUpkeepRunsWhereRedisForbidsMemory(t *testing.T) {
	t.Parallel()
	r := queuetest.New(t)
	queuetest.Must(t, r.Redis.Do(t.Context(), "ACL", "SETUSER", "default", "-memory").Err())
	r.Add("lost.pdf", queuetest.Write(t, queuetest.Script{Pages: 1}), jobs.Bulk)
	queuetest.Must(t, r.Redis.Del(t.Context(), "asynq:{"+jobs.BulkLane.Name(r.Engine)+"}:pending").Err())
	keys, err := r.Redis.Keys(t.Context(), "asynq:*:t:*").Result()
	queuetest.Must(t, errors.Join(err, r.Redis.Del(t.Context(), keys...).Err()))
	r.Add("waiting.pdf", queuetest.Write(t, queuetest.Script{Pages: 1}), jobs.Bulk)
	if _, err := asynq.NewInspectorFromRedisClient(r.Redis).GetQueueInfo(jobs.BulkLane.Name(r.Engine)); err == nil {
		t.Fatal("MEMORY is not forbidden")
	}
	_, err = r.Backlogs(t.Context())
	queuetest.Must(t, err)
	r.Work(tasks.Config{Keep: 100 * time.Millisecond}, pipeline.File{})
	wantEmptyStore(t, r)
}

func TestACorrectionThatNobodyToldOfReachesTheFolder(t *testing.T) {
	t.Parallel()
	r, out, ctx := queuetest.New(t), t.TempDir(), t.Context()
	r.Work(tasks.Config{Out: out}, pipeline.File{})
	job := r.Add("a.pdf", queuetest.Write(t, queuetest.Script{Pages: 1}), jobs.Auto)
	queuetest.Eventually(t, "it is delivered", func() bool { job, _ = r.Get(ctx, job.ID); return job.Delivered })
	doc := resultOf(t, r, job.ID)
	cell := doc.Tables[0].Grid()[2][1]
	_, err := r.Corrections().Open(doc, pipeline.Options{}).Record(ctx, review.Entry{Action: review.SetText, By: "Ann", Old: cell.Text, New: "84", Despite: []review.Risk{review.Breaks}, Place: review.Place{Page: 1, BBox: cell.BBox, Row: 2, Col: 1}}, 0)
	queuetest.Must(t, err)
	queuetest.Eventually(t, "the folder and the list have it", func() bool {
		written, _ := os.ReadFile(filepath.Join(out, "a."+job.ID[:12]+".json"))
		job, _ = r.Get(ctx, job.ID)
		notes, _ := r.Store.List(ctx, "recounts")
		return bytes.Contains(written, []byte(`"text":"84"`)) && job.Status() == table.NeedsReview && len(notes) == 0
	})
}

func TestAFileOfSeveralThatOpensOnARetryRenumbersThePagesAfterIt(t *testing.T) {
	t.Parallel()
	r := queuetest.New(t)
	var paths []string
	for _, s := range []queuetest.Script{{Pages: 1}, {Pages: 2, Password: "x"}, {Pages: 1}} {
		paths = append(paths, queuetest.Write(t, s).Path())
	}
	job, err := r.Submit(t.Context(), jobs.Submission{Name: "book", Paths: paths})
	queuetest.Must(t, err)
	w := r.Work(tasks.Config{}, pipeline.File{})
	if job = r.Ends(job.ID, jobs.Done); job.Pages != 3 || !slices.Equal(job.Summary.FailedPages, []int{2}) {
		t.Fatalf("got %+v", job)
	}
	w.Stop()
	r.Work(tasks.Config{}, pipeline.File{Passwords: []string{"x"}})
	_, err = r.Retry(t.Context(), job.ID)
	queuetest.Must(t, err)
	r.Ends(job.ID, jobs.Done)
	var plums []string
	for _, found := range resultOf(t, r, job.ID).Tables {
		for i, c := range found.Cells {
			if c.Text == "Plums" {
				plums = append(plums, found.Cells[i+1].Text)
			}
		}
	}
	if !slices.Equal(plums, []string{"101", "101", "102", "101"}) {
		t.Errorf("the pages are those with %v", plums)
	}
}
