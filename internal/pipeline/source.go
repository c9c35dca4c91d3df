package pipeline

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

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
	src := Source{Files: files}
	var hashes []string
	for _, file := range files {
		hash, count, err := openFile(ctx, r, file)
		if err != nil {
			if len(files) > 1 {
				err = fmt.Errorf("%s: %w", filepath.Base(file.Path), err)
			}
			return Source{}, err
		}
		hashes, src.Counts = append(hashes, hash), append(src.Counts, count)
		if most := file.Limits.OrDefault().Pages; src.Pages() > most {
			return Source{}, limit.Exceeded(fmt.Sprintf("it has %d pages", src.Pages()), most, "--max-pages")
		}
	}
	src.SHA256 = JoinHashes(hashes)
	return src, nil
}

func openFile(ctx context.Context, r Reader, file File) (hash string, count int, err error) {
	if hash, err = Hash(file); err != nil {
		return "", 0, err
	}
	count, err = r.Count(ctx, file)
	return hash, count, err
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
