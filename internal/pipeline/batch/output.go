package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/table"
)

// Output delivers the results of one run. It is for one goroutine.
type Output struct {
	plan     Plan
	tally    Tally
	progress *progress
	// wrote says that Stdout has had a result already.
	wrote bool
	// docs and unread gather what is to be combined.
	docs   []*table.Document
	unread []string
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

// result is what came of one input.
type result struct {
	in Input
	// err says why the input could not be read, and writeErr why its result is not in Dir.
	err, writeErr error
	// data is the result, unless it is in Dir already.
	data [][]byte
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
	o.unread = append(o.unread, in.Name)
	o.progress.fileDone()
}

// render is the part of Put that may run for several documents at once.
func (o *Output) render(ctx context.Context, in Input, doc table.Document, pictures export.Pictures) result {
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
		r := judge(in, &doc, export.Assess(&doc, o.plan.Export), nil)
		r.doc = &doc
		return r
	}
	to := o.newTarget(in)
	defer to.file.Close()
	outcome, err := export.Write(ctx, to, &doc, o.plan.Format, o.plan.Export, pictures)
	if to.file.Err != nil {
		return result{in: in, writeErr: to.file.Err}
	}
	r := judge(in, &doc, outcome, err)
	if err == nil && o.plan.Format == export.Table && o.plan.Dir == "" {
		r.remarks = nil // They stand under the table.
	}
	stamp.Tally = r.tally
	o.store(&r, to, err, stamp)
	return r
}

// store puts a result in its place in Dir, or keeps it for Stdout. err is that of making it.
func (o *Output) store(r *result, from *target, err error, stamp stamp) {
	switch {
	case err != nil:
		if _, err := os.Stat(o.path(r.in)); err == nil && o.plan.Dir != "" {
			r.errors = append(r.errors, o.path(r.in)+" is left from an earlier run")
		}
	case o.plan.Dir == "":
		r.data = from.data()
	default:
		if r.writeErr = from.commit(); r.writeErr == nil {
			stamp.put(from.file.Path, from.file.Size)
		}
	}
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
	for _, piece := range r.data {
		if err := o.print(piece); err != nil {
			return err
		}
	}
	o.progress.say(r.in.Label, r.errors...)
	if !o.plan.Quiet {
		o.progress.say(r.in.Label, r.remarks...)
	}
	if r.doc != nil {
		o.docs = append(o.docs, r.doc)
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
func (o *Output) Close(ctx context.Context, runErr error) (Tally, error) {
	o.progress.close()
	if runErr == nil && len(o.docs) > 0 {
		runErr = o.deliver(ctx, o.combined())
	}
	// Of a lone file that failed, its error has said all.
	if alone := o.tally.Files == 1 && o.tally.FilesFailed == 1; !o.plan.Quiet && !alone && (runErr == nil || o.tally.Files > 0) {
		fmt.Fprintln(o.plan.Stderr, o.tally)
	}
	return o.tally, runErr
}

func (o *Output) combined() result {
	in := Input{Label: export.CombinedName, Stem: export.CombinedName}
	to := o.newTarget(in)
	defer to.file.Close()
	breaks, err := export.WriteCombined(to, o.docs, o.unread, o.plan.Format, o.plan.Export)
	if to.file.Err != nil {
		return result{in: in, writeErr: to.file.Err}
	}
	r := result{in: in, errors: breaks, tally: Tally{Breaks: len(breaks)}}
	if refusal, ok := errors.AsType[*export.Refusal](err); ok {
		r.errors = append(refusal.Reasons, nothingWritten)
		r.tally.FilesToReview = min(o.tally.Tables(), 1)
	} else {
		r.err = err
	}
	o.store(&r, to, err, stamp{})
	return r
}
