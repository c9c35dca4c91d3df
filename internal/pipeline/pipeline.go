package pipeline

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/reconcile"
	"github.com/crossfoot/crossfoot/table"
)

// Engine is the version of reading and assembly. It is part of a job's id, so it
// must change with every release that can change a result.
const Engine = "0.1.1"

// ReadPage reads one page of a document. A fault of that page comes back as a
// failed page. An error may pass if tried again, or is a wrong option.
func ReadPage(ctx context.Context, r Reader, src Source, number int, opts Options) (page.Page, error) {
	file, inFile := src.Locate(number)
	p, err := r.Read(ctx, file, inFile, opts.forRead())
	if kind := fault.KindOf(err); kind != "" && kind != fault.BadOption {
		p, err = page.Page{Error: err.Error()}, nil
	}
	p.Version, p.Number = page.Version, number
	return p, err
}

// Read reads the given pages, up to jobs at a time, and calls done after each.
func Read(ctx context.Context, r Reader, src Source, numbers []int, opts Options, jobs int, done func()) ([]page.Page, error) {
	pages := make([]page.Page, len(numbers))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(jobs, 1))
	for i, number := range numbers {
		group.Go(func() (err error) {
			if err := ctx.Err(); err != nil {
				return err
			}
			if pages[i], err = ReadPage(ctx, r, src, number, opts); err == nil && done != nil {
				done()
			}
			return err
		})
	}
	return pages, group.Wait()
}

// Assemble turns a document's pages into checked tables. The caller sets File.
func Assemble(pages []page.Page, sha256 string, opts Options) table.Document {
	doc := geometry.Tables(pages, opts.Geometry)
	doc.SHA256, doc.Partial = sha256, opts.Pages != ""
	reconcile.Document(&doc, opts.Reconcile)
	return doc
}
