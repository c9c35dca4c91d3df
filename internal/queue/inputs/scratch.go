package inputs

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

const scratchPattern = "crossfoot-inputs-*"

// scratch is a temporary folder, locked for as long as its process lives.
type scratch struct{ folder *os.File }

func newScratch() (*scratch, error) {
	removeAbandoned()
	dir, err := os.MkdirTemp("", scratchPattern)
	if err != nil {
		return nil, fmt.Errorf("no temporary folder can be made; check TMPDIR: %w", err)
	}
	folder, err := lock(dir)
	return &scratch{folder}, err
}

func (s *scratch) remove() {
	_ = os.RemoveAll(s.folder.Name()) // The next process clears what is left.
	_ = s.folder.Close()
}

func lock(dir string) (*os.File, error) {
	folder, err := os.OpenFile(dir, os.O_RDONLY|syscall.O_DIRECTORY|syscall.O_NOFOLLOW, 0)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		return nil, errors.Join(err, folder.Close())
	}
	return folder, nil
}

// removeAbandoned clears up after processes that were killed. A young folder may be
// one whose maker is about to lock it.
func removeAbandoned() {
	dirs, _ := filepath.Glob(filepath.Join(os.TempDir(), scratchPattern))
	for _, dir := range dirs {
		if info, err := os.Lstat(dir); err != nil || time.Since(info.ModTime()) < time.Minute {
			continue
		}
		if folder, err := lock(dir); err == nil {
			(&scratch{folder}).remove()
		}
	}
}
