package work_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hibiken/asynq"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/queue"
	"github.com/crossfoot/crossfoot/internal/rig"
	"github.com/crossfoot/crossfoot/internal/work"
)

func TestAWipedRedisIsRebuiltUnasked(t *testing.T) {
	r := working(t)
	r.Ends(r.Add("done.pdf", rig.Write(t, rig.Script{Pages: 1}), queue.Auto).ID, queue.Done)
	s, _ := heldAt(t, r, 5, 12)
	r.Add("waiting.pdf", rig.Write(t, rig.Script{Pages: 3}), queue.Bulk)
	rig.Must(t, r.Redis.FlushAll(t.Context()).Err())
	s.Mend(t)
	rig.Eventually(t, "all three are done", func() bool {
		counts, _ := r.Counts(t.Context())
		return counts[queue.Done] == 3
	})
	wantReadOnce(t, s)
}

func TestALostTaskIsQueuedAgain(t *testing.T) {
	r := working(t)
	s, _ := heldAt(t, r, 1, 12)
	id := r.Add("lost.pdf", rig.Write(t, rig.Script{Pages: 1}), queue.Bulk).ID
	if lost, err := asynq.NewInspectorFromRedisClient(r.Redis).DeleteAllPendingTasks(queue.BulkLane.Name(r.Engine)); lost != 1 {
		t.Fatalf("lost %d tasks, %v", lost, err)
	}
	s.Mend(t)
	r.Ends(id, queue.Done)
}

func TestATaskThatAsynqGaveUpOnFailsItsJob(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	id := r.Add("a.pdf", rig.Write(t, rig.Script{Pages: 1}), queue.Bulk).ID
	_, err := asynq.NewInspectorFromRedisClient(r.Redis).ArchiveAllPendingTasks(queue.BulkLane.Name(r.Engine))
	rig.Must(t, err)
	r.Work(work.Config{}, pipeline.File{})
	if job := r.Ends(id, queue.Failed); !strings.Contains(job.Error, "one worker after another") {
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
			r := rig.New(t)
			w := r.Work(work.Config{}, pipeline.File{})
			s, id := heldAt(t, r, 3, 12)
			dir := r.Config.Store
			rig.Must(t, errors.Join(os.Rename(dir, dir+".away"), standIn(dir)))
			s.Mend(t)
			rig.Eventually(t, "tasks were put back more often than a mishap may be", func() bool {
				return metric(t, w, `crossfoot_task_retries_total{reason="outage"}`) > 50
			})
			rig.Must(t, errors.Join(os.RemoveAll(dir), os.Rename(dir+".away", dir)))
			if job := r.Ends(id, queue.Done); len(job.Summary.FailedPages) > 0 {
				t.Errorf("got %+v", job.Summary)
			}
			wantReadOnce(t, s, 3)
		})
	}
}

func TestADamagedStoredPageIsReadAgain(t *testing.T) {
	r := working(t)
	s, id := heldAt(t, r, 4, 4)
	rig.Must(t, r.Store.Put(t.Context(), "pages/"+id+"/000002", []byte("rot")))
	s.Mend(t)
	r.Ends(id, queue.Done)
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

func wantEmptyStore(t *testing.T, r *rig.Rig) {
	t.Helper()
	rig.Eventually(t, "only the store's identity is left", func() bool {
		page, _ := r.List(t.Context(), queue.Filter{}, 1)
		return len(page.Jobs) == 0 && strings.Join(filesIn(r.Config.Store), " ") == "queue.json"
	})
}

func TestDeletingARunningJobLeavesNothing(t *testing.T) {
	r := working(t)
	s, id := heldAt(t, r, 3, 12)
	rig.Must(t, r.Delete(t.Context(), id))
	s.Mend(t)
	next := r.Ends(r.Add("next.pdf", rig.Write(t, rig.Script{Pages: 1}), queue.Bulk).ID, queue.Done)
	rig.Must(t, r.Delete(t.Context(), next.ID))
	wantEmptyStore(t, r)
}

func TestEndedJobsGoByAge(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	w := r.Work(work.Config{Keep: 200 * time.Millisecond}, pipeline.File{})
	s := rig.Write(t, rig.Script{Pages: 3})
	r.Add("a.pdf", s, queue.Auto)
	wantEmptyStore(t, r)
	wantReadOnce(t, s)
	dir, _ := w.Shelf.Dir()
	rig.Eventually(t, "the local copy is gone too", func() bool {
		copies, _ := filepath.Glob(dir + "/*")
		return len(copies) == 0
	})
}
