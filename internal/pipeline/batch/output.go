package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/output/spill"
	"github.com/crossfoot/crossfoot/table"
)

// Output delivers the results of one run. It is for one goroutine.
type Output struct {
	plan     Plan
	tally    Tally
	progress *progress
	// wrote says that Stdout has had a result already.
	wrote bool
	// combined is set where the plan combines.
	combined *combined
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
	o := &Output{plan: plan}
	if plan.Combine {
		if err := o.beginCombined(); err != nil {
			return nil, err
		}
	}
	o.progress = newProgress(plan, inputs)
	return o, nil
}

// result is what came of one input.
type result struct {
	in Input
	// err says why the input could not be read, and writeErr why its result is not in Dir.
	err, writeErr error
	// data is the result, unless it is in Dir already.
	data *spill.Buffer
	// doc is kept where it is to be combined with others.
	doc   *table.Document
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
	if o.combined != nil {
		o.combined.Miss(in.Name)
	}
	o.progress.fileDone()
}

// PassOver counts and names files that are taken for no document.
func (o *Output) PassOver(files []Passed) {
	o.tally.PassedOver += len(files)
	for _, file := range files {
		if !o.plan.Quiet {
			o.progress.say(file.Label, "skipped: "+file.Why)
		}
	}
}

// render is the part of Put that may run for several documents at once.
func (o *Output) render(ctx context.Context, in Input, doc table.Document, pictures export.Pictures) (r result) {
	r.in = in
	defer fault.Recover(&r.err)
	stamp, err := o.newStamp(ctx, in, doc.SHA256)
	if err == nil && o.plan.Amend != nil {
		doc, err = o.plan.Amend(ctx, doc)
	}
	// Pages may have failed only because the run is being ended.
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return result{in: in, err: err}
	}
	doc.File = in.Name
	if o.plan.Combine {
		r = judge(in, &doc, export.Assess(&doc, o.plan.Export), nil)
		r.doc = &doc
		return r
	}
	// It is kept until it is whole, so that a run which is killed leaves no part of a result.
	to := new(spill.Buffer)
	outcome, err := export.Write(ctx, to, &doc, o.plan.Format, o.plan.Export, pictures)
	r = judge(in, &doc, outcome, err)
	if err == nil && o.plan.Format == export.Table && o.plan.Dir == "" {
		r.remarks = nil // They stand under the table.
	}
	stamp.Tally = r.tally
	o.store(&r, to, err, stamp)
	return r
}

// store puts a result in its place in Dir, or keeps it for Stdout. err is that of making it.
func (o *Output) store(r *result, from *spill.Buffer, err error, stamp stamp) {
	if err == nil && o.plan.Dir == "" {
		r.data = from
		return
	}
	defer from.Close()
	if err != nil {
		o.warnOfOld(r)
		return
	}
	var size int64
	if size, r.writeErr = export.CopyFile(o.path(r.in), from.Reader()); r.writeErr == nil {
		stamp.put(o.path(r.in), size)
	}
}

func (o *Output) warnOfOld(r *result) {
	if _, err := os.Stat(o.path(r.in)); err == nil && o.plan.Dir != "" {
		r.errors = append(r.errors, o.path(r.in)+" is left from an earlier run")
	}
}

func (o *Output) path(in Input) string {
	return filepath.Join(o.plan.Dir, filepath.FromSlash(in.Stem)+o.plan.Format.Extension())
}

func (o *Output) deliver(ctx context.Context, r result) error {
	if r.data != nil {
		defer r.data.Close()
	}
	if r.doc != nil && ctx.Err() == nil {
		if r.err = o.combined.add(r.doc); r.err != nil && fault.KindOf(r.err) == "" {
			return fmt.Errorf("the combined result cannot be written: %w", cause(r.err))
		}
	}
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
	if r.data != nil {
		if err := o.print(r.data.Reader()); err != nil {
			return err
		}
	}
	o.progress.say(r.in.Label, r.errors...)
	if !o.plan.Quiet {
		o.progress.say(r.in.Label, r.remarks...)
	}
	o.tally.add(r.tally)
	o.progress.fileDone()
	return nil
}

func (o *Output) print(result *io.SectionReader) error {
	if result.Size() == 0 {
		return nil
	}
	var data io.Reader = result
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
func (o *Output) Close(ctx context.Context, runErr error) (Tally, error) {
	o.progress.close()
	if o.combined != nil {
		defer o.combined.discard()
		if runErr == nil && o.combined.documents > 0 {
			runErr = o.deliver(ctx, o.endCombined())
		}
	}
	// Of a lone file that failed, its error has said all.
	if alone := o.tally.Files == 1 && o.tally.FilesFailed == 1 && o.tally.PassedOver == 0; !o.plan.Quiet && !alone && (runErr == nil || o.tally.Files > 0) {
		fmt.Fprintln(o.plan.Stderr, o.tally)
	}
	return o.tally, runErr
}
