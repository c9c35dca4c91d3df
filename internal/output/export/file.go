package export

import (
	"bytes"
	"io"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// Draft begins a file that appears at path whole or not at all, and makes the folders above it.
func Draft(path string) (*renameio.PendingFile, error) {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	return renameio.NewPendingFile(path, renameio.WithTempDir(dir), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
}

// CopyFile puts content at path by way of a [Draft], and gives its size.
func CopyFile(path string, content io.Reader) (int64, error) {
	pending, err := Draft(path)
	if err != nil {
		return 0, err
	}
	defer func() { _ = pending.Cleanup() }() // At worst a hidden file is left.
	size, err := io.Copy(pending, content)
	if err != nil {
		return 0, err
	}
	return size, pending.CloseAtomicallyReplace()
}

// WriteFile is CopyFile for a few bytes.
func WriteFile(path string, data []byte) error {
	_, err := CopyFile(path, bytes.NewReader(data))
	return err
}
