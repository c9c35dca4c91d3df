package pipeline

import (
	"context"
	"iter"
	"slices"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/reconcile"
	"github.com/crossfoot/crossfoot/table"
)

// Assembler is a [Reader] that also assembles, within a document's limits of memory
// and time. Its errors are of the same two sorts.
type Assembler interface {
	Reader
	Assemble(ctx context.Context, work Assembly, pages iter.Seq2[page.Page, error]) (table.Document, error)
}

// Assembly describes the document that some pages are to become.
type Assembly struct {
	SHA256  string
	Options Options
	Limits  limit.Limits
	// Pages is their number.
	Pages int
}

// Assemble turns a document's pages into checked tables. The caller sets File.
//
// A page that makes a stage panic becomes a failed page, and the others are assembled
// without it. Where no one page is to blame, the document fails with a fault.
func Assemble(pages []page.Page, sha256 string, opts Options) (table.Document, error) {
	opts.Geometry.Labels = opts.Reconcile.Labels
	return sparingly(pages, func(pages []page.Page) table.Document {
		doc := geometry.Tables(pages, opts.Geometry)
		doc.SHA256, doc.Partial = sha256, opts.Pages != ""
		reconcile.Document(&doc, opts.Reconcile)
		return doc
	})
}

func sparingly(pages []page.Page, stages func([]page.Page) table.Document) (table.Document, error) {
	try := func(pages []page.Page) (doc table.Document, err error) {
		defer fault.Recover(&err)
		return stages(pages), nil
	}
	doc, err := try(pages)
	if err == nil {
		return doc, nil
	}
	pages = slices.Clone(pages)
	for i, p := range pages {
		if _, err := try(pages[i : i+1]); err != nil {
			pages[i] = page.Page{Version: p.Version, Number: p.Number, Error: err.Error()}
		}
	}
	return try(pages)
}

// HandOver yields the pages, and clears each so that the taker holds the only copy.
func HandOver(pages []page.Page) iter.Seq2[page.Page, error] {
	return func(yield func(page.Page, error) bool) {
		for i, p := range pages {
			if pages[i] = (page.Page{}); !yield(p, nil) {
				return
			}
		}
	}
}
