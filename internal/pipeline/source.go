package pipeline

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/source/limit"
)

// Source is one document: a file, or with --as-one several in a row.
type Source struct {
	Files []File
	// Counts holds the number of pages of each file.
	Counts []int
	// SHA256 is the hash of the file, or [JoinHashes] of the files' hashes.
	SHA256 string
}

// Open hashes the files and counts their pages.
func Open(ctx context.Context, r Reader, files ...File) (Source, error) {
	files, hashes, err := Identify(files)
	if err != nil {
		return Source{}, err
	}
	return Source{Files: files, SHA256: JoinHashes(hashes)}.Counted(ctx, r)
}

// noBytes is the hash that stands for a file which cannot be hashed.
const noBytes = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"

// Identify hashes a document's files. Where there are several it names them, and notes
// the fault of one that is missing, empty or huge.
func Identify(files []File) (_ []File, hashes []string, err error) {
	files, hashes = slices.Clone(files), make([]string, len(files))
	if len(files) > 1 {
		for i := range files {
			files[i].Name = filepath.Base(files[i].Path)
		}
	}
	err = eachFile(files, func(i int) error {
		files[i].identified, _ = os.Stat(files[i].Path) // Hash names the fault.
		hash, err := Hash(files[i])
		hashes[i] = cmp.Or(hash, noBytes)
		return err
	})
	return files, hashes, err
}

// Counted gives the source with the number of pages of each file, and the fault of
// one of several that cannot be opened.
func (s Source) Counted(ctx context.Context, r Reader) (Source, error) {
	s.Files, s.Counts = slices.Clone(s.Files), slices.Repeat([]int{1}, len(s.Files))
	err := eachFile(s.Files, func(i int) (err error) {
		defer fault.Recover(&err)
		count, err := r.Count(ctx, s.Files[i])
		if err = cmp.Or(s.Files[i].unchanged(), err); err == nil {
			s.Counts[i] = count
		}
		return err
	})
	if most := s.Files[0].Limits.OrDefault().Pages; err == nil && s.Pages() > most {
		err = limit.Exceeded(fmt.Sprintf("it has %d pages", s.Pages()), most, "--max-pages")
	}
	return s, err
}

// eachFile calls do for the files that have no fault yet, and notes the faults that it
// gives. Those are an error only if no file is left to read.
func eachFile(files []File, do func(i int) error) error {
	var first error
	sound := false
	for i, file := range files {
		if file.Fault != "" {
			continue
		}
		switch err := do(i); {
		case err == nil:
			sound = true
		case fault.KindOf(err) == "" || fault.KindOf(err) == fault.BadOption:
			return file.Blame(err)
		default:
			files[i].Fault, first = err.Error(), cmp.Or(first, file.Blame(err))
		}
	}
	if sound {
		return nil
	}
	return first
}

// Pages is the number of pages in all.
func (s Source) Pages() int {
	total := 0
	for _, count := range s.Counts {
		total += count
	}
	return total
}

// Locate gives the file that holds a page of the document, and its number there.
func (s Source) Locate(number int) (File, int) {
	last := len(s.Files) - 1
	for i, count := range s.Counts[:last] {
		if number <= count {
			return s.Files[i], number
		}
		number -= count
	}
	return s.Files[last], number
}

// Hash gives a file's SHA-256, or the fault of a missing, empty or huge file.
func Hash(file File) (string, error) {
	f, err := os.Open(file.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", fault.New(fault.Missing, "there is no such file; check the name")
	case errors.Is(err, fs.ErrPermission):
		return "", fault.New(fault.Missing, "permission to read it is denied; check its owner and mode")
	case err != nil:
		return "", err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return "", err
	}
	if info.Size() == 0 {
		return "", fault.New(fault.Empty, "the file is empty; copy or scan it again")
	}
	if most := file.Limits.OrDefault().FileMB; info.Size() > int64(most)<<20 {
		return "", limit.Exceeded(fmt.Sprintf("the file has %d MB", (info.Size()-1)>>20+1), most, "--max-file-mb")
	}
	sum := sha256.New()
	if _, err := io.Copy(sum, f); err != nil {
		return "", err
	}
	return hex.EncodeToString(sum.Sum(nil)), nil
}

// JoinHashes names a document by its files: the hash itself for one file, and
// for several the SHA-256 of their hashes in hexadecimal, a line each.
func JoinHashes(hashes []string) string {
	if len(hashes) == 1 {
		return hashes[0]
	}
	sum := sha256.New()
	for _, hash := range hashes {
		sum.Write([]byte(hash + "\n"))
	}
	return hex.EncodeToString(sum.Sum(nil))
}
