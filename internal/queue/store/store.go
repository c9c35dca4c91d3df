package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"net/url"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/fault"
)

// writing is a way to write a blob.
type writing int

const (
	replacing writing = iota
	creating
	// stashing replaces, and does not wait for the disk.
	stashing
)

// backend is a place for blobs. Its keys have been checked.
type backend interface {
	open(ctx context.Context, key string) (io.ReadCloser, error)
	write(ctx context.Context, key string, content *io.SectionReader, how writing) error
	stat(ctx context.Context, key string) error
	remove(ctx context.Context, key string) error
	list(ctx context.Context, dir string) iter.Seq2[string, error]
}

// Store is a set of blobs. Any number of goroutines and processes may share one.
type Store struct{ backend backend }

// Open opens "file:///folder", a plain folder name, or
// "s3://bucket/prefix?endpoint=URL&region=NAME". It touches neither yet.
func Open(ctx context.Context, address string) (*Store, error) {
	scheme, rest, isURL := strings.Cut(address, "://")
	switch {
	case address != "" && !isURL:
		return Folder(address), nil
	case scheme == "file" && rest != "":
		if dir, err := url.PathUnescape(rest); err == nil {
			rest = dir
		}
		return Folder(rest), nil
	case scheme == "s3":
		b, err := openBucket(ctx, address)
		if err != nil {
			return nil, err
		}
		return &Store{b}, nil
	}
	return nil, fault.New(fault.BadOption, "--store must be a folder, file:///folder or s3://bucket/prefix")
}

// Folder is the store in dir, which the first write makes if need be.
func Folder(dir string) *Store { return &Store{folder(dir)} }

// Get reads a whole blob.
func (s *Store) Get(ctx context.Context, key string) ([]byte, error) {
	r, err := s.Reader(ctx, key)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	data, err := io.ReadAll(r)
	return data, describe("read", key, err)
}

// Reader opens a blob that may be large.
func (s *Store) Reader(ctx context.Context, key string) (io.ReadCloser, error) {
	if err := checkKey(key); err != nil {
		return nil, err
	}
	r, err := s.backend.open(ctx, key)
	return r, describe("read", key, err)
}

// Put writes a blob, replacing any that has the key.
func (s *Store) Put(ctx context.Context, key string, data []byte) error {
	return s.Upload(ctx, key, whole(data))
}

// Upload is Put for a blob that may be large.
func (s *Store) Upload(ctx context.Context, key string, content *io.SectionReader) error {
	return s.write(ctx, key, content, replacing)
}

// Stash is Put for a blob that has a checksum and can be made again. It saves the
// wait for the disk, so a power cut may lose or damage the blob.
func (s *Store) Stash(ctx context.Context, key string, data []byte) error {
	return s.write(ctx, key, whole(data), stashing)
}

// Create writes a blob unless the key is taken, which is [fs.ErrExist]. Of several
// racing writers exactly one succeeds.
func (s *Store) Create(ctx context.Context, key string, data []byte) error {
	return s.write(ctx, key, whole(data), creating)
}

func whole(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

func (s *Store) write(ctx context.Context, key string, content *io.SectionReader, how writing) error {
	if err := checkKey(key); err != nil {
		return err
	}
	return describe("write", key, s.backend.write(ctx, key, content, how))
}

// Exists reports whether there is a blob with the key.
func (s *Store) Exists(ctx context.Context, key string) (bool, error) {
	if err := checkKey(key); err != nil {
		return false, err
	}
	err := s.backend.stat(ctx, key)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, describe("look for", key, err)
}

// Delete removes a blob. One that is missing is no error.
func (s *Store) Delete(ctx context.Context, key string) error {
	if err := checkKey(key); err != nil {
		return err
	}
	return describe("delete", key, s.backend.remove(ctx, key))
}

// DeleteAll removes every blob under dir.
func (s *Store) DeleteAll(ctx context.Context, dir string) error {
	keys, err := s.List(ctx, dir)
	if err != nil {
		return err
	}
	for _, key := range keys {
		if err := s.Delete(ctx, key); err != nil {
			return err
		}
	}
	return nil
}

// List gives the whole keys of all blobs under dir, at any depth, in byte order.
func (s *Store) List(ctx context.Context, dir string) ([]string, error) {
	var keys []string
	for key, err := range s.Walk(ctx, dir) {
		if err != nil {
			return nil, err
		}
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return keys, nil
}

// Walk is List for more keys than should be held at once, in no set order. It ends
// after an error.
func (s *Store) Walk(ctx context.Context, dir string) iter.Seq2[string, error] {
	dir = strings.TrimSuffix(dir, "/")
	return func(yield func(string, error) bool) {
		if err := checkKey(dir); err != nil {
			yield("", err)
			return
		}
		for key, err := range s.backend.list(ctx, dir) {
			if !yield(key, describe("list", dir, err)) || err != nil {
				return
			}
		}
	}
}

func checkKey(key string) error {
	if !fs.ValidPath(key) || strings.Contains("/"+key, "/.") {
		return fmt.Errorf("store: %q is no valid key", key)
	}
	return nil
}

func describe(action, key string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("store: %s %s: %w", action, key, err)
}
