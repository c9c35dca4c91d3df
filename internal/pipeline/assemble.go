package pipeline

import (
	"context"
	"iter"
	"runtime/debug"
	"slices"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/packed"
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

// ManyWords is where a document's stages begin to take some hundred megabytes.
const ManyWords = 250_000

// Assemble turns a document's pages into checked tables. The caller sets File.
//
// A page that makes a stage panic becomes a failed page, and the others are assembled
// without it. Where no one page is to blame, the document fails with a fault.
//
// Pages with very many words are cleared, and none is blamed once geometry is done with them.
func Assemble(pages []page.Page, sha256 string, opts Options) (table.Document, error) {
	doc, err := AssemblePacked(pages, sha256, opts)
	if err != nil {
		return table.Document{}, err
	}
	return *doc.Unpack(), nil
}

// draft is a document that has not been checked.
type draft struct {
	doc    packed.Document
	rivals []geometry.Rival
}

// AssemblePacked is [Assemble] for a caller who need not hold the cells in their public form.
func AssemblePacked(pages []page.Page, sha256 string, opts Options) (_ packed.Document, err error) {
	opts.Geometry.Labels = opts.Reconcile.Labels
	drafted := func(pages []packed.Page) (d draft) {
		d.doc, d.rivals = geometry.Packed(pages, opts.Geometry)
		return d
	}
	checked := func(d draft) packed.Document {
		d.doc.Frame.SHA256, d.doc.Frame.Partial = sha256, opts.Pages != ""
		reconcile.Packed(d.doc, opts.Reconcile)
		chooseGrids(d.doc, d.rivals, opts.Reconcile)
		return d.doc
	}
	if packed.CountWords(pages) < ManyWords {
		return sparingly(packed.Pages(pages, nil), func(pages []packed.Page) packed.Document { return checked(drafted(pages)) })
	}
	d, err := sparingly(packed.Pages(pages, func(p *page.Page) { *p = page.Page{} }), drafted)
	if err != nil {
		return packed.Document{}, err
	}
	// Reconcile's lists come in large pieces, which no gap that the words leave would hold.
	debug.FreeOSMemory()
	defer fault.Recover(&err)
	return checked(d), nil
}

func sparingly[T any](pages []packed.Page, stages func([]packed.Page) T) (T, error) {
	try := func(pages []packed.Page) (made T, err error) {
		defer fault.Recover(&err)
		return stages(pages), nil
	}
	made, err := try(pages)
	if err == nil {
		return made, nil
	}
	pages = slices.Clone(pages)
	for i, p := range pages {
		if _, err := try(pages[i : i+1]); err != nil {
			pages[i] = packed.Page{Page: page.Page{Version: p.Version, Number: p.Number, Error: err.Error()}}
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
