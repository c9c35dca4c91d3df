package tasks

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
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
	render, err := r.renderer(ctx)
	if err != nil {
		return err
	}
	for _, name := range r.record.Names {
		data, err := render(name)
		wanted, stale := r.config.Format.Extension(), noResult
		if jobs.Final(err) || errors.As(err, new(*export.Refusal)) {
			data, wanted, stale = []byte(name+": "+err.Error()+"\n"), stale, wanted
		} else if err != nil {
			return mishap{err}
		}
		stem := filepath.Join(r.config.Out, jobs.SafeStem(name)+"."+r.record.ID[:12])
		if err := export.WriteFile(stem+wanted, data); err != nil {
			return mishap{err}
		}
		if err := os.Remove(stem + stale); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return mishap{err}
		}
	}
	return nil
}

// renderer gives a function that exports the result under a name.
func (r *run) renderer(ctx context.Context) (func(name string) ([]byte, error), error) {
	if why := r.record.Job().Err(); why != nil {
		return func(string) ([]byte, error) { return nil, why }, nil
	}
	result, err := r.queue.Result(ctx, r.record)
	return func(name string) ([]byte, error) {
		var data bytes.Buffer
		result.Document.File = name
		_, err := export.Write(ctx, &data, &result.Document, r.config.Format, r.record.Spec.Settings.Export, r.config.Inputs.Pictures(r.record))
		return data.Bytes(), err
	}, err
}
