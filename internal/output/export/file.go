package export

import (
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// File is a file that appears at its path whole or not at all. Nothing touches the
// disk before the first write, which makes the folders above it. Close it after use.
type File struct {
	Path string
	// Size counts the bytes written.
	Size int64
	// Err is the first failure of the disk.
	Err error

	pending *renameio.PendingFile
}

func (f *File) Write(data []byte) (n int, _ error) {
	if f.open(); f.Err == nil {
		n, f.Err = f.pending.Write(data)
		f.Size += int64(n)
	}
	return n, f.Err
}

func (f *File) open() {
	if f.pending != nil || f.Err != nil {
		return
	}
	dir := filepath.Dir(f.Path)
	if f.Err = os.MkdirAll(dir, 0o777); f.Err == nil {
		f.pending, f.Err = renameio.NewPendingFile(f.Path, renameio.WithTempDir(dir), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	}
}

// Commit puts what was written in place, unless a write has failed.
func (f *File) Commit() error {
	if f.open(); f.Err == nil {
		f.Err = f.pending.CloseAtomicallyReplace()
	}
	return f.Err
}

// Close drops what was not committed.
func (f *File) Close() {
	if f.pending != nil {
		_ = f.pending.Cleanup() // At worst a hidden file is left.
	}
}

// WriteFile puts data at path as a [File].
func WriteFile(path string, data []byte) error {
	f := File{Path: path}
	defer f.Close()
	_, _ = f.Write(data) // Commit tells of a failure.
	return f.Commit()
}
