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

func TestSafeStem(t *testing.T) {
	for name, want := range map[string]string{
		"März 2026.pdf": "März 2026", "a/b.tiff": "a_b", `..\..\x.pdf`: "x", "../../etc/passwd": "etc_passwd", "..": "document",
		"": "document", "-rf\n\x00.png": "rf", strings.Repeat("é", 400) + "x.pdf": strings.Repeat("é", 74) + "x",
	} {
		if got := SafeStem(name); got != want {
			t.Errorf("%q gave %q, want %q", name, got, want)
		}
	}
}
