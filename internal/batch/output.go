package batch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"

	"github.com/crossfoot/crossfoot/internal/export"
	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/table"
)

// Plan says where results go, and in what form.
type Plan struct {
	Format export.Format
	Export export.Options
	// Dir takes a file for each result. If it is empty, Stdout takes them all.
	Dir            string
	Stdout, Stderr io.Writer
	// Combine appends the like tables of all documents into one result.
	Combine bool
	// Resume skips an input whose result in Dir came from the same bytes and options.
	Resume bool
	// Options are those that the documents are read with, which Resume compares.
	Options pipeline.Options
	// Progress draws a bar on Stderr, which is then a terminal.
	Progress bool
	// Quiet leaves out the summary and the reasons for review, but no error.
	Quiet bool
}

// Output delivers the results of one run. It is for one goroutine.
type Output struct {
	plan     Plan
	tally    Tally
	progress *progress
	// wrote says that Stdout has had a result already.
	wrote bool
}

// NewOutput refuses a plan that cannot work for that many inputs, before any is read.
func NewOutput(plan Plan, inputs int) (*Output, error) {
	if err := plan.check(inputs); err != nil {
		return nil, err
	}
	if plan.Dir != "" {
		if err := os.MkdirAll(plan.Dir, 0o777); err != nil {
			return nil, fault.New(fault.BadOption, "--out %s cannot be made a folder: %v", plan.Dir, cause(err))
		}
	}
	plan.Export.Shared = plan.Dir == "" && inputs > 1 && !plan.Combine
	return &Output{plan: plan, progress: newProgress(plan, inputs)}, nil
}

func (p Plan) check(inputs int) error {
	switch {
	case p.Resume && p.Dir == "":
		return fault.New(fault.BadOption, "--resume needs --out, where it looks for what is done")
	case p.Resume && p.Combine:
		return fault.New(fault.BadOption, "--combine needs every file read, so it cannot --resume")
	case p.Combine && p.Format == export.Report:
		return fault.New(fault.BadOption, "a report shows one document; leave out --combine, or choose another format")
	case p.Dir == "" && inputs > 1 && !p.Combine && !p.Format.Streams():
		return fault.New(fault.BadOption, "%d documents cannot share one %s output; give --out DIR or --combine", inputs, p.Format)
	}
	return p.Export.Validate(p.Format)
}

// result is what came of one input.
type result struct {
	in Input
	// err says why the input could not be read, and writeErr why its result is not in Dir.
	err, writeErr error
	// data is the result, unless it is in Dir already.
	data  []byte
	tally Tally
	// errors are always told, and remarks unless the run is quiet.
	errors, remarks []string
}

// Put delivers a document under the input's name. pictures may be nil. An error
// means that the run cannot go on, as on a full disk.
func (o *Output) Put(ctx context.Context, in Input, doc table.Document, pictures export.Pictures) error {
	return o.deliver(ctx, o.render(ctx, in, doc, pictures))
}

// Fail tells and counts an input that could not be read.
func (o *Output) Fail(in Input, err error) {
	o.progress.say(in.Label, err.Error())
	o.tally.add(Tally{Files: 1, FilesFailed: 1})
	o.progress.fileDone()
}

// render is the part of Put that may run for several documents at once.
func (o *Output) render(ctx context.Context, in Input, doc table.Document, pictures export.Pictures) result {
	doc.File = in.Name
	var buffer bytes.Buffer
	outcome, err := export.Write(ctx, &buffer, &doc, o.plan.Format, o.plan.Export, pictures)
	r := judge(in, &doc, outcome, err)
	switch {
	case err != nil:
	case o.plan.Dir == "":
		r.data = buffer.Bytes()
	default:
		r.writeErr = export.WriteFile(o.path(in), buffer.Bytes())
	}
	return r
}

func (o *Output) path(in Input) string {
	return filepath.Join(o.plan.Dir, filepath.FromSlash(in.Stem)+o.plan.Format.Extension())
}

func (o *Output) deliver(ctx context.Context, r result) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(r.writeErr, syscall.ENOSPC), errors.Is(r.writeErr, syscall.EDQUOT):
		return fmt.Errorf("%s cannot be written: %w; make room and run again with --resume", o.path(r.in), cause(r.writeErr))
	case r.writeErr != nil:
		r.err = fmt.Errorf("%s cannot be written: %w", o.path(r.in), cause(r.writeErr))
	}
	if r.err != nil {
		o.Fail(r.in, r.err)
		return nil
	}
	if err := o.print(r.data); err != nil {
		return err
	}
	o.progress.say(r.in.Label, r.errors...)
	if !o.plan.Quiet {
		o.progress.say(r.in.Label, r.remarks...)
	}
	o.tally.add(r.tally)
	o.progress.fileDone()
	return nil
}

func (o *Output) print(data []byte) error {
	if len(data) == 0 {
		return nil
	}
	if o.wrote {
		data = o.plan.Format.Following(data)
	}
	o.wrote = true
	if err := o.progress.aside(o.plan.Stdout, data); err != nil {
		return fmt.Errorf("the result cannot be written: %w", cause(err))
	}
	return nil
}

// Close ends the run with its summary. runErr is what stopped the run early, if
// anything did, and is handed back.
func (o *Output) Close(_ context.Context, runErr error) (Tally, error) {
	o.progress.close()
	if !o.plan.Quiet && runErr == nil {
		fmt.Fprintln(o.plan.Stderr, o.tally)
	}
	return o.tally, runErr
}

func (o *Output) alreadyDone(Input, []pipeline.File) (result, bool) { return result{}, false }
