package spool

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/source/limit"
)

// Copy copies what open gives to a temporary file, which the caller removes. It
// does not wait for a stalled pipe once ctx has ended.
func Copy(ctx context.Context, limits limit.Limits, open func() (io.ReadCloser, error)) (string, error) {
	file, err := os.CreateTemp("", "crossfoot-input-")
	if err != nil {
		return "", fmt.Errorf("no temporary copy can be made: %w", err)
	}
	copied := make(chan error, 1)
	go func() { copied <- copyUpTo(file, open, limits.OrDefault().FileMB) }()
	select {
	case err = <-copied:
	case <-ctx.Done():
		err = ctx.Err()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		_ = os.Remove(file.Name())
		if errors.Is(err, syscall.ENOSPC) {
			err = fmt.Errorf("no temporary copy can be made in %s: %w; make room, or set TMPDIR", os.TempDir(), syscall.ENOSPC)
		}
		return "", err
	}
	return file.Name(), nil
}

func copyUpTo(w io.Writer, open func() (io.ReadCloser, error), megabytes int) error {
	r, err := open()
	if err != nil {
		return err
	}
	defer r.Close()
	switch size, err := io.Copy(w, io.LimitReader(r, int64(megabytes)<<20+1)); {
	case err != nil:
		return err
	case size == 0:
		return fault.New(fault.Empty, "the input is empty; check what feeds it")
	case size > int64(megabytes)<<20:
		return limit.Exceeded(fmt.Sprintf("the input has more than %d MB", megabytes), megabytes, "--max-file-mb")
	}
	return nil
}

// Reader is [Copy] for a stream that is open already.
func Reader(ctx context.Context, r io.Reader, limits limit.Limits) (string, error) {
	return Copy(ctx, limits, func() (io.ReadCloser, error) { return io.NopCloser(r), nil })
}
