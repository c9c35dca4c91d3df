package batch

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/internal/source/spool"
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
	return spool.Copy(ctx, limits, func() (io.ReadCloser, error) {
		if path == Stdin {
			return io.NopCloser(os.Stdin), nil
		}
		return os.Open(path)
	})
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
