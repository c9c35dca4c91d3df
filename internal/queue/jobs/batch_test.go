package jobs_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/internal/testkit/queuetest"
	"github.com/crossfoot/crossfoot/table"
)

func TestABatchAccountsForEveryFileAndOutlivesRedis(t *testing.T) {
	r, ctx := queuetest.New(t), t.Context()
	put := func(batch, name string, s queuetest.Script) jobs.Job {
		job, err := r.Submit(ctx, jobs.Submission{Name: name, Batch: batch, Paths: []string{s.Path()}})
		queuetest.Must(t, err)
		return job
	}
	script := func() queuetest.Script { return queuetest.Write(t, queuetest.Script{Pages: 1}) }
	const box = "Box 7/März"
	twice := script()
	queuetest.Must(t, errors.Join(r.Skip(ctx, box, jobs.Skip{Name: "notes.txt", Why: "text"}), r.Skip(ctx, box, jobs.Skip{Name: "late.pdf", Why: "empty"})))
	finish(t, r, put(box, "a.pdf", twice).ID, table.Verified)
	finish(t, r, put(box, "b.pdf", script()).ID, table.NeedsReview)
	late := put(box, "late.pdf", script())
	if again := put(box, "Cafe\u0301.pdf", twice); !again.Known || late.Known {
		t.Errorf("known: %v for a copy, %v for a new file", again.Known, late.Known)
	}
	put("other", "c.pdf", twice)
	add(t, r, "loose.pdf")
	if _, err := r.Submit(ctx, jobs.Submission{Name: "lost.pdf", Batch: box, Paths: []string{"lost.pdf"}}); fault.KindOf(err) != fault.Missing {
		t.Errorf("a missing file gives %v", err)
	}
	want := []review.Account{{Batch: box, Found: 6, Skipped: 2, Copies: 1, Queued: 1, ToReview: 1, Verified: 1}, {Batch: "other", Found: 1, Verified: 1}}
	for _, when := range []string{"at first", "after a wipe"} {
		accounts, err := r.Batches(ctx)
		slices.SortFunc(accounts, func(a, b review.Account) int { return strings.Compare(a.Batch, b.Batch) })
		if all, _ := r.Account(ctx, ""); err != nil || !slices.Equal(accounts, want) || all.Found != 4 || all.Queued != 2 {
			t.Errorf("%s: %+v and %+v, %v", when, accounts, all, err)
		}
		for f, want := range map[jobs.Filter]string{
			{Batch: box}: "late.pdf b.pdf a.pdf", {Batch: box, State: jobs.Queued}: "late.pdf", {Batch: "other", Name: ".pdf"}: "a.pdf",
			{Name: "CAFÉ"}: "a.pdf", {Name: "pdf", Status: table.NeedsReview}: "b.pdf", {Name: "done"}: "", {Batch: "none"}: "",
		} {
			if got := names(t, r, f); got != want {
				t.Errorf("%s: %+v gives %q", when, f, got)
			}
		}
		queuetest.Must(t, r.Redis.FlushAll(ctx).Err())
		_, err = r.Reindex(ctx)
		queuetest.Must(t, err)
	}

	rerun, err := r.As("9").Rerun(ctx, late.ID, jobs.Bulk)
	if page, _ := r.List(ctx, jobs.Filter{Batch: box}, 0); err != nil || len(page.Jobs) != 3 || page.Jobs[0].ID != rerun.ID {
		t.Errorf("after a rerun the batch has %+v, %v", page.Jobs, err)
	}
	for job, err := range r.All(ctx, jobs.Filter{Batch: box}) {
		queuetest.Must(t, err)
		queuetest.Must(t, r.Delete(ctx, job.ID))
	}
	if _, err := r.Account(ctx, box); !errors.Is(err, jobs.ErrNoBatch) || stored(t, r, "batches") > 0 {
		t.Errorf("with its last job gone: %v", err)
	}
}
