package batch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/limit"
)

// Spool gives the input's paths as files that can be read more than once: standard
// input and pipes are copied to temporary files. Call remove after use.
func (in Input) Spool(ctx context.Context, limits limit.Limits) (paths []string, remove func(), err error) {
	if in.Err != nil {
		return nil, nil, in.Err
	}
	var copies []string
	remove = func() {
		for _, path := range copies {
			_ = os.Remove(path)
		}
	}
	paths = slices.Clone(in.Paths)
	for i, path := range paths {
		if !isStream(path) {
			continue
		}
		if paths[i], err = spoolPath(ctx, path, limits); err != nil {
			remove()
			return nil, nil, err
		}
		copies = append(copies, paths[i])
	}
	return paths, remove, nil
}

func isStream(path string) bool {
	info, err := os.Stat(path)
	return path == Stdin || err == nil && !info.Mode().IsRegular()
}

func spoolPath(ctx context.Context, path string, limits limit.Limits) (string, error) {
	return spool(ctx, limits, func() (io.ReadCloser, error) {
		if path == Stdin {
			return io.NopCloser(os.Stdin), nil
		}
		return os.Open(path)
	})
}

// SpoolReader copies r to a temporary file, which the caller removes.
func SpoolReader(ctx context.Context, r io.Reader, limits limit.Limits) (string, error) {
	return spool(ctx, limits, func() (io.ReadCloser, error) { return io.NopCloser(r), nil })
}

// spool does not wait for a stalled pipe once ctx has ended.
func spool(ctx context.Context, limits limit.Limits, open func() (io.ReadCloser, error)) (string, error) {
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

// cause drops the path from a file error, for a message that names it already.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}
