package store_test

import (
	"bytes"
	"errors"
	"io/fs"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/queue/store"
	"github.com/crossfoot/crossfoot/internal/testkit/queuetest"
)

// first troubles so many requests of one method.
func first(count int, method string, trouble queuetest.Trouble) func(string, string) queuetest.Trouble {
	return func(m, _ string) queuetest.Trouble {
		if m != method || count == 0 {
			return queuetest.NoTrouble
		}
		count--
		return trouble
	}
}

func TestACreateIsKnownForOnesOwnWhateverTheAnswer(t *testing.T) {
	bucket, ctx := queuetest.NewBucket(t), t.Context()
	s := open(t, bucket.Address)
	for name, trouble := range map[string]func(string, string) queuetest.Trouble{
		"stored-but-500": first(1, "PUT", queuetest.LostAnswer), "always-500": first(99, "PUT", queuetest.LostAnswer), "409": first(2, "PUT", queuetest.Conflict),
	} {
		bucket.Troubled(trouble)
		if err := s.Create(ctx, "log/"+name, []byte("same")); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		bucket.Troubled(first(1, "PUT", queuetest.LostAnswer))
		if err := s.Create(ctx, "log/"+name, []byte("same")); !errors.Is(err, fs.ErrExist) {
			t.Errorf("%s: a rival with the same bytes gets %v", name, err)
		}
	}
}

func TestAStalledBodyIsAnErrorAndNoShortBlob(t *testing.T) {
	bucket := queuetest.NewBucket(t)
	s := open(t, bucket.Impatient)
	queuetest.Must(t, s.Put(t.Context(), "a/b", []byte("whole")))
	bucket.Troubled(first(1, "GET", queuetest.Stall))
	if data, err := s.Get(t.Context(), "a/b"); err == nil || jobs.Final(err) {
		t.Errorf("got %q, %v", data, err)
	}
	if data, err := s.Get(t.Context(), "a/b"); string(data) != "whole" {
		t.Errorf("afterwards: %q, %v", data, err)
	}
}

func sendsInParts(t *testing.T, s *store.Store) {
	// S3 takes no smaller part.
	s.SetPartSize(5 << 20)
	want := bytes.Repeat([]byte("0123456"), 1_600_000)
	queuetest.Must(t, s.Put(t.Context(), "large/blob", want))
	if got, err := s.Get(t.Context(), "large/blob"); !bytes.Equal(got, want) {
		t.Errorf("got %d bytes (%v), want %d", len(got), err, len(want))
	}
}

func TestALargeBlobGoesInPartsThatAreRetriedSingly(t *testing.T) {
	bucket := queuetest.NewBucket(t)
	var puts atomic.Int32
	bucket.Troubled(func(method, _ string) queuetest.Trouble {
		if method == "PUT" && puts.Add(1) == 2 {
			return queuetest.LostAnswer
		}
		return queuetest.NoTrouble
	})
	if sendsInParts(t, open(t, bucket.Address)); puts.Load() != 4 {
		t.Errorf("three parts and a retry took %d requests", puts.Load())
	}
}

func TestDoctorNamesThePermissionThatAMissingKeyNeeds(t *testing.T) {
	bucket := queuetest.NewBucket(t)
	bucket.Troubled(first(99, "GET", queuetest.Hidden))
	if _, err := jobs.ExamineStore(t.Context(), bucket.Address); err == nil || !strings.Contains(err.Error(), "s3:ListBucket") {
		t.Errorf("got %v", err)
	}
}
