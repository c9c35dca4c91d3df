package isolate

import (
	"context"
	"errors"
	"image"
	"os"
	"path/filepath"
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
