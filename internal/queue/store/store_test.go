package store_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/queue/store"
	"github.com/crossfoot/crossfoot/internal/queue/tasks"
	"github.com/crossfoot/crossfoot/internal/testkit/queuetest"
)

func TestMain(m *testing.M) { queuetest.Main(m) }

func TestFolder(t *testing.T) { holdsBlobs(t, "file://"+t.TempDir()+"/my%20store") }

func TestBucket(t *testing.T) {
	endpoint := "?endpoint=" + queuetest.S3(t)
	holdsBlobs(t, "s3://tables/some/prefix"+endpoint)
	t.Run("a large blob goes in parts", func(t *testing.T) { sendsInParts(t, open(t, "s3://tables"+endpoint)) })
	t.Run("a missing bucket is no missing blob", func(t *testing.T) {
		if _, err := open(t, "s3://nowhere"+endpoint).Get(t.Context(), "a/b"); err == nil || errors.Is(err, fs.ErrNotExist) {
			t.Errorf("got %v", err)
		}
	})
	t.Run("two workers share a job and rebuild Redis", func(t *testing.T) {
		r := queuetest.On(t, "s3://tables/queue"+endpoint+"&use_path_style=true")
		r.Work(tasks.Config{}, pipeline.File{})
		r.Work(tasks.Config{}, pipeline.File{})
		job := r.Ends(r.Add("a.pdf", queuetest.Write(t, queuetest.Script{Pages: 7}), jobs.Auto).ID, jobs.Done)
		queuetest.Must(t, r.Redis.FlushAll(t.Context()).Err())
		if survey, err := r.Reindex(t.Context()); err != nil || survey.Jobs != 1 || job.PagesRead != 7 {
			t.Errorf("job %+v, survey %+v, %v", job, survey, err)
		}
	})
}

func open(t *testing.T, address string) *store.Store {
	t.Helper()
	s, err := store.Open(t.Context(), address)
	queuetest.Must(t, err)
	return s
}

func holdsBlobs(t *testing.T, address string) {
	s, ctx := open(t, address), t.Context()
	t.Run("gives back what was put last", func(t *testing.T) {
		for _, want := range [][]byte{[]byte("first"), bytes.Repeat([]byte("0123456789"), 600_000), nil} {
			queuetest.Must(t, s.Put(ctx, "put/key", want))
			if got, err := s.Get(ctx, "put/key"); err != nil || !bytes.Equal(got, want) {
				t.Errorf("got %d bytes (%v), want %d", len(got), err, len(want))
			}
		}
	})
	t.Run("a missing blob", func(t *testing.T) {
		_, err := s.Get(ctx, "no/such")
		there, existsErr := s.Exists(ctx, "no/such")
		queuetest.Must(t, errors.Join(existsErr, s.Delete(ctx, "no/such")))
		if !errors.Is(err, fs.ErrNotExist) || there {
			t.Errorf("get: %v; exists: %v", err, there)
		}
	})
	t.Run("one of many creators wins", func(t *testing.T) { oneCreatorWins(t, s) })
	t.Run("lists and deletes one folder only", func(t *testing.T) {
		want := []string{"list/a-b", "list/a/deep/x", "list/a/y", "list/b"}
		for _, key := range append([]string{"listless/z"}, want...) {
			queuetest.Must(t, s.Put(ctx, key, nil))
		}
		if got, err := s.List(ctx, "list"); err != nil || !slices.Equal(got, want) {
			t.Errorf("got %v, %v", got, err)
		}
		queuetest.Must(t, s.DeleteAll(ctx, "list/"))
		left, _ := s.List(ctx, "list")
		if beside, _ := s.Exists(ctx, "listless/z"); len(left) > 0 || !beside {
			t.Errorf("left %v; the neighbour is there: %v", left, beside)
		}
	})
	t.Run("passes doctor", func(t *testing.T) {
		_, err := jobs.ExamineStore(ctx, address)
		queuetest.Must(t, err)
	})
}

func oneCreatorWins(t *testing.T, s *store.Store) {
	for round := range 3 {
		key := fmt.Sprint("race/", round)
		var wins, winner atomic.Int32
		var racers sync.WaitGroup
		for i := range byte(4) {
			racers.Go(func() {
				if err := s.Create(t.Context(), key, []byte{i}); err == nil {
					wins.Add(1)
					winner.Store(int32(i))
				} else if !errors.Is(err, fs.ErrExist) {
					t.Error(err)
				}
			})
		}
		racers.Wait()
		if got, _ := s.Get(t.Context(), key); wins.Load() != 1 || !bytes.Equal(got, []byte{byte(winner.Load())}) {
			t.Errorf("%d won, and the blob is %v", wins.Load(), got)
		}
	}
}

func TestWhatRootWritesBelongsToTheStoresOwner(t *testing.T) {
	const owner = 12345
	dir := t.TempDir()
	if os.Chown(dir, owner, owner) != nil {
		t.Skip("it takes root")
	}
	queuetest.Must(t, store.Folder(dir).Create(t.Context(), "jobs/1/spec", nil))
	for _, name := range []string{"jobs", "jobs/1", "jobs/1/spec"} {
		var made syscall.Stat_t
		if err := syscall.Stat(filepath.Join(dir, name), &made); err != nil || made.Uid != owner {
			t.Errorf("%s belongs to %d (%v)", name, made.Uid, err)
		}
	}
}

func TestKeysStayInsideTheStore(t *testing.T) {
	s := store.Folder(t.TempDir())
	for _, key := range []string{"", ".", "../x", "a/../../x", "/x", "a//b", "a/.draft"} {
		if err := s.Put(t.Context(), key, nil); err == nil {
			t.Errorf("%q was taken", key)
		}
	}
}

func TestWrongAddressesQuoteNoSecret(t *testing.T) {
	for _, address := range []string{
		"", "ftp://sesame", "s3://", "s3://key:sesame@bucket", "s3://bucket?secret=sesame", "s3://bucket?endpoint=sesame:9000", "s3://bucket?use_path_style=sesame",
	} {
		if _, err := store.Open(t.Context(), address); fault.KindOf(err) != fault.BadOption || strings.Contains(err.Error(), "sesame") {
			t.Errorf("%q: %v", address, err)
		}
	}
}
