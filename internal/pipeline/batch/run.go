package batch

import (
	"context"
	"image"
	"sync"

	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/page"
)

// Reading says how the inputs are read.
type Reading struct {
	Options   pipeline.Options
	Passwords []string
	Limits    limit.Limits
	// Jobs is the most pages that are read at once, over all documents.
	Jobs int
}

// Files gives the pipeline's files for some paths.
func (r Reading) Files(paths ...string) []pipeline.File {
	files := make([]pipeline.File, len(paths))
	for i, path := range paths {
		files[i] = pipeline.File{Path: path, Passwords: r.Passwords, Limits: r.Limits}
	}
	return files
}

// PicturesOf draws the pages of src for a report.
func PicturesOf(reader pipeline.Reader, src pipeline.Source) export.Pictures {
	return func(ctx context.Context, number int, dpi float64) (*image.Gray, error) {
		file, inFile := src.Locate(number)
		return reader.Render(ctx, file, inFile, dpi)
	}
}

// Run reads the inputs and puts their results to out, which the caller closes. A
// file that fails is told to out; an error means that the run cannot go on.
func Run(ctx context.Context, reader pipeline.Assembler, inputs []Input, reading Reading, out *Output) error {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	reading.Jobs = max(reading.Jobs, 1)
	r := run{reading, gated{reader, make(chan struct{}, reading.Jobs)}, out}
	// A few documents are under way for each job, so that none idles while a slow
	// one is waited for, and memory does not grow with the number of files.
	pending := make(chan chan result, documentsPerJob*(reading.Jobs-1))
	running.Go(func() {
		defer close(pending)
		for _, in := range inputs {
			done := make(chan result, 1)
			select {
			case pending <- done:
				running.Go(func() { done <- r.document(ctx, in) })
			case <-ctx.Done():
				return
			}
		}
	})
	for done := range pending {
		if err := out.deliver(ctx, <-done); err != nil {
			return err
		}
	}
	return ctx.Err()
}

const documentsPerJob = 3

type run struct {
	Reading
	reader pipeline.Assembler
	out    *Output
}

func (r run) document(ctx context.Context, in Input) result {
	paths, remove, err := in.Spool(ctx, r.Limits)
	if err != nil {
		return result{in: in, err: err}
	}
	defer remove()
	files := r.Files(paths...)
	if done, ok := r.out.alreadyDone(ctx, in, files); ok {
		return done
	}
	release := func() {
		for _, file := range files {
			r.reader.Release(file)
		}
	}
	// The pictures of a report open the files again.
	defer release()
	src, pages, err := r.read(ctx, files)
	if release(); err != nil {
		return result{in: in, err: err}
	}
	work := pipeline.Assembly{SHA256: src.SHA256, Options: r.Options, Limits: r.Limits, Pages: len(pages)}
	doc, err := r.reader.Assemble(ctx, work, pipeline.HandOver(pages))
	if err != nil {
		return result{in: in, err: err}
	}
	return r.out.render(ctx, in, doc, PicturesOf(r.reader, src))
}

func (r run) read(ctx context.Context, files []pipeline.File) (pipeline.Source, []page.Page, error) {
	src, err := pipeline.Open(ctx, r.reader, files...)
	if err != nil {
		return src, nil, err
	}
	numbers, err := r.Options.SelectPages(src.Pages())
	if err != nil {
		return src, nil, err
	}
	r.out.progress.opened(len(numbers))
	pages, err := pipeline.Read(ctx, r.reader, src, numbers, r.Options, r.Jobs, r.out.progress.pageRead)
	return src, pages, err
}

// gated holds all documents together to one number of pages at a time.
type gated struct {
	pipeline.Assembler
	slots chan struct{}
}

func (g gated) Read(ctx context.Context, file pipeline.File, number int, opts pipeline.ReadOptions) (page.Page, error) {
	select {
	case g.slots <- struct{}{}:
		defer func() { <-g.slots }()
		return g.Assembler.Read(ctx, file, number, opts)
	case <-ctx.Done():
		return page.Page{}, ctx.Err()
	}
}
