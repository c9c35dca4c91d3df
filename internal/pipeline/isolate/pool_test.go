package isolate

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"image"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/page"
)

func TestMain(m *testing.M) {
	if IsChild() {
		Serve(&unruly{})
	}
	os.Exit(m.Run())
}

// unruly misbehaves on page 2 in the way that the file's name says. Its pages
// carry the id of the process that read them as their width.
type unruly struct {
	pure     bool
	released int
}

func (u *unruly) Count(context.Context, pipeline.File) (int, error) { return 3 + u.released, nil }

func (u *unruly) Release(pipeline.File) { u.released++ }

func (u *unruly) Render(context.Context, pipeline.File, int, float64) (*image.Gray, error) {
	return &image.Gray{Pix: []uint8{7}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)}, nil
}

func (u *unruly) Read(_ context.Context, file pipeline.File, number int, _ pipeline.ReadOptions) (page.Page, error) {
	if number == 2 {
		if u.pure {
			return page.Page{}, pipeline.ErrNeedsNative
		}
		switch filepath.Base(file.Path) {
		case "crash":
			_ = syscall.Kill(os.Getpid(), syscall.SIGABRT)
			time.Sleep(time.Hour)
		case "killed":
			_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
			time.Sleep(time.Hour)
		case "killed once":
			if os.Mkdir(file.Path, 0o700) == nil {
				_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
				time.Sleep(time.Hour)
			}
		case "hang":
			time.Sleep(time.Hour)
		case "swell":
			ballast := strings.Repeat("x", 300<<20)
			time.Sleep(time.Hour)
			return page.Page{Lang: ballast}, nil
		case "locked":
			return page.Page{}, fault.New(fault.Locked, "it is locked")
		}
	}
	return page.Page{Width: float64(os.Getpid())}, nil
}

func newPool(t *testing.T) *Pool {
	pool := New(Options{Children: 1})
	t.Cleanup(pool.Close)
	return pool
}

func readAll(t *testing.T, r pipeline.Reader, file pipeline.File) ([]page.Page, error) {
	src := pipeline.Source{Files: []pipeline.File{file}, Counts: []int{3}}
	return pipeline.Read(t.Context(), r, src, []int{1, 2, 3}, pipeline.Options{}, 1, nil)
}

func TestABadPageCostsThatPageOnly(t *testing.T) {
	for name, says := range map[string]string{"crash": "crashes the reader", "swell": "--max-memory-mb", "locked": "it is locked"} {
		t.Run(name, func(t *testing.T) {
			pages, err := readAll(t, newPool(t), pipeline.File{Path: name, Limits: limit.Limits{MemoryMB: 200}})
			if err != nil || pages[0].Width == 0 || pages[2].Width == 0 || !strings.Contains(pages[1].Error, says) {
				t.Errorf("got %+v, %v", pages, err)
			}
		})
	}
}

func TestAHangEndsAtTheLimitOrWithTheContext(t *testing.T) {
	pool := newPool(t)
	_, err := pool.Read(t.Context(), pipeline.File{Path: "hang", Limits: limit.Limits{PageTime: 200 * time.Millisecond}}, 2, pipeline.ReadOptions{})
	if fault.KindOf(err) != fault.OverLimit || !strings.Contains(err.Error(), "--max-page-time") {
		t.Errorf("at the limit: %v", err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if _, err := pool.Read(ctx, pipeline.File{Path: "hang"}, 2, pipeline.ReadOptions{}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("with the context: %v", err)
	}
	if picture, err := pool.Render(t.Context(), pipeline.File{Path: "hang"}, 1, 72); err != nil || picture.Pix[0] != 7 {
		t.Errorf("afterwards: %v, %v", picture, err)
	}
}

func TestAKillFromOutsideIsNotThePagesFault(t *testing.T) {
	pool := newPool(t)
	if pages, err := readAll(t, pool, pipeline.File{Path: filepath.Join(t.TempDir(), "killed once")}); err != nil || pages[1].Error != "" {
		t.Errorf("killed once: %+v, %v", pages, err)
	}
	if _, err := readAll(t, pool, pipeline.File{Path: "killed"}); err == nil || fault.KindOf(err) != "" {
		t.Errorf("killed every time: %v", err)
	}
}

func TestChildrenAreReusedThenRetiredAndEndWithThePool(t *testing.T) {
	pool, file := newPool(t), pipeline.File{Path: "sound"}
	var pids []int
	for range childLife + 1 {
		p, err := pool.Read(t.Context(), file, 1, pipeline.ReadOptions{})
		if err != nil {
			t.Fatal(err)
		}
		pids = append(pids, int(p.Width))
	}
	if pids[0] != pids[childLife-1] || pids[0] == pids[childLife] {
		t.Errorf("the children were %v", pids)
	}
	pool.Release(file)
	if count, err := pool.Count(t.Context(), file); count != 4 {
		t.Errorf("the release did not arrive: %d, %v", count, err)
	}
	pool.Close()
	for _, pid := range []int{pids[0], pids[childLife]} {
		if err := syscall.Kill(pid, 0); !errors.Is(err, syscall.ESRCH) {
			t.Errorf("child %d lives on: %v", pid, err)
		}
	}
}

func TestSplitUsesAChildOnlyForNativeWork(t *testing.T) {
	split, own := NewSplit(&unruly{pure: true}, newPool(t)), float64(os.Getpid())
	pages, err := readAll(t, split, pipeline.File{Path: "sound"})
	if err != nil || pages[0].Width != own || pages[1].Width == own || pages[1].Width == 0 {
		t.Errorf("got %+v, %v", pages, err)
	}
	if pages, err := readAll(t, split, pipeline.File{Path: "killed"}); err != nil || pages[1].Error == "" || pages[2].Width != own {
		t.Errorf("with a child that is always killed: %+v, %v", pages, err)
	}
}

// wordy yields pages of 2,000 words in ten columns.
func wordy(pages int) iter.Seq2[page.Page, error] {
	return func(yield func(page.Page, error) bool) {
		for number := 1; number <= pages; number++ {
			p := page.Page{Number: number, Width: 600, Height: 3000, Source: page.SourceText}
			for i := range 2000 {
				x, y := float64(20+50*(i%10)), float64(20+14*(i/10))
				p.Words = append(p.Words, page.Word{Text: strconv.Itoa(1000 + i*i%877), Box: page.Box{X0: x, Top: y, X1: x + 24, Bottom: y + 10}})
			}
			if !yield(p, nil) {
				return
			}
		}
	}
}

func TestAssemblyIsHeldToTheLimitOfMemory(t *testing.T) {
	pool := newPool(t)
	work := pipeline.Assembly{Pages: 5000, Limits: limit.Limits{MemoryMB: 40}}
	if _, err := pool.Assemble(t.Context(), work, wordy(work.Pages)); fault.KindOf(err) != fault.OverLimit || !strings.Contains(err.Error(), "assembling it took") {
		t.Errorf("in a worker: %v", err)
	}
	work = pipeline.Assembly{Pages: longDocument, Limits: limit.Limits{MemoryMB: 20}}
	if _, err := NewSplit(nil, pool).Assemble(t.Context(), work, wordy(work.Pages)); fault.KindOf(err) != fault.OverLimit {
		t.Errorf("in the command: %v", err)
	}
	work = pipeline.Assembly{Pages: 1, SHA256: "abc"}
	there, err := pool.Assemble(t.Context(), work, wordy(1))
	here, _ := NewSplit(nil, nil).Assemble(t.Context(), work, wordy(1))
	a, _ := json.Marshal(here)
	if b, _ := json.Marshal(there); err != nil || len(there.Tables) == 0 || !bytes.Equal(a, b) {
		t.Errorf("afterwards a child gives %.300s, %v", b, err)
	}
}

func TestALongDocumentIsTheSameByWayOfAFile(t *testing.T) {
	long := func() []page.Page {
		pages := make([]page.Page, pipeline.ManyWords/1000+1)
		for i := range pages {
			// Spaces make it long, and cost geometry nothing.
			p := page.Page{Number: i + 1, Width: 600, Height: 800, Source: page.SourceText, Words: slices.Repeat([]page.Word{{Text: " "}}, 1000+i%7)}
			for k := range 24 {
				x, y := float64(90+80*(k%3)), float64(120+14*(k/3))
				p.Words[len(p.Words)-1-k] = page.Word{Text: strconv.Itoa(1000 + (i+k)*k%877), Box: page.Box{X0: x, Top: y, X1: x + 24, Bottom: y + 10}}
			}
			pages[i] = p
		}
		return pages
	}
	want, _ := pipeline.Assemble(long(), "", pipeline.Options{})
	got, err := NewSplit(nil, nil).Assemble(t.Context(), pipeline.Assembly{}, pipeline.HandOver(long()))
	a, _ := json.Marshal(want)
	if b, _ := json.Marshal(got); err != nil || len(got.Tables) == 0 || !bytes.Equal(a, b) {
		t.Errorf("got %.300s, %v", b, err)
	}
}

type panicky struct{ unruly }

func (*panicky) Read(context.Context, pipeline.File, int, pipeline.ReadOptions) (page.Page, error) {
	panic("odd page")
}

func TestAPanicOfTheReaderInThisProcessFailsThePage(t *testing.T) {
	for _, r := range []pipeline.Reader{&panicky{}, NewSplit(&panicky{}, nil)} {
		if pages, err := readAll(t, r, pipeline.File{}); err != nil || !strings.Contains(pages[2].Error, "odd page") {
			t.Errorf("got %+v, %v", pages, err)
		}
	}
}
