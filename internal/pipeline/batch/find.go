package batch

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/fault"
)

// Stdin is the argument that stands for standard input.
const Stdin = "-"

// Input is one document to read.
type Input struct {
	// Label is the path as the user would type it, for messages.
	Label string
	// Name is the result's "file": the file's own name, or its path within the
	// folder that was given. It has forward slashes and is unique in a run.
	Name string
	// Stem is the result's path under the output folder, without an extension.
	Stem string
	// Paths holds the file, or the files that are its pages. See [Input.Spool].
	Paths []string
	// Err says why there is nothing to read.
	Err error

	// folder says that it is a whole folder, and typed that it was named by itself.
	folder, typed bool
}

// Passed is a file in a folder that is taken for no document.
type Passed struct {
	// Label and Name are as those of an [Input].
	Label, Name string
	Why         string
}

// Find lists the documents among files and folders, a folder's in natural order, and
// the files that it passes over. With asOne the files of each folder are one document,
// and so are the files that are named singly.
func Find(args []string, asOne bool) (inputs []Input, passed []Passed) {
	loose := -1
	for _, arg := range args {
		switch info, err := os.Stat(arg); {
		case arg == Stdin:
			inputs = append(inputs, Input{Label: "standard input", Name: "stdin", Paths: []string{arg}})
		case err == nil && info.IsDir():
			w := findIn(arg, asOne)
			inputs, passed = append(inputs, w.found...), append(passed, w.passed...)
		case asOne && loose >= 0:
			inputs[loose].Paths = append(inputs[loose].Paths, arg)
		default:
			loose = len(inputs)
			inputs = append(inputs, Input{Label: arg, Name: filepath.Base(arg), Paths: []string{arg}, typed: true})
		}
	}
	seen := map[string]bool{}
	for _, in := range inputs {
		for _, path := range in.Paths {
			seen[absolute(path)] = true
		}
	}
	return named(distinct(inputs)), slices.DeleteFunc(passed, func(p Passed) bool {
		again := seen[absolute(p.Label)]
		seen[absolute(p.Label)] = true
		return again
	})
}

func findIn(root string, asOne bool) walker {
	w := walker{root: root, asOne: asOne}
	w.walk(".", nil)
	if len(w.found) == 0 {
		w.fail(".", fault.New(fault.Empty, "the folder holds no PDF and no picture; check the name"))
	}
	return w
}

type walker struct {
	root   string
	asOne  bool
	found  []Input
	passed []Passed
}

// walk follows links, except one that leads back to a folder above it.
func (w *walker) walk(dir string, above []fs.FileInfo) {
	path := filepath.Join(w.root, dir)
	info, err := os.Stat(path)
	if err == nil && slices.ContainsFunc(above, func(a fs.FileInfo) bool { return os.SameFile(a, info) }) {
		return
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		w.fail(dir, fault.New(fault.Missing, "the folder cannot be listed (%v); check its owner and mode", cause(err)))
		return
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return NaturalCompare(a.Name(), b.Name()) })
	var pages []string
	var doubtful []Passed
	at := -1
	for _, entry := range entries {
		name, file := filepath.Join(dir, entry.Name()), filepath.Join(path, entry.Name())
		kind := kindOf(file, entry)
		if kind.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			w.walk(name, append(above, info))
			continue
		}
		why, mayBePage := Reject(file, kind)
		passed := Passed{Label: file, Name: filepath.ToSlash(name), Why: why}
		switch {
		case why != "" && (!w.asOne || !mayBePage):
			w.passed = append(w.passed, passed)
		case !w.asOne:
			w.found = append(w.found, Input{Label: file, Name: passed.Name, Paths: []string{file}})
		case why != "":
			pages, doubtful = append(pages, file), append(doubtful, passed)
		default:
			if pages = append(pages, file); at < 0 {
				at = len(w.found)
			}
		}
	}
	if at < 0 {
		w.passed = append(w.passed, doubtful...)
	} else {
		w.found = slices.Insert(w.found, at, w.folder(dir, pages...))
	}
}

// kindOf takes a broken link for a file, so that it is reported as missing.
func kindOf(path string, entry fs.DirEntry) fs.FileMode {
	if entry.Type()&fs.ModeSymlink == 0 {
		return entry.Type()
	}
	if info, err := os.Stat(path); err == nil {
		return info.Mode().Type()
	}
	return 0
}

func (w *walker) folder(dir string, paths ...string) Input {
	in := Input{Label: filepath.Join(w.root, dir), Name: filepath.ToSlash(dir), Paths: paths, folder: true}
	if dir == "." {
		in.Name = filepath.Base(absolute(w.root))
	}
	return in
}

func (w *walker) fail(dir string, err error) {
	in := w.folder(dir)
	in.Err = err
	w.found = append(w.found, in)
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

// distinct drops what overlapping folders list again. A file that is typed twice
// stays, so that --combine can say so.
func distinct(inputs []Input) []Input {
	typed := map[string]bool{}
	return slices.DeleteFunc(inputs, func(in Input) bool {
		path := absolute(in.Label)
		wasTyped, again := typed[path]
		if !again {
			typed[path] = in.typed
		}
		return again && (!wasTyped || !in.typed)
	})
}
