package spool

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/source/limit"
)

func TestReaderRefusesTooMuchAndLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	_, err := Reader(t.Context(), strings.NewReader(strings.Repeat("x", 1<<20+1)), limit.Limits{FileMB: 1})
	if !strings.Contains(fmt.Sprint(err), "--max-file-mb") {
		t.Errorf("got %v", err)
	}
	stalled, feed := io.Pipe()
	defer feed.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Reader(ctx, stalled, limit.Limits{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}
