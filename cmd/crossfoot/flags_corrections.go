package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline/batch"
	"github.com/crossfoot/crossfoot/internal/queue/store"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/table"
)

// correctionFlags say where review keeps corrections, and extract finds them.
type correctionFlags struct {
	Corrections string `group:"Corrections" placeholder:"DIR" help:"The folder of people's corrections (default: ~/.local/share/crossfoot)."`
}

// folder is empty where none is given and the user has no home.
func (f *correctionFlags) folder() string {
	if f.Corrections != "" {
		return f.Corrections
	}
	if data := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(data) {
		return filepath.Join(data, "crossfoot")
	}
	if home, err := os.UserHomeDir(); err == nil {
		return filepath.Join(home, ".local", "share", "crossfoot")
	}
	return ""
}

// writableFolder fails before anybody has typed a correction that cannot be kept.
func (f *correctionFlags) writableFolder() (string, error) {
	folder := f.folder()
	if folder == "" {
		return "", fault.New(fault.BadOption, "there is no home folder to keep corrections in; give --corrections DIR")
	}
	err := os.MkdirAll(folder, 0o777)
	if err == nil {
		err = unix.Access(folder, unix.W_OK)
	}
	if err != nil {
		return "", fault.New(fault.BadOption, "corrections cannot be kept in %s (%v); give another folder with --corrections", folder, err)
	}
	return folder, nil
}

// amend has a plan apply the folder's corrections. A folder that was named must be
// there: a slip of the hand must not pass for a file that nobody corrected.
func (f *correctionFlags) amend(plan *batch.Plan) error {
	if info, err := os.Stat(f.folder()); err != nil || !info.IsDir() {
		if f.Corrections != "" {
			return fault.New(fault.BadOption, "--corrections %s is no folder; check the name", f.Corrections)
		}
		return nil
	}
	amendFrom(review.NewLog(store.Folder(f.folder())), plan)
	return nil
}

func amendFrom(log *review.Log, plan *batch.Plan) {
	opts := plan.Options
	plan.Amend = func(ctx context.Context, doc table.Document) (table.Document, error) {
		result, err := log.Correct(ctx, doc, opts)
		return result.Document, err
	}
	plan.Amendments = func(ctx context.Context, sha256 string) (string, error) {
		entries, err := log.Entries(ctx, sha256)
		if len(entries) == 0 {
			return "", err
		}
		return fmt.Sprintf("%d until %s", len(entries), entries[len(entries)-1].At), nil
	}
}
