package watch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// putAway moves a submitted file, unless it is no longer what was submitted.
func putAway(path, target string, submitted fs.FileInfo) error {
	if info, _ := os.Lstat(path); !unchanged(submitted, info) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return err
	}
	moved, err := moveBeside(path, target)
	if info, _ := os.Lstat(moved); err == nil && !unchanged(submitted, info) {
		// The scanner came back at this very moment.
		_, err = moveBeside(moved, path)
	}
	return err
}

// moveBeside moves a file to target or, if that is taken, to a numbered name by it.
func moveBeside(path, target string) (string, error) {
	extension := filepath.Ext(target)
	for n, name := 2, target; ; n++ {
		if err := renameIfFree(path, name); !errors.Is(err, fs.ErrExist) {
			return name, err
		}
		name = fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(target, extension), n, extension)
	}
}

func renameIfFree(from, to string) error {
	err := unix.Renameat2(unix.AT_FDCWD, from, unix.AT_FDCWD, to, unix.RENAME_NOREPLACE)
	if !errors.Is(err, syscall.EINVAL) && !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	// NFS has no such rename, so the name is claimed first.
	claim, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_ = claim.Close()
	if err := os.Rename(from, to); err != nil {
		return errors.Join(err, os.Remove(to))
	}
	return nil
}
