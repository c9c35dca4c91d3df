package pipeline

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/source/limit"
)

func TestSelectPages(t *testing.T) {
	for list, want := range map[string][]int{
		"": {1, 2, 3, 4, 5}, "4, 1 - 2,2": {1, 2, 4}, "3–4": {3, 4}, "4-": {4, 5}, "5-99": {5},
		"0": nil, "3-2": nil, "two": nil, "1,,2": nil, "6": nil,
	} {
		got, err := Options{Pages: list}.SelectPages(5)
		if !slices.Equal(got, want) || (want == nil) != (fault.KindOf(err) == fault.BadOption) {
			t.Errorf("%q gives %v, %v", list, got, err)
		}
	}
}

func TestLocateCountsThroughSeveralFiles(t *testing.T) {
	src := Source{Files: []File{{Path: "a"}, {Path: "b"}, {Path: "c"}}, Counts: []int{2, 1, 3}}
	var got []string
	for number := 1; number <= src.Pages(); number++ {
		file, inFile := src.Locate(number)
		got = append(got, file.Path+strings.Repeat("'", inFile))
	}
	if want := []string{"a'", "a''", "b'", "c'", "c''", "c'''"}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestHash(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{"abc": "abc", "empty": "", "large": strings.Repeat("x", 1<<20+1)} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for name, want := range map[string]fault.Kind{"abc": "", "empty": fault.Empty, "large": fault.OverLimit, "gone": fault.Missing} {
		hash, err := Hash(File{Path: filepath.Join(dir, name), Limits: limit.Limits{FileMB: 1}})
		if fault.KindOf(err) != want || (want == "") != strings.HasPrefix(hash, "ba7816bf8f01cfea") {
			t.Errorf("%s gives %q, %v", name, hash, err)
		}
	}
}
