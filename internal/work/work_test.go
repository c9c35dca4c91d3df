package work_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/limit"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/queue"
	"github.com/crossfoot/crossfoot/internal/rig"
	"github.com/crossfoot/crossfoot/internal/work"
	"github.com/crossfoot/crossfoot/table"
)

func TestMain(m *testing.M) { rig.Main(m) }

func working(t *testing.T) *rig.Rig {
	t.Parallel()
	r := rig.New(t)
	r.Work(work.Config{}, pipeline.File{})
	return r
}

// heldAt submits a job, and returns once its reading hangs at a page.
func heldAt(t *testing.T, r *rig.Rig, number, pages int) (rig.Script, string) {
	t.Helper()
	s := rig.Write(t, rig.Script{Pages: pages, Acts: map[int]rig.Act{number: rig.Hang}})
	id := r.Add("held.pdf", s, queue.Auto).ID
	rig.Eventually(t, "the page hangs", func() bool { return s.Reads(number) == 1 })
	return s, id
}

func wantReadOnce(t *testing.T, s rig.Script, but ...int) {
	t.Helper()
	for number := 1; number <= s.Pages; number++ {
		if got := s.Reads(number); got != 1 && !slices.Contains(but, number) {
			t.Errorf("page %d was read %d times", number, got)
		}
	}
}

func resultOf(t *testing.T, r *rig.Rig, id string) table.Document {
	t.Helper()
	record, err := r.Load(t.Context(), id)
	rig.Must(t, err)
	result, err := r.Result(t.Context(), record)
	rig.Must(t, err)
	return result.Document
}

func TestALongJobIsSharedAndEachPageReadOnce(t *testing.T) {
	r := working(t)
	s, id := heldAt(t, r, 2, 40)
	r.Work(work.Config{}, pipeline.File{})
	rig.Eventually(t, "the second worker has read the rest", func() bool {
		job, _ := r.Get(t.Context(), id)
		return job.State == queue.Running && job.Pages == 40 && job.PagesRead == 39
	})
	s.Mend(t)
	r.Ends(id, queue.Done)
	wantReadOnce(t, s)
	for i, p := range resultOf(t, r, id).Pages {
		if p.Page != i+1 || p.Outcome != table.PageTables {
			t.Errorf("page %d is %+v", i+1, p)
		}
	}
}

func TestABadPageCostsThatPageOnly(t *testing.T) {
	for act, want := range map[rig.Act]string{
		rig.Crash: "crashes the reader", rig.Hang: "--max-page-time", rig.Swell: "--max-memory-mb", rig.Killed: "short of memory",
	} {
		t.Run(string(act), func(t *testing.T) {
			t.Parallel()
			r, limits := rig.New(t), limit.Limits{MemoryMB: 150}
			if act == rig.Hang {
				limits.PageTime = 4 * time.Second
			}
			r.Work(work.Config{}, pipeline.File{Limits: limits})
			s := rig.Write(t, rig.Script{Pages: 5, Acts: map[int]rig.Act{4: act}})
			job := r.Ends(r.Add("a.pdf", s, queue.Auto).ID, queue.Done)
			if got := resultOf(t, r, job.ID).Pages[3].Error; !strings.Contains(got, want) || !slices.Equal(job.Summary.FailedPages, []int{4}) {
				t.Errorf("pages %v failed, page 4 with %q", job.Summary.FailedPages, got)
			}

			s.Mend(t)
			_, err := r.Retry(t.Context(), job.ID)
			rig.Must(t, err)
			if job = r.Ends(job.ID, queue.Done); job.Round != 2 || len(job.Summary.FailedPages) > 0 {
				t.Errorf("after a retry: %+v, %+v", job, job.Summary)
			}
			wantReadOnce(t, s, 4)
		})
	}
}

func TestAPassingFaultIsRetried(t *testing.T) {
	r := working(t)
	s := rig.Write(t, rig.Script{Pages: 4, Acts: map[int]rig.Act{2: rig.Flake}})
	if job := r.Ends(r.Add("a.pdf", s, queue.Auto).ID, queue.Done); len(job.Summary.FailedPages) > 0 || s.Reads(2) != 3 {
		t.Errorf("%+v after %d reads", job.Summary, s.Reads(2))
	}
	wantReadOnce(t, s, 2)
}

func TestABadFileFailsWithItsReasonAndName(t *testing.T) {
	r := working(t)
	bad := filepath.Join(t.TempDir(), "page 2.png")
	rig.Must(t, os.WriteFile(bad, []byte("junk"), 0o600))
	job, err := r.Submit(t.Context(), queue.Submission{Name: "book", Paths: []string{rig.Write(t, rig.Script{Pages: 1}).Path(), bad}})
	rig.Must(t, err)
	if job = r.Ends(job.ID, queue.Failed); job.Error != "page 2.png: it is no script" || job.ErrorKind != fault.Unsupported {
		t.Errorf("got %+v", job)
	}
}

func TestALockedFileIsOpenedWithTheWorkersPassword(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	without := r.Work(work.Config{}, pipeline.File{})
	s := rig.Write(t, rig.Script{Pages: 1, Password: "sesame"})
	if job := r.Ends(r.Add("a.pdf", s, queue.Auto).ID, queue.Failed); job.ErrorKind != fault.Locked {
		t.Errorf("got %+v", job)
	}
	without.Stop()
	r.Work(work.Config{}, pipeline.File{Passwords: []string{"wrong", "sesame"}})
	r.Ends(r.Add("a.pdf", s, queue.Auto).ID, queue.Done)
}

func TestAnInvoiceOvertakesABigScan(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Work(work.Config{Concurrency: 1, Drain: time.Millisecond}, pipeline.File{})
	// The invoice must get its turn between two pages of a scan that never ends.
	big := rig.Write(t, rig.Script{Pages: 5000})
	id := r.Add("big.pdf", big, queue.Auto).ID
	rig.Eventually(t, "the scan is under way", func() bool { return big.Reads(1) > 0 })
	r.Ends(r.Add("invoice.pdf", rig.Write(t, rig.Script{Pages: 1}), queue.Auto).ID, queue.Done)
	if job, _ := r.Get(t.Context(), id); job.State != queue.Running {
		t.Errorf("the scan is %+v", job)
	}
}

func TestCancelFreesTheWorkerAndRetryKeepsFinishedPages(t *testing.T) {
	r := working(t)
	s, id := heldAt(t, r, 4, 12)
	if job, err := r.Cancel(t.Context(), id); err != nil || job.State != queue.Cancelled || job.PagesRead != 3 {
		t.Fatalf("got %+v, %v", job, err)
	}
	r.Ends(r.Add("next.pdf", rig.Write(t, rig.Script{Pages: 1}), queue.Bulk).ID, queue.Done)
	if s.Reads(5) > 0 {
		t.Error("the cancelled job read on")
	}
	s.Mend(t)
	_, err := r.Retry(t.Context(), id)
	rig.Must(t, err)
	r.Ends(id, queue.Done)
	wantReadOnce(t, s, 4)
}

func TestDrainingFinishesThePageAndHandsBackTheRest(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	w := r.Work(work.Config{}, pipeline.File{})
	s, id := heldAt(t, r, 3, 12)
	go w.Stop()
	rig.Eventually(t, "the worker drains", w.Draining)
	s.Mend(t)
	w.Stop()
	if stored, _ := r.StoredPages(t.Context(), id); !slices.Equal(stored, []int{1, 2, 3}) {
		t.Errorf("pages %v are stored", stored)
	}
	r.Work(work.Config{}, pipeline.File{})
	r.Ends(id, queue.Done)
	wantReadOnce(t, s)
}

func TestAnUpgradeMixesNoVersions(t *testing.T) {
	r := working(t)
	s := rig.Write(t, rig.Script{Pages: 1})
	old := r.As("0.0.1").Add("a.pdf", s, queue.Auto)
	r.Ends(r.Add("other.pdf", rig.Write(t, rig.Script{Pages: 1}), queue.Bulk).ID, queue.Done)
	if s.Reads(1) > 0 {
		t.Fatal("a worker took another version's task")
	}
	job, err := r.Rerun(t.Context(), old.ID, queue.Auto)
	rig.Must(t, err)
	r.Ends(old.ID, queue.Cancelled)
	if job = r.Ends(job.ID, queue.Done); job.ID != r.Add("a.pdf", s, queue.Auto).ID || job.Engine != pipeline.Engine {
		t.Errorf("got %+v", job)
	}
}
