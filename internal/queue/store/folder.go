package store

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// folder keeps each blob as a plain file. Files that start with a dot are drafts.
type folder string

func (f folder) path(key string) string { return filepath.Join(string(f), key) }

func (f folder) open(_ context.Context, key string) (io.ReadCloser, error) {
	return os.Open(f.path(key))
}

func (f folder) stat(_ context.Context, key string) error {
	_, err := os.Stat(f.path(key))
	return err
}

func (f folder) write(_ context.Context, key string, content *io.SectionReader, how writing) error {
	target := f.path(key)
	draft, err := newDraft(filepath.Dir(target))
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	f.handOver(draft, key)
	if _, err = io.Copy(draft, content); err == nil && how != stashing {
		err = draft.Sync()
	}
	if err := errors.Join(err, draft.Close()); err != nil {
		return err
	}
	place := os.Rename
	if how == creating {
		place = placeNew
	}
	if err := place(draft.Name(), target); err != nil {
		return err
	}
	if how != stashing {
		syncFolder(filepath.Dir(target))
	}
	return nil
}

// newDraft tries a few times, since a delete next door removes an emptied folder.
func newDraft(dir string) (draft *os.File, err error) {
	for range 8 {
		draft, err = os.OpenFile(filepath.Join(dir, ".draft-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o660)
		if !errors.Is(err, fs.ErrNotExist) {
			break
		}
		if err := os.MkdirAll(dir, 0o770); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrExist) {
			return nil, err
		}
	}
	return draft, err
}

// handOver gives what root makes to the store's owner, so that a command run with
// sudo leaves nothing that the service cannot read.
func (f folder) handOver(draft *os.File, key string) {
	var top unix.Stat_t
	if os.Geteuid() != 0 || unix.Stat(string(f), &top) != nil || top.Uid == 0 {
		return
	}
	// A share that refuses this decides on owners itself.
	_ = draft.Chown(int(top.Uid), int(top.Gid))
	for dir := path.Dir(key); dir != "."; dir = path.Dir(dir) {
		_ = os.Lchown(f.path(dir), int(top.Uid), int(top.Gid))
	}
}

// placeNew fails if the target exists. NFS has hard links but no such rename;
// SMB and FAT have it the other way round.
func placeNew(draft, target string) error {
	err := os.Link(draft, target)
	if errors.Is(err, syscall.EPERM) || errors.Is(err, errors.ErrUnsupported) {
		return unix.Renameat2(unix.AT_FDCWD, draft, unix.AT_FDCWD, target, unix.RENAME_NOREPLACE)
	}
	return err
}

func syncFolder(dir string) {
	if d, err := os.Open(dir); err == nil {
		_ = d.Sync() // Some network file systems refuse this, and do not need it.
		_ = d.Close()
	}
}

func (f folder) remove(_ context.Context, key string) error {
	if err := os.Remove(f.path(key)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for dir := path.Dir(key); strings.Contains(dir, "/"); dir = path.Dir(dir) {
		if syscall.Rmdir(f.path(dir)) != nil {
			break
		}
	}
	return nil
}

func (f folder) list(ctx context.Context, dir string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) { f.walk(ctx, dir, yield) }
}

func (f folder) walk(ctx context.Context, dir string, yield func(string, error) bool) bool {
	entries, err := os.ReadDir(f.path(dir))
	if errors.Is(err, fs.ErrNotExist) {
		return true
	}
	if err = errors.Join(err, ctx.Err()); err != nil {
		yield("", err)
		return false
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		key := dir + "/" + entry.Name()
		if entry.IsDir() && !f.walk(ctx, key, yield) || !entry.IsDir() && !yield(key, nil) {
			return false
		}
	}
	return true
}
