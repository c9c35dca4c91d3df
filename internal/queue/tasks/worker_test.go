package tasks_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/queue/tasks"
	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/internal/testkit/queuetest"
	"github.com/crossfoot/crossfoot/table"
)

func TestMain(m *testing.M) { queuetest.Main(m) }

func working(t *testing.T) *queuetest.Rig {
	t.Parallel()
	r := queuetest.New(t)
	r.Work(tasks.Config{}, pipeline.File{})
	return r
}

// heldAt submits a job, and returns once its reading hangs at a page.
func heldAt(t *testing.T, r *queuetest.Rig, number, pages int) (queuetest.Script, string) {
	t.Helper()
	s := queuetest.Write(t, queuetest.Script{Pages: pages, Acts: map[int]queuetest.Act{number: queuetest.Hang}})
	id := r.Add("held.pdf", s, jobs.Auto).ID
	queuetest.Eventually(t, "the page hangs", func() bool { return s.Reads(number) == 1 })
	return s, id
}

func wantReadOnce(t *testing.T, s queuetest.Script, but ...int) {
	t.Helper()
	for number := 1; number <= s.Pages; number++ {
		if got := s.Reads(number); got != 1 && !slices.Contains(but, number) {
			t.Errorf("page %d was read %d times", number, got)
		}
	}
}

func resultOf(t *testing.T, r *queuetest.Rig, id string) table.Document {
	t.Helper()
	record, err := r.Load(t.Context(), id)
	queuetest.Must(t, err)
	result, err := r.Result(t.Context(), record)
	queuetest.Must(t, err)
	return result.Document
}

func TestALongJobIsSharedAndEachPageReadOnce(t *testing.T) {
	r := working(t)
	s, id := heldAt(t, r, 2, 40)
	r.Work(tasks.Config{}, pipeline.File{})
	queuetest.Eventually(t, "the second worker has read the rest", func() bool {
		job, _ := r.Get(t.Context(), id)
		return job.State == jobs.Running && job.Pages == 40 && job.PagesRead == 39
	})
	s.Mend(t)
	r.Ends(id, jobs.Done)
	wantReadOnce(t, s)
	for i, p := range resultOf(t, r, id).Pages {
		if p.Page != i+1 || p.Outcome != table.PageTables {
			t.Errorf("page %d is %+v", i+1, p)
		}
	}
}

func TestABadPageCostsThatPageOnly(t *testing.T) {
	for act, want := range map[queuetest.Act]string{
		queuetest.Crash: "crashes the reader", queuetest.Hang: "--max-page-time", queuetest.Swell: "--max-memory-mb", queuetest.Killed: "short of memory",
	} {
		t.Run(string(act), func(t *testing.T) {
			t.Parallel()
			r, limits := queuetest.New(t), limit.Limits{MemoryMB: 150}
			if act == queuetest.Hang {
				// The sound pages must meet it too, on a busy machine.
				limits.PageTime = 12 * time.Second
			}
			r.Work(tasks.Config{}, pipeline.File{Limits: limits})
			s := queuetest.Write(t, queuetest.Script{Pages: 5, Acts: map[int]queuetest.Act{4: act}})
			job := r.Ends(r.Add("a.pdf", s, jobs.Auto).ID, jobs.Done)
			if got := resultOf(t, r, job.ID).Pages[3].Error; !strings.Contains(got, want) || !slices.Equal(job.Summary.FailedPages, []int{4}) {
				t.Errorf("pages %v failed, page 4 with %q", job.Summary.FailedPages, got)
			}

			s.Mend(t)
			_, err := r.Retry(t.Context(), job.ID)
			queuetest.Must(t, err)
			if job = r.Ends(job.ID, jobs.Done); job.Round != 2 || len(job.Summary.FailedPages) > 0 {
				t.Errorf("after a retry: %+v, %+v", job, job.Summary)
			}
			wantReadOnce(t, s, 4)
		})
	}
}

func TestAPassingFaultIsRetried(t *testing.T) {
	r := working(t)
	s := queuetest.Write(t, queuetest.Script{Pages: 4, Acts: map[int]queuetest.Act{2: queuetest.Flake}})
	if job := r.Ends(r.Add("a.pdf", s, jobs.Auto).ID, jobs.Done); len(job.Summary.FailedPages) > 0 || s.Reads(2) != 3 {
		t.Errorf("%+v after %d reads", job.Summary, s.Reads(2))
	}
	wantReadOnce(t, s, 2)
}

func TestABadFileFailsWithItsReasonAndName(t *testing.T) {
	r := working(t)
	bad := filepath.Join(t.TempDir(), "page 2.png")
	queuetest.Must(t, os.WriteFile(bad, []byte("junk"), 0o600))
	job, err := r.Submit(t.Context(), jobs.Submission{Name: "book", Paths: []string{bad, bad}})
	queuetest.Must(t, err)
	if job = r.Ends(job.ID, jobs.Failed); job.Error != "page 2.png: it is no script" || job.ErrorKind != fault.Unsupported {
		t.Errorf("got %+v", job)
	}
}

func TestALockedFileIsOpenedWithTheWorkersPassword(t *testing.T) {
	t.Parallel()
	r := queuetest.New(t)
	without := r.Work(tasks.Config{}, pipeline.File{})
	s := queuetest.Write(t, queuetest.Script{Pages: 1, Password: "sesame"})
	if job := r.Ends(r.Add("a.pdf", s, jobs.Auto).ID, jobs.Failed); job.ErrorKind != fault.Locked {
		t.Errorf("got %+v", job)
	}
	without.Stop()
	r.Work(tasks.Config{}, pipeline.File{Passwords: []string{"wrong", "sesame"}})
	r.Ends(r.Add("a.pdf", s, jobs.Auto).ID, jobs.Done)
}

func TestAnInvoiceOvertakesABigScan(t *testing.T) {
	t.Parallel()
	r := queuetest.New(t)
	r.Work(tasks.Config{Concurrency: 1}, pipeline.File{})
	// The invoice must get its turn between two pages of a scan that never ends.
	big := queuetest.Write(t, queuetest.Script{Pages: 5000, Pause: 50 * time.Millisecond})
	id := r.Add("big.pdf", big, jobs.Auto).ID
	queuetest.Eventually(t, "the scan is under way", func() bool { return big.Reads(1) > 0 })
	r.Ends(r.Add("invoice.pdf", queuetest.Write(t, queuetest.Script{Pages: 1}), jobs.Auto).ID, jobs.Done)
	if job, _ := r.Get(t.Context(), id); job.State != jobs.Running {
		t.Errorf("the scan is %+v", job)
	}
}

func TestCancelFreesTheWorkerAndRetryKeepsFinishedPages(t *testing.T) {
	r := working(t)
	s, id := heldAt(t, r, 4, 12)
	if job, err := r.Cancel(t.Context(), id); err != nil || job.State != jobs.Cancelled || job.PagesRead != 3 {
		t.Fatalf("got %+v, %v", job, err)
	}
	r.Ends(r.Add("next.pdf", queuetest.Write(t, queuetest.Script{Pages: 1}), jobs.Bulk).ID, jobs.Done)
	if s.Reads(5) > 0 {
		t.Error("the cancelled job read on")
	}
	s.Mend(t)
	_, err := r.Retry(t.Context(), id)
	queuetest.Must(t, err)
	r.Ends(id, jobs.Done)
	wantReadOnce(t, s, 4)
}

func TestDrainingFinishesThePageAndHandsBackTheRest(t *testing.T) {
	t.Parallel()
	r := queuetest.New(t)
	w := r.Work(tasks.Config{}, pipeline.File{})
	s, id := heldAt(t, r, 3, 12)
	go w.Stop()
	queuetest.Eventually(t, "the worker drains", w.Draining)
	s.Mend(t)
	w.Stop()
	if stored, _ := r.StoredPages(t.Context(), id); !slices.Equal(stored, []int{1, 2, 3}) {
		t.Errorf("pages %v are stored", stored)
	}
	r.Work(tasks.Config{}, pipeline.File{})
	r.Ends(id, jobs.Done)
	wantReadOnce(t, s)
}

func TestAnUpgradeMixesNoVersions(t *testing.T) {
	r := working(t)
	s := queuetest.Write(t, queuetest.Script{Pages: 1})
	old := r.As("0.0.1").Add("a.pdf", s, jobs.Auto)
	r.Ends(r.Add("other.pdf", queuetest.Write(t, queuetest.Script{Pages: 1}), jobs.Bulk).ID, jobs.Done)
	if s.Reads(1) > 0 {
		t.Fatal("a worker took another version's task")
	}
	job, err := r.Rerun(t.Context(), old.ID, jobs.Auto)
	queuetest.Must(t, err)
	r.Ends(old.ID, jobs.Cancelled)
	if job = r.Ends(job.ID, jobs.Done); job.ID != r.Add("a.pdf", s, jobs.Auto).ID || job.Engine != pipeline.Engine {
		t.Errorf("got %+v", job)
	}
}
