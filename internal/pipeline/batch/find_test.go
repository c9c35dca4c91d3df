package batch

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// tree makes files that hold their own names, in a new working folder.
func tree(t *testing.T, names ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, name := range names {
		save(t, name, name)
	}
}

func save(t *testing.T, name, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestFindGivesEachResultANameOfItsOwn(t *testing.T) {
	tree(t, "in/p10.pdf", "in/p2.PDF", "in/notes.txt", "in/._p2.pdf", "in/.git/x.pdf", "in/sub/p2.pdf",
		"jan/a.pdf", "feb/a.pdf", "same/a.pdf", "same/a.png", "same/A.pdf", "same/a.pdf.tif", "empty/notes.txt")
	if err := os.Symlink("..", "in/sub/loop"); err != nil {
		t.Fatal(err)
	}
	for args, want := range map[string]string{
		"in":                      "p2 p10 sub/p2",
		"in/ in/p10.pdf ./in":     "p2 p10 sub/p2",
		"jan/a.pdf feb/a.pdf":     "jan/a feb/a",
		"jan/a.pdf ./jan/a.pdf":   "a a-2",
		"jan feb":                 "jan/a feb/a",
		"same":                    "A.pdf a.pdf-2 a.png a.pdf-3",
		"- in/notes.txt lost.pdf": "stdin notes.txt lost",
	} {
		var stems []string
		found, _ := Find(strings.Fields(args), false)
		for _, in := range found {
			stems = append(stems, in.Stem)
		}
		if got := strings.Join(stems, " "); got != want {
			t.Errorf("%s: got %s, want %s", args, got, want)
		}
	}
	if found, _ := Find([]string{"empty"}, false); len(found) != 1 || found[0].Err == nil {
		t.Errorf("a folder without documents gives %+v", found)
	}
}

func TestAsOneTakesEachFolderInNaturalOrder(t *testing.T) {
	pages := []string{"box/v1.2/Page1.png", "box/v1.2/page02.jpg", "box/v1.2/page2a.png", "box/v1.2/page10.png"}
	tree(t, append(pages, "box/v2/1.png")...)
	found, _ := Find([]string{"box"}, true)
	if len(found) != 2 || found[0].Stem != "v1.2" || !slices.Equal(found[0].Paths, pages) {
		t.Errorf("got %+v", found)
	}
	if found, _ = Find([]string{"box/v2/"}, true); found[0].Name != "v2" {
		t.Errorf("got %+v", found)
	}
}

func TestFilesAreKnownByContentAndTheRestIsNamed(t *testing.T) {
	tree(t, "in/1.pdf", "in/notes.txt", "in/.hidden.pdf")
	for name, content := range map[string]string{"in/2.psd": "8BPS\x00\x01", "in/SCAN0003": "%PDF-1.4", "in/Thumbs.db": "\x00\x01", "in/sub/a.psd": "8BPS\x00\x01"} {
		save(t, name, content)
	}
	for asOne, want := range map[bool]string{
		false: "[in/1.pdf] [in/SCAN0003] without .hidden.pdf 2.psd notes.txt sub/a.psd Thumbs.db",
		true:  "[in/1.pdf in/2.psd in/SCAN0003] without .hidden.pdf notes.txt sub/a.psd Thumbs.db",
	} {
		found, passed := Find([]string{"in", "in/sub"}, asOne)
		got := ""
		for _, in := range found {
			if in.Err == nil {
				got += fmt.Sprint(in.Paths, " ")
			}
		}
		got += "without"
		for _, file := range passed {
			got += " " + file.Name
		}
		if got != want {
			t.Errorf("as one %v: %s", asOne, got)
		}
	}
}
