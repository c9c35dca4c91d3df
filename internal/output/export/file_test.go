package export

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"
)

func TestAFileThatIsCutShortLeavesTheOldOne(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a.json")
	if err := WriteFile(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	_, err := CopyFile(path, io.MultiReader(strings.NewReader("half"), iotest.ErrReader(syscall.EIO)))
	entries, _ := os.ReadDir(dir)
	kept, _ := os.ReadFile(path)
	equal(t, errors.Is(err, syscall.EIO) && len(entries) == 1, true)
	equal(t, string(kept), "old")
}
