package extract

import (
	"cmp"
	"runtime"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/reconcile"
)

// Options are the command's flags for reading and checking. The zero value is the
// default.
type Options struct {
	// Pages is a list such as "1,3-5,9-". Empty means all.
	Pages string
	// OCR is "auto", "always", "never" or "check". Empty is "auto".
	OCR string
	// Lang is Tesseract's list of languages, such as "eng+deu". Empty is "eng".
	Lang string
	// Passwords are tried in turn on a locked PDF.
	Passwords []string
	// Jobs is the most pages that one call reads at once. Zero means one a core.
	// It does not change the result.
	Jobs int

	Geometry  geometry.Options
	Reconcile reconcile.Options
	Limits    Limits
}

// Limits bound what one file may cost. A zero field stands for the command's default.
type Limits struct {
	FileMB     int
	Pages      int
	Megapixels int
	// StreamMB bounds what one stream of a PDF may inflate to.
	StreamMB int
	// Nesting bounds the depth of a PDF's objects, forms and tags.
	Nesting int
	// Words bounds the words on one page.
	Words int
}

func (l Limits) internal() limit.Limits {
	return limit.Limits{FileMB: l.FileMB, Pages: l.Pages, Megapixels: l.Megapixels, StreamMB: l.StreamMB, Nesting: l.Nesting, Words: l.Words}
}

func (o Options) internal() pipeline.Options {
	return pipeline.Options{Pages: o.Pages, OCR: pipeline.OCRMode(o.OCR), Lang: o.Lang, Geometry: o.Geometry, Reconcile: o.Reconcile}
}

func (o Options) jobs() int { return cmp.Or(o.Jobs, runtime.GOMAXPROCS(0)) }

func (o Options) validate() error {
	if l := o.Limits; min(o.Jobs, l.FileMB, l.Pages, l.Megapixels, l.StreamMB, l.Nesting, l.Words) < 0 {
		return fault.New(fault.BadOption, "Jobs and Limits cannot be negative")
	}
	return o.internal().Validate()
}
