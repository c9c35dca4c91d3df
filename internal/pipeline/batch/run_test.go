package batch

import (
	"context"
	"errors"
	"image"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/pipeline/isolate"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// slowReader takes a second of a test's own clock for each page. A file has a page
// for each + in its name and one more, and its pages fail if the name says "torn".
type slowReader struct{ reads atomic.Int32 }

func (r *slowReader) Count(_ context.Context, file pipeline.File) (int, error) {
	return strings.Count(file.Path, "+") + 1, nil
}

func (r *slowReader) Read(ctx context.Context, file pipeline.File, _ int, _ pipeline.ReadOptions) (page.Page, error) {
	r.reads.Add(1)
	select {
	case <-time.After(time.Second):
	case <-ctx.Done():
		return page.Page{}, ctx.Err()
	}
	if strings.Contains(file.Path, "torn") {
		return page.Page{}, fault.New(fault.Damaged, "it is torn")
	}
	return page.Page{Source: page.SourceText, Width: 100, Height: 100}, nil
}

func (r *slowReader) Render(context.Context, pipeline.File, int, float64) (*image.Gray, error) {
	return nil, errors.ErrUnsupported
}

func (r *slowReader) Assemble(ctx context.Context, work pipeline.Assembly, pages iter.Seq2[page.Page, error]) (table.Document, error) {
	return new(isolate.Split).Assemble(ctx, work, pages)
}

func (r *slowReader) Release(pipeline.File) {}

type ran struct {
	stdout, stderr string
	tally          Tally
	err            error
	reads          int
	took           time.Duration
}

// runAll reads the folder "in", and is interrupted after patience.
func runAll(t *testing.T, plan Plan, jobs int, patience time.Duration) (r ran) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		defer cancel()
		var stdout, stderr strings.Builder
		if plan.Format, plan.Stderr = export.JSON, &stderr; plan.Stdout == nil {
			plan.Stdout = &stdout
		}
		inputs, _ := Find([]string{"in"}, false)
		reader, start := new(slowReader), time.Now()
		out, err := NewOutput(plan, len(inputs))
		if err != nil {
			t.Fatal(err)
		}
		r.tally, r.err = out.Close(ctx, Run(ctx, reader, inputs, Reading{Jobs: jobs, Options: plan.Options}, out))
		r.stdout, r.stderr, r.reads, r.took = stdout.String(), stderr.String(), int(reader.reads.Load()), time.Since(start)
	})
	return r
}

func TestJobsShareTheWorkAndChangeNoByte(t *testing.T) {
	for name, files := range map[string][]string{
		"one long file":    {"in/+++++++.pdf"},
		"many short files": strings.Fields("in/1.pdf in/2.pdf in/3torn.pdf in/4.pdf in/5.pdf in/6.pdf in/7.pdf in/8.pdf"),
		"both":             strings.Fields("in/1++++.pdf in/2.pdf in/3.pdf in/4.pdf"),
	} {
		tree(t, files...)
		one, two := runAll(t, Plan{}, 1, time.Hour), runAll(t, Plan{}, 2, time.Hour)
		if one.stdout != two.stdout || one.stderr != two.stderr || one.tally.Pages != 8 {
			t.Errorf("%s: one job gives %+v, and two give %+v", name, one, two)
		}
		if one.took != 8*time.Second || two.took != 4*time.Second {
			t.Errorf("%s: eight pages take %v with one job and %v with two", name, one.took, two.took)
		}
	}
}

func TestResumeAfterAnInterruption(t *testing.T) {
	tree(t, "in/a.pdf", "in/b.pdf", "in/c.pdf", "in/torn.pdf")
	plan := Plan{Dir: "out"}
	stopped := runAll(t, plan, 1, 2500*time.Millisecond)
	if results, _ := filepath.Glob("out/[^.]*"); stopped.err == nil || stopped.tally.FilesFailed > 0 || len(results) != 2 {
		t.Fatalf("got %v after %+v", results, stopped)
	}
	plan.Resume = true
	expect := func(why string, reads int) {
		t.Helper()
		if r := runAll(t, plan, 1, time.Hour); r.reads != reads || r.tally.Skipped != 4-reads || r.tally.Pages != 4 {
			t.Errorf("%s: want %d pages read, got %+v", why, reads, r)
		}
	}
	expect("the rest is read", 2)
	expect("a failed page is tried again", 1)
	save(t, "in/a.pdf", "scanned again")
	expect("a changed file is read again", 2)
	save(t, "out/b.json", "{")
	expect("a result that was cut short is made again", 2)
	plan.Options.Lang = "deu"
	expect("other options make other results", 4)
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestAFullDiskEndsTheRun(t *testing.T) {
	tree(t, "in/a.pdf", "in/b.pdf", "in/c.pdf")
	if r := runAll(t, Plan{Stdout: fullDisk{}}, 1, time.Hour); !errors.Is(r.err, syscall.ENOSPC) || r.reads == 3 {
		t.Errorf("got %+v", r)
	}
}

func TestAResultThatCannotBeWrittenFailsAlone(t *testing.T) {
	tree(t, "in/a.pdf", "in/b.pdf", "out/a.json/taken")
	r := runAll(t, Plan{Dir: "out"}, 2, time.Hour)
	if _, err := os.Stat("out/b.json"); err != nil || r.tally.FilesFailed != 1 || !strings.Contains(r.stderr, "out/a.json cannot be written") {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestProgressShowsSpeedAndTimeLeft(t *testing.T) {
	tree(t, "in/+++++++++.pdf")
	if r := runAll(t, Plan{Progress: true}, 2, time.Hour); !strings.Contains(r.stderr, "4 pages, 1.7 pages/s, 3s left") {
		t.Errorf("got %q", r.stderr)
	}
}
