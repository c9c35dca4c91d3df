package tasks

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/output/spill"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/table"
)

const noResult = ".error.txt"

func checkFolder(dir string) error {
	if dir == "" {
		return nil
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fault.New(fault.BadOption, "--out cannot be made a folder: %v", err)
	}
	return nil
}

// writeFolder writes NAME.ID.EXT for each of the job's names. A scanner uses its
// names again, so the start of the id keeps one result from replacing another.
func (r *run) writeFolder(ctx context.Context) error {
	// Or a slow delivery could land on top of a later one, which has more corrections.
	unlock, err := r.queue.Lock(ctx, "folder:"+r.record.ID)
	if err != nil {
		return err
	}
	defer unlock()
	var result review.Result
	why := r.record.Job().Err()
	if why == nil {
		if result, err = r.queue.Result(ctx, r.record); err != nil {
			return err
		}
	}
	for _, name := range r.record.Names {
		result.Document.File = name
		if err := r.writeResult(ctx, &result.Document, why); err != nil {
			return mishap{err}
		}
	}
	return nil
}

// writeResult writes the result or else why there is none, and removes the other.
func (r *run) writeResult(ctx context.Context, doc *table.Document, why error) (err error) {
	var whole spill.Buffer
	defer whole.Close()
	if why == nil {
		_, why = export.Write(ctx, &whole, doc, r.config.Format, r.record.Spec.Settings.Export, r.config.Inputs.Pictures(r.record))
	}
	stem := filepath.Join(r.config.Out, export.SafeStem(doc.File)+"."+r.record.ID[:12])
	stale := stem + noResult
	switch {
	case why == nil:
		_, err = export.CopyFile(stem+r.config.Format.Extension(), whole.Reader())
	case jobs.Final(why) || errors.As(why, new(*export.Refusal)):
		err, stale = export.WriteFile(stale, []byte(doc.File+": "+why.Error()+"\n")), stem+r.config.Format.Extension()
	default:
		return why
	}
	if err == nil {
		if err = os.Remove(stale); errors.Is(err, fs.ErrNotExist) {
			return nil
		}
	}
	return err
}
