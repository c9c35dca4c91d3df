package main

import (
	"time"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline/isolate"
	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/internal/source/routing"
)

// limitFlags are the bounds on what one file may cost. docs/limits.md has the
// reasons for their defaults.
type limitFlags struct {
	MaxFileMB     int           `name:"max-file-mb" group:"Limits" placeholder:"2048" help:"Refuse a larger file."`
	MaxPages      int           `group:"Limits" placeholder:"20000" help:"Refuse a document with more pages."`
	MaxMegapixels int           `group:"Limits" placeholder:"200" help:"Refuse a larger page image."`
	MaxStreamMB   int           `name:"max-stream-mb" group:"Limits" placeholder:"1024" help:"Refuse a PDF stream that inflates to more."`
	MaxNesting    int           `group:"Limits" placeholder:"100" help:"Refuse PDF objects or forms that nest deeper."`
	MaxWords      int           `group:"Limits" placeholder:"200000" help:"Refuse a page with more words."`
	MaxPageTime   time.Duration `group:"Limits" placeholder:"5m" help:"Give up on a page after this long."`
	MaxMemoryMB   int           `name:"max-memory-mb" group:"Limits" placeholder:"4096" help:"Give up on a page, or on assembling or reviewing a document, that takes more memory."`
}

// AfterApply is kong's hook, which also runs for an embedded struct.
func (f *limitFlags) AfterApply() error {
	if min(f.MaxFileMB, f.MaxPages, f.MaxMegapixels, f.MaxStreamMB, f.MaxNesting, f.MaxWords, f.MaxMemoryMB) < 0 || f.MaxPageTime < 0 {
		return fault.New(fault.BadOption, "a --max-* limit cannot be negative")
	}
	return nil
}

func (f *limitFlags) limits() limit.Limits {
	return limit.Limits{
		FileMB: f.MaxFileMB, Pages: f.MaxPages, Megapixels: f.MaxMegapixels, StreamMB: f.MaxStreamMB,
		Nesting: f.MaxNesting, Words: f.MaxWords, PageTime: f.MaxPageTime, MemoryMB: f.MaxMemoryMB,
	}
}

// newReader reads text pages in this process, which saves starting another, and
// all that needs native code in up to jobs children. Close it after use.
func newReader(jobs int) *isolate.Split {
	return isolate.NewSplit(routing.NewPure(), isolate.New(isolate.Options{Children: jobs}))
}
