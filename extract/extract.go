package extract

import (
	"context"
	"io"
	"os"
	"path/filepath"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/source/routing"
	"github.com/crossfoot/crossfoot/internal/source/spool"
	"github.com/crossfoot/crossfoot/table"
)

// reader is shared by all calls, since its OCR engines are slow to start.
var reader = routing.New()

// Read extracts the tables of the file that r holds, by way of a temporary copy.
// The result's File is empty. It is safe for concurrent use.
func Read(ctx context.Context, r io.Reader, opts Options) (*table.Document, error) {
	if err := opts.validate(); err != nil {
		return nil, classified(err)
	}
	path, err := spool.Reader(ctx, r, opts.Limits.internal())
	if err != nil {
		return nil, classified(err)
	}
	defer os.Remove(path)
	doc, err := run(ctx, path, opts)
	if err != nil {
		return nil, classified(err)
	}
	return doc, nil
}

// File extracts the tables of the file at path. One that changes meanwhile is [ErrUnreadable].
// The result's File is the path's last element. It is safe for concurrent use.
func File(ctx context.Context, path string, opts Options) (*table.Document, error) {
	if err := opts.validate(); err != nil {
		return nil, classified(err)
	}
	doc, err := run(ctx, path, opts)
	if err != nil {
		return nil, classified(err)
	}
	doc.File = filepath.Base(path)
	return doc, nil
}

func run(ctx context.Context, path string, opts Options) (*table.Document, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	file := pipeline.File{Path: path, Passwords: opts.Passwords, Limits: opts.Limits.internal()}
	defer reader.Release(file)
	src, err := pipeline.Open(ctx, reader, file)
	if err != nil {
		return nil, err
	}
	settings := opts.internal()
	numbers, err := settings.SelectPages(src.Pages())
	if err != nil {
		return nil, err
	}
	pages, err := pipeline.Read(ctx, reader, src, numbers, settings, opts.jobs(), nil)
	if err != nil {
		return nil, err
	}
	doc, err := pipeline.Assemble(pages, src.SHA256, settings)
	return &doc, err
}
